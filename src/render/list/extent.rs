//! How far a still subtree reaches, which decides whether it can be culled as a whole.

use super::DrawList;
use crate::geometry::Bounds;
use crate::scene::{AnyNode, NodeKey, Quad};
use crate::text::HeldGlyphs;
use crate::{Affine2, Color4B, Nodes, Rect, Vec2};

/// A subtree of more levels than this is never culled as a whole.
pub(super) const MAX_LEVELS: usize = 8;

/// The measuring of one parent's children, in its coordinates.
pub(super) struct Measure<'a> {
    pub list: &'a DrawList,
    pub nodes: &'a Nodes,
    /// What touches this is near.
    pub region: Bounds,
    pub pixels_per_point: f32,
}

impl Measure<'_> {
    /// The bounds of a child's subtree, if that is far and likely to stay so. It is not if any of it
    /// has just changed, or may draw where it likes.
    pub fn far_bounds(&self, child: NodeKey) -> Option<Bounds> {
        self.add(Bounds::EMPTY, child, Affine2::IDENTITY, MAX_LEVELS)
    }

    fn add(&self, bounds: Bounds, key: NodeKey, above: Affine2, levels: usize) -> Option<Bounds> {
        let (node, levels) = (self.nodes.any(key), levels.checked_sub(1)?);
        if self.nodes.was_changed(key) || self.list.records.get(key)?.opens_group {
            return None;
        }
        if !node.base().is_visible() {
            return Some(bounds);
        }
        let to_parent = above * node.base().node_to_parent_transform();
        let mut bounds = bounds;
        if let Some(own) = Some(self.own_bounds(node)?).filter(|it| !it.is_empty()) {
            bounds = bounds.union(own.transformed(to_parent));
        }
        if bounds.touches(self.region) {
            return None;
        }
        if !self.nodes.has_children(key) {
            return Some(bounds);
        }
        // One that culls its own children is cheap to keep, and dear to measure.
        if self.list.culling.culls_children(key) {
            return None;
        }
        let mut children = self.nodes.linked_children(key);
        children.try_fold(bounds, |bounds, it| self.add(bounds, it, to_parent, levels))
    }

    fn own_bounds(&self, node: &AnyNode) -> Option<Bounds> {
        let mut bounds = Bounds::EMPTY;
        let mut add = |quad: Quad| bounds = bounds.union(Bounds::around(quad.positions()));
        match node {
            AnyNode::Node(_) => {}
            AnyNode::Sprite(sprite) => {
                let needs = sprite.gl_program_state().map(|it| it.gl_program().needs());
                if needs.is_some_and(|it| it.moves_vertices) {
                    return None;
                }
                sprite.for_each_quad(add);
            }
            AnyNode::LayerColor(layer) => {
                let place = Rect::from(layer.content_size()).into();
                add(Quad::new(place, [Vec2::ZERO; 4]));
            }
            AnyNode::Label(label) => {
                let (scale, held) = (self.pixels_per_point, &mut HeldGlyphs::default());
                label.for_each_quad(scale, Color4B::WHITE, held, |_, quad, _| add(quad));
            }
            AnyNode::Custom(_) | AnyNode::ClippingNode(_) | AnyNode::RenderTexture(_) => {
                return None;
            }
        }
        Some(bounds)
    }
}
