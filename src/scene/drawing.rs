//! Asking a custom node for its picture, no more often than it could differ.

use super::geometry::{DrawConditions, Reads};
use super::mesh::Mesh;
use super::{AnyNode, Geometry, NodeKey, Nodes};
use crate::Result;
use crate::geometry::Bounds;

/// What a custom node last drew for one surface.
pub(crate) struct Drawing {
    pub mesh: Mesh,
    /// The box around the mesh, in the node's coordinates.
    pub bounds: Bounds,
    /// As of the last refresh.
    pub conditions: DrawConditions,
    /// When the node was asked, as a count of the journal's reads, and what it looked at.
    asked: Option<(u64, Reads)>,
}

impl Drawing {
    pub fn new(conditions: DrawConditions) -> Self {
        Self {
            mesh: Mesh::default(),
            bounds: Bounds::EMPTY,
            conditions,
            asked: None,
        }
    }

    /// Asks the node again, unless what it drew still holds.
    pub fn refresh(
        &mut self,
        nodes: &Nodes,
        key: NodeKey,
        conditions: DrawConditions,
    ) -> Result<()> {
        let AnyNode::Custom(node) = nodes.any(key) else {
            return Ok(());
        };
        let before = std::mem::replace(&mut self.conditions, conditions);
        let holds = |&(asked_at, reads): &(u64, Reads)| {
            (asked_at == nodes.journal_reads() || !nodes.was_edited(key))
                && reads.are_alike(&before, &conditions)
        };
        if self.asked.as_ref().is_some_and(holds) {
            return Ok(());
        }
        self.asked = None;
        let mut geometry = Geometry::new(&mut self.mesh, &conditions);
        node.describe_picture(&mut geometry);
        let (bounds, reads) = geometry.finish(|| nodes.describe(key))?;
        (self.bounds, self.asked) = (bounds, Some((nodes.journal_reads(), reads)));
        Ok(())
    }
}
