//! Curves that bend an action's time.

use std::f32::consts::{FRAC_PI_2, TAU};

/// A curve for [`Action::ease`](super::Action::ease). An `In` curve starts slowly, an `Out` curve
/// ends slowly, and an `InOut` curve does both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ease {
    /// `t` to the power of this rate.
    #[doc(alias = "EaseIn")]
    In(f32),
    /// `t` to the power of one over this rate.
    #[doc(alias = "EaseOut")]
    Out(f32),
    /// [`In`](Self::In) at this rate, mirrored about the midpoint.
    #[doc(alias = "EaseInOut")]
    InOut(f32),
    /// A quarter of a sine wave.
    #[doc(alias = "EaseSineIn")]
    SineIn,
    /// A quarter of a sine wave.
    #[doc(alias = "EaseSineOut")]
    SineOut,
    /// Half of a sine wave.
    #[doc(alias = "EaseSineInOut")]
    SineInOut,
    /// Doubles ten times. It ends 0.001 short, as in cocos2d-x.
    #[doc(alias = "EaseExponentialIn")]
    ExpoIn,
    /// Halves what is left ten times.
    #[doc(alias = "EaseExponentialOut")]
    ExpoOut,
    /// Exponential at both ends.
    #[doc(alias = "EaseExponentialInOut")]
    ExpoInOut,
    /// Draws back before it sets off.
    #[doc(alias = "EaseBackIn")]
    BackIn,
    /// Overshoots and returns.
    #[doc(alias = "EaseBackOut")]
    BackOut,
    /// Draws back, then overshoots.
    #[doc(alias = "EaseBackInOut")]
    BackInOut,
    /// Bounces off the start.
    #[doc(alias = "EaseBounceIn")]
    BounceIn,
    /// Bounces to rest.
    #[doc(alias = "EaseBounceOut")]
    BounceOut,
    /// Bounces at both ends.
    #[doc(alias = "EaseBounceInOut")]
    BounceInOut,
    /// Swings about the start with this period. Zero means cocos2d-x's default, 0.3.
    #[doc(alias = "EaseElasticIn")]
    ElasticIn(f32),
    /// Swings about the end with this period. Zero means 0.3.
    #[doc(alias = "EaseElasticOut")]
    ElasticOut(f32),
    /// Swings about both ends with this period. Zero means 0.45, as in cocos2d-x.
    #[doc(alias = "EaseElasticInOut")]
    ElasticInOut(f32),
    /// The second power.
    #[doc(alias = "EaseQuadraticActionIn")]
    QuadIn,
    /// The second power.
    #[doc(alias = "EaseQuadraticActionOut")]
    QuadOut,
    /// The second power.
    #[doc(alias = "EaseQuadraticActionInOut")]
    QuadInOut,
    /// The third power.
    #[doc(alias = "EaseCubicActionIn")]
    CubicIn,
    /// The third power.
    #[doc(alias = "EaseCubicActionOut")]
    CubicOut,
    /// The third power.
    #[doc(alias = "EaseCubicActionInOut")]
    CubicInOut,
    /// The fourth power.
    #[doc(alias = "EaseQuarticActionIn")]
    QuartIn,
    /// The fourth power.
    #[doc(alias = "EaseQuarticActionOut")]
    QuartOut,
    /// The fourth power.
    #[doc(alias = "EaseQuarticActionInOut")]
    QuartInOut,
    /// The fifth power.
    #[doc(alias = "EaseQuinticActionIn")]
    QuintIn,
    /// The fifth power.
    #[doc(alias = "EaseQuinticActionOut")]
    QuintOut,
    /// The fifth power.
    #[doc(alias = "EaseQuinticActionInOut")]
    QuintInOut,
    /// A quarter of a circle.
    #[doc(alias = "EaseCircleActionIn")]
    CircleIn,
    /// A quarter of a circle.
    #[doc(alias = "EaseCircleActionOut")]
    CircleOut,
    /// Two quarters of a circle.
    #[doc(alias = "EaseCircleActionInOut")]
    CircleInOut,
}

impl Ease {
    /// The progress at time `t`, from 0 to 1. Back and elastic curves leave that range.
    ///
    /// Where a curve has no value, as a circle has none past its end, the progress is `t` itself.
    #[doc(alias = "tweenTo")]
    pub fn apply(self, t: f32) -> f32 {
        Some(self.curve(t)).filter(|it| it.is_finite()).unwrap_or(t)
    }

    fn curve(self, t: f32) -> f32 {
        let or_default = |period: f32, default| if period == 0.0 { default } else { period };
        match self {
            Self::In(rate) => t.powf(rate),
            Self::Out(rate) => t.powf(rate.recip()),
            Self::InOut(rate) => both_ends(t, |t| t.powf(rate)),
            Self::SineIn => sine(t),
            Self::SineOut => mirrored(t, sine),
            Self::SineInOut => both_ends(t, sine),
            Self::ExpoIn if t == 0.0 => 0.0,
            Self::ExpoIn => expo(t) - 0.001,
            Self::ExpoOut => mirrored(t, expo),
            Self::ExpoInOut => both_ends(t, expo),
            Self::BackIn => back(t, OVERSHOOT),
            Self::BackOut => mirrored(t, |t| back(t, OVERSHOOT)),
            Self::BackInOut => both_ends(t, |t| back(t, OVERSHOOT * 1.525)),
            Self::BounceIn => mirrored(t, bounce_out),
            Self::BounceOut => bounce_out(t),
            Self::BounceInOut => both_ends(t, |t| mirrored(t, bounce_out)),
            Self::ElasticIn(period) => elastic(t, or_default(period, 0.3)),
            Self::ElasticOut(period) => mirrored(t, |t| elastic(t, or_default(period, 0.3))),
            Self::ElasticInOut(period) => both_ends(t, |t| elastic(t, or_default(period, 0.45))),
            Self::QuadIn => power::<2>(t),
            Self::QuadOut => mirrored(t, power::<2>),
            Self::QuadInOut => both_ends(t, power::<2>),
            Self::CubicIn => power::<3>(t),
            Self::CubicOut => mirrored(t, power::<3>),
            Self::CubicInOut => both_ends(t, power::<3>),
            Self::QuartIn => power::<4>(t),
            Self::QuartOut => mirrored(t, power::<4>),
            Self::QuartInOut => both_ends(t, power::<4>),
            Self::QuintIn => power::<5>(t),
            Self::QuintOut => mirrored(t, power::<5>),
            Self::QuintInOut => both_ends(t, power::<5>),
            Self::CircleIn => circle(t),
            Self::CircleOut => mirrored(t, circle),
            Self::CircleInOut => both_ends(t, circle),
        }
    }

    /// The curve that cocos2d-x gives a reversed action. Only some are true mirror images: it
    /// inverts a rate, and leaves the powers and the circle as they are.
    pub(super) fn reversed(self) -> Self {
        match self {
            Self::In(rate) => Self::In(rate.recip()),
            Self::Out(rate) => Self::Out(rate.recip()),
            Self::InOut(rate) => Self::InOut(rate.recip()),
            Self::SineIn => Self::SineOut,
            Self::SineOut => Self::SineIn,
            Self::ExpoIn => Self::ExpoOut,
            Self::ExpoOut => Self::ExpoIn,
            Self::BackIn => Self::BackOut,
            Self::BackOut => Self::BackIn,
            Self::BounceIn => Self::BounceOut,
            Self::BounceOut => Self::BounceIn,
            Self::ElasticIn(period) => Self::ElasticOut(period),
            Self::ElasticOut(period) => Self::ElasticIn(period),
            unchanged => unchanged,
        }
    }
}

/// Takes a back curve a tenth of the way past its end.
const OVERSHOOT: f32 = 1.70158;

/// Turns an `In` curve into its `Out` curve, and back.
fn mirrored(t: f32, curve: impl Fn(f32) -> f32) -> f32 {
    1.0 - curve(1.0 - t)
}

/// Turns an `In` curve into its `InOut` curve.
fn both_ends(t: f32, curve: impl Fn(f32) -> f32) -> f32 {
    match t < 0.5 {
        true => curve(2.0 * t) / 2.0,
        false => 1.0 - curve(2.0 - 2.0 * t) / 2.0,
    }
}

fn power<const N: i32>(t: f32) -> f32 {
    t.powi(N)
}

fn sine(t: f32) -> f32 {
    1.0 - (t * FRAC_PI_2).cos()
}

fn circle(t: f32) -> f32 {
    1.0 - (1.0 - t * t).sqrt()
}

fn expo(t: f32) -> f32 {
    match t == 0.0 {
        true => 0.0,
        false => (10.0 * (t - 1.0)).exp2(),
    }
}

fn back(t: f32, overshoot: f32) -> f32 {
    t * t * (t + overshoot * (t - 1.0))
}

fn elastic(t: f32, period: f32) -> f32 {
    match t == 0.0 || t == 1.0 {
        true => t,
        false => expo(t) * ((t - 1.0) * TAU / period).cos(),
    }
}

/// A fall and three rebounds, each a quarter as high as the one before.
fn bounce_out(t: f32) -> f32 {
    let t = t * 2.75;
    let (apex, height) = match t {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.25),
        ..2.5 => (2.25, 0.0625),
        _ => (2.625, 0.015625),
    };
    1.0 - height + (t - apex).powi(2)
}
