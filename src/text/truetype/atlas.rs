//! The textures that hold one typeface's rasterised glyphs, at every size.
//!
//! A draw list holds the glyphs that its labels show. When the pages are full, the glyphs that nobody
//! holds are freed before a page is added, so memory follows what is in use.

use std::rc::Rc;

use etagere::{AllocId, Allocation, AtlasAllocator, size2};
use rustc_hash::FxHashMap;

use crate::geometry::Bounds;
use crate::text::glyph::GlyphId;
use crate::{AlphaMode, Image, PixelRect, PixelSize, Texture2D, limits};

const PAGE_SIDE: u32 = 1024;

/// Transparent texels around each glyph. Its quad includes them, so that edges stay smooth when a
/// label is turned or scaled, and one more keeps filtering away from the neighbours.
const MARGIN: u32 = 1;
const BORDER: u32 = MARGIN + 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    glyph: GlyphId,
    em_pixels_bits: u32,
}

impl Key {
    pub fn new(glyph: GlyphId, em_pixels: f32) -> Self {
        let em_pixels_bits = em_pixels.to_bits();
        Self {
            glyph,
            em_pixels_bits,
        }
    }
}

/// A rasterised glyph.
pub(super) struct Bitmap {
    pub size: PixelSize,
    /// Row by row from the top.
    pub coverage: Vec<u8>,
    /// In the surface's pixels from the pen on the baseline, y up.
    pub place: Bounds,
}

/// A glyph's room on a page.
pub(super) struct AtlasGlyph {
    pub texture: Texture2D,
    /// In texels from the page's top left.
    pub source: Bounds,
    /// Where `source` shows, measured like a [`Bitmap`]'s place.
    pub place: Bounds,
    allocation: AllocId,
}

struct GlyphPage {
    texture: Texture2D,
    allocator: AtlasAllocator,
}

pub(super) struct GlyphAtlas {
    page_side: u32,
    pages: Vec<GlyphPage>,
    glyphs: FxHashMap<Key, Rc<AtlasGlyph>>,
    has_overflowed: bool,
}

impl GlyphAtlas {
    pub fn new(max_texture_size: u32) -> Self {
        Self {
            page_side: PAGE_SIDE.min(max_texture_size).max(4 * BORDER),
            pages: Vec::new(),
            glyphs: FxHashMap::default(),
            has_overflowed: false,
        }
    }

    /// A glyph's entry. If it has none yet, `rasterise` is given the longest side that fits a page.
    pub fn find_or_add(
        &mut self,
        key: Key,
        rasterise: impl FnOnce(u32) -> Option<Bitmap>,
    ) -> Option<Rc<AtlasGlyph>> {
        if let Some(entry) = self.glyphs.get(&key) {
            return Some(Rc::clone(entry));
        }
        let bitmap = rasterise(self.page_side - 2 * BORDER)?;
        let PixelSize { width, height } = bitmap.size;
        let size = PixelSize::new(width + 2 * BORDER, height + 2 * BORDER);
        let (texture, allocation) = self.make_room(size)?;
        let corner = allocation.rectangle.min;
        let block = PixelRect::new(corner.x, corner.y, size.width, size.height);
        (texture.update_with_data(block, &bordered_texels(&bitmap, size))).ok()?;

        let texel_size = bitmap.place.size().x / width as f32;
        let entry = Rc::new(AtlasGlyph {
            texture,
            source: Bounds::from(block).padded(MARGIN as f32 - BORDER as f32),
            place: bitmap.place.padded(MARGIN as f32 * texel_size),
            allocation: allocation.id,
        });
        self.glyphs.insert(key, Rc::clone(&entry));
        Some(entry)
    }

    fn make_room(&mut self, size: PixelSize) -> Option<(Texture2D, Allocation)> {
        if let Some(room) = self.allocate(size) {
            return Some(room);
        }
        self.free_unheld_glyphs();
        if let Some(room) = self.allocate(size) {
            return Some(room);
        }
        if self.pages.len() < limits::GLYPH_PAGES {
            self.pages.push(GlyphPage::new(self.page_side)?);
        } else if !std::mem::replace(&mut self.has_overflowed, true) {
            let pages = limits::GLYPH_PAGES;
            log::error!("a font's labels need over {pages} textures, so some glyphs are left out");
        }
        self.allocate(size)
    }

    fn allocate(&mut self, size: PixelSize) -> Option<(Texture2D, Allocation)> {
        let size = size2(size.width as i32, size.height as i32);
        (self.pages.iter_mut())
            .find_map(|page| Some((page.allocator.allocate(size)?, &page.texture)))
            .map(|(allocation, texture)| (texture.clone(), allocation))
    }

    fn free_unheld_glyphs(&mut self) {
        for (_, entry) in self
            .glyphs
            .extract_if(|_, entry| Rc::strong_count(entry) == 1)
        {
            if let Some(page) = self.pages.iter_mut().find(|it| it.texture == entry.texture) {
                page.allocator.deallocate(entry.allocation);
            }
        }
        // One empty page stays, for the glyph that is waiting.
        let mut empty_pages = 0;
        self.pages.retain(|page| {
            empty_pages += usize::from(page.allocator.is_empty());
            !page.allocator.is_empty() || empty_pages == 1
        });
    }
}

impl GlyphPage {
    fn new(side: u32) -> Option<Self> {
        let size = PixelSize::new(side, side);
        let clear = vec![0; size.area() as usize * 4];
        let image = Image::with_pixels(size, clear, AlphaMode::Premultiplied).ok()?;
        Some(Self {
            texture: Texture2D::unchecked(image, 1.0),
            allocator: AtlasAllocator::new(size2(side as i32, side as i32)),
        })
    }
}

/// The glyph in premultiplied white, in the middle of a transparent block of `size`.
fn bordered_texels(bitmap: &Bitmap, size: PixelSize) -> Vec<u8> {
    let mut texels = vec![[0; 4]; size.area() as usize];
    let rows = texels.chunks_mut(size.width as usize).skip(BORDER as usize);
    for (row, coverage) in rows.zip(bitmap.coverage.chunks(bitmap.size.width as usize)) {
        for (texel, &covered) in row[BORDER as usize..].iter_mut().zip(coverage) {
            *texel = [covered; 4];
        }
    }
    texels.into_flattened()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add_page_filler(atlas: &mut GlyphAtlas, id: u32) -> Option<Rc<AtlasGlyph>> {
        atlas.find_or_add(Key::new(GlyphId(id), 1.0), |side| {
            let size = PixelSize::new(side, side);
            Some(Bitmap {
                size,
                coverage: vec![255; size.area() as usize],
                place: PixelRect::from(size).into(),
            })
        })
    }

    #[test]
    fn pages_stop_at_the_limit_and_go_when_their_glyphs_are_let_go() {
        let mut atlas = GlyphAtlas::new(64);
        let held = (0..100).filter_map(|id| add_page_filler(&mut atlas, id));
        let mut held: Vec<_> = held.collect();
        assert_eq!([held.len(), atlas.pages.len()], [limits::GLYPH_PAGES; 2]);

        held.truncate(1);
        let added = add_page_filler(&mut atlas, 100).unwrap();
        assert_eq!(atlas.pages.len(), 2);
        assert_ne!(added.texture, held[0].texture);
    }
}
