//! The outline of anything at all: capture the subtree, and flood the distance from its picture.

use super::band::Band;
use super::cache::GroupCache;
use super::capture::effect_areas;
use super::cell_view::CellView;
use super::jobs::Process;
use super::{EffectOwner, Planner};
use crate::geometry::{mean_scale, upright_extent};
use crate::render::painter::EffectMaterial;
use crate::render::shaders::Shader;
use crate::render::surface::Surface;
use crate::render::vertex::EffectVertex;
use crate::{BlendFunc, Color3B, Filter, Outline, Result, Vec2};

impl Planner<'_> {
    pub(super) fn tree_outline(
        &mut self,
        owner: EffectOwner,
        cache: &mut GroupCache,
        outline: &Outline,
    ) -> Result<()> {
        let EffectOwner { group, surface, .. } = owner;
        let to_pixels = surface.world_to_pixels();
        let texels_to_world = self.pixel_art_grid(group, outline);
        let world_to_grid = texels_to_world
            .map(|it| it.inverse())
            .filter(|it| it.is_finite());
        let grid_to_pixels = to_pixels * world_to_grid.unwrap_or(to_pixels).inverse();

        // One pixel of the field's grid on the surface: its mean side, and its upright extent.
        let matrix = grid_to_pixels.matrix2;
        let side = mean_scale(matrix);
        let extent = upright_extent(matrix);
        let width = Band::width_in_pixels(outline, group, surface);
        let band = Band::new(outline, width, side);
        let (shows, reads) = (
            band.overhang() * extent,
            f32::from(band.field().range()) * extent,
        );
        let content = self.content_bounds(group, surface).padded(extent - 1.0);
        let Some([shown, read]) = effect_areas(content, surface, shows, reads) else {
            return Ok(());
        };
        // An inside outline reads far from the screen's edge, but not far from the content.
        let margin = f32::from(band.field().outward) * extent;
        let read = read.intersection(content.padded(margin).rounded_out().padded(1.0));

        let capabilities = self.capabilities;
        let on_surface = CellView::new(to_pixels, read, capabilities);
        let on_texels = world_to_grid.map(|world_to_grid| {
            let area = read.transformed(grid_to_pixels.inverse()).rounded_out();
            CellView::new(world_to_grid, area, capabilities)
        });
        let band = Band::new(
            outline,
            width,
            side / on_texels.unwrap_or(on_surface).density,
        );
        let distance = Process::Distance(band.field());
        let inner = Surface {
            visible: read,
            ..surface
        };
        let kept = &mut cache.captures;
        let process = if on_texels.is_some() {
            Process::Silhouette
        } else {
            distance
        };
        let content = self.capture(owner, &mut kept.on_surface, inner, on_surface, process)?;
        let field = match on_texels {
            Some(view) => self.capture(owner, &mut kept.on_texels, inner, view, distance)?,
            None => {
                kept.on_texels = None;
                content.clone()
            }
        };

        // Texels that line up with the surface's pixels need no filtering.
        let filter = if on_surface.density == 1.0 {
            Filter::Nearest
        } else {
            Filter::Linear
        };
        let field_filter = if outline.pixel_art {
            Filter::Nearest
        } else {
            filter
        };
        let material = EffectMaterial {
            shader: Shader::outline(band.compositing()),
            blend: BlendFunc::ALPHA_PREMULTIPLIED,
            first: (content.cell.page.content.clone(), Some(filter)),
            second: Some((field.cell.page.processed.clone(), field_filter)),
        };
        let shared = band.vertex(Color3B::WHITE, group.settings.fade);
        let vertex = |position: Vec2| {
            let Vec2 { x, y } = field.view.world_to_cell.transform_point2(position);
            EffectVertex {
                position,
                uv: content.uv(position),
                field_origin: field.cell.origin(),
                field: [x, y, shared.field[2], 0.0],
                rect: content.uv_rect(),
                ..shared
            }
        };
        let corners = shown
            .intersection(read)
            .scaled(surface.pixels_per_point.recip())
            .corners();
        cache
            .plan
            .composite
            .quads
            .push((material, corners.map(vertex)));
        cache.plan.cells.extend([content.cell, field.cell]);
        Ok(())
    }
}
