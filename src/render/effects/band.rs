//! An outline is the band between two distances from the edge. This works out which distance
//! field holds that band, and the numbers that the shader cuts it out with.

use bytemuck::Zeroable;

use crate::render::list::Group;
use crate::render::shaders::{Compositing, Metric};
use crate::render::surface::Surface;
use crate::render::vertex::EffectVertex;
use crate::{Color3B, Color4B, Filter, Outline, Placement};

/// The ranges that a distance field may have, in its own pixels. They are few, so that an outline
/// whose width changes can keep its field.
const RANGES: [u16; 15] = [2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 496];

/// The widest outline that a field can hold.
const WIDEST: f32 = 494.0;

/// What a distance field holds: distances to which edge, and how far on each side of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FieldSpec {
    /// The least alpha that is solid.
    pub threshold: u8,
    pub metric: Metric,
    pub outward: u16,
    pub inward: u16,
}

impl FieldSpec {
    /// The scale and bias that take a distance to the stored range, 0 to 4.
    pub fn encoding(self) -> [f32; 2] {
        let scale = 4.0 / f32::from(self.outward + self.inward);
        [scale, f32::from(self.inward) * scale]
    }

    /// The alpha at the edge, between the last clear value and the first solid one.
    pub fn edge_alpha(self) -> f32 {
        (f32::from(self.threshold) - 0.5) / 255.0
    }

    /// How many pixels one unit of a stored offset stands for, so that the range fits a byte.
    /// See `glsl/distance.fsh`.
    pub fn unit(self) -> u16 {
        self.range().div_ceil(124).next_power_of_two()
    }

    pub fn range(self) -> u16 {
        self.outward.max(self.inward)
    }

    /// How far flooding carries an edge, with the pixels that seeding and filtering read.
    pub fn reach(self) -> f32 {
        f32::from(self.range().next_power_of_two()) + 2.0
    }
}

/// An outline's extent on each side of the edge, in the pixels of its field.
#[derive(Clone, Copy)]
pub(super) struct Band {
    outline: Outline,
    outward: f32,
    inward: f32,
    /// The length of the antialiased edge: one pixel of the surface.
    feather: f32,
    /// A field that was made for another band, and holds this one too.
    wider_field: Option<FieldSpec>,
}

impl Band {
    pub fn width_in_pixels(outline: &Outline, group: &Group, surface: Surface) -> f32 {
        (outline.width * group.settings.width_scale * surface.mean_scale()).max(0.0)
    }

    pub fn threshold(outline: &Outline) -> u8 {
        // The allowance lets 0.4 mean 102 / 255, which it exceeds by a rounding error.
        ((outline.threshold * 255.0 - 0.001).ceil() as u8).max(1)
    }

    /// For a `width` in pixels of the surface, and a field whose pixels are `field_pixel` of those.
    pub fn new(outline: &Outline, width: f32, field_pixel: f32) -> Self {
        let (mut outline, mut width, mut feather) =
            (*outline, width / field_pixel, 1.0 / field_pixel);
        outline.softness = outline.softness.clamp(0.0, 1.0).max(0.0);
        if outline.pixel_art {
            width = if width > 0.0 {
                width.round().max(1.0)
            } else {
                0.0
            };
            (feather, outline.softness) = (0.5, 0.0);
        }
        if width <= 0.0 {
            outline.color.a = 0;
        }
        let width = width.min(WIDEST - feather).max(0.0);
        let outward = match outline.placement {
            Placement::Outside => width,
            Placement::Inside => 0.0,
            Placement::Center if outline.pixel_art => (width / 2.0).ceil(),
            Placement::Center => width / 2.0,
        };
        Self {
            outline,
            outward,
            inward: width - outward,
            feather,
            wider_field: None,
        }
    }

    /// This band as it is cut out of `field`, if that holds it.
    pub fn within(self, field: FieldSpec) -> Option<Self> {
        let own = self.field();
        let holds = (own.threshold, own.metric) == (field.threshold, field.metric)
            && own.outward <= field.outward
            && own.inward <= field.inward;
        holds.then_some(Self {
            wider_field: Some(field),
            ..self
        })
    }

    /// How its field is read.
    pub fn filter(self) -> Filter {
        match self.outline.pixel_art {
            true => Filter::Nearest,
            false => Filter::Linear,
        }
    }

    /// Whether it covers the whole silhouette, and so has no inner edge.
    pub fn reaches_under_content(self) -> bool {
        self.outline.is_underlay()
    }

    /// How far from the silhouette anything is painted.
    pub fn overhang(self) -> f32 {
        self.outward + self.feather / 2.0
    }

    pub fn field(self) -> FieldSpec {
        // Filtering reads up to a pixel beyond the last distance that matters.
        let range = |width: f32| {
            let needed = width + self.feather / 2.0 + 1.0;
            let enough = RANGES.into_iter().find(|&range| f32::from(range) >= needed);
            enough.unwrap_or(RANGES[RANGES.len() - 1])
        };
        self.wider_field.unwrap_or(FieldSpec {
            threshold: Self::threshold(&self.outline),
            metric: if self.outline.pixel_art {
                Metric::Square
            } else {
                Metric::Round
            },
            outward: range(self.outward),
            inward: range(self.inward),
        })
    }

    pub fn compositing(self) -> Compositing {
        match self.outline.placement {
            _ if self.outline.knockout => Compositing::Alone,
            Placement::Outside => Compositing::Behind,
            Placement::Inside | Placement::Center => Compositing::Over,
        }
    }

    /// As [`vertex`](Self::vertex), for a quad that paints the silhouette itself, less `inset`
    /// pixels of the surface all round.
    pub fn silhouette_vertex(self, inset: f32) -> EffectVertex {
        let inset = if self.outline.pixel_art { 0.0 } else { inset };
        let silhouette = Self {
            outline: Outline::new(0.0, Color4B::WHITE),
            outward: -inset * self.feather,
            wider_field: Some(self.field()),
            ..self
        };
        silhouette.vertex(Color3B::WHITE, 255)
    }

    /// What all corners of the outline's quad share. See `glsl/outline.fsh`.
    pub fn vertex(self, tint: Color3B, fade: u8) -> EffectVertex {
        let [scale, bias] = self.field().encoding();
        let softness = self.outline.softness;
        // A ramp shorter by two steps of the field is exactly 0 or 1 at whole pixels.
        let feather = self.feather - (2.0 / 255.0 / scale).min(self.feather / 4.0);
        // Coverage is (width + feather / 2 - side * distance) / ramp, and the field stores
        // distance * scale + bias.
        let edge = |width: f32, side: f32| {
            let ramp = feather + softness * width;
            [
                (width + feather / 2.0 + side * bias / scale) / ramp,
                -side / scale / ramp,
            ]
        };
        let inner = match self.reaches_under_content() {
            true => EffectVertex::NO_INNER_EDGE,
            false => edge(self.inward, -1.0),
        };
        EffectVertex {
            field: [0.0, 0.0, softness, 0.0],
            params: bytemuck::cast([edge(self.outward, 1.0), inner]),
            color: tint.with_alpha(fade),
            paint: self.outline.color,
            ..Zeroable::zeroed()
        }
    }
}
