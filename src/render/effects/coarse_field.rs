//! The distance field of art that is shown small, made on the CPU at the size that it is shown.
//!
//! The edge is found among all the texels, so nothing thin is lost, but distances are worked out
//! only for the field's few pixels.

use super::alpha::AlphaMap;
use super::band::FieldSpec;
use super::cell_view::CellView;
use crate::Vec2;

/// The field's pixels, encoded as `glsl/distance.fsh` does. The view's world is the texture.
pub(super) fn coarse_field(map: &AlphaMap, view: CellView, spec: FieldSpec) -> Vec<u8> {
    let mut grid = Grid {
        width: view.size.width as usize,
        offsets: vec![Vec2::splat(1e6); view.size.area() as usize],
    };
    for_each_edge_point(map, spec.threshold, |point| {
        grid.seed(view.world_to_cell.transform_point2(point));
    });
    grid.spread();

    let ([scale, bias], to_texels) = (spec.encoding(), view.world_to_cell.inverse());
    let mut pixels = Vec::with_capacity(grid.offsets.len() * 4);
    for (y, row) in grid.offsets.chunks(grid.width).enumerate() {
        for (x, offset) in row.iter().enumerate() {
            let texel = to_texels.transform_point2(Vec2::new(x as f32, y as f32) + 0.5);
            let side = if map.at(texel) < spec.threshold {
                1.0
            } else {
                -1.0
            };
            let steps = ((offset.length() * side * scale + bias) * 255.0 + 0.5) as i32;
            pixels.extend([0, 255, 510, 765].map(|below| (steps - below).clamp(0, 255) as u8));
        }
    }
    pixels
}

/// Finds where alpha crosses the threshold between the centres of neighbouring texels.
fn for_each_edge_point(map: &AlphaMap, threshold: u8, mut found: impl FnMut(Vec2)) {
    /// Most of a picture has no edge, so it is passed over this many texels at a time.
    const BLOCK: usize = 32;
    let crosses = |(&a, &b): (&u8, &u8)| (a < threshold) != (b < threshold);
    for (step, direction) in [(1, Vec2::X), (map.width, Vec2::Y)] {
        let blocks = map
            .alphas
            .chunks(BLOCK)
            .zip(map.alphas[step..].chunks(BLOCK));
        for (index, (own, next)) in blocks.enumerate() {
            let pairs = || own.iter().zip(next);
            if !pairs().fold(false, |any, pair| any | crosses(pair)) {
                continue;
            }
            for (at, (&a, &b)) in pairs().enumerate().filter(|&(_, pair)| crosses(pair)) {
                let [a, b, edge] = [a, b, threshold].map(f32::from);
                let along = (edge - 0.5 - a) / (b - a);
                found(map.corner(index * BLOCK + at) + 0.5 + direction * along);
            }
        }
    }
}

/// For each pixel, the way from its centre to the nearest edge point known so far.
struct Grid {
    width: usize,
    offsets: Vec<Vec2>,
}

impl Grid {
    fn offer(&mut self, at: usize, offset: Vec2) {
        if let Some(known) = self.offsets.get_mut(at)
            && offset.length_squared() < known.length_squared()
        {
            *known = offset;
        }
    }

    /// Tells the four pixels around an edge point of it.
    fn seed(&mut self, point: Vec2) {
        let first = (point - 0.5).as_uvec2();
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let (x, y) = (first.x as usize + x, first.y as usize + y);
            let centre = Vec2::new(x as f32, y as f32) + 0.5;
            self.offer(y * self.width + x, point - centre);
        }
    }

    /// Hands edge points on from pixel to pixel: down the rows and then up, both ways along each.
    fn spread(&mut self) {
        let height = self.offsets.len() / self.width;
        (1..height).for_each(|y| self.spread_to_row(y, y - 1));
        (1..height).rev().for_each(|y| self.spread_to_row(y - 1, y));
    }

    fn spread_to_row(&mut self, y: usize, from: usize) {
        let (width, rise) = (self.width, from as f32 - y as f32);
        let (row, source) = (y * width, from * width);
        for x in 0..width {
            self.offer(row + x, self.offsets[source + x] + Vec2::new(0.0, rise));
        }
        for x in 1..width {
            self.offer(
                row + x,
                self.offsets[source + x - 1] + Vec2::new(-1.0, rise),
            );
            self.offer(row + x, self.offsets[row + x - 1] - Vec2::X);
        }
        for x in (0..width - 1).rev() {
            self.offer(row + x, self.offsets[source + x + 1] + Vec2::new(1.0, rise));
            self.offer(row + x, self.offsets[row + x + 1] + Vec2::X);
        }
    }
}
