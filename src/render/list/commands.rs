//! Building each group's draw commands from the slots' runs, sorted by global z order.

use smallvec::SmallVec;

use super::slots::Run;
use super::{Batch, BatchBuffer, Command, DrawList, GroupKey, Materials};
use crate::scene::NodeKey;

/// Something in a group, before the sort by global z order.
pub(super) struct SortItem {
    global_z: f32,
    tree_order: usize,
    item: Item,
}

enum Item {
    Draw(Batch),
    Sorted(NodeKey),
    Group(GroupKey),
}

/// A group whose closing slot has not come yet.
pub(super) struct OpenGroup {
    key: GroupKey,
    first_item: usize,
    picture: Option<NodeKey>,
    /// The groups in it that stay out of its effect.
    left_out: SmallVec<[GroupKey; 2]>,
}

impl DrawList {
    /// The commands, with neighbouring batches as one where their programs' uniforms are equal.
    /// Uniforms change without the list's knowing, so it cannot join those itself.
    pub fn joined(&self, commands: &[Command]) -> impl Iterator<Item = Command> {
        let material = |batch: &Batch| &self.materials[batch.materials()[0]];
        let mut commands = commands.iter().peekable();
        std::iter::from_fn(move || {
            let mut command = commands.next()?.clone();
            while let (Command::Draw(batch), Some(Command::Draw(next))) =
                (&mut command, commands.peek())
                && batch.adjoins(next)
                && material(batch).shades_like(material(next))
            {
                batch.extend(next);
                commands.next();
            }
            Some(command)
        })
    }

    /// Rebuilds the commands if anything but the vertices of batched quads has changed.
    pub(super) fn refresh_commands(&mut self) {
        if self.materials.take_sharing_changed() {
            self.slots.outdate_runs();
        }
        let runs_changed = self
            .slots
            .refresh_runs(&self.materials, self.batch_textures);
        if !(std::mem::take(&mut self.commands_dirty)
            || runs_changed
            || self.sorted.is_order_dirty())
        {
            return;
        }
        self.targets.clear();
        self.sorted.begin_gathering();
        let slots = std::mem::take(&mut self.slots);
        let mut section = 0;
        self.begin_group(self.top);
        for run in slots.runs() {
            match run {
                Run::Draw(batch) => {
                    let mut batch = batch.clone();
                    batch.buffer = BatchBuffer::Slots { section };
                    self.add_item(0.0, Item::Draw(batch));
                }
                Run::Sorted(node) => self.add_sorted(*node),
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
        self.scratch.sorting.push(SortItem {
            global_z,
            tree_order,
            item,
        });
    }

    fn add_sorted(&mut self, node: NodeKey) {
        let record = self.records[node];
        let is_picture = record.opens_group
            && self.groups[record.passes_on.group]
                .settings
                .target()
                .is_some();
        match self.scratch.open.last_mut() {
            Some(open) if is_picture => open.picture = Some(node),
            _ => self.add_item(self.sorted.global_z(node), Item::Sorted(node)),
        }
    }

    fn begin_group(&mut self, key: GroupKey) {
        self.groups[key].stencil = None;
        self.scratch.open.push(OpenGroup {
            key,
            first_item: self.scratch.sorting.len(),
            picture: None,
            left_out: SmallVec::new(),
        });
    }

    fn end_group(&mut self) {
        let Some(open) = self.scratch.open.pop() else {
            return;
        };
        let group = &mut self.groups[open.key];
        let (mut commands, mut picture) = (
            std::mem::take(&mut group.commands),
            std::mem::take(&mut group.picture),
        );
        commands.clear();
        picture.clear();

        let mut sorting = std::mem::take(&mut self.scratch.sorting);
        sorting[open.first_item..].sort_unstable_by(|a, b| {
            (a.global_z.total_cmp(&b.global_z)).then(a.tree_order.cmp(&b.tree_order))
        });
        let mut commands_clip = false;
        for SortItem { item, .. } in sorting.drain(open.first_item..) {
            match item {
                Item::Draw(batch) => {
                    add_batch(&mut commands, batch, &self.materials, self.batch_textures)
                }
                Item::Sorted(node) => self.gather(&mut commands, node),
                Item::Group(key) => {
                    commands_clip |= self.groups[key].content_clips();
                    commands.push(Command::Group(key));
                }
            }
        }
        self.scratch.sorting = sorting;
        if let Some(node) = open.picture {
            self.gather(&mut picture, node);
        }
        let group = &mut self.groups[open.key];
        (group.commands, group.picture, group.commands_clip) = (commands, picture, commands_clip);
        self.hand_over(open);
    }

    /// Hands on a finished group, between those that stay out of it: the ones that are behind its
    /// node, and the others.
    fn hand_over(&mut self, open: OpenGroup) {
        let group = &self.groups[open.key];
        let global_z = group.settings.global_z;
        let own_slot = self.records.get(group.node).map_or(0, |it| it.first_slot);
        let behind = (open.left_out).partition_point(|&it| self.groups[it].open_slot < own_slot);
        let (behind, in_front) = open.left_out.split_at(behind);
        let in_order = behind.iter().chain([&open.key]).chain(in_front);
        match self.scratch.open.last_mut() {
            Some(around) if group.stays_out => around.left_out.extend(in_order.copied()),
            _ => in_order.for_each(|&key| self.hand_to_parent(key, global_z)),
        }
    }

    /// `global_z` stands in for the group's own if that is zero.
    fn hand_to_parent(&mut self, key: GroupKey, global_z: f32) {
        let group = &self.groups[key];
        let Some(parent) = group.parent.filter(|_| group.settings.shown) else {
            return;
        };
        if group.settings.target().is_some() {
            self.targets.push(key);
        }
        match group.is_stencil {
            true => self.groups[parent].stencil = Some(key),
            false => {
                let own = Some(group.settings.global_z).filter(|&it| it != 0.0);
                self.add_item(own.unwrap_or(global_z), Item::Group(key));
            }
        }
    }

    fn gather(&mut self, commands: &mut Vec<Command>, node: NodeKey) {
        for (at, quad) in self.sorted.gather(node) {
            if let Some(batch) = Batch::of(BatchBuffer::Sorted, at, quad) {
                add_batch(commands, batch, &self.materials, self.batch_textures);
            }
        }
    }
}

fn add_batch(
    commands: &mut Vec<Command>,
    batch: Batch,
    materials: &Materials,
    max_textures: usize,
) {
    if let Some(Command::Draw(last)) = commands.last_mut()
        && last.absorb(&batch, materials, max_textures)
    {
        return;
    }
    commands.push(Command::Draw(batch));
}
