//! What each slot of the draw list is for.

use crate::scene::NodeKey;

/// Why a slot is there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Hole,
    /// A node's first slot. If `is_sorted` it stays empty, and the quads are in the sorted buffer.
    First {
        node: NodeKey,
        is_sorted: bool,
    },
    /// A node's further slots, which follow its first with no hole between.
    Continued,
    Open(NodeKey),
    Close(NodeKey),
}
