//! Work follows change, and nothing piles up.

use cocos_gles::*;

use crate::support::Stage;

pub fn frame(stage: &mut Stage) -> FrameStats {
    (stage
        .renderer
        .draw(&mut stage.nodes, stage.scene, &stage.view))
    .unwrap()
}

#[test]
fn only_what_moved_is_updated() {
    let mut stage = Stage::new(Api::Gles2, [64, 64]);
    let units: Vec<_> = (0..10).map(|_| stage.unit([32.0, 32.0])).collect();
    assert_eq!(frame(&mut stage).nodes_updated, 31);
    assert_eq!(frame(&mut stage).nodes_updated, 0);
    stage.nodes[units[3].head].set_rotation(5.0);
    stage.nodes[units[3].body].set_rotation(5.0);
    assert_eq!(frame(&mut stage).nodes_updated, 3);
    stage.nodes[units[4].body].set_flipped_x(true);
    assert_eq!(frame(&mut stage).nodes_updated, 1);
}

#[test]
fn a_borrow_that_changes_nothing_keeps_an_effects_cache() {
    let mut stage = Stage::new(Api::Gles2, [64, 64]);
    let unit = stage.unit([32.0, 10.0]);
    stage.nodes[unit.body].set_effect(BlurStroke::new(2.0, Color3B::RED));
    assert_ne!(frame(&mut stage).offscreen_passes, 0);
    frame(&mut stage);
    stage.nodes[unit.sword].set_visible(true);
    assert_eq!(frame(&mut stage).offscreen_passes, 0);
}

#[test]
fn one_child_among_many_costs_one_and_each_takes_under_600_bytes() {
    let mut stage = Stage::new(Api::Gles2, [16, 16]);
    let pixel = stage.block([1, 1], Color4B::RED);
    let built = allocation_counter::measure(|| {
        for at in 0..100_000 {
            let sprite = stage.sprite(&pixel, [(at % 16) as f32, 0.0]);
            stage.nodes[sprite].set_local_z_order(at / 1000);
        }
        frame(&mut stage);
    });
    assert!(built.bytes_current < 600 * 100_000, "{built:?}");

    for order in [-1, 50, 1000] {
        let edited = allocation_counter::measure(|| {
            let sprite = stage.sprite(&pixel, [8.0, 8.0]);
            stage.nodes[sprite].set_local_z_order(order);
            let stats = frame(&mut stage);
            assert_eq!((stats.nodes_updated, stats.draw_calls), (1, 1));
            stage.nodes.remove_from_parent(sprite).unwrap();
            assert_eq!(frame(&mut stage).nodes_updated, 0);
        });
        // Laying the whole list out again would take megabytes.
        assert!(edited.bytes_total < 10_000, "{edited:?}");
    }
}

#[test]
fn a_steady_frame_allocates_nothing_and_makes_no_gl_object() {
    let mut stage = Stage::new(Api::Gles2, [128, 128]);
    let glow = Outline::new(6.0, Color3B::WHITE).with_softness(1.0);
    let effects = [
        None,
        Some(BlurStroke::new(2.0, Color3B::RED).into()),
        Some(Outline::new(3.0, Color3B::RED).into()),
        Some(Effect::from(glow)),
    ];
    let units = effects.map(|effect| {
        let unit = stage.unit([60.0, 50.0]);
        effect.map(|effect| stage.nodes[unit.body].set_effect(effect));
        unit
    });
    let source = "uniform float u_level; void main() { gl_FragColor = vec4(u_level); }";
    let state = GLProgramState::new(&GLProgram::with_fragment(&stage.gpu, source).unwrap());
    stage.nodes[units[0].head].set_gl_program_state(&state);
    stage.nodes[units[0].sword].set_global_z_order(1.0);

    let mut swing = || {
        for step in 0..10 {
            units
                .iter()
                .for_each(|it| _ = stage.nodes[it.sword].set_rotation(step as f32 * 9.0));
            state
                .set_uniform_float("u_level", step as f32 / 10.0)
                .unwrap();
            frame(&mut stage);
        }
        stage.gpu.created_objects()
    };
    swing();
    let created = swing();
    let steady = allocation_counter::measure(|| assert_eq!(swing(), created));
    assert_eq!(steady.count_total, 0);
}

/// Makes and drops nodes, textures, programs and effects, and returns the heap's growth.
fn churn(stage: &mut Stage, frames: std::ops::Range<u32>) -> i64 {
    let source = "void main() { gl_FragColor = vec4(0.5); }";
    let growth = allocation_counter::measure(|| {
        let mut texture = stage.block([2, 2], Color4B::RED);
        for at in frames {
            if at % 10 == 0 {
                texture = stage.block([2 + at % 3, 2], Color4B::RED);
            }
            let sprite = stage.sprite(&texture, [4.0, 4.0]);
            match at % 1000 {
                0 => {
                    _ = stage.nodes[sprite]
                        .set_gl_program(&GLProgram::with_fragment(&stage.gpu, source).unwrap())
                }
                _ if at % 100 == 1 => {
                    _ = stage.nodes[sprite].set_effect(Outline::new(1.0, Color3B::WHITE))
                }
                _ if at % 100 == 2 => _ = stage.nodes[sprite].set_effect(Blur::new(1.0)),
                _ => {}
            }
            frame(stage);
            stage.nodes.remove_from_parent(sprite).unwrap();
        }
        drop(texture);
        frame(stage);
    });
    growth.bytes_current
}

#[test]
fn a_soak_of_100_000_frames_ends_with_flat_memory_and_no_gl_object() {
    let mut stage = Stage::new(Api::Gles2, [8, 8]);
    stage.renderer.set_effect_memory_budget(1 << 20);
    churn(&mut stage, 0..2_000);
    let objects = stage.gpu.live_objects();
    assert!(churn(&mut stage, 2_000..100_000) < 4096);
    assert_eq!(stage.gpu.live_objects(), objects);
    let gpu = stage.gpu.clone();
    drop(stage);
    gpu.finish().unwrap();
    assert_eq!(gpu.live_objects(), 0);
}

#[test]
fn painting_with_many_roots_leaves_the_scene_alone() {
    let mut stage = Stage::new(Api::Gles2, [64, 64]);
    stage.unit([32.0, 32.0]);
    let canvas = Texture2D::render_target(&stage.gpu, [8.0, 8.0]).unwrap();
    let brushes = [(); 20].map(|()| stage.nodes.insert(LayerColor::new(Color4B::RED, [2.0; 2])));
    assert_eq!(frame(&mut stage).nodes_updated, 4);
    for _ in 0..3 {
        for brush in brushes {
            (stage
                .renderer
                .draw_to_texture(&mut stage.nodes, brush, &canvas, None))
            .unwrap();
        }
        assert_eq!(frame(&mut stage).nodes_updated, 0);
    }
}

#[test]
fn moving_a_parent_leaves_what_is_hidden_for_later() {
    let mut stage = Stage::new(Api::Gles2, [64, 64]);
    let unit = stage.unit([12.0, 32.0]);
    stage.nodes[unit.body].set_position_x(32.0);
    let expected = stage.draw();
    stage.nodes[unit.body]
        .set_position_x(12.0)
        .set_visible(false);
    frame(&mut stage);
    stage.nodes[stage.scene].set_position_x(20.0);
    assert_eq!(frame(&mut stage).nodes_updated, 2);
    stage.nodes[unit.body].set_visible(true);
    assert!(stage.draw() == expected);
}

#[test]
fn a_frame_that_is_replaced_twice_in_one_borrow_shows() {
    let mut stage = Stage::new(Api::Gles2, [4, 4]);
    let colors = [Color4B::RED, Color4B::WHITE, Color4B::BLUE];
    let texture = stage.paint([12, 4], |x, _| colors[x as usize / 4]);
    let part = |index: usize| Rect::new(index as f32 * 4.0, 0.0, 4.0, 4.0);
    let sprite = stage.sprite(&texture, [2.0, 2.0]);
    // The second frame is likely to get the address of the one that was shown.
    for index in [0, 2, 1, 0] {
        (stage.nodes[sprite].set_texture_rect(part(1))).set_texture_rect(part(index));
        assert_eq!(stage.draw().pixel(2, 2), Some(colors[index]));
    }
}
