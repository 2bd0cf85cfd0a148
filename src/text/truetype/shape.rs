//! A glyph's curves, turned into pixels or into straight edges.

use ab_glyph::{Outline, OutlineCurve, OutlinedGlyph, Point, PxScaleFactor, point};

use crate::geometry::Bounds;
use crate::text::atlas::Bitmap;
use crate::text::glyph::Edge;
use crate::{PixelSize, Vec2};

/// Larger text is stretched, since a few of its glyphs would fill a page.
const LARGEST_EM_PIXELS: f32 = 512.0;

/// How far a straight edge may stray from its curve, in pixels.
const FLATNESS: f32 = 0.05;
const MOST_EDGES_PER_CURVE: f32 = 32.0;

/// A glyph's curves, in font units from the pen on the baseline, y up.
pub(super) struct Shape {
    pub outline: Outline,
    pub units_per_em: f32,
}

impl Shape {
    /// An empty box with an advance of 0.6 em, for a font that has none of its own.
    pub fn missing_glyph_box() -> Self {
        let outer = [(10., 0.), (10., 70.), (50., 70.), (50., 0.)];
        let inner = [(16., 6.), (44., 6.), (44., 64.), (16., 64.)];
        let sides = |corners: [(f32, f32); 4]| {
            (0..4)
                .map(move |at| OutlineCurve::Line(corners[at].into(), corners[(at + 1) % 4].into()))
        };
        let outline = Outline {
            // The rasteriser takes the top left, then the bottom right.
            bounds: ab_glyph::Rect {
                min: point(10.0, 70.0),
                max: point(50.0, 0.0),
            },
            curves: sides(outer).chain(sides(inner)).collect(),
        };
        Self {
            outline,
            units_per_em: 100.0,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around([self.outline.bounds.min, self.outline.bounds.max].map(vector))
    }

    /// Draws it with an em of `em_pixels`, or smaller if it would not fit in `longest_side`.
    pub fn rasterise(self, em_pixels: f32, longest_side: u32) -> Option<Bitmap> {
        // Rounding out to whole pixels adds up to one on each side.
        let largest = (longest_side as f32 - 2.0) / self.bounds().size().max_element();
        let scale = (em_pixels.min(LARGEST_EM_PIXELS) / self.units_per_em).min(largest);
        let factor = PxScaleFactor {
            horizontal: scale,
            vertical: scale,
        };
        let at_origin = ab_glyph::GlyphId(0).with_scale(em_pixels);
        let outlined = OutlinedGlyph::new(at_origin, self.outline, factor);

        let bounds = outlined.px_bounds();
        let size = PixelSize::new(bounds.width() as u32, bounds.height() as u32);
        let mut coverage = Vec::with_capacity(size.area() as usize);
        outlined.draw(|_, _, covered| coverage.push((covered * 255.0).round() as u8));
        let corners = [bounds.min, bounds.max].map(|corner| Vec2::new(corner.x, -corner.y));
        let stretch = em_pixels / (scale * self.units_per_em);
        (!coverage.is_empty()).then(|| Bitmap {
            size,
            coverage,
            place: Bounds::around(corners.map(|corner| corner * stretch)),
        })
    }

    /// The curves as straight edges, in points for an em of `size`.
    pub fn contour(&self, size: f32, pixels_per_point: f32) -> Vec<Edge> {
        let in_points = |point| vector(point) * size / self.units_per_em;
        let mut edges = Vec::new();
        for curve in &self.outline.curves {
            let cubic = match *curve {
                OutlineCurve::Line(from, to) => {
                    edges.push([from, to].map(in_points));
                    continue;
                }
                OutlineCurve::Quad(from, control, to) => {
                    let [from, control, to] = [from, control, to].map(in_points);
                    let towards_control = |end: Vec2| end.lerp(control, 2.0 / 3.0);
                    [from, towards_control(from), towards_control(to), to]
                }
                OutlineCurve::Cubic(a, b, c, d) => [a, b, c, d].map(in_points),
            };
            edges.extend(flatten(cubic, FLATNESS / pixels_per_point));
        }
        edges
    }
}

fn vector(point: Point) -> Vec2 {
    Vec2::new(point.x, point.y)
}

/// Cuts a cubic Bézier curve into as many edges as Wang's formula asks for.
fn flatten([a, b, c, d]: [Vec2; 4], tolerance: f32) -> impl Iterator<Item = Edge> {
    let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
    let count = ((0.75 * bend / tolerance).sqrt().ceil()).clamp(1.0, MOST_EDGES_PER_CURVE);
    let at = move |step: u32| {
        let t = step as f32 / count;
        let s = 1.0 - t;
        a * s * s * s + (b * s + c * t) * 3.0 * s * t + d * t * t * t
    };
    (0..count as u32).map(move |step| [at(step), at(step + 1)])
}
