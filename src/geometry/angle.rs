//! Angles in degrees.

use glam::Vec4Swizzles;

use super::{Mat2, Vec2, Vec4};

/// Where the x axis points after each clockwise quarter turn.
const QUARTER_TURNS: [Vec2; 4] = [Vec2::X, Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y];

/// Adding this rounds a float to a whole number, which is then in the sum's lowest bits.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// A clockwise rotation.
///
/// Taking off quarter turns in degrees is exact, so right angles give exact axes. What is left is
/// small enough for a short series, which costs half of what `sin_cos` does.
#[inline(always)]
pub(crate) fn clockwise(degrees: f32) -> Mat2 {
    let degrees = if degrees.abs() < 1e6 {
        degrees
    } else {
        degrees % 360.0
    };
    let quarters = degrees * (1.0 / 90.0) + ROUNDER;
    let x = Vec4::splat(((quarters - ROUNDER) * 90.0 - degrees).to_radians());

    // The lanes are the matrix's elements: cos, sin, -sin, cos.
    let (x2, x4) = (x * x, (x * x) * (x * x));
    let over = |cos: f32, sin: f32| Vec4::new(cos, sin, sin, cos).recip();
    let series = 1.0 - x2 * over(2.0, 6.0)
        + x4 * (over(24.0, 120.0) - x2 * over(720.0, 5040.0) + x4 * over(40_320.0, 362_880.0));
    let rest = series * (Vec4::new(1.0, 0.0, 0.0, 1.0) + Vec4::new(0.0, 1.0, -1.0, 0.0) * x);

    let Vec2 { x: cos, y: sin } = QUARTER_TURNS[quarters.to_bits() as usize % 4];
    let across = rest.zwxy() * Vec4::new(1.0, 1.0, -1.0, -1.0);
    Mat2::from_cols_array(&(rest * cos + across * sin).to_array())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_as_exact_as_a_float_allows() {
        let sweep = (-8000..8000).map(|step| step as f32 * 0.37);
        for degrees in sweep.chain([999_999.9, -1e6, 3e12]) {
            let (sin, cos) = (-f64::from(degrees) % 360.0).to_radians().sin_cos();
            let x_axis = Vec2::new(cos as f32, sin as f32);
            let exact = Mat2::from_cols(x_axis, x_axis.perp());
            assert!(clockwise(degrees).abs_diff_eq(exact, 2e-7), "{degrees}");
        }
        assert_eq!(clockwise(-270.0), Mat2::from_cols(Vec2::NEG_Y, Vec2::X));
        assert!(clockwise(f32::INFINITY).is_nan());
    }
}
