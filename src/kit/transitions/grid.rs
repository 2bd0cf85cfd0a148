//! Cutting a scene into tiles. A tile is named by its column and row, from the bottom left.

use super::picture::{Corners, corners};
use crate::{Size, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// The number of columns and rows.
    pub count: Vec2,
    /// A tile's size, as a fraction of the screen's.
    step: Vec2,
}

impl Grid {
    /// The tiles divide the screen's size rounded up to powers of two, so some lie beyond it.
    /// cocos2d-x 3.17 lays its grids over such a texture, and games were made to that look.
    pub fn new(screen: Size, count: Vec2) -> Self {
        let size = screen.to_vec2();
        let covered = size.map(|side| f64::from(side).log2().ceil().exp2() as f32);
        Self {
            count,
            step: covered / size / count,
        }
    }

    pub fn len(self) -> usize {
        self.count.element_product() as usize
    }

    /// The tile at `index`, counting up each column from the left one.
    pub fn tile(self, index: usize) -> Vec2 {
        let rows = self.count.y as usize;
        Vec2::new((index / rows) as f32, (index % rows) as f32)
    }

    /// The tiles that are on the screen, column by column.
    pub fn tiles(self) -> impl Iterator<Item = Vec2> {
        let all = (0..self.len()).map(move |index| self.tile(index));
        all.filter(move |tile| (tile * self.step).max_element() < 1.0)
    }

    pub fn middle(self, tile: Vec2) -> Vec2 {
        (tile + 0.5) * self.step
    }

    pub fn corners(self, tile: Vec2) -> Corners {
        corners(tile * self.step, (tile + 1.0) * self.step)
    }

    /// The corners of the part of a tile that is on the screen, which may have no area.
    pub fn corners_on_screen(self, tile: Vec2) -> Corners {
        self.corners(tile).map(|corner| corner.min(Vec2::ONE))
    }
}
