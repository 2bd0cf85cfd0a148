//! The pixels that a group can touch, and how finely its art is drawn there.

use super::band::Band;
use super::regions::TexelMapping;
use super::shape::is_whole;
use super::{EffectOwner, Planner};
use crate::geometry::{Bounds, mean_scale, upright_extent};
use crate::render::list::{Batch, Command, Group};
use crate::render::surface::Surface;
use crate::{Affine2, Effect, Outline, ShaderFilter};

/// In a batch of more quads than this, trimming their clear borders costs more than it saves.
const MAX_TRIMMED: u32 = 64;

/// A stroke of fewer pixels across is thin. Art is thin if this share of its edge belongs to such.
const THIN_STROKE: f32 = 1.2;
const THIN_SHARE: f32 = 1.0 / 3.0;

/// Only this many quads are examined for thin strokes.
const MAX_EXAMINED: usize = 256;

/// Whether the clear borders of art count towards its bounds.
#[derive(Clone, Copy, PartialEq)]
enum Borders {
    Trimmed,
    Kept,
}

impl Planner<'_> {
    /// The bounds, in the surface's pixels, of what a group shows before its own effect.
    pub(super) fn content_bounds(&mut self, group: &Group, surface: Surface) -> Bounds {
        self.bounds(group, surface, Borders::Trimmed)
    }

    /// The bounds of what a group shows before its filters, which may paint on clear borders too.
    pub(super) fn unfiltered_bounds(&mut self, group: &Group, surface: Surface) -> Bounds {
        let content = clipped(self.bounds(group, surface, Borders::Kept), group, surface);
        content.padded(self.effect_margin(group, surface))
    }

    /// The bounds of all that a group shows.
    pub(super) fn outer_bounds(&mut self, group: &Group, surface: Surface) -> Bounds {
        // A filtered picture is rounded out to its coarsest texel.
        let rounding = if group.settings.filters.is_some() {
            1.0
        } else {
            0.0
        };
        let margin = Self::filter_margin(group, surface) + rounding;
        self.unfiltered_bounds(group, surface).padded(margin)
    }

    fn bounds(&mut self, group: &Group, surface: Surface, borders: Borders) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        self.visit(group, surface, borders, &mut |it| bounds = bounds.union(it));
        bounds
    }

    /// Finds the bounds of each quad and group that a group shows before its own effect.
    pub(super) fn for_each_drawn(
        &mut self,
        group: &Group,
        surface: Surface,
        found: &mut dyn FnMut(Bounds),
    ) {
        self.visit(group, surface, Borders::Trimmed, found);
    }

    fn visit(
        &mut self,
        group: &Group,
        surface: Surface,
        borders: Borders,
        found: &mut dyn FnMut(Bounds),
    ) {
        for command in group.content_commands() {
            let bounds = match command {
                Command::Draw(batch) => {
                    let scale = surface.pixels_per_point;
                    self.visit_batch(batch, borders, |it| found(it.scaled(scale)));
                    continue;
                }
                Command::Group(key) => match &self.list.groups[*key] {
                    inner if inner.settings.filters.is_some() => self.outer_bounds(inner, surface),
                    inner => clipped(self.bounds(inner, surface, borders), inner, surface)
                        .padded(self.effect_margin(inner, surface)),
                },
            };
            if !bounds.is_empty() {
                found(bounds);
            }
        }
    }

    fn visit_batch(&mut self, batch: &Batch, borders: Borders, mut found: impl FnMut(Bounds)) {
        let trims = borders == Borders::Trimmed && batch.quads <= MAX_TRIMMED;
        for (material, corners) in self.list.quads(batch) {
            if material.moves_vertices() {
                return found(Bounds::EVERYTHING);
            }
            // Filtering draws in a region's neighbours, so only whole textures are trimmed.
            let size = material.texture.content_size_in_pixels().to_vec2();
            if trims
                && material.is_ordinary()
                && let Some(TexelMapping { texels, to_world }) =
                    TexelMapping::of(material, &corners).filter(|it| it.texels.size() == size)
                && let Some(summary) = self.effects.regions.summary(&material.texture, texels)
            {
                if !summary.bounds.is_empty() {
                    found(summary.bounds.transformed(to_world));
                }
                continue;
            }
            let to_world = material.vertices_to_world();
            found(Bounds::around(
                corners.map(|it| to_world.transform_point2(it.position)),
            ));
        }
    }

    /// How many pixels a group's effect adds around its content.
    fn effect_margin(&self, group: &Group, surface: Surface) -> f32 {
        match group.settings.effect {
            Some(Effect::Outline(outline)) => {
                let width = Band::width_in_pixels(&outline, group, surface);
                // Pixel art rounds up to a texel, and its square corners may point any way.
                let grid = self.pixel_art_grid(group, &outline);
                let texel = grid.map(|grid| (surface.world_to_pixels() * grid).matrix2);
                let square = texel.map(|it| {
                    let texels = (width / mean_scale(it)).max(1.0) + 1.0;
                    texels * upright_extent(it)
                });
                square.unwrap_or(width) + 2.0
            }
            Some(blur) => blur.width().max(0.0) + 2.0,
            None => 0.0,
        }
    }

    /// How many pixels a group's filters add around that.
    pub(super) fn filter_margin(group: &Group, surface: Surface) -> f32 {
        let points: f32 = group
            .settings
            .filters()
            .iter()
            .map(ShaderFilter::margin)
            .sum();
        (points * surface.pixels_per_point.max_element()).ceil()
    }

    /// The way to the world from the grid that an outline keeps to, if it is pixel art.
    pub(super) fn pixel_art_grid(&self, group: &Group, outline: &Outline) -> Option<Affine2> {
        outline.pixel_art.then(|| self.texel_grid(group))?
    }

    /// The way to the world from the texels of the first picture in a group.
    fn texel_grid(&self, group: &Group) -> Option<Affine2> {
        group
            .content_commands()
            .iter()
            .find_map(|command| match command {
                Command::Group(key) => self.texel_grid(&self.list.groups[*key]),
                Command::Draw(batch) => (self.list.quads(batch))
                    .find_map(|(material, corners)| TexelMapping::of(material, &corners))
                    .map(|mapping| mapping.to_world),
            })
    }

    /// If a group's art is thin, the fewest pixels that a texel of its thin strokes covers.
    pub(super) fn scale_of_thin_art(&mut self, owner: EffectOwner, threshold: u8) -> Option<f32> {
        let list = self.list;
        let batches = (owner.group.content_commands().iter()).filter_map(Command::batch);
        let (mut thin_edge, mut edge, mut least_scale) = (0.0, 0.0, f32::MAX);
        for (material, corners) in batches.flat_map(|it| list.quads(it)).take(MAX_EXAMINED) {
            let Some(mapping) =
                TexelMapping::of(material, &corners).filter(|_| !material.is_light())
            else {
                continue;
            };
            let (regions, texture) = (&mut self.effects.regions, &material.texture);
            let Some(strokes) = regions.strokes(texture, mapping.texels, threshold) else {
                continue;
            };
            let Affine2 {
                matrix2,
                translation,
            } = owner.surface.world_to_pixels() * mapping.to_world;
            let scale = matrix2.x_axis.length().min(matrix2.y_axis.length());
            let length = |texels: u32| texels as f32 * mean_scale(matrix2);
            edge += length(strokes.edge_below(f32::INFINITY));
            // Texels that lie on the pixels are all there, however thin.
            let is_aligned = [matrix2.x_axis, matrix2.y_axis, translation]
                .into_iter()
                .all(is_whole);
            let thin = strokes.edge_below(THIN_STROKE / scale);
            if thin > 0 && !(is_aligned && scale > 0.5) {
                thin_edge += length(thin);
                least_scale = least_scale.min(scale);
            }
        }
        (thin_edge > edge * THIN_SHARE).then_some(least_scale)
    }
}

/// What a custom node's clip leaves of some pixels.
fn clipped(pixels: Bounds, group: &Group, surface: Surface) -> Bounds {
    let clip =
        (group.settings.clip_rect).map(|it| Bounds::around(it).scaled(surface.pixels_per_point));
    match pixels.intersection(clip.unwrap_or(Bounds::EVERYTHING)) {
        left if left.is_empty() => Bounds::EMPTY,
        left => left,
    }
}
