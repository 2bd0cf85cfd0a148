//! Losing the GL context in the middle of a battle.

use cocos_gles::{Api, Result};

use crate::player::{CHEST, Player};
use crate::screen::find;
use crate::skirmish::figure::{HOVERED_ENEMY, SELECTED};
use crate::skirmish::unit::Kind;
use crate::support::differing;

/// A frame with outlines, nested effects, glyphs and stencils in it.
fn busy_frame(api: Api) -> Result<Player> {
    let mut player = Player::in_the_thick_of_it(Some(api))?;
    player.director.step(6)?;
    let goblin = player.first(Kind::Goblin).position + CHEST;
    player.director.update(0.0)?;
    player.director.move_pointer(goblin)?;
    Ok(player)
}

fn survives(api: Api, losses: u64) -> Result<()> {
    let mut player = busy_frame(api)?;
    let gpu = player.director.context().gpu.clone();
    let before = player.picture()?;
    assert!(find(&before, SELECTED).is_some() && find(&before, HOVERED_ENEMY).is_some());
    let generation = gpu.generation();
    let mut objects = Vec::new();

    for loss in 1..=losses {
        gpu.simulate_context_loss()?;
        assert!(gpu.generation() >= generation + loss);
        player.director.update(0.0)?;
        assert!(player.picture()?.bytes() == before.bytes(), "loss {loss}");
        gpu.finish()?;
        objects.push(gpu.live_objects());
    }
    assert!(objects.iter().all(|&it| it == objects[0]), "{objects:?}");

    // The battle goes on, to new glyphs and a new wave, as if nothing had happened.
    player.director.step(240)?;
    let after = player.picture()?;
    drop((player, gpu));
    let mut undisturbed = busy_frame(api)?;
    // An outline is drawn in another way when its tree has moved since an earlier frame.
    undisturbed.picture()?;
    undisturbed.director.step(240)?;
    assert_eq!(differing(&after, &undisturbed.picture()?, 0), 0);
    Ok(())
}

#[test]
fn a_hundred_losses_on_gles_each_give_back_the_same_picture() -> Result<()> {
    survives(Api::Gles2, 100)
}

#[test]
fn losses_on_desktop_gl_give_back_the_same_picture() -> Result<()> {
    survives(Api::Gl2, 2)?;
    survives(Api::Gl3, 2)
}
