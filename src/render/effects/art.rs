//! Where in its quad a sprite has anything to show.

use rustc_hash::FxHashMap;

use crate::geometry::Bounds;
use crate::gl::Device;
use crate::render::list::Material;
use crate::render::region::frame_of;
use crate::render::vertex::SpriteVertex;
use crate::texture::WeakTexture;
use crate::{Affine2, Filter, Mat2, PixelRect, Result, Texture2D, Vec2};

/// Larger frames are not examined: reading them back would take longer than it could save.
const MOST_TEXELS: u64 = 512 * 512;

/// A scrolling texture rectangle is a new frame each time, so the table is emptied at this size.
const MOST_FRAMES: usize = 4096;

/// A quad as a rectangle of texels and its way to the world.
#[derive(Clone, Copy)]
pub(super) struct Mapping {
    pub texels: Bounds,
    pub to_world: Affine2,
}

impl Mapping {
    /// `None` for a triangle, or a quad whose texels have no extent.
    pub fn of(material: &Material, corners: &[SpriteVertex; 4]) -> Option<Self> {
        let size = material.texture.content_size_in_pixels().to_vec2();
        // Dividing by the texture's size left whole texels a hair off.
        let snap = |texel: Vec2| (texel * 256.0).round() / 256.0;
        let frame = frame_of(corners)?.scaled(size);
        let basis = |[origin, a, b]: [Vec2; 3]| {
            Affine2::from_mat2_translation(Mat2::from_cols(a - origin, b - origin), origin)
        };
        let [a, b, c, _] = *corners;
        let on_texture = basis([a, b, c].map(|corner| snap(corner.uv * size)));
        let to_world = basis([a, b, c].map(|corner| corner.position)) * on_texture.inverse();
        to_world.is_finite().then(|| Self {
            texels: Bounds::new(snap(frame.min), snap(frame.max)),
            to_world: material.vertices_to_world() * to_world,
        })
    }
}

/// Names a rectangle of a texture as it is now.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct FrameKey {
    texture: WeakTexture,
    revision: u64,
    texels: [u32; 4],
}

impl FrameKey {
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

/// A summary of a frame's alpha.
pub(super) struct Art {
    /// The part of the frame where filtering can give any alpha, in texels.
    pub bounds: Bounds,
    /// For each alpha, the most that a texel has whose 3 x 3 block stays at or below it.
    strays: [u8; 256],
}

impl Art {
    /// The highest alpha found more than a texel away from any that reaches `threshold`.
    pub fn stray_alpha(&self, threshold: u8) -> u8 {
        self.strays[usize::from(threshold.saturating_sub(1))]
    }

    fn examine(alpha: &[u8], block: PixelRect, frame: Bounds, filter: Filter) -> Self {
        let (width, height) = (block.size.width as usize, block.size.height as usize);
        let (mut bounds, mut strays) = (Bounds::EMPTY, [0; 256]);
        for (index, &own) in alpha.iter().enumerate().filter(|(_, alpha)| **alpha > 0) {
            let (x, y) = (index % width, index / width);
            let corner = block.origin() + Vec2::new(x as f32, y as f32);
            bounds = bounds.union(Bounds::new(corner, corner + 1.0));
            let rows = y.saturating_sub(1)..(y + 2).min(height);
            let around =
                rows.flat_map(|row| &alpha[row * width..][x.saturating_sub(1)..(x + 2).min(width)]);
            let stray = &mut strays[usize::from(*around.max().unwrap_or(&own))];
            *stray = own.max(*stray);
        }
        for at in 1..strays.len() {
            strays[at] = strays[at].max(strays[at - 1]);
        }
        let spread = if filter == Filter::Linear { 0.5 } else { 0.0 };
        Self {
            bounds: bounds.padded(spread).intersection(frame),
            strays,
        }
    }
}

#[derive(Default)]
pub(super) struct Arts(FxHashMap<FrameKey, Art>);

impl Arts {
    /// The summary of a frame, unless it is too large, repeats, or may change in any frame.
    pub fn get(
        &mut self,
        device: &mut Device,
        texture: &Texture2D,
        texels: Bounds,
    ) -> Result<Option<&Art>> {
        let whole = Bounds::from(PixelRect::from(texture.content_size_in_pixels()));
        let block = texels.to_pixels();
        let examinable = (1..=MOST_TEXELS).contains(&block.size.area());
        if texture.is_render_target() || texels.intersection(whole) != texels || !examinable {
            return Ok(None);
        }
        let key = FrameKey::new(texture, texels);
        if !self.0.contains_key(&key) {
            let alpha = texture.read_alpha(device, block)?;
            let art = Art::examine(&alpha, block, texels, texture.tex_parameters().filter);
            self.0.insert(key.clone(), art);
        }
        Ok(self.0.get(&key))
    }

    pub fn sweep(&mut self) {
        let crowded = self.0.len() > MOST_FRAMES;
        self.0.retain(|key, _| !crowded && key.is_current());
    }
}
