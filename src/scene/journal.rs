//! The record of what changed, so that a renderer's work can follow it.

use std::rc::{Rc, Weak};

use super::{NodeKey, Nodes};

/// What happened between two frames. Either list may name nodes that are gone.
#[derive(Default)]
pub(crate) struct Changes {
    /// Nodes that are new, were borrowed mutably, or were displaced.
    pub touched: Vec<NodeKey>,
    /// Nodes that left their place in the drawing order, each descendant listed too.
    pub displaced: Vec<NodeKey>,
}

/// How far a reader has followed which arena.
#[derive(Default)]
pub(crate) struct Checkpoint {
    arena: Weak<()>,
    reads: u64,
}

#[derive(Default)]
pub(super) struct Journal {
    changes: Changes,
    arena: Rc<()>,
    reads: u64,
}

/// Which of the journal's lists a node need not enter again.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    touched: bool,
    /// If a node has this mark, so do all its descendants.
    displaced: bool,
}

impl Marks {
    /// A new node has no place to leave.
    pub const NEW: Self = Self {
        touched: false,
        displaced: true,
    };
}

impl Journal {
    #[inline]
    pub fn touch(&mut self, key: NodeKey, marks: &mut Marks) {
        if !std::mem::replace(&mut marks.touched, true) {
            self.changes.touched.push(key);
        }
    }
}

impl Nodes {
    pub(super) fn note_new(&mut self, key: NodeKey) {
        // With no renderer reading, nodes that came and went would pile up.
        let touched = &mut self.journal.changes.touched;
        if touched.len() > 2 * self.entries.len() + 1024 {
            touched.retain(|&key| self.entries.contains_key(key));
        }
        self.journal.touch(key, &mut self.entries[key].marks);
    }

    /// Records that a subtree is leaving its place.
    pub(super) fn displace(&mut self, root: NodeKey) {
        let mut next = (!self.entries[root].marks.displaced).then_some(root);
        while let Some(key) = next {
            let marks = &mut self.entries[key].marks;
            if !std::mem::replace(&mut marks.displaced, true) {
                self.journal.changes.displaced.push(key);
            }
            self.journal.touch(key, marks);
            next = self.next_below(root, key);
        }
    }

    /// Moves the journal into `changes`, and says whether that is everything since `checkpoint`.
    /// It is not if the reader is new, or another reader came between.
    pub(crate) fn take_changes(
        &mut self,
        checkpoint: &mut Checkpoint,
        changes: &mut Changes,
    ) -> bool {
        self.settle_order();
        changes.touched.clear();
        changes.displaced.clear();
        std::mem::swap(changes, &mut self.journal.changes);
        changes.touched.retain(|&key| {
            let entry = self.entries.get_mut(key);
            let settled = Marks {
                touched: false,
                displaced: false,
            };
            entry.map(|entry| entry.marks = settled).is_some()
        });

        let arena = Rc::downgrade(&self.journal.arena);
        let complete = checkpoint.arena.ptr_eq(&arena) && checkpoint.reads == self.journal.reads;
        self.journal.reads += 1;
        let reads = self.journal.reads;
        *checkpoint = Checkpoint { arena, reads };
        complete
    }
}
