//! Clipping nodes in each other, in effects and in render textures.

use cocos_gles::*;

use crate::custom_nodes::Sketch;
use crate::support::{Stage, at, differing};

/// Adds a clipping node whose stencil is the columns from `left` to `right`. Its alpha threshold
/// keeps it from being a scissor.
pub fn clip(
    stage: &mut Stage,
    parent: impl Into<NodeId>,
    left: f32,
    right: f32,
) -> Id<ClippingNode> {
    let clipping = stage.nodes.add_child(parent, ClippingNode::new()).unwrap();
    stage.nodes[clipping].set_alpha_threshold(0.5);
    let stencil = stage
        .nodes
        .insert(LayerColor::new(Color4B::WHITE, [right - left, 100.0]));
    stage.nodes[stencil].set_position([left, -50.0]);
    stage.nodes.set_stencil(clipping, stencil).unwrap();
    clipping
}

pub fn fill(stage: &mut Stage, parent: impl Into<NodeId>) {
    let layer = stage
        .nodes
        .add_child(parent, LayerColor::new(Color4B::RED, [100.0, 100.0]))
        .unwrap();
    stage.nodes[layer].set_position([-50.0, -50.0]);
}

pub fn row(stage: &mut Stage) -> String {
    let picture = stage.draw();
    let name = |x| match at(&picture, x, 1) {
        Color4B::RED => 'r',
        Color4B::GREEN => 'g',
        Color4B::BLACK => '.',
        _ => '?',
    };
    (0..picture.size().width).map(name).collect()
}

#[test]
fn clips_nest_whichever_are_inverted() {
    for mut stage in Stage::all([8, 4]) {
        let scene = stage.scene;
        let outer = clip(&mut stage, scene, 1.0, 5.0);
        let inner = clip(&mut stage, outer, 3.0, 7.0);
        fill(&mut stage, inner);
        for (a, b, expected) in [
            (false, false, "...rr..."),
            (false, true, ".rr....."),
            (true, false, ".....rr."),
            (true, true, "r......r"),
        ] {
            stage.nodes[outer].set_inverted(a);
            stage.nodes[inner].set_inverted(b);
            assert_eq!(row(&mut stage), expected);
        }
    }
}

#[test]
fn one_clip_leaves_nothing_for_the_next() {
    for mut stage in Stage::all([8, 4]) {
        let scene = stage.scene;
        clip(&mut stage, scene, 0.0, 4.0);
        let second = clip(&mut stage, scene, 6.0, 7.0);
        fill(&mut stage, second);
        assert_eq!(row(&mut stage), "......r.");
    }
}

#[test]
fn with_no_stencil_a_clip_shows_nothing_or_inverted_everything() {
    let mut stage = Stage::new(Api::Gles2, [4, 4]);
    let clipping = stage
        .nodes
        .add_child(stage.scene, ClippingNode::new())
        .unwrap();
    fill(&mut stage, clipping);
    assert_eq!(row(&mut stage), "....");
    stage.nodes[clipping].set_inverted(true);
    assert_eq!(row(&mut stage), "rrrr");
}

#[test]
fn an_effect_outlines_the_clipped_shape_and_a_clip_cuts_an_outline() {
    for mut stage in Stage::all([8, 4]) {
        let scene = stage.scene;
        let outer = clip(&mut stage, scene, 0.0, 6.0);
        let inner = clip(&mut stage, outer, 3.0, 5.0);
        fill(&mut stage, inner);
        stage.nodes[inner].set_effect(Outline::new(2.0, Color3B::GREEN));
        assert_eq!(row(&mut stage), ".ggrrg..");
        let stencil = stage.nodes.stencil(inner).unwrap().unwrap();
        stage.nodes[stencil].set_position_x(2.0);
        assert_eq!(row(&mut stage), "ggrrgg..");
    }
}

#[test]
fn clips_work_inside_a_render_texture() {
    for mut stage in Stage::all([8, 4]) {
        let target = RenderTexture::new(&stage.gpu, [8.0, 4.0]).unwrap();
        let target = stage.nodes.add_child(stage.scene, target).unwrap();
        stage.nodes[target].set_position([5.0, 2.0]);
        let clipping = clip(&mut stage, target, 2.0, 4.0);
        fill(&mut stage, clipping);
        assert_eq!(row(&mut stage), "...rr...");
    }
}

#[test]
fn a_clip_that_is_a_stencil_or_lies_in_one_shapes_it() {
    for mut stage in Stage::all([8, 4]) {
        let scene = stage.scene;
        let outer = clip(&mut stage, scene, 0.0, 0.0);
        fill(&mut stage, outer);
        let stencil = clip(&mut stage, scene, 1.0, 6.0);
        stage.nodes.set_stencil(outer, stencil).unwrap();
        let inner = clip(&mut stage, stencil, 3.0, 8.0);
        fill(&mut stage, inner);
        // This sees any bit that the others leave set.
        let next = clip(&mut stage, scene, 0.0, 0.0);
        fill(&mut stage, next);
        assert_eq!(row(&mut stage), "...rrr..");
        stage.nodes[inner].set_inverted(true);
        assert_eq!(row(&mut stage), ".rr.....");
        stage.nodes[stencil].set_inverted(true);
        assert_eq!(row(&mut stage), "r.......");
        stage.nodes[outer].set_inverted(true);
        assert_eq!(row(&mut stage), ".rrrrrrr");
    }
}

#[test]
fn an_upright_rectangle_takes_no_stencil_pass_and_lets_the_same_pixels_through() {
    let mut random = fastrand::Rng::with_seed(3);
    for mut stage in Stage::all([40, 30]) {
        (stage
            .view
            .set_design_resolution_size([16.0, 15.0], ResolutionPolicy::ShowAll))
        .unwrap();
        let scene = stage.scene;
        let outer = clip(&mut stage, scene, 1.25, 14.0);
        let inner = clip(&mut stage, outer, 0.0, 1.0);
        fill(&mut stage, inner);
        let stencil = stage.nodes.stencil(inner).unwrap().unwrap();
        for round in 0..40 {
            // Edges often fall on pixel centres.
            let mut point = || Vec2::new(random.u8(1..96).into(), random.u8(1..96).into()) / 8.0;
            (stage.nodes[stencil].set_position(point()))
                .set_content_size(point())
                .set_scale_x([1.0, -1.0][round % 2])
                .set_rotation([0.0, 90.0, 180.0][round % 3]);
            let [(stencilled, calls), (scissored, fewer_calls)] = [0.5, 1.0].map(|threshold| {
                stage.nodes[outer].set_alpha_threshold(threshold);
                stage.nodes[inner].set_alpha_threshold(threshold);
                (stage.draw(), stage.renderer.stats().draw_calls)
            });
            assert_eq!(differing(&stencilled, &scissored, 0), 0, "round {round}");
            assert_eq!((calls, fewer_calls), (5, 1), "round {round}");
        }
    }
}

#[test]
fn a_custom_node_clips_to_its_rectangle_however_it_is_turned() {
    for mut stage in Stage::all([8, 4]) {
        let panel = Sketch::add(&mut stage, |_| {});
        fill(&mut stage, panel);
        stage.nodes[panel].clip = Some(Rect::new(2.0, -20.0, 3.0, 40.0));
        assert_eq!(row(&mut stage), "..rrr...");
        assert_eq!(stage.renderer.stats().draw_calls, 1);
        let hits = [1.5, 2.5].map(|x| stage.nodes.hit_test(panel, [x, 1.0]));
        assert_eq!(hits, [false, true]);

        stage.nodes[panel].set_rotation(30.0);
        assert_eq!(row(&mut stage), "...rrrr.");
        (stage.nodes[panel].set_rotation(0.0)).set_effect(Outline::new(1.0, Color3B::GREEN));
        assert_eq!(row(&mut stage), ".grrrg..");
        stage.nodes[panel].clip = Some(Rect::new(3.0, -20.0, 3.0, 40.0));
        assert_eq!(row(&mut stage), "..grrrg.");
        stage.nodes[panel].remove_effect();
        stage.nodes[panel].clip = None;
        assert_eq!(row(&mut stage), "rrrrrrrr");
    }
}
