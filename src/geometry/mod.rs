//! Sizes and rectangles, in points and in whole pixels. Vectors and matrices are glam's.

mod bounds;
mod pixels;
mod points;

pub(crate) use bounds::Bounds;
pub use glam::{Affine2, Mat2, Mat3, Mat4, Vec2, Vec3, Vec4};
pub use pixels::{PixelRect, PixelSize};
pub use points::{Rect, Size};
