//! Finding the groups whose plans are out of date, and making new ones.

use super::Effects;
use super::cache::{EffectCaches, GroupCache, PlanKey};
use super::jobs::Job;
use super::motion::{Motion, Pace};
use super::page::Level;
use crate::render::list::{Command, DrawList, Group, GroupKey};
use crate::render::painter::{Clock, Painter};
use crate::render::surface::Surface;
use crate::render::traversal::Stage;
use crate::{Capabilities, Effect, Nodes, Result};

/// When many trees come to rest at once, each frame redoes about this many of their pixels.
const SETTLED_PIXELS_PER_FRAME: u64 = 8192;

/// Decides how each effect of one list is shown, and queues the jobs that this needs.
pub(super) struct Planner<'a> {
    pub effects: &'a mut Effects,
    pub capabilities: Capabilities,
    pub list: &'a DrawList,
    pub caches: &'a mut EffectCaches,
    pub clock: Clock,
    pub tally: Tally,
    /// For their names in the log.
    nodes: &'a Nodes,
    /// What is being planned goes into an exact capture, so it must be exact too.
    is_in_exact_plan: bool,
}

/// Running counts. One that rises during a plan tells of that plan and those inside it.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// Pixels of fields and pictures to be made.
    pub pixels: u64,
    /// Plans that made any.
    pub redone: u32,
    /// Uses of something that is good enough only in motion.
    pub provisional: u32,
}

/// A group that has an effect or filters, and how it is to be shown.
#[derive(Clone, Copy)]
pub(super) struct EffectOwner<'a> {
    pub key: GroupKey,
    pub group: &'a Group,
    pub surface: Surface,
    /// The hash of what the effect is applied to.
    pub content_hash: u64,
    /// The opacity to apply last.
    pub fade: u8,
    pub pace: Pace,
}

/// Why a group needs a new plan.
#[derive(Clone, Copy, PartialEq)]
enum Reason {
    New,
    Content,
    Options,
    Surface,
    Evicted,
    AtRest,
}

impl Reason {
    fn text(self) -> &'static str {
        match self {
            Self::New => "it is new",
            Self::Content => "its content changed",
            Self::Options => "its options, uniforms or opacity changed",
            Self::Surface => "the view changed",
            Self::Evicted => "it did not fit the effect memory budget",
            Self::AtRest => "it came to rest",
        }
    }
}

impl<'a> Planner<'a> {
    pub fn new(
        effects: &'a mut Effects,
        painter: &'a Painter,
        list: &'a DrawList,
        caches: &'a mut EffectCaches,
    ) -> Self {
        let clock = painter.clock;
        caches.history.note_frame(clock.frame, clock.time);
        Self {
            effects,
            capabilities: painter.device.capabilities(),
            list,
            caches,
            clock,
            tally: Tally::default(),
            nodes: painter.nodes(),
            is_in_exact_plan: false,
        }
    }

    pub fn queue(&mut self, job: Job) {
        self.effects.atlas.touch(&job.cell);
        self.tally.pixels += job.view.size.area();
        self.effects.jobs.push(job);
    }

    /// Plans every effect among `commands`, and returns the highest level that painting them reads.
    pub fn commands(&mut self, commands: &[Command], surface: Surface) -> Result<Level> {
        let mut level = Level::NONE;
        for command in commands {
            if let Command::Group(key) = *command {
                level = level.max(match self.list.groups[key].settings.filters {
                    Some(_) => self.stage(key, Stage::Filters, surface)?,
                    None => self.unfiltered(key, surface)?,
                });
            }
        }
        Ok(level)
    }

    /// Plans a group as it is before its filters.
    pub fn unfiltered(&mut self, key: GroupKey, surface: Surface) -> Result<Level> {
        let group = &self.list.groups[key];
        match group.settings.effect {
            Some(_) => self.stage(key, Stage::Effect, surface),
            None => self.commands(group.content_commands(), surface),
        }
    }

    fn stage(&mut self, key: GroupKey, stage: Stage, surface: Surface) -> Result<Level> {
        let group = &self.list.groups[key];
        // It is taken out because planning goes on into the groups inside.
        let mut cache = self.caches.of(stage).remove(key).unwrap_or_default();
        let plan_key = PlanKey::new(self.list, group, stage, surface, self.clock);
        if let Some(reason) = self.reason(&cache, &plan_key) {
            let owner = EffectOwner {
                key,
                group,
                surface,
                content_hash: plan_key.content_hash,
                fade: plan_key.fade,
                pace: self.pace(&mut cache, reason),
            };
            self.plan(owner, stage, reason, &mut cache, &plan_key)?;
            cache.plan_key = Some(plan_key);
        }
        self.tally.provisional += u32::from(cache.plan.is_provisional);
        let cells = cache.plan.cells.iter();
        let levels = cells.map(|cell| self.effects.atlas.touch(cell));
        let mut level = levels.max().unwrap_or(Level::NONE);
        if let Some(inner) = cache.plan.inner_surface {
            level = level.max(self.commands(group.content_commands(), inner)?);
        }
        self.caches.of(stage).insert(key, cache);
        Ok(level)
    }

    /// `None` if the plan holds.
    fn reason(&self, cache: &GroupCache, new: &PlanKey) -> Option<Reason> {
        let may_settle = || {
            cache.motion.has_ended(self.clock.frame)
                && self.effects.settled_pixels < SETTLED_PIXELS_PER_FRAME
        };
        Some(match &cache.plan_key {
            None => Reason::New,
            Some(old) if old.content_hash != new.content_hash => Reason::Content,
            Some(old) if (&old.options, old.fade) != (&new.options, new.fade) => Reason::Options,
            Some(old) if old.surface != new.surface => Reason::Surface,
            _ if !cache.plan.is_live() => Reason::Evicted,
            _ if cache.plan.is_provisional && (self.is_in_exact_plan || may_settle()) => {
                Reason::AtRest
            }
            _ => return None,
        })
    }

    fn pace(&self, cache: &mut GroupCache, reason: Reason) -> Pace {
        let (frame, motion) = (self.clock.frame, &mut cache.motion);
        let is_moving = match reason {
            Reason::New => {
                *motion = Motion::starting_at(frame);
                false
            }
            Reason::Content | Reason::Options => {
                motion.note_change(frame);
                self.caches.history.clock_runs
            }
            Reason::Surface | Reason::Evicted => {
                self.caches.history.clock_runs && !motion.has_ended(frame)
            }
            Reason::AtRest => return Pace::Settling,
        };
        match is_moving && !self.is_in_exact_plan {
            true => Pace::Moving,
            false => Pace::Still,
        }
    }

    fn plan(
        &mut self,
        owner: EffectOwner,
        stage: Stage,
        reason: Reason,
        cache: &mut GroupCache,
        plan_key: &PlanKey,
    ) -> Result<()> {
        let before = self.tally;
        let was_exact = std::mem::replace(&mut self.is_in_exact_plan, owner.pace != Pace::Moving);
        cache.plan.clear();
        match (stage, owner.group.settings.effect) {
            (Stage::Filters, _) => self.filters(owner, cache, &plan_key.options),
            (_, Some(Effect::Blur(it))) => self.blur(owner, cache, it.span, None),
            (_, Some(Effect::BlurStroke(it))) => self.blur(owner, cache, it.span, Some(it.color)),
            (_, Some(Effect::Outline(it))) => self.outline(owner, cache, &it),
            (_, None) => Ok(()),
        }?;
        self.is_in_exact_plan = was_exact;
        cache.plan.is_provisional = self.tally.provisional > before.provisional;

        let pixels = self.tally.pixels - before.pixels;
        if reason == Reason::AtRest {
            self.effects.settled_pixels += pixels;
        }
        if pixels > 0 {
            self.tally.redone += 1;
            let what = match stage {
                Stage::Effect => "effect",
                Stage::Filters => "filters",
            };
            log::debug!(
                "redid {pixels} pixels for the {what} of {}: {}",
                self.nodes.describe(owner.group.node),
                reason.text()
            );
        }
        Ok(())
    }
}
