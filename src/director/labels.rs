//! Short forms for system fonts and char maps, and the labels that cocos2d-x makes of them.

use super::Context;
use crate::text::CharMap;
use crate::{Font, Label, PixelSize, Result, Size, Vec2};

/// cocos2d-x's family and size for a `MenuItemFont`.
#[cfg(feature = "system_fonts")]
const MENU_ITEM_FONT: (&str, f32) = ("Marker Felt", 32.0);

impl<G: 'static> Context<G> {
    /// The font that [`Font::with_char_map`] makes of an image asset, loaded once. `cell` is in
    /// pixels.
    #[doc(alias = "createWithCharMap")]
    pub fn char_map(
        &mut self,
        image: &str,
        cell: impl Into<PixelSize>,
        first: char,
    ) -> Result<Font> {
        let map = CharMap::new(&self.texture(image)?, cell.into(), first);
        self.fonts.char_map(map)
    }

    /// The char map that a `.plist` asset describes, with the keys `textureFilename`, `itemWidth`,
    /// `itemHeight` and `firstChar`.
    #[cfg(feature = "sheets")]
    #[doc(alias = "createWithCharMap")]
    pub fn char_map_with_file(&mut self, name: &str) -> Result<Font> {
        let map = CharMap::with_file(&self.assets, &mut self.textures, name)?;
        self.fonts.char_map(map)
    }

    /// A label in a [char map](Self::char_map), as cocos2d-x's `LabelAtlas` makes it: `cell` is in
    /// points, the anchor is at the bottom left, and a character with no cell leaves a gap.
    #[doc(alias("LabelAtlas", "MenuItemAtlasFont"))]
    pub fn label_atlas(
        &mut self,
        text: impl AsRef<str>,
        image: &str,
        cell: impl Into<Size>,
        first: char,
    ) -> Result<Label> {
        let texture = self.texture(image)?;
        let pixels = (cell.into().to_vec2() * texture.content_scale())
            .round()
            .as_uvec2();
        let map = CharMap {
            keeps_gaps: true,
            ..CharMap::new(&texture, pixels.to_array().into(), first)
        };
        let mut label = Label::new(&self.fonts.char_map(map)?, text);
        label.set_anchor_point(Vec2::ZERO);
        Ok(label)
    }
}

#[cfg(feature = "system_fonts")]
impl<G: 'static> Context<G> {
    /// The font of a family at `size` points, as [`FontCache::system_font`](crate::FontCache::system_font)
    /// finds it.
    #[doc(alias("createWithSystemFont", "LabelTTF"))]
    pub fn system_font(&mut self, family: &str, size: f32) -> Result<Font> {
        self.fonts
            .system_font(&self.assets, &self.gpu, family, size)
    }

    /// Adds a TrueType asset for system fonts to [fall back on](crate::FontCache::add_fallback_font).
    /// A game needs one on the web, where no font is installed.
    pub fn add_fallback_font(&mut self, name: &str) -> Result<()> {
        self.fonts.add_fallback_font(&self.assets, name)
    }

    /// A [`menu_item_label`](Self::menu_item_label) that shows `text` in the system's Marker Felt
    /// at 32 points, or in the [font that was set](Self::set_menu_item_font).
    #[doc(alias = "MenuItemFont")]
    pub fn menu_item_font(
        &mut self,
        text: impl AsRef<str>,
        callback: impl FnMut(&mut G, &mut Self) -> Result<()> + 'static,
    ) -> Result<crate::Id<Label>> {
        let font = match &self.fonts.menu_item_font {
            Some(font) => font.clone(),
            None => self.system_font(MENU_ITEM_FONT.0, MENU_ITEM_FONT.1)?,
        };
        self.menu_item_label(Label::new(&font, text), callback)
    }

    /// Sets the font of the items that [`menu_item_font`](Self::menu_item_font) makes from now on.
    #[doc(alias("setFontName", "setFontSize"))]
    pub fn set_menu_item_font(&mut self, font: &Font) {
        self.fonts.menu_item_font = Some(font.clone());
    }
}
