//! The solid middles of a group's large quads, such as a dialog's panel. No edge can lie in one,
//! whatever else is drawn there.

use smallvec::SmallVec;

use super::regions::TexelMapping;
use super::{EffectOwner, Planner};
use crate::geometry::Bounds;
use crate::render::list::{Command, Group, GroupKind, Material};
use crate::render::vertex::{Corners, SpriteVertex};
use crate::{Affine2, Vec2, Wrap};

/// Quads of fewer pixels are not worth examining.
const SMALLEST_QUAD: f32 = 64.0 * 64.0;

/// Only this many of the largest quads are examined.
const MAX_QUADS: usize = 8;

#[derive(Default)]
pub(super) struct Cores(SmallVec<[Core; 2]>);

struct Core {
    pixels_to_texels: Affine2,
    /// The texels that reach the threshold, and those that hide what is behind them.
    solid: Bounds,
    opaque: Bounds,
}

impl Cores {
    /// Whether these pixels of the surface are inside the silhouette, well away from its edge.
    pub fn hide(&self, pixels: Bounds) -> bool {
        self.hold(pixels, |core| core.solid)
    }

    /// Whether nothing behind the group shows through these pixels.
    pub fn block(&self, pixels: Bounds) -> bool {
        self.hold(pixels, |core| core.opaque)
    }

    /// The box around the largest core, in the surface's pixels.
    pub fn largest(&self) -> Option<Bounds> {
        let core = self.0.first()?;
        Some(core.solid.transformed(core.pixels_to_texels.inverse()))
    }

    fn hold(&self, pixels: Bounds, part: impl Fn(&Core) -> Bounds) -> bool {
        self.0.iter().any(|core| {
            let texels = pixels.padded(1.0).transformed(core.pixels_to_texels);
            !texels.is_empty() && texels.intersection(part(core)) == texels
        })
    }
}

impl Planner<'_> {
    pub(super) fn cores(&mut self, owner: EffectOwner, threshold: u8) -> Cores {
        let (list, scale) = (self.list, owner.surface.pixels_per_point);
        let mut cores = Cores::default();
        if owner.group.settings.kind != GroupKind::Plain || !self.only_stacks(owner.group) {
            return cores;
        }
        let bounds =
            |corners: &Corners<SpriteVertex>| Bounds::around(corners.map(|it| it.position * scale));
        let area = |corners: &Corners<SpriteVertex>| bounds(corners).size().element_product();
        let batches = owner.group.commands.iter().filter_map(Command::batch);
        let mut large: Vec<_> = (batches.flat_map(|batch| list.quads(batch)))
            .filter(|(material, corners)| area(corners) >= SMALLEST_QUAD && material.is_ordinary())
            .collect();
        large.sort_by(|(_, a), (_, b)| area(b).total_cmp(&area(a)));
        for (material, corners) in large.iter().take(MAX_QUADS) {
            // What a core hides is free to move, so nothing may rest on it.
            if !cores.hide(bounds(corners)) {
                cores
                    .0
                    .extend(self.core(owner, material, corners, threshold));
            }
        }
        cores
    }

    fn core(
        &mut self,
        owner: EffectOwner,
        material: &Material,
        corners: &Corners<SpriteVertex>,
        threshold: u8,
    ) -> Option<Core> {
        let TexelMapping { texels, to_world } = TexelMapping::of_any(material, corners)?;
        let opacity = corners.iter().map(|it| u32::from(it.color.a)).min()?;
        let texture = &material.texture;
        let mut reaching = |alpha: u8| {
            let least = (u32::from(alpha) * 255).div_ceil(opacity.max(1));
            let core = (self.effects.regions).core(texture, texels, least.try_into().ok()?)?;
            // Filtering blends in the texels around, unless the region ends there.
            let (inner, ends) = (
                core.padded(-0.5),
                texture.tex_parameters().wrap == Wrap::Clamp,
            );
            let outer = if ends { texels } else { inner };
            Some(Bounds::new(
                Vec2::select(core.min.cmple(texels.min), outer.min, inner.min),
                Vec2::select(core.max.cmpge(texels.max), outer.max, inner.max),
            ))
        };
        Some(Core {
            pixels_to_texels: (owner.surface.world_to_pixels() * to_world).inverse(),
            // A little more than the threshold allows for the GPU's rounding.
            solid: reaching(threshold.saturating_add(2)).filter(|it| !it.is_empty())?,
            opaque: reaching(255).unwrap_or(Bounds::EMPTY),
        })
    }

    /// Whether all that a group draws covers or lights what is under it. Then nothing in it takes
    /// alpha away, and it looks the same drawn straight onto a background as captured first.
    pub(super) fn only_stacks(&self, group: &Group) -> bool {
        group
            .content_commands()
            .iter()
            .all(|command| match command {
                Command::Draw(batch) => self.list.materials[batch.materials()[0]].stacks(),
                Command::Group(key) => self.only_stacks(&self.list.groups[*key]),
            })
    }
}
