//! Clipping nodes in each other, in effects and in render textures.

use cocos_gles::*;

use crate::support::{Stage, at};

/// Adds a clipping node whose stencil is the columns from `left` to `right`.
pub fn clip(
    stage: &mut Stage,
    parent: impl Into<NodeId>,
    left: f32,
    right: f32,
) -> Id<ClippingNode> {
    let clipping = stage.nodes.add_child(parent, ClippingNode::new()).unwrap();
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
