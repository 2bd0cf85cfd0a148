//! Shapes, progress bars, gradients, trails, parallax, and actions that follow a curve or a node.
//!
//! | To | Use |
//! |---|---|
//! | draw lines, curves, dots and polygons | [`DrawNode`] |
//! | show part of a sprite as a bar or a clock | [`ProgressTimer`], [`progress_to`] |
//! | fill a rectangle with a gradient | [`LayerGradient`] |
//! | leave a trail | [`MotionStreak`] |
//! | scroll layers at different speeds | [`ParallaxNode`] |
//! | move along a curve | [`catmull_rom_to`], [`cardinal_spline_to`] |
//! | keep the hero on screen | [`Follow`] |

mod draw_node;
mod follow;
mod layer_gradient;
mod motion_streak;
mod parallax;
mod progress_timer;
mod spline;

pub use draw_node::DrawNode;
pub use follow::Follow;
pub use layer_gradient::LayerGradient;
pub use motion_streak::MotionStreak;
pub use parallax::ParallaxNode;
pub use progress_timer::{ProgressTimer, ProgressTimerType, progress_from_to, progress_to};
pub use spline::{cardinal_spline_by, cardinal_spline_to, catmull_rom_by, catmull_rom_to};

/// Compiles the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/shapes.md")]
struct Manual;
