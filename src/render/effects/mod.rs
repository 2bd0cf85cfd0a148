//! Effects on groups: what each needs offscreen, and the quads that then show it.
//!
//! A group's subtree is *captured* into a cell of a shared atlas page, and a filter turns that
//! into a blur or a distance field. Both are kept until something that they depend on changes.
//! An outline around ordinary sprites skips the capture, and uses a field kept for each frame.

mod art;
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

use art::Arts;
use atlas::{Atlas, Level};
pub(super) use cache::EffectCaches;
use cache::{GroupCache, PlanKey};
use jobs::Job;
use sprite_outline::{Field, FieldKey, Member};

use super::content_hash::body_signature;
use super::list::{DrawList, Group, GroupKey, Step};
use super::painter::{Clock, Painter};
use super::surface::Surface;
use super::traversal::Traversal;
use crate::gl::Device;
use crate::{Effect, Result};

pub(super) struct Effects {
    atlas: Atlas,
    arts: Arts,
    fields: FxHashMap<FieldKey, Field>,
    jobs: Vec<Job>,
    members: Vec<Member>,
}

/// Plans the effects of one list.
struct Planner<'a> {
    effects: &'a mut Effects,
    device: &'a mut Device,
    list: &'a DrawList,
    caches: &'a mut EffectCaches,
    clock: Clock,
}

/// One group's effect, on the surface where it shows.
#[derive(Clone, Copy)]
struct Subject<'a> {
    key: GroupKey,
    group: &'a Group,
    surface: Surface,
    /// The [`signature`] of what the effect is applied to.
    contents: u64,
}

impl Effects {
    pub fn new(budget: u64) -> Self {
        Self {
            atlas: Atlas::new(budget),
            arts: Arts::default(),
            fields: FxHashMap::default(),
            jobs: Vec::new(),
            members: Vec::new(),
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

    /// Plans the effects among `steps`, and draws what they need offscreen.
    pub fn prepare(
        &mut self,
        painter: &mut Painter,
        list: &DrawList,
        caches: &mut EffectCaches,
        steps: &[Step],
        surface: Surface,
    ) -> Result<()> {
        let mut planner = Planner {
            effects: self,
            device: painter.device,
            list,
            caches,
            clock: painter.clock,
        };
        planner.steps(steps, surface)?;
        jobs::run(&mut self.jobs, painter, Traversal::new(list, caches))
    }

    /// Frees what nothing can use any more, and whatever is over the budget.
    pub fn end_frame<'a>(&mut self, caches: impl Iterator<Item = &'a mut EffectCaches>) {
        self.arts.sweep();
        self.fields.retain(|key, _| key.frame.is_current());
        if self.atlas.end_frame() {
            self.fields.retain(|_, field| field.cell.is_live());
            caches.for_each(EffectCaches::drop_evicted);
        }
    }
}

impl Planner<'_> {
    /// Plans every effect among `steps`, and returns the highest level that painting them reads.
    fn steps(&mut self, steps: &[Step], surface: Surface) -> Result<Level> {
        let mut level = Level::NONE;
        for step in steps {
            if let Step::Group(key) = *step {
                level = level.max(self.group(key, surface)?);
            }
        }
        Ok(level)
    }

    fn group(&mut self, key: GroupKey, surface: Surface) -> Result<Level> {
        let group = &self.list.groups[key];
        let Some(effect) = group.settings.effect else {
            return self.steps(group.body_steps(), surface);
        };
        let contents = body_signature(self.list, group, self.clock);
        let plan_key = Some(PlanKey::new(group, contents, surface));
        let holds = |cache: &GroupCache| cache.plan_key == plan_key && cache.plan.is_live();
        if !self.caches.0.get(key).is_some_and(holds) {
            // It is taken out because planning goes on into the groups inside.
            let mut cache = self.caches.0.remove(key).unwrap_or_default();
            let subject = Subject {
                key,
                group,
                surface,
                contents,
            };
            self.plan(subject, effect, &mut cache)?;
            cache.plan_key = plan_key;
            self.caches.0.insert(key, cache);
        }
        let cells = self.caches.0[key].plan.cells.iter();
        let levels = cells.map(|cell| self.effects.atlas.touch(cell));
        Ok(levels.max().unwrap_or(Level::NONE))
    }

    fn plan(&mut self, subject: Subject, effect: Effect, cache: &mut GroupCache) -> Result<()> {
        cache.plan.clear();
        match effect {
            Effect::Blur(blur) => self.blur(subject, cache, blur.span, None),
            Effect::BlurStroke(it) => self.blur(subject, cache, it.span, Some(it.color)),
            Effect::Outline(outline) => {
                if self.sprite_outline(subject, &mut cache.plan, &outline)? {
                    cache.captures = Default::default();
                    return Ok(());
                }
                self.tree_outline(subject, cache, &outline)
            }
        }
    }
}
