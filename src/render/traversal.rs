//! Painting groups: their batches, their clips and their finished effects.

use bytemuck::Zeroable;

use super::list::{Batch, Body, DrawList, Group, GroupKey, Material, Step};
use super::painter::{Brush, Painter};
use super::region::{frame_of, inner_rect};
use super::shaders::Shader;
use super::vertex::{EffectVertex, SpriteVertex};
use crate::geometry::Bounds;
use crate::gl::Stencil;
use crate::{Error, Result, limits};

/// A finished effect: the quads that are drawn in place of its group.
#[derive(Default)]
pub(super) struct Composite {
    pub quads: Vec<(Brush, [EffectVertex; 4])>,
    /// Whether the group's own content is then drawn as usual.
    pub body_on_top: bool,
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
    /// Keeps each sprite from reading the texels beside its frame.
    isolate_frames: bool,
}

impl<'a> Traversal<'a> {
    pub fn new(list: &'a DrawList, composites: &'a dyn Composites) -> Self {
        Self {
            list,
            composites,
            clip_mask: 0,
            clip_value: 0,
            isolate_frames: false,
        }
    }

    /// For a silhouette, where a neighbour's half texel would be outlined too.
    pub fn isolating_frames(self) -> Self {
        Self {
            isolate_frames: true,
            ..self
        }
    }

    pub fn steps(self, painter: &mut Painter, steps: &[Step]) -> Result<()> {
        self.joined(steps).try_for_each(|step| match step {
            Step::Draw(batch) => self.batch(painter, &batch),
            Step::Group(key) => self.group(painter, key),
        })
    }

    /// The steps, with neighbouring batches as one where their programs' uniforms are equal.
    /// Uniforms change without the list's knowing, so it cannot join those itself.
    fn joined(self, steps: &[Step]) -> impl Iterator<Item = Step> {
        let material = move |batch: &Batch| &self.list.materials[batch.materials()[0]];
        let mut steps = steps.iter().peekable();
        std::iter::from_fn(move || {
            let mut step = steps.next()?.clone();
            while let (Step::Draw(batch), Some(Step::Draw(next))) = (&mut step, steps.peek())
                && batch.adjoins(next)
                && material(batch).shades_like(material(next))
            {
                batch.extend(next);
                steps.next();
            }
            Some(step)
        })
    }

    fn group(self, painter: &mut Painter, key: GroupKey) -> Result<()> {
        let Some(composite) = self.composites.get(key) else {
            return self.body(painter, key);
        };
        for (brush, corners) in &composite.quads {
            painter.quad(brush, *corners)?;
        }
        match composite.body_on_top {
            true => self.body(painter, key),
            false => Ok(()),
        }
    }

    /// Paints a group as it is without its effect.
    pub fn body(self, painter: &mut Painter, key: GroupKey) -> Result<()> {
        let group = &self.list.groups[key];
        let Body::Clip {
            alpha_threshold,
            inverted,
        } = group.settings.body
        else {
            return self.steps(painter, group.body_steps());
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
        inside.steps(painter, &group.steps)?;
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
        self.joined(group.body_steps())
            .try_for_each(|step| match step {
                Step::Draw(batch) => painter.sprites(self.list, &batch),
                Step::Group(key) => self.shape(painter, &self.list.groups[key]),
            })
    }

    fn batch(self, painter: &mut Painter, batch: &Batch) -> Result<()> {
        let is_part = |(material, corners): (&Material, [SpriteVertex; 4])| {
            material.shading.is_none() && frame_of(&corners).is_some_and(|it| it != Bounds::UNIT)
        };
        if !(self.isolate_frames && self.list.quads(batch).any(is_part)) {
            return painter.sprites(self.list, batch);
        }
        self.list.quads(batch).try_for_each(|(material, corners)| {
            let brush = Brush {
                shader: Shader::Picture,
                blend: material.blend,
                first: (material.texture.clone(), None),
                second: None,
            };
            let rect = frame_of(&corners).map(|frame| inner_rect(&material.texture, frame));
            let vertex = |corner: SpriteVertex| EffectVertex {
                position: corner.position,
                uv: corner.uv,
                color: corner.color,
                rect: rect.unwrap_or(Bounds::UNIT),
                ..Zeroable::zeroed()
            };
            painter.quad(&brush, corners.map(vertex))
        })
    }
}
