//! Walking a draw list's commands, and handing batches, clips and finished effects to the painter.

use super::clip::Clip;
use super::list::{Batch, Command, DrawList, GroupKey, Material};
use super::painter::{EffectQuad, Painter};
use super::region::region_of;
use super::vertex::SpriteVertex;
use crate::Result;
use crate::geometry::Bounds;

/// What is done to a group's content, in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Effect,
    Filters,
}

/// A finished stage: the quads that are drawn in place of its group.
#[derive(Default)]
pub(super) struct Composite {
    pub quads: Vec<EffectQuad>,
    pub content: Content,
    /// If there are any, these draw the content just as its own batch would, and join the others.
    pub content_quads: Vec<EffectQuad>,
}

/// Whether a group's own content is drawn after a composite's quads.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Content {
    #[default]
    Replaced,
    OnTop,
    /// As an outline captures it: each quad is kept from reading the texels beside its texture
    /// region, which would be half a texel of each neighbour on a sprite sheet.
    ClampedOnTop,
}

impl Composite {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.content = Content::Replaced;
        self.content_quads.clear();
    }
}

/// Where a traversal finds the composites of the groups that have effects or filters.
pub(super) trait Composites {
    fn get(&self, group: GroupKey, stage: Stage) -> Option<&Composite>;
}

/// One walk over a list. Recursion is bounded by [`GROUP_DEPTH`](crate::limits::GROUP_DEPTH).
#[derive(Clone, Copy)]
pub(super) struct Traversal<'a> {
    pub list: &'a DrawList,
    composites: &'a dyn Composites,
    clip: Clip,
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

    pub fn commands(self, painter: &mut Painter, commands: &[Command]) -> Result<()> {
        self.list
            .joined(commands)
            .try_for_each(|command| match command {
                Command::Draw(batch) => self.batch(painter, &batch),
                Command::Group(key) => match self.composites.get(key, Stage::Filters) {
                    Some(composite) => self.composite(painter, key, composite),
                    None => self.unfiltered(painter, key),
                },
            })
    }

    /// Paints a group with its effect, but without its filters.
    pub fn unfiltered(self, painter: &mut Painter, key: GroupKey) -> Result<()> {
        match self.composites.get(key, Stage::Effect) {
            Some(composite) => self.composite(painter, key, composite),
            None => self.content(painter, key),
        }
    }

    fn composite(self, painter: &mut Painter, key: GroupKey, composite: &Composite) -> Result<()> {
        let mut paint = |quads: &[EffectQuad]| {
            (quads.iter()).try_for_each(|(material, corners)| painter.quad(material, *corners))
        };
        paint(&composite.quads)?;
        match composite.content_quads.is_empty() || self.clamps_regions {
            true => self.content_as(composite.content, painter, key),
            false => paint(&composite.content_quads),
        }
    }

    pub fn content_as(mut self, how: Content, painter: &mut Painter, key: GroupKey) -> Result<()> {
        self.clamps_regions |= how == Content::ClampedOnTop;
        match how {
            Content::Replaced => Ok(()),
            Content::OnTop | Content::ClampedOnTop => self.content(painter, key),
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
