//! The seven article shaders as plain code, written from their description and not from `glsl/`.
//!
//! Places are in texels from a picture's top left, and colours are premultiplied.

use std::cell::Cell;

use cocos_gles::{Color4B, Image, RingStyle, Vec2, Vec4};
use fastrand::Rng;

use crate::canvas::{bytes, image};

/// How far a GPU's filtered alpha may be from the exact one: it may keep only 8 bits of the
/// place on each axis, and of the result.
const FILTER_ERROR: f32 = 2.5 / 255.0;

/// A linearly filtered, clamped texture lookup.
pub fn sample(picture: &Image, place: Vec2) -> Vec4 {
    let size = picture.size();
    let texel = |x: f32, y: f32| {
        let (x, y) = (
            (x as u32).min(size.width - 1),
            (y as u32).min(size.height - 1),
        );
        picture.pixel(x, y).unwrap().to_vec4()
    };
    let corner = (place - 0.5).floor();
    let weight = place - 0.5 - corner;
    let row = |y| texel(corner.x, y).lerp(texel(corner.x + 1.0, y), weight.x);
    row(corner.y).lerp(row(corner.y + 1.0), weight.y)
}

/// Discs with hard or soft edges and thin lines, some of them translucent. A `margin` stays clear.
pub fn random_shape(rng: &mut Rng, size: [u32; 2], margin: f32) -> Image {
    let extent = Vec2::new(size[0] as f32, size[1] as f32);
    let mut layers = vec![Vec4::ZERO; (size[0] * size[1]) as usize];
    for index in 0..4 {
        let centre = margin + (extent - 2.0 * margin) * Vec2::new(rng.f32(), rng.f32());
        let (radius, softness) = (3.0 + 5.0 * rng.f32(), 0.1 + 2.0 * rng.f32());
        let across = Vec2::from_angle(6.3 * rng.f32());
        let opacity = if index == 0 { rng.f32() } else { 1.0 };
        let color = Vec4::new(rng.f32(), rng.f32(), rng.f32(), 1.0) * opacity;
        for (at, below) in (0..).zip(&mut layers) {
            let place = Vec2::new((at % size[0]) as f32, (at / size[0]) as f32) + 0.5;
            let depth = match index {
                1 => 0.8 - across.dot(place - centre).abs(),
                _ => radius - place.distance(centre),
            };
            if place.min(extent - place).min_element() > margin {
                *below = over(color * (depth / softness).clamp(0.0, 1.0), *below);
            }
        }
    }
    image(size, |x, y| bytes(layers[(y * size[0] + x) as usize]))
}

fn over(top: Vec4, bottom: Vec4) -> Vec4 {
    top + bottom * (1.0 - top.w)
}

#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub style: RingStyle,
    pub width: f32,
    pub limit: f32,
    pub color: Vec4,
    pub even_directions: bool,
    pub fade_outward: bool,
}

impl Ring {
    pub fn published(style: RingStyle) -> Self {
        let (limit, width) = match style {
            RingStyle::Solid | RingStyle::Inner => (0.4, 2.5),
            RingStyle::Layered => (0.4, 5.5),
            _ => (0.1, 5.0),
        };
        Self {
            style,
            width,
            limit,
            color: Vec4::ONE,
            even_directions: false,
            fade_outward: false,
        }
    }

    /// The colour at `place`, or `None` where it hangs on a probe too near the limit to call.
    pub fn shade(&self, picture: &Image, place: Vec2) -> Option<Vec4> {
        let too_close = Cell::new(false);
        let solid = |i: f32, radius: f32| {
            let angle = if self.even_directions {
                i.to_radians()
            } else {
                i
            };
            let alpha = sample(picture, place + Vec2::from_angle(angle) * radius).w;
            too_close.set(too_close.get() || (alpha - self.limit).abs() < FILTER_ERROR);
            alpha >= self.limit
        };
        let directions = || (0..12).map(|step| 30.0 * step as f32);
        let radii = || {
            (0..)
                .map(|step| 0.5 * step as f32)
                .take_while(|&r| r < self.width)
        };
        let mut touching = directions().filter(|&i| solid(i, self.width));
        let distance = |i| radii().find(|&r| solid(i, r)).unwrap_or(self.width);
        let graded = |r: f32| {
            self.color
                * if self.fade_outward {
                    1.0 - r / self.width
                } else {
                    r / self.width
                }
        };

        let border = match (self.style, solid(0.0, 0.0)) {
            (RingStyle::Inner, true) => directions()
                .any(|i| !solid(i, self.width))
                .then_some(self.color),
            (RingStyle::Inner, false) | (_, true) => None,
            (RingStyle::Solid, _) => touching.next().map(|_| self.color),
            (RingStyle::Layered, _) => radii()
                .find(|&r| directions().any(|i| solid(i, r)))
                .map(graded),
            (RingStyle::FirstHit, _) => touching.next().map(distance).map(graded),
            (RingStyle::Nearest, _) => touching.map(distance).reduce(f32::min).map(graded),
            (other, _) => panic!("{other:?} has no model"),
        };
        (!too_close.get()).then(|| border.unwrap_or_else(|| sample(picture, place)))
    }
}

pub fn blur(screen: &Image, place: Vec2, span: f32) -> Vec4 {
    let offsets = [-span, 0.0, span];
    let row = |y| offsets.map(|x| sample(screen, place + Vec2::new(x, y)));
    offsets.into_iter().flat_map(row).sum::<Vec4>() / 9.0
}

/// `color` is opaque.
pub fn blur_stroke(screen: &Image, place: Vec2, span: f32, color: Vec4) -> Vec4 {
    over(sample(screen, place), color * blur(screen, place, span).w)
}

/// Each pixel of a picture, with its centre.
pub fn pixels(picture: &Image) -> impl Iterator<Item = (Vec2, Color4B)> {
    let width = picture.size().width;
    let centre = move |at: u32| Vec2::new((at % width) as f32, (at / width) as f32) + 0.5;
    (0..).map(centre).zip(picture.pixels().iter().copied())
}
