//! Calling the custom nodes that update or lay out in every frame.
//!
//! Every custom node starts on both lists. The trait's default methods take it off again, so a
//! type needs no flag to say which of them it has. Under a hidden node, layouts sleep: they leave
//! their list until that node shows or they are moved, so a frame's cost follows what is shown.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;

use super::custom::Callbacks;
use super::{NodeId, NodeKey, Nodes, Visit};
use crate::Result;

#[derive(Clone, Copy)]
pub(super) enum Hook {
    Update,
    Layout,
}

/// The most rounds of layout before one draw. Another is due when a round reveals sleepers.
const LAYOUT_ROUNDS: usize = 8;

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
    /// The layouts that sleep, by the hidden ancestor that they wait for.
    sleepers: FxHashMap<NodeKey, FxHashMap<NodeKey, Callbacks>>,
    /// That ancestor, for each sleeper.
    hiders: FxHashMap<NodeKey, NodeKey>,
    /// Whether any has woken since the round began.
    has_woken: bool,
    /// Whether the last round passed over any node of its list.
    has_skipped: bool,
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

    /// Puts a sleeping layout back on its list.
    fn wake(&mut self, node: NodeKey) {
        let Some(hider) = self.hiders.remove(&node) else {
            return;
        };
        let sleepers = self.sleepers.get_mut(&hider);
        if let Some(callbacks) = sleepers.and_then(|it| it.remove(&node)) {
            self.lists[Hook::Layout as usize].insert(self.serials[node], (node, callbacks));
            self.has_woken = true;
        }
    }

    pub fn remove(&mut self, node: NodeKey) {
        self.wake(node);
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
        self.wake_shown_layouts(roots);
        for _ in 0..LAYOUT_ROUNDS {
            self.hooks.has_woken = false;
            self.call_hooks(Hook::Layout, depth, |nodes, call| {
                (call.callbacks.layout)(nodes, call.node)
            })?;
            if self.hooks.has_skipped {
                self.put_hidden_layouts_to_sleep(roots);
            }
            self.wake_shown_layouts(roots);
            if !self.hooks.has_woken {
                break;
            }
        }
        Ok(())
    }

    /// Wakes the layouts of a subtree that is leaving its place, and so perhaps what hid it.
    pub(super) fn wake_layouts_under(&mut self, root: NodeKey) {
        let mut next = (!self.hooks.hiders.is_empty()).then_some(Visit::Enter(root));
        while let Some(visit) = next {
            if let Visit::Enter(key) = visit {
                self.hooks.wake(key);
            }
            next = self.step(root, visit);
        }
    }

    /// Whether a node keeps all of its subtree out of these trees' pictures.
    fn hides(&self, key: NodeKey, roots: &[NodeId]) -> bool {
        let is_above = |root: &NodeId| {
            self.contains(*root) && self.lineage(root.key).skip(1).any(|it| it == key)
        };
        self.find(key).is_some_and(|it| !it.base().is_visible()) && !roots.iter().any(is_above)
    }

    fn put_hidden_layouts_to_sleep(&mut self, roots: &[NodeId]) {
        let mut awake = std::mem::take(&mut self.hooks.lists[Hook::Layout as usize]);
        awake.retain(|_, &mut (node, callbacks)| {
            let hiders = self.lineage(node).filter(|&key| self.hides(key, roots));
            let Some(hider) = hiders.last() else {
                return true;
            };
            (self.hooks.sleepers.entry(hider).or_default()).insert(node, callbacks);
            self.hooks.hiders.insert(node, hider);
            false
        });
        self.hooks.lists[Hook::Layout as usize] = awake;
    }

    fn wake_shown_layouts(&mut self, roots: &[NodeId]) {
        let hiders = self.hooks.sleepers.keys().copied();
        let shown: Vec<_> = hiders.filter(|&key| !self.hides(key, roots)).collect();
        for hider in shown {
            let woken: Vec<_> = self.hooks.sleepers[&hider].keys().copied().collect();
            woken.into_iter().for_each(|node| self.hooks.wake(node));
            self.hooks.sleepers.remove(&hider);
        }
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
        self.hooks.has_skipped = due.len() < self.hooks.lists[hook as usize].len();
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
