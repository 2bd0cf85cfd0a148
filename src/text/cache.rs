//! Fonts by name, loaded once.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{CharMap, Font};
use crate::{Assets, Result, TextureCache};

/// Loads each font file once, so that all its labels share textures and batch.
#[derive(Debug, Default)]
#[doc(alias = "FontAtlasCache")]
pub struct FontCache {
    bitmap: FxHashMap<String, Font>,
    #[cfg(feature = "truetype")]
    truetype: FxHashMap<String, Font>,
    char_maps: FxHashMap<CharMap, Font>,
    #[cfg(feature = "system_fonts")]
    pub(super) system: super::system::SystemFonts,
    /// What the game chose for `Context::menu_item_font`.
    #[cfg(feature = "system_fonts")]
    pub(crate) menu_item_font: Option<Font>,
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

    pub(crate) fn char_map(&mut self, map: CharMap) -> Result<Font> {
        find_or_load(&mut self.char_maps, map.clone(), || {
            Font::from_char_map(map)
        })
    }

    /// Forgets every font but the fallback fonts. Labels keep theirs.
    #[doc(alias = "purgeCachedData")]
    pub fn remove_all_fonts(&mut self) {
        self.bitmap.clear();
        self.char_maps.clear();
        #[cfg(feature = "truetype")]
        self.truetype.clear();
        #[cfg(feature = "system_fonts")]
        self.system.forget();
    }
}

pub(super) fn find_or_load<K: Eq + Hash>(
    fonts: &mut FxHashMap<K, Font>,
    key: K,
    load: impl FnOnce() -> Result<Font>,
) -> Result<Font> {
    if let Some(font) = fonts.get(&key) {
        return Ok(font.clone());
    }
    Ok(fonts.entry(key).or_insert(load()?).clone())
}
