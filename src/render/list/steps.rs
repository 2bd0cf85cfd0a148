//! From the slots' runs to each group's steps, in final drawing order.

use super::slots::Run;
use super::{Batch, DrawList, GroupKey, Materials, Step, Store};
use crate::scene::NodeKey;

/// Something in a group, before the sort by global z order.
pub(super) struct Sortable {
    global_z: f32,
    tree_order: usize,
    item: Item,
}

enum Item {
    Draw(Batch),
    Aside(NodeKey),
    Group(GroupKey),
}

/// A group whose closing slot has not come yet.
pub(super) struct OpenGroup {
    key: GroupKey,
    first_item: usize,
    picture: Option<NodeKey>,
}

impl DrawList {
    /// Rebuilds the steps if anything but the vertices of batched quads has changed.
    pub(super) fn refresh_steps(&mut self) {
        let runs_changed = self
            .slots
            .refresh_runs(&self.materials, self.batch_textures);
        if !(std::mem::take(&mut self.steps_stale) || runs_changed || self.asides.is_order_stale())
        {
            return;
        }
        self.targets.clear();
        self.asides.begin_gathering();
        let slots = std::mem::take(&mut self.slots);
        let mut section = 0;
        self.begin_group(self.top);
        for run in slots.runs() {
            match run {
                Run::Draw(batch) => {
                    let mut batch = batch.clone();
                    batch.store = Store::Slots { section };
                    self.add_item(0.0, Item::Draw(batch));
                }
                Run::Aside(node) => self.add_aside(*node),
                Run::Open(node) => self.begin_group(self.records[*node].passes_on.group),
                Run::Close => self.end_group(),
            }
            section += u32::from(matches!(run, Run::Open(_) | Run::Close));
        }
        self.end_group();
        self.slots = slots;
    }

    fn add_item(&mut self, global_z: f32, item: Item) {
        let tree_order = self.scratch.sorting.len();
        self.scratch.sorting.push(Sortable {
            global_z,
            tree_order,
            item,
        });
    }

    fn add_aside(&mut self, node: NodeKey) {
        let record = self.records[node];
        let is_picture = record.opens_group
            && self.groups[record.passes_on.group]
                .settings
                .target()
                .is_some();
        match self.scratch.open.last_mut() {
            Some(open) if is_picture => open.picture = Some(node),
            _ => self.add_item(self.asides.global_z(node), Item::Aside(node)),
        }
    }

    fn begin_group(&mut self, key: GroupKey) {
        self.groups[key].stencil = None;
        self.scratch.open.push(OpenGroup {
            key,
            first_item: self.scratch.sorting.len(),
            picture: None,
        });
    }

    fn end_group(&mut self) {
        let Some(open) = self.scratch.open.pop() else {
            return;
        };
        let group = &mut self.groups[open.key];
        let (mut steps, mut picture) = (
            std::mem::take(&mut group.steps),
            std::mem::take(&mut group.picture),
        );
        steps.clear();
        picture.clear();

        let mut sorting = std::mem::take(&mut self.scratch.sorting);
        sorting[open.first_item..].sort_unstable_by(|a, b| {
            (a.global_z.total_cmp(&b.global_z)).then(a.tree_order.cmp(&b.tree_order))
        });
        let mut steps_clip = false;
        for Sortable { item, .. } in sorting.drain(open.first_item..) {
            match item {
                Item::Draw(batch) => {
                    add_batch(&mut steps, batch, &self.materials, self.batch_textures)
                }
                Item::Aside(node) => self.gather(&mut steps, node),
                Item::Group(key) => {
                    steps_clip |= self.groups[key].body_clips();
                    steps.push(Step::Group(key));
                }
            }
        }
        self.scratch.sorting = sorting;
        if let Some(node) = open.picture {
            self.gather(&mut picture, node);
        }
        let group = &mut self.groups[open.key];
        (group.steps, group.picture, group.steps_clip) = (steps, picture, steps_clip);
        self.hand_to_parent(open.key);
    }

    fn hand_to_parent(&mut self, key: GroupKey) {
        let group = &self.groups[key];
        let Some(parent) = group.parent.filter(|_| group.settings.shown) else {
            return;
        };
        if group.settings.target().is_some() {
            self.targets.push(key);
        }
        match group.is_stencil {
            true => self.groups[parent].stencil = Some(key),
            false => self.add_item(group.settings.global_z, Item::Group(key)),
        }
    }

    fn gather(&mut self, steps: &mut Vec<Step>, node: NodeKey) {
        for (at, piece) in self.asides.gather(node) {
            if let Some(batch) = Batch::of(Store::Gathered, at, piece) {
                add_batch(steps, batch, &self.materials, self.batch_textures);
            }
        }
    }
}

fn add_batch(steps: &mut Vec<Step>, batch: Batch, materials: &Materials, max_textures: usize) {
    if let Some(Step::Draw(last)) = steps.last_mut()
        && last.absorb(&batch, materials, max_textures)
    {
        return;
    }
    steps.push(Step::Draw(batch));
}
