//! Effects and filters on groups: what each needs offscreen, and the quads that then show it.
//!
//! A group's subtree is *captured* into a cell of a shared atlas page, and further passes turn that
//! into a blur, a distance field or a filtered picture. These are kept until something that they
//! depend on changes. An outline around ordinary sprites skips the capture, and uses a field kept
//! for each texture region.
//!
//! | Modules | Job |
//! |---|---|
//! | `planner`, `cache`, `motion` | Decide when a group needs a new plan, and how exact it must be |
//! | `outline` | Chooses an outline's route: `sprite_outline`, `merged_outline` or `tree_outline` with `tree_field` |
//! | `blur`, `filters` | Plan the other kinds |
//! | `bounds`, `cores`, `shape`, `sprites`, `tiles` | Read what a group's quads are like |
//! | `alpha`, `regions`, `fields`, `coarse_field` | What is known of, and kept for, a texture region |
//! | `capture`, `jobs`, `flood` | The offscreen passes |
//! | `atlas`, `page`, `cell_view`, `picture` | Their targets |

mod alpha;
mod atlas;
mod band;
mod blur;
mod bounds;
mod cache;
mod capture;
mod cell_view;
mod coarse_field;
mod cores;
mod fields;
mod filters;
mod flood;
mod jobs;
mod merged_outline;
mod motion;
mod outline;
mod page;
mod picture;
mod planner;
mod regions;
mod shape;
mod sprite_outline;
mod sprites;
mod tiles;
mod tree_field;
mod tree_outline;

use atlas::Atlas;
pub(super) use cache::EffectCaches;
use fields::Fields;
use jobs::Job;
use planner::{EffectOwner, Planner};
use regions::Regions;
use shape::Shape;
use sprites::Sprites;

use super::list::{Command, DrawList};
use super::painter::Painter;
use super::surface::Surface;
use super::traversal::Traversal;
use crate::Result;

/// What all the effects of a renderer share.
pub(super) struct Effects {
    atlas: Atlas,
    regions: Regions,
    fields: Fields,
    jobs: Vec<Job>,
    /// These two are kept between plans, so that a steady frame allocates nothing.
    sprites: Sprites,
    spare_shapes: Vec<Shape>,
    /// The pixels that this frame has redone for trees that came to rest.
    settled_pixels: u64,
}

impl Effects {
    pub fn new(budget: u64) -> Self {
        Self {
            atlas: Atlas::new(budget),
            regions: Regions::default(),
            fields: Fields::default(),
            jobs: Vec::new(),
            sprites: Sprites::default(),
            spare_shapes: Vec::new(),
            settled_pixels: 0,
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

    /// Plans the effects among `commands`, and draws what they need offscreen. Says whether they
    /// are all exact, so that they will stay as they are until something changes.
    pub fn prepare(
        &mut self,
        painter: &mut Painter,
        list: &DrawList,
        caches: &mut EffectCaches,
        commands: &[Command],
        surface: Surface,
    ) -> Result<bool> {
        let mut planner = Planner::new(self, painter, list, caches);
        planner.commands(commands, surface)?;
        let tally = planner.tally;
        painter.stats.effects_redone += tally.redone;
        let traversal = Traversal::new(list, caches);
        jobs::run(&mut self.jobs, &mut self.atlas, painter, traversal)?;
        Ok(tally.provisional == 0)
    }

    /// Frees what nothing can use any more, and whatever is over the budget.
    pub fn end_frame<'a>(&mut self, caches: impl Iterator<Item = &'a mut EffectCaches>) {
        self.settled_pixels = 0;
        self.regions.sweep();
        self.fields.sweep();
        if self.atlas.end_frame() {
            self.fields.sweep();
            caches.for_each(EffectCaches::drop_evicted);
        }
    }
}
