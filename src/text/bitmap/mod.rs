//! Fonts that come as pictures, in BMFont's formats.

mod binary_format;
mod description;
mod text_format;

use rustc_hash::FxHashMap;

use self::description::Description;
use super::glyph::{Face, GlyphId, GlyphMetrics, GlyphPicture, HeldGlyphs, PlacedGlyph};
use crate::assets::{Asset, with_textures};
use crate::geometry::Bounds;
use crate::{Assets, Error, Result, Texture2D, TextureCache, Vec2};

pub(super) struct BitmapFace {
    description: Description,
    /// By page id.
    pages: FxHashMap<u8, Texture2D>,
    content_scale: f32,
}

impl BitmapFace {
    pub fn load(assets: &Assets, textures: &mut TextureCache, file: &Asset) -> Result<Self> {
        let description =
            Description::parse(&file.bytes()?).map_err(|problem| Error::format(file, problem))?;
        let images = description.pages.iter().map(|(id, name)| {
            let image = assets.find_beside(file, name);
            image.map_err(|error| Error::format(file, format_args!("page {id}: {error}")))
        });
        let images = images.collect::<Result<Vec<_>>>()?;
        with_textures(&images, textures, |pages| {
            Ok(Self {
                content_scale: pages.first().map_or(1.0, Texture2D::content_scale),
                pages: description.pages.keys().copied().zip(pages).collect(),
                description,
            })
        })
    }

    /// The size at which one of the font's pixels is one of the content's.
    pub fn natural_size(&self) -> f32 {
        self.description.size / self.content_scale
    }

    fn points_per_pixel(&self, size: f32) -> f32 {
        size / self.description.size
    }
}

impl Face for BitmapFace {
    fn line_height(&self, size: f32) -> f32 {
        self.description.line_height * self.points_per_pixel(size)
    }

    fn metrics(&self, character: char, size: f32) -> Option<GlyphMetrics> {
        let id = GlyphId(character.into());
        let glyph = self.description.glyphs.get(&id)?;
        let scale = self.points_per_pixel(size);
        Some(GlyphMetrics {
            id,
            advance: glyph.advance * scale,
            right: (glyph.offset.x + glyph.size.x) * scale,
        })
    }

    fn kerning(&self, first: GlyphId, second: GlyphId, size: f32) -> f32 {
        let amount = self.description.kernings.get(&[first, second]);
        amount.map_or(0.0, |amount| amount * self.points_per_pixel(size))
    }

    fn is_rasterised(&self) -> bool {
        false
    }

    fn picture(
        &self,
        placed: PlacedGlyph,
        size: f32,
        _pixels_per_point: f32,
        _held: &mut HeldGlyphs,
    ) -> Option<GlyphPicture> {
        let glyph = self.description.glyphs.get(&placed.id)?;
        let texture = self
            .pages
            .get(&glyph.page)
            .filter(|_| glyph.has_picture())?;
        let y_down = Vec2::new(1.0, -1.0) * self.points_per_pixel(size);
        let corners = [glyph.offset, glyph.offset + glyph.size];
        let source = Bounds::new(glyph.origin, glyph.origin + glyph.size);
        Some(GlyphPicture {
            texture: texture.clone(),
            place: Bounds::around(corners.map(|corner| placed.pen + corner * y_down)),
            source: source.scaled(Vec2::splat(texture.content_scale().recip())),
        })
    }
}
