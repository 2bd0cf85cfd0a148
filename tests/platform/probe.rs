//! A window for `window.rs` to drive. It prints each event that the game hears, one to a line.

use std::time::Duration;

use cocos_gles::*;

cocos_gles::main!(App::new("Probe").with_size([200, 100]), setup);

#[derive(Default)]
struct Probe {
    frames: u32,
    /// Whether the next frame's `dt` is of interest.
    print_dt: bool,
}

fn setup(cx: &mut Context<Probe>) -> Result<Probe> {
    // The left half is clipped out of the design, which takes the window's stencil buffer.
    let scene = cx.scene();
    cx.renderer
        .set_clear_color(Some(Color4B::new(0, 0, 128, 255)));
    let clipping = cx.add_child(scene, ClippingNode::new())?;
    let stencil = cx
        .nodes
        .insert(LayerColor::new(Color3B::WHITE, [100.0, 100.0]));
    cx.nodes.set_stencil(clipping, stencil)?;
    let half = cx.add_child(
        clipping,
        LayerColor::new([128, 64, 32, 255], [200.0, 100.0]),
    )?;

    cx.on_click(half, |_, _, touch| {
        println!("click {}", touch.location().round());
        Ok(())
    })?;
    cx.on_hover(half, |_, _, hovered| {
        println!("hover {hovered}");
        Ok(())
    })?;
    cx.on_app_event(scene, |probe, _, event| {
        println!("{event:?}");
        probe.print_dt |= event == AppEvent::Resumed;
        Ok(())
    })?;
    cx.schedule_update(scene, |probe, cx, dt| {
        if std::mem::take(&mut probe.print_dt) {
            println!("dt {dt}");
        }
        probe.frames += 1;
        cx.set_window_title(format!("{} {}", cx.gpu.api(), probe.frames));
        Ok(())
    })?;
    cx.on_key_pressed(scene, |probe, cx, key| {
        match key {
            KeyCode::L => cx.gpu.lose_context(),
            KeyCode::Q => cx.end(),
            KeyCode::F => return Err(Error::Invalid("the game's own failure".into())),
            KeyCode::S => {
                std::thread::sleep(Duration::from_millis(400));
                probe.print_dt = true;
            }
            _ => println!("key {key:?}"),
        }
        Ok(())
    })?;
    cx.run_with_scene(scene)?;
    Ok(Probe::default())
}
