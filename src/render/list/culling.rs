//! Leaving alone what is far out of sight, so that scrolling a large world costs what shows of it.
//!
//! When a node with many children moves and few of them show, its still children are measured.
//! Those outside a *region* around the view are *far*, and count as hidden. A child becomes *near*
//! again when the region reaches it, or when anything in it changes.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;

use super::extent::{MAX_LEVELS, Measure};
use super::role::Role;
use super::{Dirty, DrawList};
use crate::geometry::Bounds;
use crate::scene::{Changes, NodeKey};
use crate::{Nodes, Result};

/// Fewer children than this, or fewer slots, are quickly visited.
const MIN_CHILDREN: u32 = 16;
const MIN_SLOTS: usize = 512;

/// How many slots are looked at, to guess the share that shows.
const SAMPLES: usize = 32;

/// Culling pays once at most one in this many shows.
const SPARSE: usize = 4;

/// How far the region reaches beyond each edge of the view, as a share of the view.
const MARGIN: f32 = 1.0 / 24.0;

/// Zooming in shrinks the region once this share of its area would do.
const SHRINK_AT: f32 = 0.75;

/// Covers rounding, and labels that snap to pixels.
const SLACK_IN_PIXELS: f32 = 2.0;

/// While the region stays, the near children are measured again after this many moves.
const REVIEW_PERIOD: u32 = 64;

#[derive(Default)]
pub(super) struct Culling {
    by_parent: FxHashMap<NodeKey, Children>,
    /// Where each far child is in its parent's `far`.
    far_places: SecondaryMap<NodeKey, u32>,
}

/// The children of a node that culls them. All bounds are in its coordinates.
struct Children {
    /// No far child touches it.
    region: Bounds,
    near: BTreeSet<NodeKey>,
    far: Vec<NodeKey>,
    /// Those of `far`, packed for a quick scan.
    far_bounds: Vec<Bounds>,
    is_sparse: bool,
    moves_since_review: u32,
}

impl Culling {
    #[inline]
    pub fn is_far(&self, key: NodeKey) -> bool {
        self.far_places.contains_key(key)
    }

    pub fn culls_children(&self, parent: NodeKey) -> bool {
        self.by_parent.contains_key(&parent)
    }

    #[inline]
    pub fn has_sparse_children(&self, parent: NodeKey) -> bool {
        self.by_parent.get(&parent).is_some_and(|it| it.is_sparse)
    }

    /// `None` for a node that does not cull its children.
    pub fn near_children(&self, parent: NodeKey) -> Option<impl Iterator<Item = NodeKey>> {
        Some(self.by_parent.get(&parent)?.near.iter().copied())
    }

    /// Notes a node that joins the list.
    pub fn add(&mut self, key: NodeKey, parent: Option<NodeKey>) {
        if let Some(children) = parent.and_then(|it| self.by_parent.get_mut(&it)) {
            children.near.insert(key);
        }
    }

    /// Notes a node that leaves the list.
    pub fn remove(&mut self, key: NodeKey, parent: Option<NodeKey>) {
        self.by_parent.remove(&key);
        self.take_from_far(key, parent);
        if let Some(children) = parent.and_then(|it| self.by_parent.get_mut(&it)) {
            children.near.remove(&key);
        }
    }

    fn make_near(&mut self, key: NodeKey, parent: Option<NodeKey>) {
        self.take_from_far(key, parent);
        self.add(key, parent);
    }

    fn make_far(&mut self, key: NodeKey, parent: NodeKey, bounds: Bounds) {
        if let Some(children) = self.by_parent.get_mut(&parent) {
            self.far_places.insert(key, children.far.len() as u32);
            children.far.push(key);
            children.far_bounds.push(bounds);
        }
    }

    fn take_from_far(&mut self, key: NodeKey, parent: Option<NodeKey>) {
        if let Some(at) = self.far_places.remove(key)
            && let Some(children) = parent.and_then(|it| self.by_parent.get_mut(&it))
        {
            children.far.swap_remove(at as usize);
            children.far_bounds.swap_remove(at as usize);
            if let Some(&moved) = children.far.get(at as usize) {
                self.far_places[moved] = at;
            }
        }
    }
}

impl Children {
    /// Moves the region if `view` needs that, and says whether it did.
    fn follow(&mut self, view: Bounds) -> bool {
        let (wanted, area) = (view.grown(MARGIN), |it: Bounds| it.size().element_product());
        let serves =
            self.region.union(view) == self.region && area(wanted) >= area(self.region) * SHRINK_AT;
        if !serves {
            self.region = wanted;
        }
        !serves
    }
}

impl DrawList {
    /// Has a node cull its children from now on, if they are many and few were drawn last.
    pub(super) fn start_culling_if_worthwhile(&mut self, nodes: &Nodes, parent: NodeKey) {
        if nodes.links(parent).child_count < MIN_CHILDREN || self.culling.culls_children(parent) {
            return;
        }
        let slot = |key| Some(self.records.get(key)?.first_slot as usize);
        let first = nodes.linked_children(parent).find_map(slot);
        let last = nodes.linked_children_backwards(parent).find_map(slot);
        let span = first.unwrap_or(0)..last.unwrap_or(0);
        if span.len() < MIN_SLOTS {
            return;
        }
        // An odd stride does not fall in step with children of two or four slots.
        let samples = span.clone().step_by((span.len() / SAMPLES) | 1);
        let wasted = samples
            .clone()
            .filter(|&at| self.is_visited_for_nothing(at));
        if wasted.count() * SPARSE > samples.count() * (SPARSE - 1) {
            let placed = nodes.linked_children(parent);
            let children = Children {
                region: Bounds::EMPTY,
                near: placed.filter(|&it| self.records.contains_key(it)).collect(),
                far: Vec::new(),
                far_bounds: Vec::new(),
                is_sparse: false,
                moves_since_review: 0,
            };
            self.culling.by_parent.insert(parent, children);
        }
    }

    /// Whether a slot is that of a node which draws nothing, and which no hidden ancestor shields.
    fn is_visited_for_nothing(&self, slot: usize) -> bool {
        let Role::First {
            node,
            is_sorted: false,
        } = self.slots.role(slot)
        else {
            return false;
        };
        self.slots.quads.look(slot).material.is_none()
            && (self.records[node].parent).is_some_and(|it| self.records[it].passes_on.shown)
    }

    /// Makes near the far subtrees that have changed, and adds each to `by_depth`.
    pub(super) fn wake_changed(
        &mut self,
        nodes: &Nodes,
        changes: &Changes,
        by_depth: &mut Vec<(u32, NodeKey)>,
    ) {
        if self.culling.far_places.is_empty() {
            return;
        }
        let is_shown = |key| (self.records.get(key)).is_some_and(|it| it.passes_on.shown);
        for &changed in changes.parents.iter().chain(&changes.leaves) {
            if is_shown(changed) || nodes.find(changed).is_none() {
                continue;
            }
            for key in nodes.lineage(changed).take(MAX_LEVELS + 1) {
                if self.culling.is_far(key) {
                    self.culling.make_near(key, self.records[key].parent);
                    by_depth.push((self.records[key].passes_on.depth, key));
                }
            }
        }
    }

    /// Sorts into near and far the children of a node that was just refreshed, if it culls them and
    /// the view has moved enough. Returns what that changes for the near ones.
    pub(super) fn cull_children(&mut self, nodes: &Nodes, parent: NodeKey) -> Result<Dirty> {
        let Some(children) = self.culling.by_parent.get_mut(&parent) else {
            return Ok(Dirty::Nothing);
        };
        let passes_on = self.records[parent].passes_on;
        if !passes_on.shown {
            return Ok(Dirty::Nothing);
        }
        let camera = self.groups[passes_on.group].children_camera;
        let slack = SLACK_IN_PIXELS / camera.pixels_per_point.min_element();
        let view = (camera.cull_bounds.padded(slack)).transformed(passes_on.to_world().inverse());
        // A node that is scaled to nothing, or under an effect, may show any child.
        let is_bounded = view.size().is_finite() && !view.is_empty();
        let has_moved = children.follow(if is_bounded { view } else { Bounds::EVERYTHING });
        children.moves_since_review += 1;
        if !has_moved && children.moves_since_review < REVIEW_PERIOD {
            return Ok(Dirty::Nothing);
        }
        children.moves_since_review = 0;

        let (region, mut woken) = (children.region, std::mem::take(&mut self.scratch.woken));
        if has_moved {
            let far = children.far.iter().zip(&children.far_bounds);
            woken.extend(far.filter(|(_, it)| it.touches(region)).map(|(key, _)| key));
        }
        self.cull_near_children(nodes, parent, region)?;
        (woken.drain(..)).for_each(|key| self.culling.make_near(key, Some(parent)));
        self.scratch.woken = woken;
        Ok(self.update_sparseness(nodes, parent))
    }

    /// Hides the near children that lie outside `region`.
    fn cull_near_children(&mut self, nodes: &Nodes, parent: NodeKey, region: Bounds) -> Result<()> {
        let camera = self.groups[self.records[parent].passes_on.group].children_camera;
        let measure = Measure {
            list: self,
            nodes,
            region,
            pixels_per_point: camera.pixels_per_point.max_element(),
        };
        let near = self.culling.near_children(parent).into_iter().flatten();
        let far: Vec<_> = near
            .filter_map(|key| Some((key, measure.far_bounds(key)?)))
            .collect();
        for (key, bounds) in far {
            self.culling.make_far(key, parent, bounds);
            match nodes.has_children(key) {
                true => self.scratch.pending.push(key),
                false => _ = self.refresh(nodes, key)?,
            }
        }
        let Culling {
            by_parent,
            far_places,
        } = &mut self.culling;
        if let Some(children) = by_parent.get_mut(&parent) {
            children.near.retain(|&key| !far_places.contains_key(key));
        }
        Ok(())
    }

    fn update_sparseness(&mut self, nodes: &Nodes, parent: NodeKey) -> Dirty {
        let Some(children) = self.culling.by_parent.get_mut(&parent) else {
            return Dirty::Nothing;
        };
        // It takes more to end than to begin, so that a world at the threshold does not flicker.
        let share = if children.is_sparse {
            SPARSE / 2
        } else {
            SPARSE
        };
        let is_sparse = children.near.len() * share <= children.near.len() + children.far.len();
        if std::mem::replace(&mut children.is_sparse, is_sparse) == is_sparse {
            return Dirty::Nothing;
        }
        let inherited = self.inherited(nodes, parent).is_sparse;
        let record = &mut self.records[parent];
        record.passes_on.is_sparse = is_sparse || (inherited && !record.opens_group);
        Dirty::Style
    }
}
