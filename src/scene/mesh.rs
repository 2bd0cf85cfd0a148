//! A custom node's picture, kept in its own coordinates so that moving it need not ask it again.

use std::ops::Range;

use glam::Vec4Swizzles;

use super::{Paint, Vertex};
use crate::geometry::Bounds;
use crate::program::FrameCoords;
use crate::text::HeldGlyphs;
use crate::{BlendFunc, GLProgramState, Texture2D, Vec4};

#[derive(Default)]
pub(crate) struct Mesh {
    /// A triangle repeats its third corner.
    quads: Vec<[Vertex; 4]>,
    parts: Vec<Part>,
    /// How many parts come before the node's raw GL, if it has any.
    raw_gl_after: Option<usize>,
    /// The glyphs that its labels show.
    pub(super) glyphs: HeldGlyphs,
}

/// Neighbouring quads of one paint.
struct Part {
    texture: Option<Texture2D>,
    blend_func: BlendFunc,
    program_state: Option<GLProgramState>,
    raw_colors: bool,
    /// The texture coordinates of the sprite frame that they show.
    frame: FrameCoords,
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
    /// The quads in drawing order, with their paint and their frame's texture coordinates.
    pub fn parts(&self) -> impl Iterator<Item = (Paint<'_>, FrameCoords, &[[Vertex; 4]])> {
        (self.parts.iter()).map(|it| (it.paint(), it.frame, &self.quads[it.quads.clone()]))
    }

    /// How many parts come before the node's raw GL, if it has any.
    pub fn raw_gl_after(&self) -> Option<usize> {
        self.raw_gl_after
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.quads.len()
    }

    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.parts.clear();
        self.glyphs.clear();
        self.raw_gl_after = None;
    }

    #[inline]
    pub(super) fn extend(
        &mut self,
        paint: Paint<'_>,
        frame: FrameCoords,
        quads: impl Iterator<Item = [Vertex; 4]>,
    ) {
        let start = self.quads.len();
        self.quads.extend(quads);
        let end = self.quads.len();
        let follows_raw_gl = self.raw_gl_after == Some(self.parts.len());
        match self.parts.last_mut().filter(|_| !follows_raw_gl) {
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

    pub(super) fn add_raw_gl(&mut self) {
        self.raw_gl_after.get_or_insert(self.parts.len());
    }

    /// The box around the quads, or the first vertex that is not finite.
    pub(super) fn bounds(&self) -> Result<Bounds, Vertex> {
        let numbers = |it: &Vertex| Vec4::new(it.position.x, it.position.y, it.uv.x, it.uv.y);
        let (mut low, mut high, mut sum) = (Vec4::INFINITY, Vec4::NEG_INFINITY, Vec4::ZERO);
        for [a, b, c, d] in &self.quads {
            let [a, b, c, d] = [numbers(a), numbers(b), numbers(c), numbers(d)];
            low = low.min(a.min(b).min(c.min(d)));
            high = high.max(a.max(b).max(c.max(d)));
            sum += (a + b) + (c + d);
        }
        // Only a sum that is not finite calls for a look at each vertex.
        let mut suspects = (self.quads.as_flattened().iter()).take_while(|_| !sum.is_finite());
        match suspects.find(|vertex| !numbers(vertex).is_finite()) {
            Some(&vertex) => Err(vertex),
            None => Ok(Bounds::new(low.xy(), high.xy())),
        }
    }
}
