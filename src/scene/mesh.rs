//! A custom node's picture, kept in its own coordinates so that moving it need not ask it again.

use std::ops::Range;

use super::{AnyNode, Geometry, NodeKey, Nodes, Paint, Vertex};
use crate::geometry::Bounds;
use crate::{Affine2, BlendFunc, Color4B, GLProgramState, Result, Texture2D, Vec2, Vec4};

/// Where and how a node shows: all that it can learn from a [`Geometry`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct DrawConditions {
    pub to_world: Affine2,
    pub color: Color4B,
    pub visible_world: Bounds,
    pub pixels_per_point: Vec2,
}

/// Which parts of a [`DrawConditions`] a node looked at.
#[derive(Clone, Copy, Default)]
pub(super) struct Reads {
    pub transform: bool,
    pub color: bool,
}

#[derive(Default)]
pub(crate) struct Mesh {
    /// A triangle repeats its third corner.
    quads: Vec<[Vertex; 4]>,
    parts: Vec<Part>,
    /// What the node was told when it drew this, and how much of that it read.
    drawn_for: Option<(DrawConditions, Reads)>,
}

/// Neighbouring quads of one paint.
struct Part {
    texture: Option<Texture2D>,
    blend_func: BlendFunc,
    program_state: Option<GLProgramState>,
    raw_colors: bool,
    /// The texture coordinates of the frame that they show.
    frame: Bounds,
    quads: Range<usize>,
}

impl Part {
    #[inline]
    fn paint(&self) -> Paint<'_> {
        Paint {
            texture: self.texture.as_ref(),
            blend_func: self.blend_func,
            program_state: self.program_state.as_ref(),
            raw_colors: self.raw_colors,
        }
    }
}

impl Mesh {
    /// Asks a custom node for its picture, unless the one that is kept still holds.
    pub fn refresh(
        &mut self,
        nodes: &Nodes,
        key: NodeKey,
        conditions: &DrawConditions,
    ) -> Result<()> {
        let AnyNode::Custom(node) = nodes.any(key) else {
            return Ok(());
        };
        let holds = |(old, reads): (DrawConditions, Reads)| {
            (!reads.transform || old.to_world == conditions.to_world)
                && (!reads.color || old.color == conditions.color)
        };
        if !nodes.was_edited(key) && self.drawn_for.is_some_and(holds) {
            return Ok(());
        }
        self.drawn_for = None;
        self.quads.clear();
        self.parts.clear();
        let mut geometry = Geometry::new(self, conditions);
        node.describe_picture(&mut geometry);
        let reads =
            geometry.finish(|| format!("{} ({})", nodes.describe(key), node.type_name()))?;
        self.drawn_for = Some((*conditions, reads));
        Ok(())
    }

    /// The quads in drawing order, with their paint and their frame's texture coordinates.
    pub fn parts(&self) -> impl Iterator<Item = (Paint<'_>, Bounds, &[[Vertex; 4]])> {
        (self.parts.iter()).map(|it| (it.paint(), it.frame, &self.quads[it.quads.clone()]))
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.quads.len()
    }

    #[inline]
    pub(super) fn extend(
        &mut self,
        paint: Paint<'_>,
        frame: Bounds,
        quads: impl Iterator<Item = [Vertex; 4]>,
    ) {
        let start = self.quads.len();
        self.quads.extend(quads);
        let end = self.quads.len();
        match self.parts.last_mut() {
            Some(last) if (last.paint(), last.frame) == (paint, frame) => last.quads.end = end,
            _ if start == end => {}
            _ => self.parts.push(Part {
                texture: paint.texture.cloned(),
                blend_func: paint.blend_func,
                program_state: paint.program_state.cloned(),
                raw_colors: paint.raw_colors,
                frame,
                quads: start..end,
            }),
        }
    }

    pub(super) fn first_not_finite(&self) -> Option<&Vertex> {
        let numbers = |it: &Vertex| Vec4::new(it.position.x, it.position.y, it.uv.x, it.uv.y);
        let mut vertices = self.quads.as_flattened().iter();
        vertices.find(|vertex| !numbers(vertex).is_finite())
    }
}
