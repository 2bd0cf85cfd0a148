//! Walking a draw list's commands, and handing batches, clips and finished effects to the painter.

use super::list::{Batch, Command, DrawList, Group, GroupKey, GroupKind, Material};
use super::painter::{EffectMaterial, Painter};
use super::region::region_of;
use super::vertex::{EffectVertex, SpriteVertex};
use crate::geometry::Bounds;
use crate::gl::Stencil;
use crate::{Error, Result, limits};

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

/// One walk over a list. Recursion is bounded by [`limits::GROUP_DEPTH`].
#[derive(Clone, Copy)]
pub(super) struct Traversal<'a> {
    pub list: &'a DrawList,
    composites: &'a dyn Composites,
    /// The stencil bits of the clips that the walk is inside, and the values that pass them.
    clip_mask: u8,
    clip_value: u8,
    /// Keeps each quad from reading the texels beside its texture region.
    clamps_regions: bool,
}

impl<'a> Traversal<'a> {
    pub fn new(list: &'a DrawList, composites: &'a dyn Composites) -> Self {
        Self {
            list,
            composites,
            clip_mask: 0,
            clip_value: 0,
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
        self.joined(commands).try_for_each(|command| match command {
            Command::Draw(batch) => self.batch(painter, &batch),
            Command::Group(key) => self.group(painter, key),
        })
    }

    /// The commands, with neighbouring batches as one where their programs' uniforms are equal.
    /// Uniforms change without the list's knowing, so it cannot join those itself.
    fn joined(self, commands: &[Command]) -> impl Iterator<Item = Command> {
        let material = move |batch: &Batch| &self.list.materials[batch.materials()[0]];
        let mut commands = commands.iter().peekable();
        std::iter::from_fn(move || {
            let mut command = commands.next()?.clone();
            while let (Command::Draw(batch), Some(Command::Draw(next))) =
                (&mut command, commands.peek())
                && batch.adjoins(next)
                && material(batch).shades_like(material(next))
            {
                batch.extend(next);
                commands.next();
            }
            Some(command)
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
        let GroupKind::Clip {
            alpha_threshold,
            inverted,
        } = group.settings.kind
        else {
            return self.commands(painter, group.content_commands());
        };
        let depth = self.clip_mask.count_ones();
        let what = "the nesting of clipping nodes";
        Error::check_limit(what, (depth + 1).into(), limits::CLIPPING_DEPTH.into())?;
        let bit = 1 << depth;
        let write_stencil = |painter: &mut Painter, value| {
            let alpha_test = (alpha_threshold < 1.0).then_some(alpha_threshold);
            painter.set_stencil(Stencil::Write { mask: bit, value }, alpha_test)?;
            (group.stencil).map_or(Ok(()), |key| self.shape(painter, &self.list.groups[key]))
        };
        let inside = Self {
            clip_mask: self.clip_mask | bit,
            clip_value: self.clip_value | if inverted { 0 } else { bit },
            ..self
        };
        write_stencil(painter, bit)?;
        inside.test_stencil(painter)?;
        inside.commands(painter, &group.commands)?;
        // Drawing the shape again frees the bit, for less than a clear would cost.
        write_stencil(painter, 0)?;
        self.test_stencil(painter)
    }

    fn test_stencil(self, painter: &mut Painter) -> Result<()> {
        let (mask, value) = (self.clip_mask, self.clip_value);
        painter.set_stencil(Stencil::Test { mask, value }, None)
    }

    /// Paints a stencil's quads. Effects and clips inside a stencil do not shape it.
    fn shape(self, painter: &mut Painter, group: &Group) -> Result<()> {
        self.joined(group.content_commands())
            .try_for_each(|command| match command {
                Command::Draw(batch) => painter.sprites(self.list, &batch),
                Command::Group(key) => self.shape(painter, &self.list.groups[key]),
            })
    }

    fn batch(self, painter: &mut Painter, batch: &Batch) -> Result<()> {
        let is_part = |(material, corners): (&Material, [SpriteVertex; 4])| {
            material.shading.is_none() && region_of(&corners).is_some_and(|it| it != Bounds::UNIT)
        };
        if !(self.clamps_regions && self.list.quads(batch).any(is_part)) {
            return painter.sprites(self.list, batch);
        }
        self.list.quads(batch).try_for_each(|(material, corners)| {
            painter.region(&material.texture, material.blend, corners)
        })
    }
}
