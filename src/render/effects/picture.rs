//! A finished picture of a group, which can be shown again wherever the group has moved to.

use std::rc::Rc;

use bytemuck::Zeroable;

use super::cache::Plan;
use super::motion::Pace;
use super::page::AtlasCell;
use super::shape::{Shape, is_whole};
use super::{EffectOwner, Planner};
use crate::geometry::Bounds;
use crate::render::painter::EffectMaterial;
use crate::render::shaders::Shader;
use crate::render::vertex::EffectVertex;
use crate::{Affine2, BlendFunc, Color4B, Filter, Texture2D, Vec2};

pub(super) struct Picture {
    pub cell: Rc<AtlasCell>,
    /// The pixels of the surface that it was made for.
    pub area: Bounds,
    /// What of those is shown, and its texture coordinates.
    pub shown: Bounds,
    pub uv: Bounds,
    /// Whether it has one texel to each of those pixels.
    pub is_full_size: bool,
    pub extent: Extent,
    pub shape: Shape,
    /// Something in it is good enough only in motion.
    pub is_provisional: bool,
}

/// How much of a group was drawn offscreen.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// The pixels that the group and its effect cover.
    pub whole: Bounds,
    /// The pixels that came out right.
    pub valid: Bounds,
    pub pixels_per_point: Vec2,
}

impl Extent {
    /// Whether all that is in sight came out right, now that `motion` has moved the pixels.
    pub fn covers(&self, owner: EffectOwner, motion: Affine2) -> bool {
        let in_sight = owner.surface.visible.transformed(motion.inverse());
        let needed = self.whole.intersection(in_sight);
        self.pixels_per_point == owner.surface.pixels_per_point
            && (needed.is_empty() || needed.intersection(self.valid) == needed)
    }
}

/// A material that shows a premultiplied texture as it is.
pub(super) fn picture_material(texture: Texture2D, filter: Filter) -> EffectMaterial {
    EffectMaterial {
        shader: Shader::UnclampedPicture,
        blend: BlendFunc::ALPHA_PREMULTIPLIED.into(),
        first: (texture, Some(filter)),
        second: None,
    }
}

/// Texels that line up with the surface's pixels need no filtering.
pub(super) fn filter_for(is_aligned: bool) -> Filter {
    match is_aligned {
        true => Filter::Nearest,
        false => Filter::Linear,
    }
}

impl Planner<'_> {
    /// How far a picture must be moved to show its group as it is now, if that will do.
    pub(super) fn shift_of(&mut self, owner: EffectOwner, picture: &Picture) -> Option<Vec2> {
        let shift = self.shift_since(&picture.shape, owner)?;
        let is_close = match owner.pace {
            Pace::Moving => true,
            _ if picture.is_provisional => false,
            Pace::Settling => is_whole(shift),
            Pace::Still => shift == Vec2::ZERO,
        };
        let motion = Affine2::from_translation(shift);
        (is_close && picture.extent.covers(owner, motion)).then_some(shift)
    }

    /// Plans the quad that shows a picture, moved by `shift` pixels.
    pub(super) fn show(
        &mut self,
        owner: EffectOwner,
        plan: &mut Plan,
        picture: &Picture,
        shift: Vec2,
    ) {
        self.tally.provisional += u32::from(picture.is_provisional || !is_whole(shift));
        let is_aligned = picture.is_full_size && is_whole(picture.area.min + shift);
        let texture = picture.cell.page.processed.clone();
        let (pixels, uvs) = (picture.shown.corners(), picture.uv.corners());
        let corners = std::array::from_fn(|at| EffectVertex {
            position: (pixels[at] + shift) / owner.surface.pixels_per_point,
            uv: uvs[at],
            color: Color4B::from([owner.fade; 4]),
            ..Zeroable::zeroed()
        });
        let material = picture_material(texture, filter_for(is_aligned));
        plan.composite.quads.push((material, corners));
        plan.cells.push(Rc::clone(&picture.cell));
    }
}
