//! A node that shows text.

use super::{Node, Quad};
use crate::Texture2D;

/// A node that shows text.
#[derive(Clone, Debug)]
pub struct Label {
    pub(super) node: Node,
}

impl Label {
    /// Emits the glyphs in node space, for a surface with this many pixels per point.
    pub(crate) fn for_each_quad(
        &self,
        _pixels_per_point: f32,
        _emit: impl FnMut(&Texture2D, Quad),
    ) {
    }

    /// Whether the glyphs are made for the pixel grid, so that the node's origin should be on it.
    pub(crate) fn snaps_to_pixels(&self) -> bool {
        false
    }
}
