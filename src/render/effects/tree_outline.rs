//! The outline of anything at all: capture the subtree, and flood the distance from its picture.

use std::rc::Rc;

use super::atlas::Atlas;
use super::band::{Band, FieldSpec};
use super::cache::{GroupCache, Kept};
use super::capture::{effect_areas, roomy_area};
use super::cell_view::CellView;
use super::jobs::Process;
use super::motion::Pace;
use super::page::PageKind;
use super::picture::Extent;
use super::tiles::Tiles;
use super::tree_field::{Placed, TreeField};
use super::{EffectOwner, Planner};
use crate::geometry::{Bounds, mean_scale, upright_extent};
use crate::render::surface::Surface;
use crate::{Affine2, Outline, Result, Vec2};

/// The most pixels in the finer field that thin art gets.
const LARGEST_FINE_FIELD: f32 = 512.0 * 512.0;

impl Planner<'_> {
    /// Plans the outline from a capture of the tree as it is.
    pub(super) fn tree_outline(
        &mut self,
        owner: EffectOwner,
        cache: &mut GroupCache,
        outline: &Outline,
    ) -> Result<()> {
        let EffectOwner { group, surface, .. } = owner;
        let to_pixels = surface.world_to_pixels();
        let texels_to_world = self.pixel_art_grid(group, outline);
        let world_to_texels = (texels_to_world.map(|it| it.inverse())).filter(|it| it.is_finite());
        let matrix = (to_pixels * world_to_texels.unwrap_or(to_pixels).inverse()).matrix2;
        let (side, extent) = (mean_scale(matrix), upright_extent(matrix));
        let width = Band::width_in_pixels(outline, group, surface);
        let band = Band::new(outline, width, side);
        let (shows, reads) = (
            band.overhang() * extent,
            f32::from(band.field().range()) * extent,
        );
        let content_bounds = self.content_bounds(group, surface).padded(extent - 1.0);
        let valid = match owner.pace {
            Pace::Moving => roomy_area(content_bounds, surface),
            _ => surface.visible,
        };
        let areas = |visible| effect_areas(content_bounds, visible, shows, reads);
        let Some([_, read]) = areas(surface.visible).and(areas(valid)) else {
            return Ok(());
        };
        // An inside outline reads far from the screen's edge, but not far from the content.
        let margin = f32::from(band.field().outward) * extent;
        let whole = content_bounds.padded(margin).rounded_out().padded(1.0);
        let read = read.intersection(whole);

        let capabilities = self.capabilities;
        let view = |world_to_grid: Affine2| {
            let area = read.transformed((to_pixels * world_to_grid.inverse()).inverse());
            CellView::new(
                PageKind::Captures,
                world_to_grid,
                area.rounded_out(),
                capabilities,
            )
        };
        let on_surface = CellView::new(PageKind::Captures, to_pixels, read, capabilities);
        let fineness = match outline.pixel_art {
            true => 1.0,
            false => self.fineness(owner, band.field(), read),
        };
        let on_grid = world_to_texels.map(view).or_else(|| {
            let finer = Affine2::from_scale(Vec2::splat(fineness)) * to_pixels;
            let area = read.scaled(Vec2::splat(fineness));
            (fineness > 1.0).then(|| CellView::new(PageKind::Captures, finer, area, capabilities))
        });
        let field_view = on_grid.unwrap_or(on_surface);
        let field_pixel = side / fineness / field_view.density;
        let band = Band::new(outline, width, field_pixel);
        let spec = band.field();

        let cores = self.cores(owner, spec.threshold);
        let tiles = (!outline.pixel_art && Tiles::are_worthwhile(field_view.size)).then(|| {
            let to_cell = field_view.world_to_cell * to_pixels.inverse();
            let mut drawn = Vec::new();
            self.for_each_drawn(group, surface, &mut |bounds| drawn.push(bounds));
            Rc::new(Tiles::new(
                field_view.size,
                to_cell,
                spec.reach(),
                &drawn,
                &cores,
            ))
        });
        let inner = Surface {
            visible: read,
            ..surface
        };
        let is_live = self.prefers_live_content(owner, outline, on_surface);
        let (mut kept_content, mut kept_field) = (None, None);
        if let Kept::Field(tree) = cache.kept.take() {
            let is_shared = Rc::ptr_eq(&tree.content.cell, &tree.field.cell);
            kept_content = Some(tree.content).filter(|it| is_live || it.has_content());
            kept_field = Some(tree.field).filter(|_| !is_shared && on_grid.is_some());
            self.recycle(tree.silhouette);
            self.recycle(tree.content_shape);
        }
        let flood = (Process::Distance(spec), tiles.clone());
        let (content, field) = match on_grid {
            Some(view) => {
                let bare = (Process::Silhouette, None);
                let content = self.capture(owner, kept_content, inner, on_surface, bare)?;
                (
                    content,
                    self.capture(owner, kept_field, inner, view, flood)?,
                )
            }
            None => {
                let both = self.capture(owner, kept_content, inner, on_surface, flood)?;
                (both.clone(), both)
            }
        };
        let tree = TreeField {
            content,
            field,
            spec,
            field_pixel,
            field_pixel_extent: extent * field_pixel / side,
            content_bounds,
            read,
            extent: Extent {
                whole,
                valid,
                pixels_per_point: surface.pixels_per_point,
            },
            tiles,
            content_shape: self.content_shape(owner),
            silhouette: self.silhouette(owner, &cores),
        };
        let placed = Placed {
            tree: &tree,
            band,
            motion: Affine2::IDENTITY,
        };
        self.show_field(owner, &mut cache.plan, placed, is_live.then_some(inner));
        cache.kept = Kept::Field(tree);
        Ok(())
    }

    /// How many pixels of the field to give each of the surface's, along a side. Strokes thinner
    /// than a pixel would come and go as they move, so they get more than one.
    fn fineness(&mut self, owner: EffectOwner, spec: FieldSpec, area: Bounds) -> f32 {
        let Some(scale) = self.scale_of_thin_art(owner, spec.threshold) else {
            return 1.0;
        };
        let longest = Atlas::longest_side(PageKind::Captures, self.capabilities) as f32;
        let fits = |&fineness: &f32| {
            let size = area.size() * fineness;
            (fineness <= 4.0 || scale < 0.25)
                && size.element_product() <= LARGEST_FINE_FIELD
                && size.max_element() <= longest
                && f32::from(spec.range()) * fineness <= 256.0
        };
        [8.0, 4.0, 2.0].into_iter().find(fits).unwrap_or(1.0)
    }
}
