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
mod jobs;
mod sprite_outline;
mod tree_outline;

use rustc_hash::FxHashMap;

use art::Arts;
use atlas::{Atlas, Level};
use cache::PlanKey;
pub(super) use cache::{GroupCache, TargetKey, signature};
use jobs::Job;
use sprite_outline::{Field, FieldKey, Member};

use super::list::{DrawList, Group, GroupKey, Step};
use super::painter::{Clock, Painter};
use super::surface::Surface;
use crate::geometry::Bounds;
use crate::gl::Device;
use crate::{Effect, Result, Texture2D};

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
    pub fn prepare<'a>(
        &mut self,
        painter: &mut Painter<'a>,
        list: &'a DrawList,
        steps: &[Step],
        surface: Surface,
    ) -> Result<()> {
        let mut planner = Planner {
            effects: self,
            device: painter.device,
            list,
            clock: painter.clock,
        };
        planner.steps(steps, surface)?;
        jobs::run(&mut self.jobs, painter, list)
    }

    /// Frees what nothing can use any more, and whatever is over the budget.
    pub fn end_frame(&mut self, lists: &[DrawList]) {
        self.arts.sweep();
        self.fields.retain(|key, _| key.frame.is_current());
        if self.atlas.end_frame() {
            self.fields.retain(|_, field| field.cell.is_live());
            for group in lists.iter().flat_map(|list| list.groups.values()) {
                group.cache.borrow_mut().drop_evicted();
            }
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
        let subject = Subject {
            key,
            group,
            surface,
            contents: cache::body_signature(self.list, group, self.clock),
        };
        let plan_key = Some(PlanKey::of(&subject));
        let mut cache = group.cache.borrow_mut();
        if cache.plan_key != plan_key || !cache.plan.cells.iter().all(|cell| cell.is_live()) {
            cache.plan.clear();
            match effect {
                Effect::Blur(blur) => self.blur(subject, &mut cache, blur.span, None)?,
                Effect::BlurStroke(it) => {
                    self.blur(subject, &mut cache, it.span, Some(it.color))?
                }
                Effect::Outline(outline) => {
                    match self.sprite_outline(subject, &mut cache.plan, &outline)? {
                        true => cache.captures = Default::default(),
                        false => self.tree_outline(subject, &mut cache, &outline)?,
                    }
                }
            }
            cache.plan_key = plan_key;
        }
        let levels = cache
            .plan
            .cells
            .iter()
            .map(|cell| self.effects.atlas.touch(cell));
        Ok(levels.max().unwrap_or(Level::NONE))
    }
}

/// The outermost texel centres of a rectangle of texture coordinates.
pub(super) fn inner_rect(texture: &Texture2D, rect: Bounds) -> Bounds {
    let inset = (0.5 / texture.content_size_in_pixels().to_vec2()).min(rect.size() / 2.0);
    Bounds::new(rect.min + inset, rect.max - inset)
}
