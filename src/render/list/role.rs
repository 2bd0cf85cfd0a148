//! What each slot of the draw list is for.

use crate::scene::NodeKey;

/// Why a slot is there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Hole,
    /// A node's first slot. `aside` marks the place of geometry that is kept elsewhere.
    First {
        node: NodeKey,
        aside: bool,
    },
    /// A node's further slots, which follow its first with no hole between.
    Further,
    Open(NodeKey),
    Close(NodeKey),
}
