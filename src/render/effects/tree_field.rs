//! Showing the field of a captured tree.
//!
//! The field outlasts the picture. While the silhouette only moves, turns or scales, it goes along
//! like a sprite's, whatever happens inside.

use std::rc::Rc;

use bytemuck::Zeroable;

use super::band::{Band, FieldSpec};
use super::cache::{GroupCache, Kept, Plan};
use super::capture::Capture;
use super::cell_view::CellView;
use super::motion::Pace;
use super::picture::{Extent, filter_for, picture_material};
use super::shape::{Shape, is_whole};
use super::tiles::{Tile, Tiles};
use super::{EffectOwner, Planner};
use crate::geometry::{Bounds, mean_scale};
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

/// A capture of more pixels than this is not kept if it would take a good part of the budget.
const HUGE_CAPTURE: u64 = 1 << 20;

/// A tree's picture and distance field. All bounds are in the surface's pixels as they were then.
pub(super) struct TreeField {
    pub content: Capture,
    /// The same capture, unless the field is on a grid of its own.
    pub field: Capture,
    pub spec: FieldSpec,
    /// One pixel of the field on the surface: its mean side, and its upright extent.
    pub field_pixel: f32,
    pub field_pixel_extent: f32,
    pub content_bounds: Bounds,
    /// What was captured.
    pub read: Bounds,
    pub extent: Extent,
    pub tiles: Option<Rc<Tiles>>,
    pub content_shape: Shape,
    pub silhouette: Shape,
}

/// A tree's field as one plan shows it.
pub(super) struct Placed<'a> {
    pub tree: &'a TreeField,
    pub band: Band,
    /// From the surface's pixels as they were, to what they are now.
    pub motion: Affine2,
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
        let mut is_final = false;
        if self.allows_live_content(owner, outline) {
            // The content is exact, and flooding a large tree again would be a hitch for nothing.
            is_final = tree.tiles.is_some()
                && placed.motion.matrix2 == Mat2::IDENTITY
                && !tree.field.is_provisional;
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
        self.tally.provisional += u32::from(!is_final);
        Ok(true)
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
    pub(super) fn prefers_live_content(
        &self,
        owner: EffectOwner,
        outline: &Outline,
        view: CellView,
    ) -> bool {
        let pixels = view.size.area();
        let is_huge = pixels > HUGE_CAPTURE && pixels * 4 > self.effects.atlas.budget / 8;
        (view.density < 1.0 || is_huge) && self.allows_live_content(owner, outline)
    }

    /// Plans the outline with the captured content. Given the surface for the effects inside, it
    /// draws the content itself on top.
    pub(super) fn show_field(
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
