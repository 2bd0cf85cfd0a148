//! Losing the GL context in the middle of a battle.

use cocos_gles::{Api, Result, Vec2};

use crate::player::{CHEST, Player};
use crate::screen::find;
use crate::skirmish::field::GRASS;
use crate::skirmish::figure::{HOVERED_ENEMY, SELECTED};
use crate::skirmish::unit::Kind;
use crate::support::differing;

/// Where a goblin stands in sight, with nobody in the way of the mouse.
fn lone_goblin(player: &Player) -> Option<Vec2> {
    let units = &player.battle().units;
    let crowd = |place: Vec2| {
        units
            .iter()
            .filter(move |it| it.position.distance(place) < 70.0)
    };
    let goblins = units.iter().filter(|it| it.kind == Kind::Goblin);
    (goblins.map(|it| it.position)).find(|&it| GRASS.contains_point(it) && crowd(it).count() == 1)
}

/// A frame with outlines, nested effects, glyphs, tiles, particles and stencils in it.
fn busy_frame(api: Api) -> Result<Player> {
    let mut player = Player::in_the_thick_of_it(Some(api))?;
    player.director.step(6)?;
    player.wait_for("a lone goblin", |it| lone_goblin(it).is_some())?;
    let goblin = lone_goblin(&player).unwrap() + CHEST;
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
    // An emitter draws a random number in every update, even one that takes no time.
    (0..losses).try_for_each(|_| undisturbed.director.update(0.0))?;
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
