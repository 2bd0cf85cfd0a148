//! Walking a draw list's commands, and handing batches, clips and finished effects to the painter.

use super::clip::Clip;
use super::list::{Batch, Command, DrawList, GroupKey, Material};
use super::painter::{EffectMaterial, Painter};
use super::region::region_of;
use super::vertex::{EffectVertex, SpriteVertex};
use crate::Result;
use crate::geometry::Bounds;

/// A finished effect: the quads that are drawn in place of its group.
#[derive(Default)]
pub(super) struct Composite {
    pub quads: Vec<(EffectMaterial, [EffectVertex; 4])>,
    /// Whether the group's own content is then drawn as usual.
    pub content_on_top: bool,
}

/// Where a traversal finds the composite of each group that has an effect.
pub(super) trait Composites {
    fn get(&self, group: GroupKey) -> Option<&Composite>;
}

/// One walk over a list. Recursion is bounded by [`GROUP_DEPTH`](crate::limits::GROUP_DEPTH).
#[derive(Clone, Copy)]
pub(super) struct Traversal<'a> {
    pub list: &'a DrawList,
    composites: &'a dyn Composites,
    clip: Clip,
    /// Keeps each quad from reading the texels beside its texture region.
    clamps_regions: bool,
}

impl<'a> Traversal<'a> {
    pub fn new(list: &'a DrawList, composites: &'a dyn Composites) -> Self {
        Self {
            list,
            composites,
            clip: Clip::NONE,
            clamps_regions: false,
        }
    }

    /// For an outline's capture, where filtering would otherwise draw in half a texel of each
    /// neighbour on a sprite sheet, and that would be outlined too.
    pub fn clamping_regions(self) -> Self {
        Self {
            clamps_regions: true,
            ..self
        }
    }

    pub fn commands(self, painter: &mut Painter, commands: &[Command]) -> Result<()> {
        self.list
            .joined(commands)
            .try_for_each(|command| match command {
                Command::Draw(batch) => self.batch(painter, &batch),
                Command::Group(key) => self.group(painter, key),
            })
    }

    fn group(self, painter: &mut Painter, key: GroupKey) -> Result<()> {
        let Some(composite) = self.composites.get(key) else {
            return self.content(painter, key);
        };
        for (material, corners) in &composite.quads {
            painter.quad(material, *corners)?;
        }
        match composite.content_on_top {
            true => self.content(painter, key),
            false => Ok(()),
        }
    }

    /// Paints a group as it is without its effect.
    pub fn content(self, painter: &mut Painter, key: GroupKey) -> Result<()> {
        let group = &self.list.groups[key];
        self.clip.enter(painter, self.list, group, |painter, clip| {
            Self { clip, ..self }.commands(painter, group.content_commands())
        })
    }

    fn batch(self, painter: &mut Painter, batch: &Batch) -> Result<()> {
        let is_part = |(material, corners): (&Material, [SpriteVertex; 4])| {
            material.is_stock() && region_of(&corners).is_some_and(|it| it != Bounds::UNIT)
        };
        if !(self.clamps_regions && self.list.quads(batch).any(is_part)) {
            return painter.sprites(self.list, batch);
        }
        self.list.quads(batch).try_for_each(|(material, corners)| {
            painter.region(&material.texture, material.blend, corners)
        })
    }
}
