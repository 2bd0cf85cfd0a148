//! The outline of anything at all: capture the subtree, and flood the distance from its picture.
//!
//! The field outlasts the picture. While the silhouette only moves, turns or scales, it goes along
//! like a sprite's, whatever happens inside.

use std::rc::Rc;

use bytemuck::Zeroable;

use super::atlas::Atlas;
use super::band::{Band, FieldSpec};
use super::cache::{GroupCache, Kept, Plan};
use super::capture::{Capture, effect_areas, roomy_area};
use super::cell_view::CellView;
use super::jobs::Process;
use super::motion::Pace;
use super::page::PageKind;
use super::picture::{Extent, filter_for, picture_material};
use super::shape::{Shape, is_whole};
use super::tiles::{Tile, Tiles};
use super::{EffectOwner, Planner};
use crate::geometry::{Bounds, mean_scale, upright_extent};
use crate::render::clip::needs_stencil;
use crate::render::list::GroupKind;
use crate::render::painter::{EffectMaterial, EffectQuad};
use crate::render::shaders::{Compositing, Shader};
use crate::render::surface::Surface;
use crate::render::traversal::Content;
use crate::render::vertex::EffectVertex;
use crate::{Affine2, BlendFunc, Color3B, Color4B, Filter, Mat2, Outline, Result, Vec2};

/// A field that is enlarged more than this is made again.
const MAX_ENLARGEMENT: f32 = 1.5;

/// The most pixels in the finer field that thin art gets.
const LARGEST_FINE_FIELD: f32 = 512.0 * 512.0;

/// A capture of more pixels than this is not kept if it would take a good part of the budget.
const HUGE_CAPTURE: u64 = 1 << 20;

/// A tree's picture and distance field. All bounds are in the surface's pixels as they were then.
pub(super) struct TreeField {
    pub content: Capture,
    /// The same capture, unless the field is on a grid of its own.
    pub field: Capture,
    spec: FieldSpec,
    /// One pixel of the field on the surface: its mean side, and its upright extent.
    field_pixel: f32,
    field_pixel_extent: f32,
    content_bounds: Bounds,
    /// What was captured.
    read: Bounds,
    extent: Extent,
    tiles: Option<Rc<Tiles>>,
    content_shape: Shape,
    silhouette: Shape,
}

/// A tree's field as one plan shows it.
struct Placed<'a> {
    tree: &'a TreeField,
    band: Band,
    /// From the surface's pixels as they were, to what they are now.
    motion: Affine2,
}

impl TreeField {
    /// `None` if the field does not hold the outline in its new place.
    fn placed(&self, owner: EffectOwner, outline: &Outline, motion: Affine2) -> Option<Placed<'_>> {
        let scale = mean_scale(motion.matrix2);
        let width = Band::width_in_pixels(outline, owner.group, owner.surface);
        let band = Band::new(outline, width, self.field_pixel * scale).within(self.spec)?;
        let is_live = self.content.cell.is_live() && self.field.cell.is_live();
        let holds = is_live && scale <= MAX_ENLARGEMENT && self.extent.covers(owner, motion);
        holds.then_some(Placed {
            tree: self,
            band,
            motion,
        })
    }
}

impl Planner<'_> {
    /// Plans the outline from the kept capture, if the tree has moved by whole pixels at most.
    pub(super) fn shifted_tree_outline(
        &mut self,
        owner: EffectOwner,
        cache: &mut GroupCache,
        outline: &Outline,
    ) -> bool {
        if let Kept::Field(tree) = &cache.kept
            && owner.pace != Pace::Still
            && !tree.content.is_provisional
            && let Some(shift) = self.shift_since(&tree.content_shape, owner)
            && is_whole(shift)
            && let Some(placed) =
                tree.placed(owner, outline, Affine2::from_translation(shift.round()))
        {
            let is_live = self.prefers_live_content(owner, outline, tree.content.view);
            if is_live || tree.content.has_content() {
                self.show_field(
                    owner,
                    &mut cache.plan,
                    placed,
                    is_live.then_some(owner.surface),
                );
                return true;
            }
        }
        false
    }

    /// Plans the outline from the kept field, if the silhouette has kept its shape.
    pub(super) fn moved_tree_outline(
        &mut self,
        owner: EffectOwner,
        cache: &mut GroupCache,
        outline: &Outline,
    ) -> Result<bool> {
        let (Kept::Field(tree), Pace::Moving) = (&cache.kept, owner.pace) else {
            return Ok(false);
        };
        let cores = self.cores(owner, tree.spec.threshold);
        let motion = self.motion_since(&tree.silhouette, owner, Some(&cores));
        let Some(placed) = motion.and_then(|it| tree.placed(owner, outline, it)) else {
            return Ok(false);
        };
        let plan = &mut cache.plan;
        if self.allows_live_content(owner, outline) {
            self.show_field(owner, plan, placed, Some(owner.surface));
        } else if outline.knockout
            || (tree.content.has_content()
                && self
                    .motion_since(&tree.content_shape, owner, None)
                    .is_some())
        {
            self.show_field(owner, plan, placed, None);
        } else if outline.is_underlay() {
            let level = self.effects.atlas.touch(&tree.field.cell);
            let mut quads = Vec::new();
            self.field_quads(
                EffectOwner { fade: 255, ..owner },
                &placed,
                true,
                &mut quads,
            );
            let quads = quads.into_iter().map(|quad| (0, quad)).collect();
            let content = Some(Content::ClampedOnTop);
            if let Some(picture) = self.merge(owner, quads, level, content, None)? {
                self.show(owner, plan, &picture, Vec2::ZERO);
            }
        } else {
            return Ok(false);
        }
        self.tally.provisional += 1;
        Ok(true)
    }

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

    /// Whether drawing the content itself over the outline gives the picture that a capture would.
    fn allows_live_content(&self, owner: EffectOwner, outline: &Outline) -> bool {
        outline.is_underlay()
            && owner.fade == 255
            && owner.group.settings.kind == GroupKind::Plain
            && self.only_stacks(owner.group)
            && !needs_stencil(self.list, owner.group, owner.surface.world_to_pixels())
    }

    /// Whether to do so at rest too, because the captured picture is blurred or too large to keep.
    fn prefers_live_content(&self, owner: EffectOwner, outline: &Outline, view: CellView) -> bool {
        let pixels = view.size.area();
        let is_huge = pixels > HUGE_CAPTURE && pixels * 4 > self.effects.atlas.budget / 8;
        (view.density < 1.0 || is_huge) && self.allows_live_content(owner, outline)
    }

    /// Plans the outline with the captured content. Given the surface for the effects inside, it
    /// draws the content itself on top.
    fn show_field(
        &mut self,
        owner: EffectOwner,
        plan: &mut Plan,
        placed: Placed,
        inner_surface: Option<Surface>,
    ) {
        let is_live = inner_surface.is_some();
        self.field_quads(owner, &placed, is_live, &mut plan.composite.quads);
        if is_live {
            (plan.composite.content, plan.inner_surface) = (Content::ClampedOnTop, inner_surface);
        }
        let captures = [&placed.tree.content, &placed.tree.field];
        plan.cells.extend(captures.map(|it| Rc::clone(&it.cell)));
    }

    fn field_quads(
        &self,
        owner: EffectOwner,
        placed: &Placed,
        is_alone: bool,
        quads: &mut Vec<EffectQuad>,
    ) {
        let Placed { tree, band, motion } = *placed;
        let TreeField { content, field, .. } = tree;
        let compositing = match is_alone {
            true => Compositing::Alone,
            false => band.compositing(),
        };
        let is_aligned = motion.matrix2 == Mat2::IDENTITY && is_whole(motion.translation);
        let content_filter = filter_for(is_aligned && content.view.density == 1.0);
        let field_filter = match band.filter() {
            Filter::Linear => {
                filter_for(is_aligned && field.view == content.view && field.view.density == 1.0)
            }
            nearest => nearest,
        };
        let texture = match compositing {
            Compositing::Alone => self.list.materials.white.clone(),
            _ => content.cell.page.lasting_content(),
        };
        let outlined = EffectMaterial {
            shader: Shader::outline(compositing),
            blend: BlendFunc::ALPHA_PREMULTIPLIED.into(),
            first: (texture.clone(), Some(content_filter)),
            second: Some((field.cell.page.processed.clone(), field_filter)),
        };
        let (shared, scale) = (
            band.vertex(Color3B::WHITE, owner.fade),
            tree.extent.pixels_per_point,
        );
        let vertex = |pixel: Vec2| {
            let Vec2 { x, y } = field.view.world_to_cell.transform_point2(pixel / scale);
            EffectVertex {
                position: motion.transform_point2(pixel) / scale,
                uv: content.uv(pixel / scale),
                field_origin: field.cell.origin(),
                field: [x, y, shared.field[2], 0.0],
                rect: content.uv_rect(),
                ..shared
            }
        };
        let bare_vertex = |pixel: Vec2| EffectVertex {
            position: motion.transform_point2(pixel) / scale,
            uv: content.uv(pixel / scale),
            color: Color4B::from([owner.fade; 4]),
            ..Zeroable::zeroed()
        };

        let overhang = (band.overhang() * tree.field_pixel_extent).ceil();
        let shown = (tree.content_bounds.rounded_out().padded(overhang))
            .intersection(tree.extent.valid)
            .intersection(tree.read);
        let Some(tiles) = &tree.tiles else {
            return quads.push((outlined, shown.corners().map(vertex)));
        };
        let to_pixels = Affine2::from_scale(scale) * field.view.world_to_cell.inverse();
        let mut middle = Vec::new();
        for &(bounds, tile) in &tiles.0 {
            let part = bounds.transformed(to_pixels).intersection(shown);
            let has_outline = match tile {
                _ if part.is_empty() => continue,
                Tile::Empty => continue,
                Tile::Edge => true,
                Tile::Solid => band.reaches_under_content(),
                Tile::Opaque => false,
            };
            if has_outline {
                quads.push((outlined.clone(), part.corners().map(vertex)));
            } else if compositing != Compositing::Alone {
                let material = picture_material(texture.clone(), content_filter);
                middle.push((material, part.corners().map(bare_vertex)));
            }
        }
        quads.append(&mut middle);
    }
}
