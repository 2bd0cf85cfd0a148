//! Fonts, and laying text out in them.

mod bitmap;
mod cache;
mod font;
mod glyph;
mod layout;
#[cfg(feature = "truetype")]
mod truetype;

pub use cache::FontCache;
pub use font::Font;
pub(crate) use glyph::HeldGlyphs;
pub use layout::{TextAlignment, TextVAlignment};
pub(crate) use layout::{TextFormat, TextLayout};
