//! What a group keeps between frames, and how it knows that this still holds.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHasher;

use super::Subject;
use super::atlas::Cell;
use super::capture::Capture;
use crate::render::list::{DrawList, Group, Step};
use crate::render::painter::{Brush, Clock};
use crate::render::surface::Surface;
use crate::render::vertex::EffectVertex;
use crate::{Color4B, Effect};

#[derive(Default)]
pub(in crate::render) struct GroupCache {
    pub plan: Plan,
    /// What a render texture was last drawn from.
    pub target: Option<TargetKey>,
    pub(super) plan_key: Option<PlanKey>,
    pub(super) captures: Captures,
}

/// How an effect is shown.
#[derive(Default)]
pub(in crate::render) struct Plan {
    pub quads: Vec<(Brush, [EffectVertex; 4])>,
    /// Whether the group's own sprites are then drawn as usual.
    pub body_on_top: bool,
    /// The cells that the quads read.
    pub(super) cells: Vec<Rc<Cell>>,
}

#[derive(Default)]
pub(super) struct Captures {
    pub on_surface: Option<Capture>,
    /// On the art's own grid, for a pixel-art outline.
    pub on_texels: Option<Capture>,
}

/// Everything that a plan depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PlanKey {
    contents: u64,
    surface: Surface,
    effect: Option<Effect>,
    fade: u8,
    width_scale: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::render) struct TargetKey {
    pub contents: u64,
    pub clear: Color4B,
    pub texture_revision: u64,
}

impl PlanKey {
    pub fn of(subject: &Subject) -> Self {
        let settings = &subject.group.settings;
        Self {
            contents: subject.contents,
            surface: subject.surface,
            effect: settings.effect,
            fade: settings.fade,
            width_scale: settings.width_scale,
        }
    }
}

impl Plan {
    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.cells.clear();
        self.body_on_top = false;
    }
}

impl GroupCache {
    /// Lets go of evicted pages, so that their memory is really freed.
    pub(super) fn drop_evicted(&mut self) {
        if !self.plan.cells.iter().all(|cell| cell.is_live()) {
            self.plan.clear();
            self.plan_key = None;
        }
        for capture in [&mut self.captures.on_surface, &mut self.captures.on_texels] {
            capture.take_if(|capture| !capture.cell.is_live());
        }
    }
}

/// A hash of everything that the picture of `steps` depends on.
///
/// The list counts changes to geometry in `revision`. Textures and uniforms change behind its
/// back, so their own revisions are gathered here, once for each batch.
pub(in crate::render) fn signature(
    list: &DrawList,
    revision: u64,
    steps: &[Step],
    clock: Clock,
) -> u64 {
    let mut hasher = FxHasher::default();
    revision.hash(&mut hasher);
    for step in steps {
        match step {
            Step::Group(key) => body_signature(list, &list.groups[*key], clock).hash(&mut hasher),
            Step::Draw(batch) => {
                for material in batch.materials().iter().map(|&id| &list.materials[id]) {
                    material.texture.revision().hash(&mut hasher);
                    if let Some(state) = material.state() {
                        state.hash_inputs(clock.frame, clock.time, &mut hasher);
                    }
                }
            }
        }
    }
    hasher.finish()
}

/// The [`signature`] of what a group shows before its own effect.
pub(super) fn body_signature(list: &DrawList, group: &Group, clock: Clock) -> u64 {
    let stencil = group
        .stencil
        .map_or(0, |key| body_signature(list, &list.groups[key], clock));
    signature(list, group.revision, group.body_steps(), clock) ^ stencil.rotate_left(1)
}
