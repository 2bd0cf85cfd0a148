//! How far each pixel of a rectangle lies from some glyphs, and how much of it they cover.

use std::ops::Range;

use crate::geometry::Bounds;
use crate::text::atlas::Bitmap;
use crate::text::glyph::Edge;
use crate::{PixelSize, Vec2};

/// The rows of samples in a row of pixels. Along them, coverage is exact.
const SAMPLE_ROWS: usize = 8;

/// Every length is in pixels.
pub(super) struct Mask {
    /// Whole pixels, y up.
    area: Bounds,
    size: PixelSize,
    /// Distances are exact up to here.
    reach: f32,
    /// Row by row from the top.
    pixels: Vec<Pixel>,
}

#[derive(Clone, Copy)]
struct Pixel {
    /// From the centre to the nearest edge.
    distance_squared: f32,
    coverage: f32,
}

impl Mask {
    pub fn new(area: Bounds, reach: f32) -> Self {
        let size = area.to_pixels().size;
        let far = Pixel {
            distance_squared: f32::INFINITY,
            coverage: 0.0,
        };
        Self {
            area,
            size,
            reach,
            pixels: vec![far; size.area() as usize],
        }
    }

    /// Adds a glyph by its contour.
    pub fn add(&mut self, contour: impl Iterator<Item = Edge>) {
        let top_left = self.area.corners()[0];
        let y_down = |point: Vec2| Vec2::new(point.x - top_left.x, top_left.y - point.y);
        let edges: Vec<Edge> = contour.map(|edge| edge.map(y_down)).collect();
        edges.iter().for_each(|&edge| self.measure_from(edge));
        self.fill(&edges);
    }

    /// Gives each pixel the alpha that `shade` makes of its distance, which is negative inside a
    /// glyph, and of its coverage.
    pub fn into_bitmap(self, shade: impl Fn(f32, f32) -> f32) -> Option<Bitmap> {
        let alpha = |pixel: &Pixel| {
            let coverage = pixel.coverage.min(1.0);
            let distance = pixel.distance_squared.sqrt().copysign(0.5 - coverage);
            (shade(distance, coverage) * 255.0).round() as u8
        };
        (!self.pixels.is_empty()).then(|| Bitmap {
            size: self.size,
            coverage: self.pixels.iter().map(alpha).collect(),
            place: self.area,
        })
    }

    /// The columns and rows that a box touches.
    fn within(&self, bounds: Bounds) -> [Range<usize>; 2] {
        let size = self.size.to_vec2();
        let Bounds { min, max } = bounds.rounded_out();
        let [min, max] = [min, max].map(|it| it.min(size).as_uvec2());
        [0, 1].map(|axis| min[axis] as usize..max[axis].max(min[axis]) as usize)
    }

    fn row(&mut self, y: usize, columns: Range<usize>) -> impl Iterator<Item = (f32, &mut Pixel)> {
        let row = &mut self.pixels[y * self.size.width as usize..][columns.clone()];
        columns.map(|x| x as f32).zip(row)
    }

    fn measure_from(&mut self, [from, to]: Edge) {
        let along = to - from;
        let share_per_pixel = along / along.length_squared().max(f32::EPSILON);
        let [columns, rows] = self.within(Bounds::around([from, to]).padded(self.reach));
        for y in rows {
            for (x, pixel) in self.row(y, columns.clone()) {
                let offset = Vec2::new(x, y as f32) + 0.5 - from;
                let nearest = along * offset.dot(share_per_pixel).clamp(0.0, 1.0);
                let distance_squared = offset.distance_squared(nearest);
                pixel.distance_squared = pixel.distance_squared.min(distance_squared);
            }
        }
    }

    /// Covers what the edges wind around.
    fn fill(&mut self, edges: &[Edge]) {
        let [_, rows] = self.within(Bounds::around(edges.as_flattened().iter().copied()));
        let mut crossings = Vec::new();
        for sample in rows.start * SAMPLE_ROWS..rows.end * SAMPLE_ROWS {
            let y = (sample as f32 + 0.5) / SAMPLE_ROWS as f32;
            crossings.clear();
            for [from, to] in edges.iter().filter(|[a, b]| (a.y > y) != (b.y > y)) {
                let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                crossings.push((x, if to.y > y { 1 } else { -1 }));
            }
            crossings.sort_unstable_by(|(a, _), (b, _)| a.total_cmp(b));
            let mut winding = 0;
            for pair in crossings.windows(2) {
                let ((start, turn), (end, _)) = (pair[0], pair[1]);
                winding += turn;
                if winding != 0 {
                    self.cover(sample / SAMPLE_ROWS, start..end);
                }
            }
        }
    }

    fn cover(&mut self, y: usize, span: Range<f32>) {
        let [columns, _] = self.within(Bounds::new(Vec2::X * span.start, Vec2::X * span.end));
        for (x, pixel) in self.row(y, columns) {
            pixel.coverage += (span.end.min(x + 1.0) - span.start.max(x)) / SAMPLE_ROWS as f32;
        }
    }
}
