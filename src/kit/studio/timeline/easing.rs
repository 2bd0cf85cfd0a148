//! The curve from one key to the next.

use crate::Ease;
use crate::kit::studio::schema::EasingTable;

/// The number of the curve that is drawn in the editor.
const CUSTOM: i32 = -1;

const ELASTIC_PERIOD: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub enum Easing {
    Linear,
    Named(Ease),
    /// The heights of a cubic Bézier curve's four points. cocos2d-x ignores where they lie in time.
    Custom([f32; 4]),
}

impl Easing {
    pub fn read(table: EasingTable<'_>) -> Self {
        let points: Vec<_> = table.points().take(4).collect();
        let period = points.first().map_or(ELASTIC_PERIOD, |point| point.x);
        match (table.kind(), &points[..]) {
            (CUSTOM, &[a, b, c, d]) => Self::Custom([a.y, b.y, c.y, d.y]),
            (CUSTOM | 0, _) => Self::Linear,
            (number, _) => Self::Named(numbered(number, period).unwrap_or(Ease::SineInOut)),
        }
    }

    pub fn apply(self, t: f32) -> f32 {
        match self {
            Self::Linear => t,
            Self::Named(ease) => ease.apply(t),
            Self::Custom(mut heights) => {
                // De Casteljau's algorithm.
                for count in (1..heights.len()).rev() {
                    (0..count).for_each(|at| heights[at] += (heights[at + 1] - heights[at]) * t);
                }
                heights[0]
            }
        }
    }
}

/// The curve with this number, counting from 1.
fn numbered(number: i32, period: f32) -> Option<Ease> {
    use Ease::*;
    let families = [
        [SineIn, SineOut, SineInOut],
        [QuadIn, QuadOut, QuadInOut],
        [CubicIn, CubicOut, CubicInOut],
        [QuartIn, QuartOut, QuartInOut],
        [QuintIn, QuintOut, QuintInOut],
        [ExpoIn, ExpoOut, ExpoInOut],
        [CircleIn, CircleOut, CircleInOut],
        [ElasticIn(period), ElasticOut(period), ElasticInOut(period)],
        [BackIn, BackOut, BackInOut],
        [BounceIn, BounceOut, BounceInOut],
    ];
    let index = usize::try_from(number).ok()?.checked_sub(1)?;
    families.as_flattened().get(index).copied()
}
