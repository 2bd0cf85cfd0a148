//! What each group's effect keeps between frames.

use std::rc::Rc;

use slotmap::SecondaryMap;

use super::atlas::AtlasCell;
use super::cell_view::CellView;
use super::jobs::Process;
use crate::geometry::Bounds;
use crate::render::list::{Group, GroupKey};
use crate::render::surface::Surface;
use crate::render::traversal::{Composite, Composites};
use crate::{Effect, Vec2};

/// The caches of one draw list's groups.
#[derive(Default)]
pub(in crate::render) struct EffectCaches(pub(super) SecondaryMap<GroupKey, GroupCache>);

#[derive(Default)]
pub(super) struct GroupCache {
    pub plan: Plan,
    /// What the plan was made for.
    pub plan_key: Option<PlanKey>,
    pub captures: Captures,
}

/// How an effect is shown.
#[derive(Default)]
pub(super) struct Plan {
    pub composite: Composite,
    /// The atlas cells that the composite reads.
    pub cells: Vec<Rc<AtlasCell>>,
}

/// Everything that a plan depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PlanKey {
    content_hash: u64,
    surface: Surface,
    effect: Option<Effect>,
    fade: u8,
    width_scale: f32,
}

#[derive(Default)]
pub(super) struct Captures {
    /// On the surface's own pixels.
    pub on_surface: Option<Capture>,
    /// On the texture's grid, for a pixel-art outline.
    pub on_texels: Option<Capture>,
}

/// A group's content, drawn into an atlas cell and processed there.
#[derive(Clone)]
pub(super) struct Capture {
    pub cell: Rc<AtlasCell>,
    pub view: CellView,
    /// The hash of what was drawn.
    pub content_hash: u64,
    pub process: Process,
}

impl Capture {
    /// The texture coordinate that shows a point of the world.
    pub fn uv(&self, world: Vec2) -> Vec2 {
        (self.cell).uv(self.view.world_to_cell.transform_point2(world))
    }

    pub fn uv_rect(&self) -> Bounds {
        self.cell.uv_rect(self.view.size)
    }
}

impl PlanKey {
    pub fn new(group: &Group, content_hash: u64, surface: Surface) -> Self {
        let settings = &group.settings;
        Self {
            content_hash,
            surface,
            effect: settings.effect,
            fade: settings.fade,
            width_scale: settings.width_scale,
        }
    }
}

impl Plan {
    /// Whether none of its cells has been evicted.
    pub fn is_live(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_live())
    }

    pub fn clear(&mut self) {
        self.composite.quads.clear();
        self.composite.content_on_top = false;
        self.cells.clear();
    }
}

impl EffectCaches {
    pub fn remove(&mut self, group: GroupKey) {
        self.0.remove(group);
    }

    /// Lets go of evicted pages, so that their memory is really freed.
    pub(super) fn drop_evicted(&mut self) {
        for cache in self.0.values_mut() {
            if !cache.plan.is_live() {
                cache.plan.clear();
                cache.plan_key = None;
            }
            for capture in [
                &mut cache.captures.on_surface,
                &mut cache.captures.on_texels,
            ] {
                capture.take_if(|capture| !capture.cell.is_live());
            }
        }
    }
}

impl Composites for EffectCaches {
    fn get(&self, group: GroupKey) -> Option<&Composite> {
        self.0.get(group).map(|cache| &cache.plan.composite)
    }
}
