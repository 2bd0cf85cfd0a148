//! The record of what changed, so that a renderer's work can follow it.

use std::rc::{Rc, Weak};

use super::{NodeKey, Nodes};

/// What happened between two frames.
#[derive(Default)]
pub(crate) struct Changes {
    /// Nodes with children that are new, were borrowed mutably, or were displaced.
    pub parents: Vec<NodeKey>,
    /// The same without children.
    pub leaves: Vec<NodeKey>,
    /// Nodes that left their place in the drawing order, each descendant listed too. Some are gone.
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
    touched: Vec<NodeKey>,
    displaced: Vec<NodeKey>,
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

    const READ: Self = Self {
        touched: false,
        displaced: false,
    };
}

impl Journal {
    #[inline]
    pub fn touch(&mut self, key: NodeKey, marks: &mut Marks) {
        if !std::mem::replace(&mut marks.touched, true) {
            self.touched.push(key);
        }
    }
}

impl Nodes {
    pub(super) fn note_new(&mut self, key: NodeKey) {
        // With no renderer reading, nodes that came and went would pile up.
        let touched = &mut self.journal.touched;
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
                self.journal.displaced.push(key);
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
        changes.parents.clear();
        changes.leaves.clear();
        changes.displaced.clear();
        std::mem::swap(&mut changes.displaced, &mut self.journal.displaced);
        for key in self.journal.touched.drain(..) {
            if let Some(entry) = self.entries.get_mut(key) {
                entry.marks = Marks::READ;
                match entry.links.first_child {
                    Some(_) => changes.parents.push(key),
                    None => changes.leaves.push(key),
                }
            }
        }

        let arena = Rc::downgrade(&self.journal.arena);
        let complete = checkpoint.arena.ptr_eq(&arena) && checkpoint.reads == self.journal.reads;
        self.journal.reads += 1;
        let reads = self.journal.reads;
        *checkpoint = Checkpoint { arena, reads };
        complete
    }
}
