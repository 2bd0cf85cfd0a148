//! The check that a tree with a history looks like the same tree built at once.

use cocos_gles::*;

use crate::support::{Stage, differing};

/// Copies a subtree into another arena, by its public properties alone.
fn copy(from: &Nodes, id: NodeId, to: &mut Nodes, gpu: &Gpu) -> NodeId {
    let new: NodeId = if let Ok(it) = from.cast::<Sprite>(id) {
        to.insert(from[it].clone()).into()
    } else if let Ok(it) = from.cast::<LayerColor>(id) {
        to.insert(from[it].clone()).into()
    } else if let Ok(it) = from.cast::<RenderTexture>(id) {
        to.insert(RenderTexture::new(gpu, from[it].texture().content_size()).unwrap())
            .into()
    } else if let Ok(it) = from.cast::<ClippingNode>(id) {
        let clipping = to.insert(from[it].clone());
        let stencil = copy(from, from.stencil(it).unwrap().unwrap(), to, gpu);
        to.set_stencil(clipping, stencil).unwrap();
        clipping.into()
    } else {
        to.insert(Node::new())
    };
    to[new] = from[id].clone();
    for child in from.children(id).unwrap() {
        let child = copy(from, child, to, gpu);
        to.attach(new, child).unwrap();
    }
    new
}

fn has_effect(nodes: &Nodes, id: NodeId) -> bool {
    nodes[id].effect().is_some() || (nodes.children(id).unwrap()).any(|it| has_effect(nodes, it))
}

/// What a renderer with no history draws of a stage.
pub fn fresh_picture(stage: &Stage) -> Image {
    let mut fresh = Stage::on(&stage.gpu, [1, 1]);
    fresh.view = stage.view;
    fresh.scene = copy(&stage.nodes, stage.scene, &mut fresh.nodes, &stage.gpu);
    fresh.draw()
}

/// Draws a copy of `scene` on `fresh`, and compares it with `picture`.
pub fn assert_like_fresh(
    fresh: &mut Stage,
    nodes: &Nodes,
    scene: NodeId,
    picture: &Image,
    what: &str,
) {
    fresh.nodes = Nodes::new();
    fresh.scene = copy(nodes, scene, &mut fresh.nodes, &fresh.gpu);
    // An effect's place in a shared page depends on history, and the driver's rounding on that.
    let tolerance = if has_effect(nodes, scene) { 3 } else { 0 };
    assert_eq!(differing(picture, &fresh.draw(), tolerance), 0, "{what}");
}
