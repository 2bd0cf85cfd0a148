//! What frames cost in memory and in work.

use allocation_counter::measure;
use cocos_gles::{Action, Color3B, Ease, LayerColor, Outline, RenderTexture, Result};

use crate::Rig;

#[test]
fn steady_frames_allocate_nothing() -> Result<()> {
    let mut rig = Rig::new()?;
    let (scene, cx) = (rig.scene, rig.cx());
    let frame = cx.sprite("dot.png")?.sprite_frame();
    let animation = cocos_gles::Animation::with_sprite_frames([frame.clone(), frame], 0.05);
    let round = Action::sequence([
        Action::spawn([Action::rotate_by(0.1, 90.0), Action::blink(0.2, 2)]),
        Action::jump_by(0.05, [1.0, 0.0], 3.0, 1)
            .repeat(3)
            .ease(Ease::SineIn),
        Action::animate(&animation),
        Action::effect_width_by(0.1, 0.1),
        cx.call_func(|_, _| Ok(())),
    ]);
    for priority in 0..100 {
        let sprite = cx.add_sprite(scene, "dot.png")?;
        cx[sprite].set_effect(Outline::new(1.0, Color3B::RED));
        cx.run_action(sprite, round.clone().repeat_forever())?;
        cx.schedule(sprite, 0.01, "tick", |_, _, _| Ok(()))?;
        cx.schedule_update_with_priority(sprite, priority % 7, |_, _, _| Ok(()))?;
        cx.on_hover(sprite, |_, _, _| Ok(()))?;
    }
    rig.director.move_pointer([150.0, 90.0])?;
    rig.director.step(1)?;
    rig.director.draw()?;
    rig.director.step(60)?;
    let heap = measure(|| rig.director.step(120).unwrap());
    assert_eq!(heap.count_total, 0);
    Ok(())
}

#[test]
fn nodes_that_come_and_go_leave_nothing_behind() -> Result<()> {
    let mut rig = Rig::new()?;
    let (scene, cx) = (rig.scene, rig.cx());
    cx.schedule_update(scene, move |_, cx, _| {
        let item = cx.menu_item_label(LayerColor::new(Color3B::RED, [9.0, 9.0]), |_, _| Ok(()))?;
        let menu = cx.add_menu(scene, [item])?;
        cx.run_action(item, Action::rotate_by(1.0, 90.0).repeat_forever())?;
        cx.schedule(item, 9.0, "tick", |_, _, _| Ok(()))?;
        cx.schedule_update(item, |_, _, _| Ok(()))?;
        cx.on_exit(item, |_, _| Ok(()))?;
        cx.pause_node(item)?;
        let life = Action::sequence([Action::delay_time(0.1), Action::remove_self()]);
        cx.run_action(menu, life).map(drop)
    })?;
    rig.director.step(3000)?;
    let heap = measure(|| rig.director.step(10_000).unwrap());
    assert!(
        heap.bytes_current < 10_000,
        "{} bytes were kept",
        heap.bytes_current
    );
    Ok(())
}

#[test]
fn actions_that_change_nothing_make_no_work_for_the_renderer() -> Result<()> {
    let mut rig = Rig::new()?;
    let (scene, cx) = (rig.scene, rig.cx());
    let canvas = cx.add_child(scene, RenderTexture::new(&cx.gpu, [64.0, 64.0])?)?;
    let star = cx.add_sprite(canvas, "star.png")?;
    let idle = [
        Action::delay_time(9.0),
        Action::fade_in(9.0),
        Action::move_by(9.0, [0.0, 0.0]),
    ];
    cx.run_action(star, Action::spawn(idle))?;
    let held = cx.run_action(star, Action::rotate_by(9.0, 90.0).speed(0.0))?;
    let passes = |rig: &mut Rig| {
        rig.director
            .step(2)
            .and(rig.director.draw())
            .map(|it| it.offscreen_passes)
    };
    passes(&mut rig)?;
    assert_eq!(passes(&mut rig)?, 0);
    rig.cx().set_action_speed(held, 1.0);
    assert_ne!(passes(&mut rig)?, 0);
    Ok(())
}
