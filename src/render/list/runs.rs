//! The slots as the draw commands see them: batches, and the marks between those.

use super::quad_array::CHUNK;
use super::role::Role;
use super::slots::Slots;
use super::{Batch, BatchBuffer, Materials};
use crate::scene::NodeKey;

#[derive(Clone)]
pub(super) enum Run {
    Draw(Batch),
    Sorted(NodeKey),
    Open(NodeKey),
    Close,
}

/// The runs of each chunk of slots.
#[derive(Default)]
pub(super) struct Runs {
    chunks: Vec<Vec<Run>>,
    dirty: Vec<bool>,
}

impl Runs {
    pub fn iter(&self) -> impl Iterator<Item = &Run> {
        self.chunks.iter().flatten()
    }

    /// Finds the runs of the chunks that changed, or of `all`, and says whether there were any.
    pub fn refresh(
        &mut self,
        slots: &mut Slots,
        all: bool,
        materials: &Materials,
        max_textures: usize,
    ) -> bool {
        if !(all || slots.quads.is_any_batch_dirty()) {
            return false;
        }
        self.dirty.extend(slots.quads.take_dirty_batches());
        (self.chunks).resize_with(slots.len().div_ceil(CHUNK), Vec::new);
        let chunks = (self.chunks.iter_mut().enumerate()).zip(self.dirty.drain(..));
        for ((index, runs), _) in chunks.filter(|&(_, is_dirty)| all || is_dirty) {
            runs.clear();
            for at in index * CHUNK..slots.len().min((index + 1) * CHUNK) {
                add_slot(runs, slots, at, materials, max_textures);
            }
        }
        true
    }
}

#[inline(always)]
fn add_slot(
    runs: &mut Vec<Run>,
    slots: &Slots,
    at: usize,
    materials: &Materials,
    max_textures: usize,
) {
    let look = slots.quads.look(at);
    if look.material.is_none() {
        return match slots.role(at) {
            Role::Open(node) => runs.push(Run::Open(node)),
            Role::Close(_) => runs.push(Run::Close),
            Role::First {
                node,
                is_sorted: true,
            } => runs.push(Run::Sorted(node)),
            Role::First { .. } | Role::Continued | Role::Hole => {}
        };
    }
    let batch = || Batch::of(BatchBuffer::Slots { section: 0 }, at as u32, look);
    if let Some(Run::Draw(last)) = runs.last_mut()
        && (last.push(at as u32, look)
            || batch().is_some_and(|it| last.absorb(&it, materials, max_textures)))
    {
        return;
    }
    runs.extend(batch().map(Run::Draw));
}
