//! Calling the custom nodes that update or lay out in every frame.
//!
//! Every custom node starts on both lists. The trait's default methods take it off again, so a
//! type needs no flag to say which of them it has.

use std::collections::BTreeMap;

use slotmap::SecondaryMap;

use super::custom::Callbacks;
use super::{NodeId, NodeKey, Nodes};
use crate::Result;

#[derive(Clone, Copy)]
pub(super) enum Hook {
    Update,
    Layout,
}

/// The order in which custom nodes were made.
type Serial = u64;

#[derive(Default)]
pub(super) struct Hooks {
    /// The nodes that have each [`Hook`].
    lists: [BTreeMap<Serial, (NodeKey, Callbacks)>; 2],
    serials: SecondaryMap<NodeKey, Serial>,
    next_serial: Serial,
    /// The calls of one round. They are listed first, because each may add and remove nodes.
    due: Vec<Call>,
}

struct Call {
    /// Lower ones go first, and equal ones by age.
    rank: usize,
    serial: Serial,
    node: NodeKey,
    callbacks: Callbacks,
}

impl Hooks {
    pub fn add(&mut self, node: NodeKey, callbacks: Callbacks) {
        for list in &mut self.lists {
            list.insert(self.next_serial, (node, callbacks));
        }
        self.serials.insert(node, self.next_serial);
        self.next_serial += 1;
    }

    pub fn remove(&mut self, node: NodeKey) {
        if let Some(serial) = self.serials.remove(node) {
            for list in &mut self.lists {
                list.remove(&serial);
            }
        }
    }
}

impl Nodes {
    /// Calls `CustomNode::update` on the running nodes, but for those that are paused. All of them
    /// run, and the first error is returned.
    pub(crate) fn update_custom_nodes(
        &mut self,
        dt: f32,
        is_paused: impl Fn(NodeId) -> bool,
    ) -> Result<()> {
        let is_due = |nodes: &Self, id| nodes.is_running(id) && !is_paused(id);
        self.call_hooks(
            Hook::Update,
            |nodes, id| is_due(nodes, id).then_some(0),
            |nodes, call| match nodes.is_running(NodeId::new(call.node)) {
                true => (call.callbacks.update)(nodes, call.node, dt),
                false => Ok(()),
            },
        )
    }

    /// Calls `CustomNode::layout` on the nodes that these trees show, parents first.
    pub(crate) fn lay_out_custom_nodes(&mut self, roots: &[NodeId]) -> Result<()> {
        let depth = |nodes: &Self, id: NodeId| {
            let is_visible = |&key: &NodeKey| nodes.any(key).base().is_visible();
            let mut shown = nodes.lineage(id.key).take_while(is_visible);
            shown.position(|key| roots.iter().any(|root| root.key == key))
        };
        self.call_hooks(Hook::Layout, depth, |nodes, call| {
            (call.callbacks.layout)(nodes, call.node)
        })
    }

    /// Takes a node off one list for good.
    pub(super) fn unhook(&mut self, node: NodeKey, hook: Hook) {
        if let Some(serial) = self.hooks.serials.get(node) {
            self.hooks.lists[hook as usize].remove(serial);
        }
    }

    /// Runs one round of the nodes that `rank` gives a place in it.
    fn call_hooks(
        &mut self,
        hook: Hook,
        rank: impl Fn(&Self, NodeId) -> Option<usize>,
        run: impl Fn(&mut Self, &Call) -> Result<()>,
    ) -> Result<()> {
        let mut due = std::mem::take(&mut self.hooks.due);
        let hooked = self.hooks.lists[hook as usize].iter();
        due.extend(hooked.filter_map(|(&serial, &(node, callbacks))| {
            Some(Call {
                rank: rank(self, NodeId::new(node))?,
                serial,
                node,
                callbacks,
            })
        }));
        due.sort_unstable_by_key(|call| (call.rank, call.serial));
        let mut result = Ok(());
        for call in due.drain(..) {
            if self.entries.contains_key(call.node) {
                result = result.and(run(self, &call));
            }
        }
        self.hooks.due = due;
        result
    }
}
