//! The handle to a typeface at one size.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::bitmap::BitmapFace;
use super::glyph::{Face, GlyphMetrics};
use crate::{Assets, Error, Result, TextureCache, limits};

/// A cheap shared handle to a typeface at one size.
///
/// Labels batch when their fonts come from one load. So load a file once and use
/// [`with_size`](Self::with_size), or let a [`FontCache`](super::FontCache) do that.
#[derive(Clone)]
#[doc(alias("TTFConfig", "FontAtlas"))]
pub struct Font {
    shared: Rc<Shared>,
    size: f32,
}

struct Shared {
    name: String,
    face: Box<dyn Face>,
    /// The missing characters that have been logged.
    reported: RefCell<FxHashSet<char>>,
}

impl Font {
    /// Loads a BMFont `.fnt` file, text or binary, and its pages, at the size it was drawn for.
    /// An error leaves the cache as it was.
    #[doc(alias("createWithBMFont", "setBMFontFilePath"))]
    pub fn with_bm_font(assets: &Assets, textures: &mut TextureCache, name: &str) -> Result<Self> {
        let file = assets.find(name)?;
        let face = BitmapFace::load(assets, textures, &file)?;
        Ok(Self::new(file.to_string(), face.natural_size(), face))
    }

    /// Loads a TrueType or OpenType file, or the first font of a collection, with an em of `size`
    /// points.
    #[cfg(feature = "truetype")]
    #[doc(alias = "createWithTTF")]
    pub fn with_ttf(assets: &Assets, gpu: &crate::Gpu, name: &str, size: f32) -> Result<Self> {
        let file = assets.find(name)?;
        let name = file.to_string();
        let face = super::truetype::OutlineFace::new(gpu, &name, file.bytes()?)?;
        Self::new(name, size, face).with_size(size)
    }

    /// Loads TrueType or OpenType data, as from `include_bytes!`, with an em of `size` points.
    #[cfg(feature = "truetype")]
    pub fn with_ttf_bytes(gpu: &crate::Gpu, bytes: &'static [u8], size: f32) -> Result<Self> {
        let name = "font data";
        Self::with_ttf(Assets::new().embed(name, bytes), gpu, name, size)
    }

    fn new(name: String, size: f32, face: impl Face + 'static) -> Self {
        let shared = Rc::new(Shared {
            name,
            face: Box::new(face),
            reported: RefCell::default(),
        });
        Self { shared, size }
    }

    /// The same typeface at another size, sharing its textures. A BMFont is stretched.
    #[doc(alias("setBMFontSize", "setTTFConfig"))]
    pub fn with_size(&self, size: f32) -> Result<Self> {
        if size.is_nan() || size <= 0.0 {
            let message = format!("a font size must be positive, not {size}");
            return Err(Error::Invalid(message));
        }
        let limit = limits::FONT_SIZE.into();
        Error::check_limit("the font size in points", size.ceil() as u64, limit)?;
        let shared = Rc::clone(&self.shared);
        Ok(Self { shared, size })
    }

    /// The size in points.
    #[doc(alias("getBMFontSize", "getRenderingFontSize"))]
    pub fn size(&self) -> f32 {
        self.size
    }

    /// The distance between lines, in points.
    #[doc(alias = "getLineHeight")]
    pub fn line_height(&self) -> f32 {
        self.face().line_height(self.size)
    }

    /// Whether the font has a glyph for a character.
    pub fn contains(&self, character: char) -> bool {
        self.face().metrics(character, self.size).is_some()
    }

    /// Whether the glyphs are made for the surface's pixel grid.
    pub(crate) fn is_rasterised(&self) -> bool {
        self.face().is_rasterised()
    }

    pub(super) fn face(&self) -> &dyn Face {
        &*self.shared.face
    }

    /// A character's glyph. The first time that one is missed, it is logged.
    pub(super) fn metrics(&self, character: char) -> Option<GlyphMetrics> {
        let metrics = self.face().metrics(character, self.size);
        if metrics.is_none() && self.shared.reported.borrow_mut().insert(character) {
            let (font, code) = (&self.shared.name, u32::from(character));
            log::warn!("{font} has no glyph for {character:?} (U+{code:04X}), so it is left out");
        }
        metrics
    }
}

/// Fonts are equal when they come from one load and have the same size.
impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.shared, &other.shared) && self.size == other.size
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({}, {})", self.shared.name, self.size)
    }
}
