//! Dividing a large capture into tiles, so that only the band around its edge is flooded and
//! outlined.

use super::cores::Cores;
use crate::geometry::Bounds;
use crate::{Affine2, PixelSize, Vec2};

/// Smaller captures are not worth dividing, in pixels.
const SMALLEST_AREA: u64 = 160 * 160;

/// A side is cut into at most this many tiles, of at least this many pixels.
const MOST_TILES: f32 = 32.0;
const SMALLEST_TILE: f32 = 16.0;

/// What is within the field's reach of a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tile {
    /// Nothing at all.
    Empty,
    /// The silhouette's edge, perhaps.
    Edge,
    /// Only the silhouette.
    Solid,
    /// Only the silhouette, and the tile's own pixels are opaque.
    Opaque,
}

/// Rectangles that cover a cell, in its pixels. They meet corner to corner, so that they leave no
/// cracks however they are turned.
pub(super) struct Tiles(pub Vec<(Bounds, Tile)>);

impl Tiles {
    pub fn are_worthwhile(size: PixelSize) -> bool {
        size.area() >= SMALLEST_AREA
    }

    /// `drawn` are the bounds of all that is captured, in the surface's pixels, as `cores` are.
    /// `reach` is in the cell's.
    pub fn new(
        size: PixelSize,
        pixels_to_cell: Affine2,
        reach: f32,
        drawn: &[Bounds],
        cores: &Cores,
    ) -> Self {
        let size = size.to_vec2();
        let in_cell = |it: Bounds| it.transformed(pixels_to_cell);
        // Cutting along the largest core makes its band as narrow as it can be.
        let middle = (cores.largest()).map(|it| in_cell(it.padded(-1.0)).padded(-reach - 1.0));
        let [columns, rows] = [0, 1].map(|axis| {
            let step = (size[axis] / MOST_TILES).max(SMALLEST_TILE).ceil() as usize;
            let even = (0..size[axis] as u32).step_by(step).map(|it| it as f32);
            let along_core = middle.map(|it| [it.min[axis].ceil(), it.max[axis].floor()]);
            let inside = |cut: &f32| (0.0..size[axis]).contains(cut);
            let along_core = along_core.into_iter().flatten().filter(inside);
            let mut cuts: Vec<_> = even.chain(along_core).chain([size[axis]]).collect();
            cuts.sort_by(f32::total_cmp);
            cuts.dedup();
            cuts
        });
        let mut grid = Grid {
            tiles: vec![vec![Tile::Empty; columns.len() - 1]; rows.len() - 1],
            columns,
            rows,
        };
        for &bounds in drawn {
            grid.mark_edge(match bounds.size().is_finite() {
                true => in_cell(bounds).padded(reach),
                false => Bounds::EVERYTHING,
            });
        }
        let to_pixels = pixels_to_cell.inverse();
        for (x, y) in grid.places() {
            let bounds = grid.bounds(x..x + 1, y..y + 1);
            if cores.hide(bounds.padded(reach).transformed(to_pixels)) {
                grid.tiles[y][x] = match cores.block(bounds.transformed(to_pixels)) {
                    true => Tile::Opaque,
                    false => Tile::Solid,
                };
            }
        }
        grid.joined()
    }
}

struct Grid {
    /// Where the tiles begin and end.
    columns: Vec<f32>,
    rows: Vec<f32>,
    tiles: Vec<Vec<Tile>>,
}

type Span = std::ops::Range<usize>;

impl Grid {
    fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (width, height) = (self.columns.len() - 1, self.rows.len() - 1);
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    fn bounds(&self, x: Span, y: Span) -> Bounds {
        let corner = |x: usize, y: usize| Vec2::new(self.columns[x], self.rows[y]);
        Bounds::new(corner(x.start, y.start), corner(x.end, y.end))
    }

    fn mark_edge(&mut self, bounds: Bounds) {
        let span = |cuts: &[f32], axis: usize| {
            let first = cuts[1..].partition_point(|&end| end <= bounds.min[axis]);
            let end = cuts[..cuts.len() - 1].partition_point(|&start| start < bounds.max[axis]);
            first..end.max(first)
        };
        let columns = span(&self.columns, 0);
        for row in &mut self.tiles[span(&self.rows, 1)] {
            row[columns.clone()].fill(Tile::Edge);
        }
    }

    /// Joins neighbouring rows that are alike, and neighbouring columns.
    fn joined(&self) -> Tiles {
        let spans = |count: usize, differ: &dyn Fn(usize) -> bool| {
            let ends = (1..=count).filter(|&end| end == count || differ(end));
            let spans = ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end));
            spans.collect::<Vec<Span>>()
        };
        let tiles = &self.tiles;
        let rows = spans(tiles.len(), &|y| tiles[y] != tiles[y - 1]);
        let columns = spans(tiles[0].len(), &|x| {
            tiles.iter().any(|it| it[x] != it[x - 1])
        });
        let tile =
            |x: &Span, y: &Span| (self.bounds(x.clone(), y.clone()), tiles[y.start][x.start]);
        let all = (rows.iter()).flat_map(|y| columns.iter().map(move |x| tile(x, y)));
        Tiles(all.collect())
    }
}
