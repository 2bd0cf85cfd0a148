//! Texture regions as effects see them: where their texels land, and what is known of each.

use rustc_hash::FxHashMap;

use super::alpha::{self, AlphaMap, AlphaSummary, Strokes};
use crate::geometry::Bounds;
use crate::render::list::Material;
use crate::render::region::region_of;
use crate::render::vertex::{Corners, SpriteVertex};
use crate::texture::WeakTexture;
use crate::{Affine2, Mat2, PixelRect, Texture2D, Vec2};

/// Larger regions are not summarised, since that would take longer than it could save.
const MAX_TEXELS: u64 = 512 * 512;

/// A scrolling texture rectangle is a new region each time, so the table is emptied at this size.
const MAX_REGIONS: usize = 4096;

/// Which texels a quad shows, and where they land in the world.
#[derive(Clone, Copy)]
pub(super) struct TexelMapping {
    pub texels: Bounds,
    pub to_world: Affine2,
}

impl TexelMapping {
    /// `None` for a triangle, a bent quad, or a quad whose texels have no extent.
    pub fn of(material: &Material, corners: &Corners<SpriteVertex>) -> Option<Self> {
        let size = material.texture.content_size_in_pixels().to_vec2();
        // Dividing by the texture's size left whole texels a hair off.
        let snap = |texel: Vec2| (texel * 256.0).round() / 256.0;
        let region = region_of(corners)?.scaled(size);
        let basis = |[origin, a, b]: [Vec2; 3]| {
            Affine2::from_mat2_translation(Mat2::from_cols(a - origin, b - origin), origin)
        };
        let [a, b, c, _] = *corners;
        let on_texture = basis([a, b, c].map(|corner| snap(corner.uv * size)));
        let to_world = basis([a, b, c].map(|corner| corner.position)) * on_texture.inverse();
        to_world.is_finite().then(|| Self {
            texels: Bounds::new(snap(region.min), snap(region.max)),
            to_world: material.vertices_to_world() * to_world,
        })
    }

    /// As [`of`](Self::of), but a plain colour counts as its one texel, stretched.
    pub fn of_any(material: &Material, corners: &Corners<SpriteVertex>) -> Option<Self> {
        if material.texture.content_size_in_pixels().area() > 1 || corners[2] == corners[3] {
            return Self::of(material, corners);
        }
        let mut corners = *corners;
        for (corner, uv) in corners.iter_mut().zip(Bounds::UNIT.corners()) {
            corner.uv = uv;
        }
        Self::of(material, &corners)
    }
}

/// Names a rectangle of a texture as it is now.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct RegionKey {
    texture: WeakTexture,
    revision: u64,
    texels: [u32; 4],
}

impl RegionKey {
    pub fn new(texture: &Texture2D, texels: Bounds) -> Self {
        Self {
            texture: texture.downgrade(),
            revision: texture.revision(),
            texels: bytemuck::cast(texels),
        }
    }

    pub fn is_current(&self) -> bool {
        (self.texture.upgrade()).is_some_and(|texture| texture.revision() == self.revision)
    }

    /// Whether most of either region is in the other, which the frames of a sheet never are.
    pub fn overlaps(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|it| bytemuck::cast(it.texels));
        self.texture == other.texture && overlap_share(a, b) > 0.5
    }
}

/// The share of the smaller box that lies in the other.
pub(super) fn overlap_share(a: Bounds, b: Bounds) -> f32 {
    let area = |it: Bounds| it.size().max(Vec2::ZERO).element_product();
    area(a.intersection(b)) / area(a).min(area(b))
}

/// What effects have found out about the regions that they met. Nothing is known of a region that
/// repeats or lies in a render target.
#[derive(Default)]
pub(super) struct Regions {
    summaries: FxHashMap<RegionKey, AlphaSummary>,
    /// These two are for a least alpha.
    strokes: FxHashMap<(RegionKey, u8), Strokes>,
    cores: FxHashMap<(RegionKey, u8), Bounds>,
}

impl Regions {
    pub fn summary(&mut self, texture: &Texture2D, texels: Bounds) -> Option<&AlphaSummary> {
        let block = readable(texture, texels, MAX_TEXELS)?;
        let filter = texture.tex_parameters().filter;
        let summarise = || AlphaSummary::of(&AlphaMap::read(texture, block), texels, filter);
        let entry = self.summaries.entry(RegionKey::new(texture, texels));
        Some(entry.or_insert_with(summarise))
    }

    pub fn strokes(&mut self, texture: &Texture2D, texels: Bounds, least: u8) -> Option<&Strokes> {
        let block = readable(texture, texels, MAX_TEXELS)?;
        let entry = self.strokes.entry((RegionKey::new(texture, texels), least));
        Some(entry.or_insert_with(|| Strokes::of(&AlphaMap::read(texture, block), least)))
    }

    /// A large rectangle of texels that all have an alpha of at least `least`. It may be empty.
    pub fn core(&mut self, texture: &Texture2D, texels: Bounds, least: u8) -> Option<Bounds> {
        let block = readable(texture, texels, u64::MAX)?;
        let entry = self.cores.entry((RegionKey::new(texture, texels), least));
        Some(*entry.or_insert_with(|| alpha::core(texture, block, least)))
    }

    /// Forgets the regions of textures that have changed or gone.
    pub fn sweep(&mut self) {
        let count = self.summaries.len().max(self.strokes.len());
        let crowded = count.max(self.cores.len()) > MAX_REGIONS;
        let stays = |key: &RegionKey| !crowded && key.is_current();
        self.summaries.retain(|key, _| stays(key));
        self.strokes.retain(|(key, _), _| stays(key));
        self.cores.retain(|(key, _), _| stays(key));
    }
}

/// The block of texels to read for a region, if its alpha is in main memory.
fn readable(texture: &Texture2D, texels: Bounds, max_texels: u64) -> Option<PixelRect> {
    let whole = Bounds::from(PixelRect::from(texture.content_size_in_pixels()));
    let block = texels.to_pixels();
    let is_inside = texels.intersection(whole) == texels;
    (!texture.is_render_target() && is_inside && (1..=max_texels).contains(&block.size.area()))
        .then_some(block)
}
