//! What a phone does to a game, besides taking its context away.

use cocos_gles::{Api, Capabilities, Result};

use crate::player::Player;
use crate::screen::{KNIGHT, SIZE, find};
use crate::skirmish::figure::SELECTED;
use crate::skirmish::unit::Kind;

#[test]
fn a_small_gpu_draws_the_battle_and_its_selection() -> Result<()> {
    let mut player = Player::in_battle(Some(Api::Gles2))?;
    let gpu = &player.director.context().gpu;
    gpu.restrict(Capabilities::SMALL_GPU);
    player.director.tap(KNIGHT)?;
    let outline = find(&player.picture()?, SELECTED).unwrap();
    assert!(outline.distance(KNIGHT) < 25.0, "{outline}");
    Ok(())
}

#[test]
fn the_battle_waits_in_the_background_and_comes_back_rotated() -> Result<()> {
    let mut player = Player::in_battle(None)?;
    let goblin = player.first(Kind::Goblin).position;
    player.director.suspend()?;
    player.director.update(600.0)?;
    player.director.resize([SIZE[1], SIZE[0]])?;
    player.director.resume()?;
    player.director.update(600.0)?;
    assert!(player.first(Kind::Goblin).position.distance(goblin) < 5.0);

    player.director.tap(KNIGHT)?;
    let knight = player.first(Kind::Knight).id();
    assert_eq!(player.battle().selected, Some(knight));
    Ok(())
}
