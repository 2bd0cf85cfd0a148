//! An array of quads with holes in it, so that an insertion moves only its neighbours.

use std::ops::Range;

use bytemuck::Zeroable;

use super::quad::{DrawQuad, QuadFlags, WorldCorners};
use super::role::Role;
use super::spacing::{self, Move};
use super::{Batch, BatchBuffer, MaterialId, Materials};
use crate::Result;
use crate::gl::{Device, VertexBuffer};
use crate::render::vertex::{Corners, SpriteVertex};
use crate::scene::NodeKey;

/// Batches and uploads are tracked for this many slots at a time.
const CHUNK: usize = 256;

/// A hole is left after this many slots.
const HOLE_SPACING: usize = 64;

/// Scratch space for more slots than this is given back after use.
const SMALL_SCRATCH: usize = 1024;

/// Neighbouring slots as the draw commands see them: a batch, or a mark between batches.
#[derive(Clone)]
pub(super) enum Run {
    Draw(Batch),
    Sorted(NodeKey),
    Open(NodeKey),
    Close,
}

/// The draw list's vertices in tree order, a quad to a slot.
#[derive(Default)]
pub(super) struct Slots {
    roles: Vec<Role>,
    corners: Vec<Corners<SpriteVertex>>,
    flags: Vec<QuadFlags>,
    chunks: Vec<Chunk>,
    holes: usize,
    since_hole: usize,
    runs_dirty: bool,
    moving: Vec<(Role, DrawQuad)>,
    moves: Vec<Move>,
}

/// The unit of dirty tracking: `CHUNK` slots, with their runs and what of them awaits upload.
#[derive(Default)]
struct Chunk {
    runs: Vec<Run>,
    runs_dirty: bool,
    dirty_range: Option<Range<usize>>,
}

impl Slots {
    pub fn len(&self) -> usize {
        self.roles.len()
    }

    pub fn corners(&self) -> &[Corners<SpriteVertex>] {
        &self.corners
    }

    pub fn role(&self, at: usize) -> Role {
        self.roles[at]
    }

    #[inline]
    pub fn quad(&self, at: usize) -> DrawQuad {
        DrawQuad {
            corners: self.corners[at],
            flags: self.flags[at],
        }
    }

    /// Fills one node's slots from the front and empties the rest. Says whether anything changed.
    #[inline]
    pub fn set_quads(
        &mut self,
        slots: Range<usize>,
        quads: &[DrawQuad],
        materials: &mut Materials,
    ) -> bool {
        let mut changed = false;
        for (at, quad) in slots.clone().zip(quads) {
            changed |= self.set_quad(at, quad, materials);
        }
        for at in slots.skip(quads.len()) {
            if !self.set_quad(at, &DrawQuad::empty(), materials) {
                break;
            }
            changed = true;
        }
        changed
    }

    /// Changes what a slot draws, and says whether that made a difference.
    #[inline(always)]
    fn set_quad(&mut self, at: usize, quad: &DrawQuad, materials: &mut Materials) -> bool {
        let held = &self.corners[at];
        if *held == quad.corners {
            return false;
        }
        if (held[0].material, self.flags[at]) != (quad.corners[0].material, quad.flags) {
            materials.recount(MaterialId::of(&held[0]), quad.material());
            self.mark_runs_dirty(at);
        }
        self.write(at, quad);
        true
    }

    /// Overwrites a slot with a quad of the material that it has already.
    #[inline(always)]
    pub fn overwrite_quad(&mut self, at: usize, quad: &DrawQuad) {
        if self.flags[at] != quad.flags {
            self.mark_runs_dirty(at);
        }
        self.write(at, quad);
    }

    /// Moves the corners of a quad, which looks as it did.
    #[inline(always)]
    pub fn move_quad(&mut self, at: usize, world: &WorldCorners) {
        if self.flags[at].is_large != world.is_large {
            self.flags[at].is_large = world.is_large;
            self.mark_runs_dirty(at);
        }
        for (corner, &position) in self.corners[at].iter_mut().zip(&world.positions) {
            corner.position = position;
        }
        self.mark_for_upload(at);
    }

    /// Whether a slot holds anything to draw.
    #[inline]
    pub fn is_drawn(&self, at: usize) -> bool {
        self.corners[at][0].material != 0.0
    }

    pub fn set_role(&mut self, at: usize, role: Role) {
        if self.roles[at] != role {
            self.holes -= usize::from(self.roles[at] == Role::Hole);
            self.holes += usize::from(role == Role::Hole);
            self.roles[at] = role;
            self.mark_runs_dirty(at);
        }
    }

    pub fn vacate(&mut self, at: usize, materials: &mut Materials) {
        self.set_quad(at, &DrawQuad::empty(), materials);
        self.set_role(at, Role::Hole);
    }

    /// Adds an empty slot at the end, and returns its index.
    pub fn push(&mut self, role: Role) -> usize {
        if self.since_hole >= HOLE_SPACING && !matches!(role, Role::Continued | Role::Hole) {
            self.push(Role::Hole);
        }
        self.since_hole = if role == Role::Hole {
            0
        } else {
            self.since_hole + 1
        };
        let at = self.len();
        if at / CHUNK == self.chunks.len() {
            self.chunks.push(Chunk::default());
        }
        self.holes += usize::from(role == Role::Hole);
        self.roles.push(role);
        self.corners.push(Zeroable::zeroed());
        self.flags.push(QuadFlags::default());
        self.put(at, role, &DrawQuad::empty());
        at
    }

    /// Moves the slots from `start` to the end so that they come before the slot now at `at`.
    /// `moved` hears the new index of every slot that shifts.
    pub fn move_tail(&mut self, start: usize, at: usize, mut moved: impl FnMut(Role, usize)) {
        if at >= start {
            return;
        }
        let mut moving = self.split_off(start);
        let at = self.make_room(at, moving.len(), &mut moved);
        for (at, (role, quad)) in (at..).zip(moving.drain(..)) {
            self.put(at, role, &quad);
            moved(role, at);
        }
        moving.shrink_to(SMALL_SCRATCH);
        self.moving = moving;
    }

    /// Gives back the room of removed nodes, once enough have gone to pay for a pass.
    pub fn tidy(&mut self, mut moved: impl FnMut(Role, usize)) {
        let end = self.roles.iter().rposition(|&role| role != Role::Hole);
        self.truncate(end.map_or(0, |last| last + 1));
        if self.holes > self.len() / 4 + CHUNK {
            let all = self.split_off(0).into_iter();
            *self = Self::default();
            for (role, quad) in all.filter(|(role, _)| *role != Role::Hole) {
                let at = self.push(role);
                self.write(at, &quad);
                moved(role, at);
            }
        }
    }

    /// Makes `count` holes before the slot now at `at`, and returns the index of the first.
    fn make_room(&mut self, at: usize, count: usize, moved: &mut impl FnMut(Role, usize)) -> usize {
        let mut moves = std::mem::take(&mut self.moves);
        let room = spacing::make_room(&self.roles, at, count, &mut moves);
        while self.len() < room.window_end {
            self.push(Role::Hole);
        }
        for Move { from, to } in moves.drain(..) {
            let role = self.roles[from];
            self.put(to, role, &self.quad(from));
            self.put(from, Role::Hole, &DrawQuad::empty());
            moved(role, to);
        }
        moves.shrink_to(SMALL_SCRATCH);
        self.moves = moves;
        room.at
    }

    fn split_off(&mut self, start: usize) -> Vec<(Role, DrawQuad)> {
        let mut tail = std::mem::take(&mut self.moving);
        tail.extend((start..self.len()).map(|at| (self.roles[at], self.quad(at))));
        self.truncate(start);
        tail
    }

    fn truncate(&mut self, len: usize) {
        if len == self.len() {
            return;
        }
        self.holes -= self
            .roles
            .drain(len..)
            .filter(|&it| it == Role::Hole)
            .count();
        self.corners.truncate(len);
        self.flags.truncate(len);
        (len / CHUNK..self.chunks.len()).for_each(|chunk| self.mark_runs_dirty(chunk * CHUNK));
        self.since_hole = 0;
    }

    /// Overwrites a slot whose material is counted elsewhere.
    fn put(&mut self, at: usize, role: Role, quad: &DrawQuad) {
        self.set_role(at, role);
        self.mark_runs_dirty(at);
        self.write(at, quad);
    }

    #[inline(always)]
    fn write(&mut self, at: usize, quad: &DrawQuad) {
        (self.corners[at], self.flags[at]) = (quad.corners, quad.flags);
        self.mark_for_upload(at);
    }

    #[inline(always)]
    fn mark_for_upload(&mut self, at: usize) {
        cover(&mut self.chunks[at / CHUNK].dirty_range, at..at + 1);
    }

    fn mark_runs_dirty(&mut self, at: usize) {
        self.chunks[at / CHUNK].runs_dirty = true;
        self.runs_dirty = true;
    }

    /// Has every run found again.
    pub fn outdate_runs(&mut self) {
        self.runs_dirty = true;
        self.chunks.iter_mut().for_each(|it| it.runs_dirty = true);
    }

    /// Finds the runs of the chunks that changed, and says whether there were any.
    pub fn refresh_runs(&mut self, materials: &Materials, max_textures: usize) -> bool {
        if !std::mem::take(&mut self.runs_dirty) {
            return false;
        }
        for index in 0..self.chunks.len() {
            if std::mem::take(&mut self.chunks[index].runs_dirty) {
                let mut runs = std::mem::take(&mut self.chunks[index].runs);
                runs.clear();
                for at in index * CHUNK..self.len().min((index + 1) * CHUNK) {
                    self.add_to_runs(&mut runs, at, materials, max_textures);
                }
                self.chunks[index].runs = runs;
            }
        }
        true
    }

    fn add_to_runs(
        &self,
        runs: &mut Vec<Run>,
        at: usize,
        materials: &Materials,
        max_textures: usize,
    ) {
        match self.roles[at] {
            Role::Open(node) => runs.push(Run::Open(node)),
            Role::Close(_) => runs.push(Run::Close),
            Role::First {
                node,
                is_sorted: true,
            } => runs.push(Run::Sorted(node)),
            Role::First { .. } | Role::Continued | Role::Hole => {
                // A slot that batches like the one before it is the commonest case by far.
                if let Some(Run::Draw(last)) = runs.last_mut()
                    && last.slots.end == at as u32
                    && self.corners[at][0].material == self.corners[at - 1][0].material
                    && let [_] = last.materials()
                {
                    return last.push(self.flags[at]);
                }
                let Some(batch) =
                    Batch::of(BatchBuffer::Slots { section: 0 }, at as u32, &self.quad(at))
                else {
                    return;
                };
                if let Some(Run::Draw(last)) = runs.last_mut()
                    && last.absorb(&batch, materials, max_textures)
                {
                    return;
                }
                runs.push(Run::Draw(batch));
            }
        }
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.chunks.iter().flat_map(|chunk| &chunk.runs)
    }

    pub fn upload(
        &mut self,
        device: &mut Device,
        buffer: &mut VertexBuffer<SpriteVertex>,
    ) -> Result<()> {
        let (len, vertices) = (self.len(), self.corners.as_flattened());
        let changed = self
            .chunks
            .iter()
            .filter_map(|chunk| chunk.dirty_range.clone());
        let changed = changed.map(|slots| slots.start.min(len) * 4..slots.end.min(len) * 4);
        buffer.update(device, vertices, changed)?;
        self.chunks
            .iter_mut()
            .for_each(|chunk| chunk.dirty_range = None);
        Ok(())
    }
}

/// Widens a range of changed quads to take in `more`.
#[inline(always)]
pub(super) fn cover(changed: &mut Option<Range<usize>>, more: Range<usize>) {
    let range = changed.get_or_insert(more.clone());
    *range = range.start.min(more.start)..range.end.max(more.end);
}
