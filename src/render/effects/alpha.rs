//! What an outline needs to know of a texture region's alpha, worked out once on the CPU.

use rustc_hash::FxHashMap;

use crate::geometry::Bounds;
use crate::render::list::Material;
use crate::render::region::region_of;
use crate::render::vertex::SpriteVertex;
use crate::texture::WeakTexture;
use crate::{Affine2, Filter, Mat2, PixelRect, Texture2D, Vec2};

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
    pub fn of(material: &Material, corners: &[SpriteVertex; 4]) -> Option<Self> {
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
}

/// Where a region has any alpha, and how much it has away from its solid parts.
pub(super) struct AlphaSummary {
    /// The box around all that is not transparent after filtering, in texels.
    pub bounds: Bounds,
    /// The answers of [`faint_alpha`](Self::faint_alpha), by the threshold less one.
    faint_alphas: [u8; 256],
}

impl AlphaSummary {
    /// The strongest alpha in the region's faint parts, such as a soft shadow. Faint parts of
    /// several sprites can add up to a silhouette that none of them has alone.
    ///
    /// A texel is faint if neither it nor any of its eight neighbours reaches `threshold`.
    pub fn faint_alpha(&self, threshold: u8) -> u8 {
        self.faint_alphas[usize::from(threshold.saturating_sub(1))]
    }

    fn examine(alpha: &[u8], block: PixelRect, region: Bounds, filter: Filter) -> Self {
        let (width, height) = (block.size.width as usize, block.size.height as usize);
        let (mut bounds, mut faint_alphas) = (Bounds::EMPTY, [0; 256]);
        for (index, &own) in alpha.iter().enumerate().filter(|(_, alpha)| **alpha > 0) {
            let (x, y) = (index % width, index / width);
            let corner = block.origin() + Vec2::new(x as f32, y as f32);
            bounds = bounds.union(Bounds::new(corner, corner + 1.0));
            let rows = y.saturating_sub(1)..(y + 2).min(height);
            let around =
                rows.flat_map(|row| &alpha[row * width..][x.saturating_sub(1)..(x + 2).min(width)]);
            let faint = &mut faint_alphas[usize::from(*around.max().unwrap_or(&own))];
            *faint = own.max(*faint);
        }
        for at in 1..faint_alphas.len() {
            faint_alphas[at] = faint_alphas[at].max(faint_alphas[at - 1]);
        }
        let spread = if filter == Filter::Linear { 0.5 } else { 0.0 };
        Self {
            bounds: bounds.padded(spread).intersection(region),
            faint_alphas,
        }
    }
}

/// The summaries of the regions that effects have met.
#[derive(Default)]
pub(super) struct AlphaSummaries(FxHashMap<RegionKey, AlphaSummary>);

impl AlphaSummaries {
    /// The summary of a region, unless it is too large, repeats, or lies in a render target.
    pub fn get(&mut self, texture: &Texture2D, texels: Bounds) -> Option<&AlphaSummary> {
        let whole = Bounds::from(PixelRect::from(texture.content_size_in_pixels()));
        let block = texels.to_pixels();
        let examinable = (1..=MAX_TEXELS).contains(&block.size.area());
        if texture.is_render_target() || texels.intersection(whole) != texels || !examinable {
            return None;
        }
        let summarise = || {
            let mut alphas = Vec::with_capacity(block.size.area() as usize);
            texture.alpha_of(block, |alpha| alphas.push(alpha));
            AlphaSummary::examine(&alphas, block, texels, texture.tex_parameters().filter)
        };
        Some((self.0.entry(RegionKey::new(texture, texels))).or_insert_with(summarise))
    }

    /// Forgets the regions of textures that have changed or gone.
    pub fn sweep(&mut self) {
        let crowded = self.0.len() > MAX_REGIONS;
        self.0.retain(|key, _| !crowded && key.is_current());
    }
}
