//! An array of quads with holes in it, so that an insertion moves only its neighbours.

use std::ops::Range;

use bytemuck::Zeroable;

use super::quad::{Piece, Placed, Traits};
use super::role::Role;
use super::spacing::{self, Move};
use super::{Batch, MaterialId, Materials, Store};
use crate::Result;
use crate::gl::{Device, VertexBuffer};
use crate::render::vertex::{Corners, SpriteVertex};
use crate::scene::NodeKey;

/// Batches and uploads are tracked for this many slots at a time.
const PAGE: usize = 256;

/// A hole is left after this many slots.
const HOLE_SPACING: usize = 64;

/// Scratch space for more slots than this is given back after use.
const SMALL_SCRATCH: usize = 1024;

/// A stretch of slots, summed up.
#[derive(Clone)]
pub(super) enum Run {
    Draw(Batch),
    Aside(NodeKey),
    Open(NodeKey),
    Close,
}

#[derive(Default)]
pub(super) struct Slots {
    roles: Vec<Role>,
    corners: Vec<Corners<SpriteVertex>>,
    traits: Vec<Traits>,
    pages: Vec<Page>,
    holes: usize,
    since_hole: usize,
    runs_stale: bool,
    moving: Vec<(Role, Piece)>,
    moves: Vec<Move>,
}

#[derive(Default)]
struct Page {
    runs: Vec<Run>,
    runs_stale: bool,
    not_uploaded: Option<Range<usize>>,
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
    pub fn piece(&self, at: usize) -> Piece {
        Piece {
            corners: self.corners[at],
            traits: self.traits[at],
        }
    }

    /// Changes what a slot draws, and says whether that made a difference.
    #[inline]
    pub fn set_piece(&mut self, at: usize, piece: &Piece, materials: &mut Materials) -> bool {
        let held = &self.corners[at];
        if *held == piece.corners {
            return false;
        }
        let old = MaterialId::of(&held[0]);
        if (old, self.traits[at]) != (piece.material(), piece.traits) {
            materials.exchange(old, piece.material());
            self.outdate_runs(at);
        }
        self.write(at, piece);
        true
    }

    /// Overwrites a slot with a piece of the material that it has already.
    #[inline(always)]
    pub fn set_like_piece(&mut self, at: usize, piece: &Piece) {
        if self.traits[at] != piece.traits {
            self.outdate_runs(at);
        }
        self.write(at, piece);
    }

    /// Moves the corners of a piece, which looks as it did.
    #[inline(always)]
    pub fn move_piece(&mut self, at: usize, placed: &Placed) {
        if self.traits[at].is_large != placed.is_large {
            self.traits[at].is_large = placed.is_large;
            self.outdate_runs(at);
        }
        for (corner, &position) in self.corners[at].iter_mut().zip(&placed.positions) {
            corner.position = position;
        }
        self.outdate_upload(at);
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
            self.outdate_runs(at);
        }
    }

    pub fn vacate(&mut self, at: usize, materials: &mut Materials) {
        self.set_piece(at, &Piece::empty(), materials);
        self.set_role(at, Role::Hole);
    }

    /// Adds an empty slot at the end, and returns its index.
    pub fn push(&mut self, role: Role) -> usize {
        if self.since_hole >= HOLE_SPACING && !matches!(role, Role::Further | Role::Hole) {
            self.push(Role::Hole);
        }
        self.since_hole = if role == Role::Hole {
            0
        } else {
            self.since_hole + 1
        };
        let at = self.len();
        if at / PAGE == self.pages.len() {
            self.pages.push(Page::default());
        }
        self.holes += usize::from(role == Role::Hole);
        self.roles.push(role);
        self.corners.push(Zeroable::zeroed());
        self.traits.push(Traits::default());
        self.put(at, role, &Piece::empty());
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
        for (at, (role, piece)) in (at..).zip(moving.drain(..)) {
            self.put(at, role, &piece);
            moved(role, at);
        }
        moving.shrink_to(SMALL_SCRATCH);
        self.moving = moving;
    }

    /// Gives back the room of removed nodes, once enough have gone to pay for a pass.
    pub fn tidy(&mut self, mut moved: impl FnMut(Role, usize)) {
        let end = self.roles.iter().rposition(|&role| role != Role::Hole);
        self.truncate(end.map_or(0, |last| last + 1));
        if self.holes > self.len() / 4 + PAGE {
            let all = self.split_off(0).into_iter();
            *self = Self::default();
            for (role, piece) in all.filter(|(role, _)| *role != Role::Hole) {
                let at = self.push(role);
                self.write(at, &piece);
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
            self.put(to, role, &self.piece(from));
            self.put(from, Role::Hole, &Piece::empty());
            moved(role, to);
        }
        moves.shrink_to(SMALL_SCRATCH);
        self.moves = moves;
        room.at
    }

    fn split_off(&mut self, start: usize) -> Vec<(Role, Piece)> {
        let mut tail = std::mem::take(&mut self.moving);
        tail.extend((start..self.len()).map(|at| (self.roles[at], self.piece(at))));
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
        self.traits.truncate(len);
        (len / PAGE..self.pages.len()).for_each(|page| self.outdate_runs(page * PAGE));
        self.since_hole = 0;
    }

    /// Overwrites a slot whose material is counted elsewhere.
    fn put(&mut self, at: usize, role: Role, piece: &Piece) {
        self.set_role(at, role);
        self.outdate_runs(at);
        self.write(at, piece);
    }

    #[inline(always)]
    fn write(&mut self, at: usize, piece: &Piece) {
        (self.corners[at], self.traits[at]) = (piece.corners, piece.traits);
        self.outdate_upload(at);
    }

    #[inline(always)]
    fn outdate_upload(&mut self, at: usize) {
        cover(&mut self.pages[at / PAGE].not_uploaded, at..at + 1);
    }

    fn outdate_runs(&mut self, at: usize) {
        self.pages[at / PAGE].runs_stale = true;
        self.runs_stale = true;
    }

    /// Sums up again the pages that changed, and says whether there were any.
    pub fn refresh_runs(&mut self, materials: &Materials, max_textures: usize) -> bool {
        if !std::mem::take(&mut self.runs_stale) {
            return false;
        }
        for index in 0..self.pages.len() {
            if std::mem::take(&mut self.pages[index].runs_stale) {
                let mut runs = std::mem::take(&mut self.pages[index].runs);
                runs.clear();
                for at in index * PAGE..self.len().min((index + 1) * PAGE) {
                    self.add_to_runs(&mut runs, at, materials, max_textures);
                }
                self.pages[index].runs = runs;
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
            Role::First { node, aside: true } => runs.push(Run::Aside(node)),
            Role::First { .. } | Role::Further | Role::Hole => {
                let Some(batch) =
                    Batch::of(Store::Slots { section: 0 }, at as u32, &self.piece(at))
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
        self.pages.iter().flat_map(|page| &page.runs)
    }

    pub fn upload(
        &mut self,
        device: &mut Device,
        buffer: &mut VertexBuffer<SpriteVertex>,
    ) -> Result<()> {
        let (len, vertices) = (self.len(), self.corners.as_flattened());
        let changed = self
            .pages
            .iter()
            .filter_map(|page| page.not_uploaded.clone());
        let changed = changed.map(|slots| slots.start.min(len) * 4..slots.end.min(len) * 4);
        buffer.update(device, vertices, changed)?;
        self.pages
            .iter_mut()
            .for_each(|page| page.not_uploaded = None);
        Ok(())
    }
}

/// Widens a range of changed quads to take in `more`.
#[inline(always)]
pub(super) fn cover(changed: &mut Option<Range<usize>>, more: Range<usize>) {
    let range = changed.get_or_insert(more.clone());
    *range = range.start.min(more.start)..range.end.max(more.end);
}
