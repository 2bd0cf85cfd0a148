//! Sprite frames by name, the sheets they come from, and animations made of them.

mod animation;
mod animation_cache;
#[cfg(feature = "sheets")]
mod animation_file;
mod cache;
#[cfg(feature = "sheets")]
mod entry;
#[cfg(feature = "sheets")]
mod file;
#[cfg(feature = "sheets")]
mod property_list;
#[cfg(feature = "sheets")]
mod value;

pub use animation::{Animation, AnimationFrame};
pub use animation_cache::AnimationCache;
pub use cache::SpriteFrameCache;
#[cfg(feature = "sheets")]
pub use value::{PlistValue, ValueMap};
