//! Which part of the world an atlas cell shows.

use super::atlas::Atlas;
use super::page::PageKind;
use crate::geometry::Bounds;
use crate::{Affine2, Capabilities, PixelSize, Vec2};

/// Which part of the world a cell shows, and how finely.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CellView {
    pub world_to_cell: Affine2,
    pub size: PixelSize,
    /// Cell pixels for each pixel of the grid: 1, unless the GPU has no texture that large.
    pub density: f32,
}

impl CellView {
    /// A view of `area`, which is in whole pixels of the grid that `world_to_grid` leads to.
    pub fn new(
        kind: PageKind,
        world_to_grid: Affine2,
        area: Bounds,
        capabilities: Capabilities,
    ) -> Self {
        let longest = Atlas::longest_side(kind, capabilities) as f32;
        let density = (longest / area.size().max_element()).min(1.0);
        let size = (area.size() * density)
            .ceil()
            .max(Vec2::ONE)
            .min(Vec2::splat(longest));
        let grid_to_cell =
            Affine2::from_scale(Vec2::splat(density)) * Affine2::from_translation(-area.min);
        Self {
            world_to_cell: grid_to_cell * world_to_grid,
            size: PixelSize::new(size.x as u32, size.y as u32),
            density,
        }
    }
}
