//! The pixels that a group can touch.

use super::Planner;
use super::alpha::TexelMapping;
use super::band::Band;
use crate::geometry::{Bounds, mean_scale, upright_extent};
use crate::render::list::{Batch, Command, Group};
use crate::render::surface::Surface;
use crate::{Affine2, Effect, Outline};

/// In a batch of more quads than this, trimming their clear borders costs more than it saves.
const MAX_TRIMMED: u32 = 64;

impl Planner<'_> {
    /// The bounds, in the surface's pixels, of what a group shows before its own effect.
    pub(super) fn content_bounds(&mut self, group: &Group, surface: Surface) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        for command in group.content_commands() {
            bounds = bounds.union(match command {
                Command::Draw(batch) => self.batch_bounds(batch).scaled(surface.pixels_per_point),
                Command::Group(key) => {
                    let inner = &self.list.groups[*key];
                    self.content_bounds(inner, surface)
                        .padded(self.margin(inner, surface))
                }
            });
        }
        bounds
    }

    /// How many pixels a group's effect adds around its content.
    fn margin(&self, group: &Group, surface: Surface) -> f32 {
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

    fn batch_bounds(&mut self, batch: &Batch) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        for (material, corners) in self.list.quads(batch) {
            if material.moves_vertices() {
                return Bounds::EVERYTHING;
            }
            // Filtering draws in a region's neighbours, so only whole textures are trimmed.
            let size = material.texture.content_size_in_pixels().to_vec2();
            let trimmable = material.is_ordinary() && batch.quads <= MAX_TRIMMED;
            let mapping = trimmable
                .then(|| TexelMapping::of(material, &corners))
                .flatten();
            if let Some(TexelMapping { texels, to_world }) =
                mapping.filter(|it| it.texels.size() == size)
                && let Some(summary) = self.effects.alpha_summaries.get(&material.texture, texels)
            {
                if !summary.bounds.is_empty() {
                    bounds = bounds.union(summary.bounds.transformed(to_world));
                }
                continue;
            }
            let to_world = material.vertices_to_world();
            let positions = corners.map(|corner| to_world.transform_point2(corner.position));
            bounds = bounds.union(Bounds::around(positions));
        }
        bounds
    }
}
