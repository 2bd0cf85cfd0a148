//! Taking a group apart into sprites that each have a distance field of their own.

use super::atlas::Atlas;
use super::band::Band;
use super::page::PageKind;
use super::regions::{RegionKey, TexelMapping, overlap_share};
use super::{EffectOwner, Planner};
use crate::geometry::{Bounds, mean_scale};
use crate::render::list::{Command, GroupKind, Material};
use crate::render::region::shader_can_address;
use crate::render::vertex::{Corners, SpriteVertex};
use crate::{Affine2, Color3B, Mat2, Outline, Texture2D, Vec2};

/// The longest side of a field, in its own pixels.
const LARGEST_FIELD: u32 = 1024;

/// A stretched sprite's field serves few others, so it may have only this many pixels.
const LARGEST_STRETCHED_FIELD: f32 = 256.0 * 256.0;

/// Art of this many texels takes long enough to flood that a running game would notice.
const LARGE_ART: f32 = 128.0 * 128.0;

/// Each hazy quad is checked for overlap with this many before it.
const HAZE_WINDOW: usize = 32;

/// How nearly the sprites' own outlines must add up to that of their picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// Only opaque sprites that are neither stretched nor skewed.
    Exact,
    /// Stretched and translucent ones too, and what is too faint to be outlined is passed over.
    Close,
}

/// A group that has been taken apart.
#[derive(Default)]
pub(super) struct Sprites {
    pub outlined: Vec<OutlinedSprite>,
    /// Whether the group also draws what gets no outline.
    pub has_others: bool,
    /// The bounds and alpha of what stays below the threshold, unless it overlaps its like.
    hazes: Vec<(Bounds, u8)>,
}

/// One sprite of an outlined group.
#[derive(Clone)]
pub(super) struct OutlinedSprite {
    pub texture: Texture2D,
    pub tint: Color3B,
    pub mapping: TexelMapping,
    /// The texels that are not transparent.
    pub covered: Bounds,
    pub faint_alpha: u8,
    pub band: Band,
    /// Pixels of the surface, and of the field, for each texel.
    pub magnification: f32,
    pub pixels_per_texel: Vec2,
}

impl Sprites {
    pub fn clear(&mut self) {
        self.outlined.clear();
        self.hazes.clear();
        self.has_others = false;
    }

    /// Notes a haze. `None` if it reaches the threshold together with those under it.
    fn add_haze(&mut self, bounds: Bounds, alpha: u8, threshold: u8) -> Option<()> {
        let near = self.hazes.iter().rev().take(HAZE_WINDOW);
        let under = near.filter(|(other, _)| overlap_share(bounds, *other) > 0.25);
        let sum = under.fold(alpha, |sum, &(_, alpha)| sum.saturating_add(alpha));
        self.hazes.push((bounds, alpha));
        (sum < threshold).then_some(())
    }
}

impl OutlinedSprite {
    pub fn region(&self) -> RegionKey {
        RegionKey::new(&self.texture, self.mapping.texels)
    }

    /// Whether the field has fewer pixels than the art has texels.
    pub fn has_coarse_field(&self) -> bool {
        self.pixels_per_texel.max_element() < 0.75
    }

    /// The way from the texture to the field's pixels.
    pub fn texels_to_grid(&self) -> Affine2 {
        let scale = Affine2::from_scale(self.pixels_per_texel);
        scale * Affine2::from_translation(-self.mapping.texels.min.floor())
    }

    /// The field's extent, in its own pixels.
    pub fn field_bounds(&self) -> Bounds {
        let covered = self.covered.transformed(self.texels_to_grid());
        (covered.rounded_out()).padded(f32::from(self.band.field().outward) + 1.0)
    }

    /// The texels that the sprite and its outline cover.
    pub fn shown(&self) -> Bounds {
        let overhang = self.band.overhang() / self.pixels_per_texel;
        Bounds::new(self.covered.min - overhang, self.covered.max + overhang)
    }
}

impl Planner<'_> {
    /// Fills `sprites`. `None` if the group is anything but at most `limit` sprites that fit.
    pub(super) fn take_apart(
        &mut self,
        owner: EffectOwner,
        outline: &Outline,
        (fit, limit): (Fit, usize),
        sprites: &mut Sprites,
    ) -> Option<()> {
        sprites.clear();
        (owner.group.settings.kind == GroupKind::Plain).then_some(())?;
        for command in owner.group.content_commands() {
            let Command::Draw(batch) = command else {
                return None;
            };
            if self.list.materials[batch.materials()[0]].is_light() {
                sprites.has_others = true;
                continue;
            }
            (sprites.outlined.len() + batch.quads as usize <= limit).then_some(())?;
            for (material, corners) in self.list.quads(batch) {
                material.is_ordinary().then_some(())?;
                self.add_sprite(owner, outline, fit, (material, &corners), sprites)?;
            }
        }
        Some(())
    }

    fn add_sprite(
        &mut self,
        owner: EffectOwner,
        outline: &Outline,
        fit: Fit,
        (material, corners): (&Material, &Corners<SpriteVertex>),
        sprites: &mut Sprites,
    ) -> Option<()> {
        let (color, threshold) = (corners[0].color, Band::threshold(outline));
        let mapping = match fit {
            Fit::Exact if color.a < 255 || corners.iter().any(|it| it.color != color) => None,
            Fit::Exact => TexelMapping::of(material, corners),
            Fit::Close if corners.iter().any(|it| it.color.a != color.a) => None,
            Fit::Close => TexelMapping::of_any(material, corners),
        };
        let Some(mapping) = mapping else {
            sprites.has_others = true;
            let is_faint = corners.iter().all(|it| it.color.a < threshold);
            return (fit == Fit::Close && is_faint).then_some(());
        };
        let summary = (self.effects.regions).summary(&material.texture, mapping.texels)?;
        let faded = |alpha: u8| (u32::from(alpha) * u32::from(color.a) / 255) as u8;
        let (covered, peak) = (summary.bounds, summary.peak);
        let in_world = || covered.transformed(mapping.to_world);
        if fit == Fit::Close && faded(peak) < threshold {
            sprites.has_others = true;
            return sprites.add_haze(in_world(), faded(peak), threshold);
        }
        let mut outline = *outline;
        if color.a < 255 {
            // It takes stronger texels to reach the threshold. Steps let a fade share fields.
            let least = (u32::from(threshold) * 255 / u32::from(color.a)).next_multiple_of(16);
            outline.threshold = least.min(peak.into()) as f32 / 255.0;
        }
        let faint_alpha = faded(summary.faint_alpha(Band::threshold(&outline)));
        if fit == Fit::Close && faint_alpha >= threshold / 2 {
            sprites.add_haze(in_world(), faint_alpha, threshold)?;
        }

        let matrix = (owner.surface.world_to_pixels() * mapping.to_world).matrix2;
        let magnification = mean_scale(matrix);
        let width = Band::width_in_pixels(&outline, owner.group, owner.surface);
        let stretch = match outline.pixel_art || distortion(matrix, width) < 0.1 {
            true => None,
            false if fit == Fit::Close => Some(stretch(matrix, width)?),
            false => return None,
        };
        let at_density = |density: f32| OutlinedSprite {
            texture: material.texture.clone(),
            tint: color.rgb(),
            mapping,
            covered,
            faint_alpha,
            band: Band::new(&outline, width, magnification / density),
            magnification,
            pixels_per_texel: stretch.map_or(Vec2::splat(density), |stretch| {
                // Whole pixels across keep the region's own edges where they are.
                let size = mapping.texels.size();
                (stretch * density * size).round().max(Vec2::ONE) / size
            }),
        };
        let shown_density = match outline.pixel_art {
            true => 1.0,
            false => (magnification * 0.99).log2().ceil().exp2(),
        };
        let mut sprite = at_density(shown_density.max(1.0));
        // Art this small on screen would need a field of mostly margin.
        let is_mostly_margin = (width + 2.0) / magnification * shown_density.max(1.0) > 256.0;
        if shown_density < 1.0 && self.prefers_coarse_field(&sprite, fit) {
            sprite = at_density(shown_density);
        } else if is_mostly_margin {
            return None;
        }

        let size = sprite.field_bounds().size();
        let longest = Atlas::longest_side(PageKind::Captures, self.capabilities).min(LARGEST_FIELD);
        let fits = size.max_element() <= longest as f32
            && (stretch.is_none() || size.element_product() <= LARGEST_STRETCHED_FIELD)
            && sprite.band.overhang() <= 256.0;
        (covered.is_empty() || fits).then(|| sprites.outlined.push(sprite))
    }

    /// Whether to do without the field at the art's full size. Flooding one would be a hitch, except
    /// in a scene's first frame.
    fn prefers_coarse_field(&self, full_size: &OutlinedSprite, fit: Fit) -> bool {
        let history = self.caches.history;
        let is_large = full_size.mapping.texels.size().element_product() >= LARGE_ART;
        let is_hitch = history.has_begun && (history.clock_runs || is_large);
        (fit == Fit::Close
            || (is_hitch && shader_can_address(&full_size.texture, self.capabilities)))
            && self.effects.fields.get(full_size).is_none()
    }
}

/// By how many pixels `matrix` makes a round outline of this width oval.
fn distortion(matrix: Mat2, width: f32) -> f32 {
    // Twice the smaller of these lengths is the gap between the longest and shortest radius.
    let [turned, mirrored] =
        [1.0, -1.0].map(|it| (matrix.x_axis.perp() * it - matrix.y_axis).length());
    turned.min(mirrored) / mean_scale(matrix) * (width + 1.0) / 2.0
}

/// The stretch that a field needs in order to come out round under `matrix`; `None` for a skew.
/// It goes in steps, so that a sprite that is squashed and stretched meets its fields again.
fn stretch(matrix: Mat2, width: f32) -> Option<Vec2> {
    let steps_per_octave = ((width + 1.0) * 2.0).log2().ceil().exp2();
    let octaves = (matrix.x_axis.length() / matrix.y_axis.length()).log2() / 2.0;
    let factor = ((octaves * steps_per_octave).round() / steps_per_octave).exp2();
    let stretch = Vec2::new(factor, factor.recip());
    (distortion(matrix * Mat2::from_diagonal(stretch.recip()), width) < 0.25).then_some(stretch)
}
