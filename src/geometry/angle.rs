//! Angles in degrees.

use super::Vec2;

const QUARTER_TURNS: [Vec2; 4] = [Vec2::X, Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y];

/// The x axis, turned clockwise.
///
/// Taking off quarter turns in degrees is exact, so right angles give exact axes. What is left is
/// small enough for a short series, which costs half of what `sin_cos` does.
#[inline(always)]
pub(crate) fn clockwise(degrees: f32) -> Vec2 {
    let degrees = if degrees.abs() < 1e6 {
        degrees
    } else {
        degrees % 360.0
    };
    let quarters = (degrees * (1.0 / 90.0) + 0.5f32.copysign(degrees)) as i32;
    let x = (quarters as f32 * 90.0 - degrees).to_radians();
    let (x2, x4) = (x * x, (x * x) * (x * x));
    let cos =
        1.0 - x2 * (1.0 / 2.0) + x4 * (1.0 / 24.0 - x2 * (1.0 / 720.0) + x4 * (1.0 / 40_320.0));
    let sin = x
        * (1.0 - x2 * (1.0 / 6.0)
            + x4 * (1.0 / 120.0 - x2 * (1.0 / 5040.0) + x4 * (1.0 / 362_880.0)));
    QUARTER_TURNS[(quarters & 3) as usize].rotate(Vec2::new(cos, sin))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_as_exact_as_a_float_allows() {
        let sweep = (-8000..8000).map(|step| step as f32 * 0.37);
        for degrees in sweep.chain([999_999.9, -1e6, 3e12]) {
            let (sin, cos) = (-f64::from(degrees) % 360.0).to_radians().sin_cos();
            let exact = Vec2::new(cos as f32, sin as f32);
            assert!(clockwise(degrees).abs_diff_eq(exact, 2e-7), "{degrees}");
        }
        assert_eq!(clockwise(-270.0), Vec2::NEG_Y);
        assert!(clockwise(f32::INFINITY).is_nan());
    }
}
