//! Actions and easing. An [`Action`] describes a change over time, and a [`Playback`] makes it
//! through a [`Host`], which is all that this module knows of whoever runs it.

mod animate;
mod constructors;
mod custom;
mod ease;
mod instant;
mod motion;
mod playback;
mod series;
mod step;
mod tick;
mod tween;
mod value;

pub use ease::Ease;
pub(crate) use playback::Playback;
pub(crate) use step::seconds;
pub(crate) use tick::{Flow, Halt, Host};
pub use value::Action;
