//! Fonts by name, loaded once.

use rustc_hash::FxHashMap;

use super::Font;
use crate::{Assets, Result, TextureCache};

/// Loads each font file once, so that all its labels share textures and batch.
#[derive(Debug, Default)]
#[doc(alias = "FontAtlasCache")]
pub struct FontCache {
    bitmap: FxHashMap<String, Font>,
    #[cfg(feature = "truetype")]
    truetype: FxHashMap<String, Font>,
}

impl FontCache {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// The font that [`Font::with_bm_font`] loads.
    #[doc(alias = "getFontAtlasFNT")]
    pub fn bm_font(
        &mut self,
        assets: &Assets,
        textures: &mut TextureCache,
        name: &str,
    ) -> Result<Font> {
        let load = || Font::with_bm_font(assets, textures, name);
        find_or_load(&mut self.bitmap, assets.find(name)?.key(), load)
    }

    /// The font that [`Font::with_ttf`] loads.
    #[cfg(feature = "truetype")]
    #[doc(alias = "getFontAtlasTTF")]
    pub fn ttf(
        &mut self,
        assets: &Assets,
        gpu: &crate::Gpu,
        name: &str,
        size: f32,
    ) -> Result<Font> {
        let load = || Font::with_ttf(assets, gpu, name, size);
        find_or_load(&mut self.truetype, assets.find(name)?.key(), load)?.with_size(size)
    }

    /// Forgets every font. Labels keep theirs.
    #[doc(alias = "purgeCachedData")]
    pub fn remove_all_fonts(&mut self) {
        *self = Self::new();
    }
}

fn find_or_load(
    fonts: &mut FxHashMap<String, Font>,
    key: String,
    load: impl FnOnce() -> Result<Font>,
) -> Result<Font> {
    if let Some(font) = fonts.get(&key) {
        return Ok(font.clone());
    }
    Ok(fonts.entry(key).or_insert(load()?).clone())
}
