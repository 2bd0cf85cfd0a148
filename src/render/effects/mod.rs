//! Effects on groups: what each needs offscreen, and the quads that then show it.
//!
//! A group's subtree is *captured* into a cell of a shared atlas page, and further passes turn that
//! into a blur or a distance field. Both are kept until something that they depend on changes.
//! An outline around ordinary sprites skips the capture, and uses a field kept for each region.

mod alpha;
mod atlas;
mod band;
mod blur;
mod bounds;
mod cache;
mod capture;
mod cell_view;
mod jobs;
mod sprite_outline;
mod tree_outline;

use rustc_hash::FxHashMap;

use alpha::AlphaSummaries;
use atlas::{Atlas, Level};
pub(super) use cache::EffectCaches;
use cache::{GroupCache, PlanKey};
use jobs::Job;
use sprite_outline::{Field, FieldKey, OutlinedSprite};

use super::content_hash::group_hash;
use super::list::{Command, DrawList, Group, GroupKey};
use super::painter::{Clock, Painter};
use super::surface::Surface;
use super::traversal::Traversal;
use crate::{Capabilities, Effect, Result};

/// What all the effects of a renderer share.
pub(super) struct Effects {
    atlas: Atlas,
    alpha_summaries: AlphaSummaries,
    fields: FxHashMap<FieldKey, Field>,
    jobs: Vec<Job>,
    sprites: Vec<OutlinedSprite>,
}

/// Decides how each effect of one list is shown, and queues the jobs that this needs.
struct Planner<'a> {
    effects: &'a mut Effects,
    capabilities: Capabilities,
    list: &'a DrawList,
    caches: &'a mut EffectCaches,
    clock: Clock,
}

/// A group that has an effect, and the surface where it shows.
#[derive(Clone, Copy)]
struct EffectOwner<'a> {
    key: GroupKey,
    group: &'a Group,
    surface: Surface,
    /// The [`content_hash`] of what the effect is applied to.
    content_hash: u64,
}

impl Effects {
    pub fn new(budget: u64) -> Self {
        Self {
            atlas: Atlas::new(budget),
            alpha_summaries: AlphaSummaries::default(),
            fields: FxHashMap::default(),
            jobs: Vec::new(),
            sprites: Vec::new(),
        }
    }

    pub fn memory(&self) -> u64 {
        self.atlas.bytes()
    }

    pub fn set_budget(&mut self, bytes: u64) {
        self.atlas.budget = bytes;
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.atlas.budget);
    }

    /// Plans the effects among `commands`, and draws what they need offscreen.
    pub fn prepare(
        &mut self,
        painter: &mut Painter,
        list: &DrawList,
        caches: &mut EffectCaches,
        commands: &[Command],
        surface: Surface,
    ) -> Result<()> {
        let mut planner = Planner {
            effects: self,
            capabilities: painter.device.capabilities(),
            list,
            caches,
            clock: painter.clock,
        };
        planner.commands(commands, surface)?;
        jobs::run(&mut self.jobs, painter, Traversal::new(list, caches))
    }

    /// Frees what nothing can use any more, and whatever is over the budget.
    pub fn end_frame<'a>(&mut self, caches: impl Iterator<Item = &'a mut EffectCaches>) {
        self.alpha_summaries.sweep();
        self.fields.retain(|key, _| key.region.is_current());
        if self.atlas.end_frame() {
            self.fields.retain(|_, field| field.cell.is_live());
            caches.for_each(EffectCaches::drop_evicted);
        }
    }
}

impl Planner<'_> {
    /// Plans every effect among `commands`, and returns the highest level that painting them reads.
    fn commands(&mut self, commands: &[Command], surface: Surface) -> Result<Level> {
        let mut level = Level::NONE;
        for command in commands {
            if let Command::Group(key) = *command {
                level = level.max(self.group(key, surface)?);
            }
        }
        Ok(level)
    }

    fn group(&mut self, key: GroupKey, surface: Surface) -> Result<Level> {
        let group = &self.list.groups[key];
        let Some(effect) = group.settings.effect else {
            return self.commands(group.content_commands(), surface);
        };
        let content_hash = group_hash(self.list, group, self.clock);
        let plan_key = Some(PlanKey::new(group, content_hash, surface));
        let holds = |cache: &GroupCache| cache.plan_key == plan_key && cache.plan.is_live();
        if !self.caches.0.get(key).is_some_and(holds) {
            // It is taken out because planning goes on into the groups inside.
            let mut cache = self.caches.0.remove(key).unwrap_or_default();
            let owner = EffectOwner {
                key,
                group,
                surface,
                content_hash,
            };
            self.plan(owner, effect, &mut cache)?;
            cache.plan_key = plan_key;
            self.caches.0.insert(key, cache);
        }
        let cells = self.caches.0[key].plan.cells.iter();
        let levels = cells.map(|cell| self.effects.atlas.touch(cell));
        Ok(levels.max().unwrap_or(Level::NONE))
    }

    fn plan(&mut self, owner: EffectOwner, effect: Effect, cache: &mut GroupCache) -> Result<()> {
        cache.plan.clear();
        match effect {
            Effect::Blur(blur) => self.blur(owner, cache, blur.span, None),
            Effect::BlurStroke(it) => self.blur(owner, cache, it.span, Some(it.color)),
            Effect::Outline(outline) => {
                if self.sprite_outline(owner, &mut cache.plan, &outline)? {
                    cache.captures = Default::default();
                    return Ok(());
                }
                self.tree_outline(owner, cache, &outline)
            }
        }
    }
}
