//! Suspending, resizing and losing the GL context.

use cocos_gles::{
    Action, Color3B, LayerColor, RenderTexture, ResolutionPolicy, Result, TouchPhase,
};

use crate::Rig;

fn listening_rig() -> Result<Rig> {
    let mut rig = Rig::new()?;
    let (scene, cx) = (rig.scene, rig.cx());
    cx.on_app_event(scene, |game, _, event| game.note(format!("{event:?}")))?;
    Ok(rig)
}

#[test]
fn a_suspend_cancels_touches_and_stops_time_and_input() -> Result<()> {
    let mut rig = listening_rig()?;
    let node = rig.play(Action::move_by(1.0, [60.0, 0.0]))?;
    (rig.cx()
        .on_touch_began(node, |game, _, _| game.note("began").map(|()| true))?)
    .on_touch_cancelled(|game, _, _| game.note("cancelled"));
    rig.director.touch(0, TouchPhase::Began, [0.0, 0.0])?;
    rig.director.suspend()?;
    rig.director.suspend()?;
    rig.director.step(10)?;
    rig.director.tap([0.0, 0.0])?;
    rig.director.resume()?;
    rig.director.resume()?;
    assert_eq!(rig.log(), "began cancelled Suspended Resumed");
    rig.update(3600.0)?;
    rig.assert_at(node, [1.0, 0.0]);
    rig.update(0.5)?;
    rig.assert_at(node, [31.0, 0.0]);
    Ok(())
}

#[test]
fn a_resume_leaves_the_games_own_pause_alone() -> Result<()> {
    let mut rig = Rig::new()?;
    rig.cx().pause();
    rig.director.suspend()?;
    rig.director.resume()?;
    assert!(rig.cx().is_paused());
    Ok(())
}

#[test]
fn a_resize_keeps_the_policy_and_reaches_scenes_that_wait() -> Result<()> {
    let mut rig = listening_rig()?;
    let cx = rig.cx();
    cx.set_design_resolution_size([100.0, 100.0], ResolutionPolicy::NoBorder)?;
    let above = cx.scene();
    cx.push_scene(above)?;
    rig.director.step(1)?;
    rig.director.resize([100, 200])?;
    rig.director.resize([100, 200])?;
    assert_eq!(rig.log(), "Resized");
    assert_eq!(rig.cx().visible_origin(), [25.0, 0.0].into());
    assert_eq!(rig.cx().visible_size(), [50.0, 100.0].into());
    rig.director.resize([0, 0])?;
    rig.director.tap([1.0, 1.0])?;
    rig.director.step(1)
}

#[test]
fn the_game_hears_once_of_a_new_context_and_looks_the_same() -> Result<()> {
    let mut rig = listening_rig()?;
    let scene = rig.scene;
    rig.cx().add_sprite(scene, "star.png")?;
    let before = rig.director.draw_to_image()?;
    assert!(
        before
            .pixels()
            .iter()
            .any(|pixel| pixel.rgb() != Color3B::BLACK)
    );
    rig.cx().gpu.simulate_context_loss()?;
    rig.director.step(2)?;
    assert_eq!(rig.log(), "ContextRestored");

    rig.director.suspend()?;
    rig.cx().gpu.simulate_context_loss()?;
    rig.director.resume()?;
    rig.director.step(2)?;
    assert_eq!(rig.log(), "Suspended ContextRestored Resumed");
    assert!(rig.director.draw_to_image()?.pixels() == before.pixels());
    Ok(())
}

#[test]
fn a_suspend_saves_what_was_painted_on_a_render_texture() -> Result<()> {
    let mut rig = Rig::new()?;
    let (scene, cx) = (rig.scene, rig.cx());
    let canvas = cx.add_child(scene, RenderTexture::new(&cx.gpu, [8.0, 8.0])?)?;
    let texture = cx[canvas].texture().clone();
    let paint = cx.nodes.insert(LayerColor::new(Color3B::GREEN, [8.0, 8.0]));
    (cx.renderer).draw_to_texture(&mut cx.nodes, paint, &texture, None)?;
    rig.director.suspend()?;
    rig.cx().gpu.simulate_context_loss()?;
    rig.director.resume()?;
    assert_eq!(
        rig.director.draw_to_image()?.pixel(1, 98),
        Some(Color3B::GREEN.into())
    );
    Ok(())
}

#[test]
fn the_safe_area_is_what_neither_a_notch_nor_the_policy_hides() -> Result<()> {
    use cocos_gles::{Insets, Rect};
    let mut rig = listening_rig()?;
    assert_eq!(rig.cx().safe_area_rect(), Rect::new(0.0, 0.0, 200.0, 100.0));
    for _ in 0..2 {
        rig.director.set_safe_insets(Insets::new(30, 10, 0, 4))?;
    }
    assert_eq!(rig.log(), "Resized");
    assert_eq!(rig.cx().safe_area_rect(), Rect::new(30.0, 4.0, 170.0, 86.0));
    // The notch on the left lies in a black bar now.
    (rig.cx()).set_design_resolution_size([50.0, 50.0], ResolutionPolicy::ShowAll)?;
    assert_eq!(rig.cx().safe_area_rect(), Rect::new(0.0, 2.0, 50.0, 43.0));
    Ok(())
}
