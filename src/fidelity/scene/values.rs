//! How a scene file spells the crate's plain values.

use crate::fidelity::json::{FromJson, Value};
use crate::kit::particles::{PositionType, Preset};
use crate::kit::shapes::ProgressTimerType;
use crate::{
    BlendFactor, BlendFunc, Color3B, Color4B, Filter, Overflow, Placement, Rect, Result, Size,
    TextAlignment, TextVAlignment, Vec2, Wrap,
};

/// A number, or an `[x, y]` whose two parts may differ.
pub(super) struct PerAxis(pub Vec2);

/// A number above zero.
pub(super) struct Positive(pub f32);

/// Zero or more.
pub(super) struct NonNegative(pub f32);

/// A number from 0 to 1.
pub(super) struct Fraction(pub f32);

impl FromJson for PerAxis {
    fn from_json(value: Value) -> Result<Self> {
        if value.is_list() {
            return value.read().map(Self);
        }
        let both = value
            .read()
            .map_err(|_| value.expected("a number or [x, y]"))?;
        Ok(Self(Vec2::splat(both)))
    }
}

fn number_that(value: Value, holds: fn(f32) -> bool, wanted: &str) -> Result<f32> {
    let number = value.read().ok().filter(|&number| holds(number));
    number.ok_or_else(|| value.expected(wanted))
}

impl FromJson for Positive {
    fn from_json(value: Value) -> Result<Self> {
        number_that(value, |it| it > 0.0, "a number above 0").map(Self)
    }
}

impl FromJson for NonNegative {
    fn from_json(value: Value) -> Result<Self> {
        number_that(value, |it| it >= 0.0, "a number that is 0 or more").map(Self)
    }
}

impl FromJson for Fraction {
    fn from_json(value: Value) -> Result<Self> {
        Ok(Self(value.number_in(0.0..=1.0)? as f32))
    }
}

impl FromJson for Vec2 {
    fn from_json(value: Value) -> Result<Self> {
        value.tuple::<f32, 2>("[x, y]").map(Self::from)
    }
}

impl FromJson for Size {
    fn from_json(value: Value) -> Result<Self> {
        let [NonNegative(width), NonNegative(height)] = value.tuple("[width, height]")?;
        Ok(Self::new(width, height))
    }
}

impl FromJson for Rect {
    fn from_json(value: Value) -> Result<Self> {
        let rect = Self::from(value.tuple::<f32, 4>("[x, y, width, height]")?);
        match rect.size.to_vec2().min_element() >= 0.0 {
            true => Ok(rect),
            false => Err(value.expected("a width and a height of 0 or more")),
        }
    }
}

impl FromJson for Color3B {
    fn from_json(value: Value) -> Result<Self> {
        value.tuple::<u8, 3>("[r, g, b]").map(Self::from)
    }
}

/// A colour whose alpha may be left out.
pub(super) fn rgba(value: Value) -> Result<Color4B> {
    match value.list().is_ok_and(|channels| channels.len() == 3) {
        true => value.read::<Color3B>().map(Color4B::from),
        false => (value.tuple::<u8, 4>("[r, g, b] or [r, g, b, a]")).map(Color4B::from),
    }
}

impl FromJson for BlendFunc {
    fn from_json(value: Value) -> Result<Self> {
        match value.tuple("[source factor, destination factor]")? {
            [_, BlendFactor::SrcAlphaSaturate] => {
                Err(value.error("`src_alpha_saturate` can only be the source factor"))
            }
            [source, destination] => Ok(Self::new(source, destination)),
        }
    }
}

macro_rules! named_values {
    ($($type:ident, $kind:literal: $($name:literal = $variant:ident),+;)*) => {$(
        impl FromJson for $type {
            fn from_json(value: Value) -> Result<Self> {
                value.choice($kind, &[$(($name, Self::$variant)),+])
            }
        }
    )*};
}

named_values! {
    Filter, "filter": "linear" = Linear, "nearest" = Nearest;
    Wrap, "wrap mode": "clamp" = Clamp, "repeat" = Repeat;
    Placement, "placement": "outside" = Outside, "inside" = Inside, "center" = Center;
    TextAlignment, "alignment": "left" = Left, "center" = Center, "right" = Right;
    TextVAlignment, "vertical alignment": "top" = Top, "center" = Center, "bottom" = Bottom;
    Overflow, "overflow":
        "none" = None,
        "clamp" = Clamp,
        "shrink" = Shrink,
        "resize_height" = ResizeHeight;
    ProgressTimerType, "shape": "radial" = Radial, "bar" = Bar;
    PositionType, "position type": "free" = Free, "relative" = Relative, "grouped" = Grouped;
    Preset, "preset":
        "fire" = Fire,
        "fireworks" = Fireworks,
        "sun" = Sun,
        "galaxy" = Galaxy,
        "flower" = Flower,
        "meteor" = Meteor,
        "spiral" = Spiral,
        "explosion" = Explosion,
        "smoke" = Smoke,
        "snow" = Snow,
        "rain" = Rain;
    BlendFactor, "blend factor":
        "zero" = Zero,
        "one" = One,
        "src_color" = SrcColor,
        "one_minus_src_color" = OneMinusSrcColor,
        "dst_color" = DstColor,
        "one_minus_dst_color" = OneMinusDstColor,
        "src_alpha" = SrcAlpha,
        "one_minus_src_alpha" = OneMinusSrcAlpha,
        "dst_alpha" = DstAlpha,
        "one_minus_dst_alpha" = OneMinusDstAlpha,
        "src_alpha_saturate" = SrcAlphaSaturate;
}
