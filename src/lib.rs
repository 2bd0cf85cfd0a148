//! A cocos2d-style sprite renderer on raw OpenGL ES 2.

mod color;
mod error;
mod files;
mod geometry;
pub mod limits;
mod shader;
mod view;

pub use color::{BlendFactor, BlendFunc, Color3B, Color4B};
pub use error::{Error, Result};
pub use geometry::*;
pub use shader::*;
pub use view::{ResolutionPolicy, View};
