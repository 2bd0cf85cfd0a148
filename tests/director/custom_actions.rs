//! Actions from closures, and eases at their extremes.

use cocos_gles::{Action, Color3B, Ease, Outline, Result, limits};

use crate::{Rig, assert_fails, failure};

fn slide() -> Action {
    Action::from_fn(1.0, |nodes, node, t| {
        nodes[node].set_position([100.0 * t, 0.0]);
        Ok(())
    })
}

fn climb() -> Action {
    Action::from_fn_with(
        1.0,
        |nodes, node| Ok(nodes[node].position().y),
        |from, nodes, node, t| {
            nodes[node].set_position_y(*from + 10.0 * t);
            Ok(())
        },
    )
}

#[test]
fn a_closure_is_eased_and_reversed_like_any_action() -> Result<()> {
    let mut rig = Rig::new()?;
    let eased = rig.play(slide().ease(Ease::QuadIn))?;
    let back = rig.play(slide().reverse()?)?;
    let forth = rig.play(slide().reverse()?.reverse()?)?;
    rig.update(0.25)?;
    rig.assert_at(eased, [6.25, 0.0]);
    rig.assert_at(back, [75.0, 0.0]);
    rig.assert_at(forth, [25.0, 0.0]);
    Ok(())
}

#[test]
fn each_run_and_each_round_has_its_own_start() -> Result<()> {
    let mut rig = Rig::new()?;
    let twice = climb().repeat(2);
    let low = rig.play(twice.clone())?;
    let high = rig.square([0.0, 50.0])?;
    rig.begin(high, twice)?;
    rig.update(1.5)?;
    rig.assert_at(low, [0.0, 15.0]);
    rig.assert_at(high, [0.0, 65.0]);
    Ok(())
}

#[test]
fn a_reverse_can_be_given() -> Result<()> {
    assert_fails(climb().reverse(), "`from_fn_with` cannot be reversed");
    let paired = climb().with_reverse(Action::move_by(2.0, [0.0, -10.0]));
    let there_and_back = Action::sequence([paired.clone(), paired.reverse()?]);
    assert_eq!(there_and_back.duration(), 3.0);
    let mut rig = Rig::new()?;
    let node = rig.play(there_and_back)?;
    rig.update(2.0)?;
    rig.assert_at(node, [0.0, 5.0]);
    Ok(())
}

#[test]
fn a_closure_is_not_called_for_a_node_that_is_gone() -> Result<()> {
    let mut rig = Rig::new()?;
    let target = rig.node()?;
    let owner = rig.play(Action::targeted(
        target,
        Action::sequence([slide(), climb()]),
    ))?;
    rig.cx().nodes.remove_from_parent(target)?;
    rig.update(3.0)?;
    assert_eq!(rig.cx().number_of_running_actions(owner), 0);
    Ok(())
}

#[test]
fn a_closure_that_fails_stops_its_action() -> Result<()> {
    let mut rig = Rig::new()?;
    let fails = Action::from_fn(1.0, |_, _, t| if t > 0.1 { Err(failure()) } else { Ok(()) });
    let node = rig.play(fails)?;
    assert_fails(rig.update(0.5), "the game failed");
    assert_eq!(rig.cx().number_of_running_actions(node), 0);
    Ok(())
}

#[test]
fn an_ease_does_not_take_an_effect_past_its_limit() -> Result<()> {
    let mut rig = Rig::new()?;
    let node = rig.square([100.0, 50.0])?;
    rig.cx()[node].set_effect(Outline::new(1.0, Color3B::RED));
    rig.begin(
        node,
        Action::effect_width_to(1.0, 250.0).ease(Ease::BackOut),
    )?;
    let width = |rig: &mut Rig| rig.cx()[node].effect().map(|it| it.width());
    rig.update(0.6)?;
    assert_eq!(width(&mut rig), Some(limits::EFFECT_WIDTH));
    rig.director.draw()?;
    rig.update(0.4)?;
    assert_eq!(width(&mut rig), Some(250.0));
    Ok(())
}

#[test]
fn an_ease_always_gives_a_number() {
    assert_eq!(
        Ease::ElasticIn(0.0).apply(0.8),
        Ease::ElasticIn(0.3).apply(0.8)
    );
    assert_eq!(
        Ease::ElasticOut(0.0).apply(0.2),
        Ease::ElasticOut(0.3).apply(0.2)
    );
    assert_eq!(
        Ease::ElasticInOut(0.0).apply(0.4),
        Ease::ElasticInOut(0.45).apply(0.4)
    );

    let with_number = [
        Ease::In,
        Ease::Out,
        Ease::InOut,
        Ease::ElasticIn,
        Ease::ElasticInOut,
    ];
    let numbers = [0.0, -1.0, 2.5, 1e-42, f32::INFINITY, f32::NAN];
    let eases = with_number.iter().flat_map(|ease| numbers.map(ease));
    for ease in eases.chain([Ease::CircleIn, Ease::CircleOut, Ease::CircleInOut]) {
        // An ease around this one can take it outside 0 to 1.
        for t in [-0.2, 0.0, 0.3, 0.5, 1.0, 1.2] {
            assert!(ease.apply(t).is_finite(), "{ease:?} at {t}");
        }
    }
}

#[test]
fn an_open_ended_action_runs_once_a_frame_until_it_is_done() -> Result<()> {
    let mut rig = Rig::new()?;
    let node = rig.play(Action::until(|nodes, node| {
        let x = nodes[node].position().x + 1.0;
        nodes[node].set_position_x(x);
        Ok(x == 3.0)
    }))?;
    rig.update(1000.0)?;
    rig.assert_at(node, [2.0, 0.0]);
    rig.director.step(5)?;
    rig.assert_at(node, [3.0, 0.0]);
    assert_eq!(rig.cx().number_of_running_actions(node), 0);
    Ok(())
}
