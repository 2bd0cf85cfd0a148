//! What each group's effect keeps between frames.

use std::rc::Rc;

use slotmap::SecondaryMap;

use super::capture::Capture;
use super::filters::FilteredPicture;
use super::merged_outline::MergedPicture;
use super::motion::{History, Motion};
use super::page::AtlasCell;
use super::regions::RegionKey;
use super::shape::Shape;
use super::tree_field::TreeField;
use crate::render::content_hash::{filters_hash, group_hash};
use crate::render::list::{DrawList, Group, GroupKey};
use crate::render::painter::Clock;
use crate::render::surface::Surface;
use crate::render::traversal::{Composite, Composites, Stage};
use crate::{Effect, ShaderFilter};

/// The caches of one draw list's groups.
#[derive(Default)]
pub(in crate::render) struct EffectCaches {
    /// One map for each [`Stage`].
    stages: [SecondaryMap<GroupKey, Box<GroupCache>>; 2],
    pub(super) history: History,
}

#[derive(Default)]
pub(super) struct GroupCache {
    pub plan: Plan,
    /// What the plan was made for.
    pub plan_key: Option<PlanKey>,
    pub motion: Motion,
    pub kept: Kept,
    /// The texture regions whose fields the plan shows.
    pub regions: Vec<RegionKey>,
}

/// How an effect is shown.
#[derive(Default)]
pub(super) struct Plan {
    pub composite: Composite,
    /// The atlas cells that the composite reads.
    pub cells: Vec<Rc<AtlasCell>>,
    /// If the composite goes on to draw the group's content, the surface for the effects in that.
    pub inner_surface: Option<Surface>,
    /// It is good enough only while the tree is in motion.
    pub is_provisional: bool,
    /// One of its cells was evicted.
    is_lost: bool,
}

/// Everything that a plan depends on.
#[derive(Clone, PartialEq)]
pub(super) struct PlanKey {
    pub content_hash: u64,
    pub surface: Surface,
    pub options: Options,
    pub fade: u8,
}

/// What is done to the content.
#[derive(Clone, PartialEq)]
pub(super) struct Options {
    effect: Option<Effect>,
    width_scale: f32,
    /// With the hash of their uniforms.
    filters: Option<(Rc<[ShaderFilter]>, u64)>,
}

/// What was drawn offscreen for a group, which may serve the next plan too.
#[derive(Default)]
#[allow(
    clippy::large_enum_variant,
    reason = "a box would be allocated in every frame"
)]
pub(super) enum Kept {
    #[default]
    Nothing,
    /// Only a record, to tell whether sprites that could become one picture move as one.
    Shape(Shape),
    Blur(Capture),
    Field(TreeField),
    Merged(MergedPicture),
    Filtered(FilteredPicture),
}

impl PlanKey {
    pub fn new(
        list: &DrawList,
        group: &Group,
        stage: Stage,
        surface: Surface,
        clock: Clock,
    ) -> Self {
        let settings = &group.settings;
        let filters = settings.filters.clone().filter(|_| stage == Stage::Filters);
        Self {
            content_hash: group_hash(list, group, clock),
            surface,
            options: Options {
                effect: settings.effect,
                width_scale: settings.width_scale,
                filters: filters.map(|it| (it, filters_hash(group, clock))),
            },
            // The last stage applies it.
            fade: match (stage, &settings.filters) {
                (Stage::Effect, Some(_)) => 255,
                _ => settings.fade,
            },
        }
    }
}

impl Plan {
    /// Whether none of its cells has been evicted.
    pub fn is_live(&self) -> bool {
        !self.is_lost && self.cells.iter().all(|cell| cell.is_live())
    }

    pub fn clear(&mut self) {
        self.composite.clear();
        self.cells.clear();
        (self.inner_surface, self.is_provisional, self.is_lost) = (None, false, false);
    }
}

impl Kept {
    /// Takes it out, unless it was evicted.
    pub fn take(&mut self) -> Self {
        let is_live = match self {
            Self::Nothing | Self::Shape(_) => true,
            Self::Blur(capture) => capture.cell.is_live(),
            Self::Field(it) => it.content.cell.is_live() && it.field.cell.is_live(),
            Self::Merged(it) => it.picture.cell.is_live(),
            Self::Filtered(it) => it.picture.cell.is_live(),
        };
        let kept = std::mem::take(self);
        if is_live { kept } else { Self::Nothing }
    }
}

impl EffectCaches {
    pub fn remove(&mut self, group: GroupKey) {
        for stage in &mut self.stages {
            stage.remove(group);
        }
    }

    pub(super) fn of(&mut self, stage: Stage) -> &mut SecondaryMap<GroupKey, Box<GroupCache>> {
        &mut self.stages[stage as usize]
    }

    /// Lets go of evicted pages, so that their memory is really freed.
    pub(super) fn drop_evicted(&mut self) {
        for cache in self.stages.iter_mut().flat_map(|it| it.values_mut()) {
            if !cache.plan.is_live() {
                cache.plan.clear();
                cache.plan.is_lost = true;
            }
            cache.kept = cache.kept.take();
        }
    }
}

impl Composites for EffectCaches {
    fn get(&self, group: GroupKey, stage: Stage) -> Option<&Composite> {
        let cache = self.stages[stage as usize].get(group)?;
        Some(&cache.plan.composite)
    }
}
