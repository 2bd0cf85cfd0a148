//! Sequences, spawns and repeats.

use cocos_gles::{Action, Ease, Result};

use crate::{Rig, assert_fails, assert_near, note};

fn right(duration: f32) -> Action {
    Action::move_by(duration, [100.0, 0.0])
}

fn up(duration: f32) -> Action {
    Action::move_by(duration, [0.0, 100.0])
}

#[test]
fn a_long_frame_passes_through_every_step_in_order() -> Result<()> {
    let mut rig = Rig::new()?;
    let steps = [
        note("a"),
        right(0.1),
        note("b"),
        note("c"),
        up(1.0),
        note("d"),
    ];
    let node = rig.play(Action::sequence(steps))?;
    assert_eq!(rig.log(), "a");
    rig.update(0.6)?;
    assert_eq!(rig.log(), "b c");
    rig.assert_at(node, [100.0, 50.0]);
    rig.director.step(60)?;
    assert_eq!(rig.log(), "d");
    Ok(())
}

#[test]
fn a_spawn_lasts_as_long_as_its_longest_and_reverses_from_the_end() -> Result<()> {
    let mut rig = Rig::new()?;
    let spawn = Action::spawn([note("once"), right(1.0), up(2.0), Action::delay_time(0.5)]);
    assert_eq!(spawn.duration(), 2.0);
    let (ahead, back) = (rig.play(spawn.clone())?, rig.play(spawn.reverse()?)?);
    rig.update(0.5)?;
    rig.assert_at(ahead, [50.0, 25.0]);
    rig.assert_at(back, [0.0, -25.0]);
    assert_eq!(rig.log(), "once");
    rig.director.step(120)?;
    rig.assert_at(back, [-100.0, -100.0]);
    assert_eq!(rig.log(), "once");
    Ok(())
}

#[test]
fn a_repeat_moves_like_a_sequence_in_every_frame() -> Result<()> {
    let mut rig = Rig::new()?;
    let hop = Action::sequence([right(0.13), up(0.08).ease(Ease::SineIn)]);
    for ease in [
        Ease::In(1.0),
        Ease::BackInOut,
        Ease::ElasticOut(0.3),
        Ease::BounceOut,
    ] {
        let repeated = rig.play(hop.clone().repeat(3).ease(ease))?;
        let listed = rig.play(Action::sequence(vec![hop.clone(); 3]).ease(ease))?;
        for _ in 0..45 {
            rig.director.step(1)?;
            assert_near(
                rig.cx()[repeated].position(),
                rig.cx()[listed].position().into(),
            );
        }
    }
    Ok(())
}

#[test]
fn a_repeat_of_an_instant_happens_that_many_times() -> Result<()> {
    let mut rig = Rig::new()?;
    for (times, expected) in [(0, "end"), (1, "x end"), (3, "x x x end")] {
        rig.play(Action::sequence([
            right(0.1),
            note("x").repeat(times),
            note("end"),
        ]))?;
        rig.director.step(20)?;
        assert_eq!(rig.log(), expected);
    }
    Ok(())
}

#[test]
fn repeat_forever_carries_time_over_and_skips_whole_rounds() -> Result<()> {
    let mut rig = Rig::new()?;
    let node = rig.play(right(1.0).repeat_forever())?;
    rig.update(1.25)?;
    rig.assert_at(node, [125.0, 0.0]);
    rig.update(7.25)?;
    rig.assert_at(node, [250.0, 0.0]);
    Ok(())
}

#[test]
fn an_overshoot_extends_the_outer_steps_and_calls_once() -> Result<()> {
    let mut rig = Rig::new()?;
    let node = rig.play(Action::sequence([right(1.0), up(1.0)]).ease(Ease::BackInOut))?;
    let beyond = -200.0 * Ease::BackInOut.apply(0.2);
    rig.update(0.4)?;
    rig.assert_at(node, [-beyond, 0.0]);
    rig.update(1.2)?;
    rig.assert_at(node, [100.0, 100.0 + beyond]);

    rig.play(Action::sequence([note("first"), right(1.0), note("last")]).ease(Ease::BackInOut))?;
    rig.director.step(70)?;
    assert_eq!(rig.log(), "first last");
    Ok(())
}

#[test]
fn an_ease_that_swings_back_over_a_boundary_begins_the_sequence_again() -> Result<()> {
    let mut rig = Rig::new()?;
    let ease = Ease::BounceOut;
    let node = rig.play(Action::sequence([right(0.9), up(0.1)]).ease(ease))?;
    rig.update(0.36)?;
    rig.update(0.18)?;
    rig.assert_at(node, [100.0 + 100.0 * ease.apply(0.54) / 0.9, 0.0]);
    Ok(())
}

#[test]
fn a_targeted_action_moves_another_node_and_outlives_it() -> Result<()> {
    let mut rig = Rig::new()?;
    let other = rig.node()?;
    let node = rig.play(Action::sequence([
        Action::targeted(other, up(1.0)),
        right(1.0),
    ]))?;
    rig.update(0.5)?;
    rig.assert_at(other, [0.0, 50.0]);
    rig.cx().nodes.remove_from_parent(other)?;
    rig.update(1.0)?;
    rig.assert_at(node, [50.0, 0.0]);
    Ok(())
}

#[test]
fn what_cannot_run_is_refused() -> Result<()> {
    let mut rig = Rig::new()?;
    let endless = Action::sequence([up(1.0), right(1.0).repeat_forever()]);
    assert_fails(rig.play(endless.repeat(2)), "repeat_forever");
    assert_fails(rig.play(Action::spawn([up(1.0).speed(0.0)])), "speed");
    let deep = (0..100_000).fold(up(1.0), |action, _| {
        Action::sequence([action, Action::show()])
    });
    assert_fails(rig.play(deep), "nesting");
    assert_fails(
        rig.play(Action::hide().repeat(u32::MAX).repeat(u32::MAX)),
        "in one frame",
    );
    rig.director.step(1)
}

#[test]
fn the_deepest_action_that_is_allowed_runs() -> Result<()> {
    let mut rig = Rig::new()?;
    let wrap = |action, _| Action::sequence([action, Action::show()]);
    let deep = (1..cocos_gles::limits::ACTION_NESTING).fold(up(1.0), wrap);
    let node = rig.play(deep.reverse()?.clone())?;
    rig.director.step(70)?;
    rig.assert_at(node, [0.0, -100.0]);
    Ok(())
}

#[test]
fn odd_durations_and_frame_times_neither_hang_nor_spoil_the_node() -> Result<()> {
    let mut rig = Rig::new()?;
    let odd = [0.0, -1.0, 1e-30, f32::NAN, f32::INFINITY, f32::MAX];
    let mut nodes = Vec::new();
    for duration in odd {
        let pair = Action::sequence([right(duration), up(duration)]);
        let all = [
            right(duration).repeat_forever(),
            Action::spawn([pair.clone(), up(1.0), right(duration)]).repeat(3),
            pair.speed(duration).repeat_forever(),
            Action::blink(duration, 0),
            Action::sequence([]).repeat_forever(),
            Action::spawn([]).repeat_forever(),
        ];
        for action in all {
            nodes.push(rig.play(action)?);
        }
    }
    for dt in odd.into_iter().cycle().take(18) {
        rig.update(dt)?;
    }
    assert!(
        nodes
            .into_iter()
            .all(|node| rig.cx()[node].position().is_finite())
    );
    Ok(())
}
