//! Hovering, selecting, ordering and leaving.

use cocos_gles::{Api, KeyCode, Result, Vec2};

use crate::player::{CHEST, Player};
use crate::screen::{GIVE_UP, HOME, KNIGHT, PAUSE, PLAY, PORTRAITS, QUIT, RESUME, find, points_of};
use crate::skirmish::field::GRASS;
use crate::skirmish::figure::{HOVERED_ENEMY, HOVERED_HERO, SELECTED};
use crate::skirmish::unit::Kind;

#[track_caller]
fn assert_near(found: Option<Vec2>, expected: Vec2) {
    let is_near = found.is_some_and(|found| found.distance(expected) < 25.0);
    assert!(is_near, "{found:?} is not near {expected}");
}

#[test]
fn a_tap_outlines_one_hero_at_a_time() -> Result<()> {
    for api in Api::ALL {
        let mut player = Player::in_battle(Some(api))?;
        assert_eq!(points_of(&player.picture()?, SELECTED), []);
        player.director.tap(KNIGHT)?;
        assert_near(find(&player.picture()?, SELECTED), KNIGHT);

        player.director.tap(PORTRAITS[2])?;
        let wizard = player.first(Kind::Wizard).position + CHEST;
        assert_near(find(&player.picture()?, SELECTED), wizard);
    }
    Ok(())
}

#[test]
fn the_selection_pulses() -> Result<()> {
    let mut player = Player::in_battle(None)?;
    player.director.tap(KNIGHT)?;
    let mut area_after = |frames| -> Result<usize> {
        player.director.step(frames)?;
        Ok(points_of(&player.picture()?, SELECTED).len())
    };
    let [thin, thick, thin_again] = [area_after(1)?, area_after(24)?, area_after(24)?];
    assert!(
        2 * thick > 3 * thin.max(thin_again),
        "{thin}, {thick}, {thin_again}"
    );
    Ok(())
}

#[test]
fn the_mouse_outlines_a_hero_until_it_leaves_or_selects() -> Result<()> {
    let mut player = Player::in_battle(None)?;
    player.director.move_pointer(KNIGHT)?;
    assert_near(find(&player.picture()?, HOVERED_HERO), KNIGHT);
    player.director.move_pointer(PLAY)?;
    assert_eq!(find(&player.picture()?, HOVERED_HERO), None);

    player.director.tap(KNIGHT)?;
    for pointer in [KNIGHT, PLAY] {
        player.director.move_pointer(pointer)?;
        assert_near(find(&player.picture()?, SELECTED), KNIGHT);
    }
    Ok(())
}

#[test]
fn a_hero_turns_and_walks_to_a_tap() -> Result<()> {
    let mut player = Player::in_battle(None)?;
    player.director.tap(KNIGHT)?;
    for (goal, facing) in [([340.0, 260.0], -1.0), ([600.0, 290.0], 1.0)] {
        player.director.tap(goal)?;
        player.wait_for("arrival", |it| it.first(Kind::Knight).order.is_none())?;
        let doll = player.first(Kind::Knight).figure.doll;
        assert_eq!(player.director.context()[doll].scale().x, facing);
        assert_near(find(&player.picture()?, SELECTED), Vec2::from(goal) + CHEST);
    }
    Ok(())
}

#[test]
fn the_road_is_quicker_than_grass_and_water_is_slower() -> Result<()> {
    let mut player = Player::in_battle(None)?;
    player.director.tap(KNIGHT)?;
    let [grass, road, water] = [[300.0, 340.0], [200.0, 225.0], [190.0, 115.0]].map(Vec2::from);
    for (place, share) in [(grass, 1.0), (road, 1.2), (water, 0.5)] {
        player.director.tap([900.0, 150.0])?;
        let mut units = player.director.game_mut().battle.units.iter_mut();
        units.find(|it| it.kind == Kind::Knight).unwrap().position = place;
        player.director.step(1)?;
        let speed = player.first(Kind::Knight).position.distance(place) * 60.0;
        let expected = share * Kind::Knight.stats().speed;
        assert!((speed - expected).abs() < 0.1, "{speed} at {place}");
    }
    Ok(())
}

#[test]
fn with_nobody_selected_the_nearest_hero_goes_as_far_as_the_grass() -> Result<()> {
    let mut player = Player::in_battle(None)?;
    player.director.tap([260.0, 405.0])?;
    player.director.step(60)?;
    let archer = player.first(Kind::Archer);
    assert_eq!(player.battle().selected, Some(archer.id()));
    assert_near(Some(archer.position), Vec2::new(260.0, GRASS.max().y));
    Ok(())
}

#[test]
fn taps_outside_the_field_give_no_order() -> Result<()> {
    let mut player = Player::in_battle(None)?;
    player.director.resize([1600, 540])?;
    let goblin = player.first(Kind::Goblin).position + CHEST;
    assert!(!(0.0..960.0).contains(&goblin.x), "it is behind a bar");
    let [trees, score, bar] = [[260.0, 450.0], [480.0, 500.0], [-10.0, 200.0]].map(Vec2::from);
    for place in [trees, score, bar, goblin] {
        player.director.tap(place)?;
        assert!(
            player.battle().heroes().all(|it| it.order.is_none()),
            "{place}"
        );
    }
    Ok(())
}

#[test]
fn a_pause_holds_the_battle_and_takes_no_orders() -> Result<()> {
    let mut player = Player::in_battle(None)?;
    let moves = |player: &mut Player| -> Result<bool> {
        let before = player.first(Kind::Goblin).position;
        player.director.step(5)?;
        Ok(player.first(Kind::Goblin).position != before)
    };
    player.director.tap(PAUSE)?;
    player.director.tap(KNIGHT)?;
    assert!(!moves(&mut player)? && player.battle().selected.is_none());
    player.director.tap(RESUME)?;
    assert!(moves(&mut player)?);
    for (key, goes_on) in [
        (KeyCode::P, false),
        (KeyCode::Space, true),
        (KeyCode::P, false),
    ] {
        player.director.tap_key(key)?;
        assert_eq!(moves(&mut player)?, goes_on);
    }
    player.director.tap(GIVE_UP)?;
    player.wait_for_title("Skirmish")?;
    player.director.tap(PLAY)?;
    player.wait_for_title("Skirmish: wave 1")?;
    assert!(moves(&mut player)?);
    Ok(())
}

#[test]
fn a_hero_runs_down_a_tapped_thief_and_saves_its_pumpkin() -> Result<()> {
    let mut player = Player::in_battle(None)?;
    // A thief who is clear of the others, and out of the heroes' reach.
    let runaway = |player: &Player| {
        let mut thieves = player.battle().units.iter().filter(|it| it.loot.is_some());
        let thief = thieves.find(|it| (it.position.x - KNIGHT.x).abs() > 200.0)?;
        Some((thief.id(), thief.position + CHEST))
    };
    player.wait_for("a theft", |it| runaway(it).is_some())?;
    let (thief, chest) = runaway(&player).unwrap();
    player.director.move_pointer(chest)?;
    assert_near(find(&player.picture()?, HOVERED_ENEMY), chest);

    let (score, pumpkins) = (player.battle().score, player.battle().pumpkins_left());
    player.director.tap(KNIGHT)?;
    player.director.tap(chest)?;
    player.wait_for("the thief's end", |it| it.battle().unit(thief).is_none())?;
    assert!(player.battle().score >= score + 25);
    assert_eq!(player.battle().pumpkins_left(), pumpkins);
    Ok(())
}

#[test]
fn back_and_escape_leave_the_battle_and_then_the_game() -> Result<()> {
    for key in [KeyCode::Back, KeyCode::Escape] {
        let mut player = Player::in_battle(None)?;
        player.director.tap_key(key)?;
        player.wait_for_title("Skirmish")?;
        assert!(!player.director.is_ended());
        player.director.tap_key(key)?;
        player.wait_for("the end", |it| it.director.is_ended())?;
    }
    Ok(())
}

#[test]
fn touch_alone_leaves_the_battle_and_then_the_game() -> Result<()> {
    let mut player = Player::in_battle(None)?;
    player.director.tap(HOME)?;
    player.wait_for_title("Skirmish")?;
    assert!(!player.director.is_ended());
    player.director.tap(QUIT)?;
    player.wait_for("the end", |it| it.director.is_ended())
}
