//! The scene stack, transitions, and entering and exiting.

use cocos_gles::{Action, Color3B, KeyCode, LayerColor, Node, NodeId, Result, Transition};

use crate::{Rig, assert_fails};

/// Notes `+name` on entering, `=name` once any transition is over, and `-name` on exiting.
fn follow(rig: &mut Rig, node: NodeId, name: &'static str) -> Result<()> {
    let cx = rig.cx();
    cx.on_enter(node, move |game, _| game.note(format!("+{name}")))?;
    cx.on_enter_transition_did_finish(node, move |game, _| game.note(format!("={name}")))?;
    cx.on_exit(node, move |game, _| game.note(format!("-{name}")))?;
    Ok(())
}

fn followed_scene(rig: &mut Rig, name: &'static str) -> Result<NodeId> {
    let scene = rig.cx().scene();
    follow(rig, scene, name).map(|()| scene)
}

/// A rig whose first scene is followed as `a`, with the log clear.
fn followed_rig() -> Result<Rig> {
    let mut rig = Rig::new()?;
    let scene = rig.scene;
    follow(&mut rig, scene, "a")?;
    assert_eq!(after_frames(&mut rig, 1)?, "+a =a");
    Ok(rig)
}

fn after_frames(rig: &mut Rig, frames: u32) -> Result<String> {
    rig.director.step(frames).map(|()| rig.log())
}

#[test]
fn a_replaced_scene_exits_whole_and_is_then_freed() -> Result<()> {
    let mut rig = followed_rig()?;
    let (a, child) = (rig.scene, rig.node()?);
    rig.cx()
        .on_exit(child, move |game, cx| game.note(cx.nodes.contains(child)))?;
    let b = followed_scene(&mut rig, "b")?;
    let b_child = rig.cx().add_layer(b)?;
    rig.cx().on_enter(b_child, |game, _| game.note("child"))?;
    rig.cx().replace_scene(b)?;
    assert_eq!(rig.cx().running_scene(), Some(a));
    assert_eq!(after_frames(&mut rig, 1)?, "true -a +b =b child");
    assert_eq!(rig.cx().running_scene(), Some(b));
    assert!(!rig.cx().nodes.contains(child));
    Ok(())
}

#[test]
fn a_pushed_scene_holds_the_one_beneath() -> Result<()> {
    let mut rig = followed_rig()?;
    let walker = rig.play(Action::move_by(1.0, [60.0, 0.0]))?;
    let [b, c] = [
        followed_scene(&mut rig, "b")?,
        followed_scene(&mut rig, "c")?,
    ];
    rig.cx().push_scene(b)?;
    assert_eq!(after_frames(&mut rig, 20)?, "-a +b =b");
    rig.cx().push_scene(c)?;
    assert_eq!(after_frames(&mut rig, 20)?, "-b +c =c");
    rig.cx().pop_to_root_scene();
    assert_eq!(after_frames(&mut rig, 2)?, "-c +a =a");
    rig.assert_at(walker, [2.0, 0.0]);
    assert!(!rig.cx().nodes.contains(b) && !rig.cx().nodes.contains(c));
    rig.cx().pop_scene();
    assert_eq!(after_frames(&mut rig, 2)?, "-a");
    assert!(rig.director.is_ended());
    Ok(())
}

#[test]
fn of_several_changes_in_a_frame_the_last_wins() -> Result<()> {
    let mut rig = followed_rig()?;
    let [b, c] = [
        followed_scene(&mut rig, "b")?,
        followed_scene(&mut rig, "c")?,
    ];
    for scene in [b, c, c] {
        rig.cx().replace_scene(scene)?;
    }
    assert_eq!(after_frames(&mut rig, 1)?, "-a +c =c");
    rig.cx().replace_scene(c)?;
    assert_eq!(after_frames(&mut rig, 1)?, "");
    assert_eq!(
        [b, c].map(|scene| rig.cx().nodes.contains(scene)),
        [false, true]
    );
    Ok(())
}

#[test]
fn a_node_moves_to_the_next_scene_with_its_action() -> Result<()> {
    let mut rig = Rig::new()?;
    let hero = rig.play(Action::move_by(1.0, [60.0, 0.0]))?;
    let cx = rig.cx();
    let next = cx.scene();
    cx.nodes.attach(next, hero)?;
    cx.replace_scene(next)?;
    rig.director.step(11)?;
    rig.assert_at(hero, [10.0, 0.0]);
    Ok(())
}

#[test]
fn in_a_fade_both_scenes_run_and_neither_hears_input() -> Result<()> {
    let mut rig = followed_rig()?;
    let (a, b) = (rig.scene, followed_scene(&mut rig, "b")?);
    let cx = rig.cx();
    for (scene, name) in [(a, "a"), (b, "b")] {
        cx.run_action(scene, Action::move_by(1.0, [0.0, 6.0]))?;
        cx.on_click(scene, move |game, _, _| game.note(name))?;
        cx.on_key_pressed(scene, move |game, _, _| game.note(name))?;
    }
    cx.replace_scene(Transition::fade(0.5, b))?;
    assert_eq!(after_frames(&mut rig, 21)?, "+b");
    rig.assert_at(a, [0.0, 2.0]);
    rig.assert_at(b, [0.0, 1.9]);
    rig.director.tap([50.0, 50.0])?;
    rig.director.tap_key(KeyCode::Space)?;
    assert_eq!(after_frames(&mut rig, 12)?, "-a =b");
    rig.director.tap([50.0, 50.0])?;
    assert_eq!(rig.log(), "b");
    assert_eq!(rig.cx().nodes.len(), 2, "the scene and the app node");
    Ok(())
}

#[test]
fn a_fade_passes_through_its_colour_even_while_paused() -> Result<()> {
    let mut rig = Rig::new()?;
    let (red, cx) = (rig.scene, rig.cx());
    let blue = cx.scene();
    cx.add_child(red, LayerColor::new(Color3B::RED, cx.win_size()))?;
    cx.add_child(blue, LayerColor::new(Color3B::BLUE, cx.win_size()))?;
    cx.pause();
    cx.replace_scene(Transition::fade_with_color(1.0, blue, Color3B::GREEN))?;
    rig.director.step(1)?;
    for expected in [
        [255, 0, 0],
        [128, 127, 0],
        [0, 255, 0],
        [0, 127, 128],
        [0, 0, 255],
    ] {
        rig.update(0.25)?;
        let corner = rig.director.draw_to_image()?.pixel(199, 0).unwrap();
        assert_eq!(corner.rgb(), Color3B::from(expected));
    }
    Ok(())
}

#[test]
fn a_change_during_a_fade_cuts_it_short() -> Result<()> {
    let mut rig = followed_rig()?;
    let [b, c] = [
        followed_scene(&mut rig, "b")?,
        followed_scene(&mut rig, "c")?,
    ];
    rig.cx().replace_scene(Transition::fade(9.0, b))?;
    assert_eq!(after_frames(&mut rig, 5)?, "+b");
    rig.cx().replace_scene(Transition::fade(0.1, c))?;
    assert_eq!(after_frames(&mut rig, 10)?, "-a =b +c -b =c");
    assert_eq!(rig.cx().nodes.len(), 2, "the scene and the app node");
    Ok(())
}

/// Notes `~name` on starting to leave, and `-name` on exiting.
fn follow_out(rig: &mut Rig, node: NodeId, name: &'static str) -> Result<()> {
    let cx = rig.cx();
    cx.on_exit(node, move |game, _| game.note(format!("-{name}")))?;
    cx.on_exit_transition_did_start(node, move |game, _| game.note(format!("~{name}")))?;
    Ok(())
}

#[test]
fn a_transition_is_announced_in_cocos_order_and_parents_first() -> Result<()> {
    for (duration, at_first, later) in [
        (0.1, "~a ~child +b", "-child -a =b"),
        (0.0, "~a ~child -child -a +b =b", ""),
    ] {
        let mut rig = Rig::new()?;
        let (a, child) = (rig.scene, rig.node()?);
        follow_out(&mut rig, child, "child")?;
        follow_out(&mut rig, a, "a")?;
        let b = followed_scene(&mut rig, "b")?;
        rig.cx().push_scene(Transition::fade(duration, b))?;
        assert_eq!(after_frames(&mut rig, 1)?, at_first);
        assert_eq!(after_frames(&mut rig, 10)?, later);
        rig.cx().pop_scene();
        rig.director.step(1)?;
        rig.cx().end();
        assert_eq!(after_frames(&mut rig, 1)?, "-b ~a ~child -child -a");
    }
    Ok(())
}

#[test]
fn the_end_of_a_transition_reaches_parents_first() -> Result<()> {
    let mut rig = Rig::new()?;
    let b = rig.cx().scene();
    let child = rig.cx().add_layer(b)?;
    follow(&mut rig, child, "child")?;
    follow(&mut rig, b, "b")?;
    rig.cx().replace_scene(Transition::fade(0.1, b))?;
    assert_eq!(after_frames(&mut rig, 10)?, "+b +child =b =child");
    Ok(())
}

#[test]
fn a_removed_tree_starts_to_leave_before_any_of_it_exits() -> Result<()> {
    let mut rig = Rig::new()?;
    let parent = rig.node()?;
    follow_out(&mut rig, parent, "parent")?;
    for name in ["first", "second"] {
        let child = rig.cx().add_layer(parent)?;
        follow_out(&mut rig, child, name)?;
    }
    rig.cx().nodes.remove_from_parent(parent)?;
    assert_eq!(
        after_frames(&mut rig, 1)?,
        "~parent ~first ~second -first -second -parent"
    );
    Ok(())
}

#[test]
fn whatever_converts_to_a_transition_changes_the_scene() -> Result<()> {
    struct Curtain(NodeId);

    impl From<Curtain> for Transition {
        fn from(Curtain(scene): Curtain) -> Self {
            Self::fade(0.1, scene)
        }
    }

    fn go(rig: &mut Rig, to: impl Into<Transition>) -> Result<()> {
        rig.cx().replace_scene(to)
    }

    let mut rig = followed_rig()?;
    let b = followed_scene(&mut rig, "b")?;
    go(&mut rig, Curtain(b))?;
    assert_eq!(after_frames(&mut rig, 10)?, "+b -a =b");
    Ok(())
}

#[test]
fn a_node_enters_and_exits_each_time_it_is_attached() -> Result<()> {
    let mut rig = Rig::new()?;
    let (scene, node) = (rig.scene, rig.cx().nodes.insert(Node::new()));
    follow(&mut rig, node, "n")?;
    assert_eq!(after_frames(&mut rig, 1)?, "");
    rig.cx().nodes.attach(scene, node)?;
    rig.cx().nodes.detach(node)?;
    rig.cx().nodes.attach(scene, node)?;
    assert_eq!(after_frames(&mut rig, 1)?, "+n =n -n +n =n");
    rig.cx().nodes.remove_from_parent(node)?;
    assert_eq!(after_frames(&mut rig, 1)?, "-n");
    Ok(())
}

#[test]
fn hooks_that_undo_each_other_do_not_hang() -> Result<()> {
    let mut rig = Rig::new()?;
    let (scene, node) = (rig.scene, rig.node()?);
    rig.cx().on_enter(node, move |game, cx| {
        cx.nodes.detach(node).and(game.note("in"))
    })?;
    rig.cx()
        .on_exit(node, move |_, cx| cx.nodes.attach(scene, node))?;
    assert!(after_frames(&mut rig, 2)?.starts_with("in in"));
    Ok(())
}

#[test]
fn ending_from_input_calls_the_exit_callbacks() -> Result<()> {
    let mut rig = followed_rig()?;
    let cx = rig.cx();
    cx.on_key_released(cx.app_node(), |_, cx, _| {
        cx.end();
        Ok(())
    })?;
    rig.director.tap_key(KeyCode::Back)?;
    assert!(rig.director.is_ended());
    assert_eq!(rig.log(), "-a");
    Ok(())
}

#[test]
fn a_bad_scene_is_refused_and_a_freed_one_is_survived() -> Result<()> {
    let mut rig = Rig::new()?;
    let (scene, child) = (rig.scene, rig.node()?);
    let cx = rig.cx();
    let next = cx.scene();
    assert_fails(cx.replace_scene(child), "has a parent");
    assert_fails(cx.run_with_scene(next), "replace_scene");
    cx.nodes.remove_from_parent(scene)?;
    assert_fails(cx.push_scene(scene), "stale");
    rig.director.step(1)?;
    assert_eq!(rig.director.draw()?.draw_calls, 0);
    rig.cx().replace_scene(next)?;
    rig.director.step(1)?;
    assert!(rig.cx().nodes.is_running(next));
    Ok(())
}

#[test]
fn a_node_that_comes_and_goes_in_one_callback_hears_neither() -> Result<()> {
    let mut rig = Rig::new()?;
    let (fleeting, settled) = (rig.node()?, rig.node()?);
    rig.cx().on_enter(settled, |game, _| game.note("enter"))?;
    rig.update(0.0)?;
    let cx = rig.cx();
    cx.on_exit(fleeting, |game, _| game.note("fleeting-exit"))?;
    cx.on_enter(fleeting, |game, _| game.note("fleeting-enter"))?;
    cx.on_exit(settled, |game, _| game.note("exit"))?;
    cx.nodes.remove_from_parent(fleeting)?;
    cx.nodes.remove_from_parent(settled)?;
    rig.update(0.0)?;
    assert_eq!(rig.log(), "enter exit");
    Ok(())
}

#[test]
fn the_next_scene_finds_the_old_ones_textures_unused() -> Result<()> {
    for duration in [0.0, 0.1] {
        let mut rig = Rig::new()?;
        let scene = rig.scene;
        let cx = rig.cx();
        let key = cx.assets.full_path_for_filename("star.png")?;
        let star = cx.add_sprite(scene, "star.png")?;
        cx[star].set_effect(cocos_gles::Outline::new(2.0, Color3B::RED));
        let held = cx.texture("star.png")?;
        cx.set_state(star, held)?;
        rig.director.draw()?;

        let cx = rig.cx();
        let next = cx.scene();
        let sweep = move |game: &mut crate::Game, cx: &mut cocos_gles::Context<_>| {
            cx.textures.remove_unused_textures();
            game.note(cx.textures.texture_for_key(&key).is_some())
        };
        cx.on_enter(next, sweep.clone())?;
        cx.on_enter_transition_did_finish(next, sweep)?;
        cx.replace_scene(Transition::fade(duration, next))?;
        rig.director.step(10)?;
        // During a fade the old scene still shows.
        assert_eq!(rig.log(), format!("{} false", duration > 0.0));
    }
    Ok(())
}
