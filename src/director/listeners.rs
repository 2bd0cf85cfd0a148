//! The table of listeners, and the order in which they hear of input.

use std::any::{Any, TypeId};
use std::cmp::Reverse;
use std::rc::Rc;

use super::callback::Callback;
use super::lifecycle::Hook;
use super::table::Serial;
use super::touches::TouchHandlers;
use super::{AppEvent, Context, KeyCode, MouseEvent, ScrollEvent};
use crate::{NodeId, Result, Vec2};

/// Names a listener. The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ListenerId(pub(super) Serial);

/// Some of the listeners that have yet to hear an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// The later listeners of the node whose listener is being called.
    SameNode,
    /// The listeners of the nodes further down.
    OtherNodes,
}

/// The nodes whose listeners have kept the event in hand from an [`Audience`].
#[derive(Default)]
pub(super) struct Propagation {
    /// The node whose listener is being called.
    pub current: NodeId,
    pub kept_from_same: Option<NodeId>,
    pub kept_from_others: Option<NodeId>,
}

impl Propagation {
    pub fn reaches(&self, node: NodeId) -> bool {
        self.kept_from_same != Some(node) && self.kept_from_others.is_none_or(|it| it == node)
    }
}

pub(super) enum Listener<G> {
    Touch(Box<TouchHandlers<G>>),
    PointerMoved(Callback<G, Vec2>),
    Hover(Callback<G, bool>),
    MouseDown(Callback<G, MouseEvent>),
    MouseUp(Callback<G, MouseEvent>),
    Scroll(Callback<G, ScrollEvent>),
    KeyPressed(Callback<G, KeyCode>),
    KeyReleased(Callback<G, KeyCode>),
    Life(Hook<G>),
    App(Callback<G, AppEvent>),
    Custom(TypeId, Callback<G, Rc<dyn Any>>),
}

/// # All listeners
impl<G: 'static> Context<G> {
    /// Removes a listener, even from inside it.
    #[doc(alias = "removeEventListener")]
    pub fn remove_event_listener(&mut self, listener: ListenerId) {
        self.listeners.remove(listener.0);
    }

    /// Removes all of a node's listeners.
    #[doc(alias = "removeEventListenersForTarget")]
    pub fn remove_event_listeners_for_target(&mut self, node: impl Into<NodeId>) {
        self.listeners.remove_of_node(node.into(), |_| true);
    }

    /// Keeps the event or the new touch that is being handled from listeners further down.
    #[doc(alias = "stopPropagation")]
    pub fn stop_propagation(&mut self) {
        self.stop_propagation_to(Audience::SameNode);
        self.stop_propagation_to(Audience::OtherNodes);
    }

    /// Keeps the event from some listeners only. A button keeps a touch from what lies beneath it,
    /// but not from the game's listeners on the button; a disabled one does the opposite.
    pub fn stop_propagation_to(&mut self, audience: Audience) {
        let propagation = &mut self.input.propagation;
        let current = propagation.current;
        match audience {
            Audience::SameNode => propagation.kept_from_same = Some(current),
            Audience::OtherNodes => _ = propagation.kept_from_others.get_or_insert(current),
        }
    }

    pub(super) fn listen(
        &mut self,
        node: impl Into<NodeId>,
        listener: Listener<G>,
    ) -> Result<ListenerId> {
        let node = self.watched(node)?;
        Ok(ListenerId(self.listeners.insert(node, listener)))
    }

    pub(super) fn takes_input(&self) -> bool {
        self.scenes.crossing.is_none() && !self.scenes.ended
    }

    /// The `wanted` listeners that hear input, from the node that is drawn last. Listeners that are
    /// added while an event goes through these wait for the next event.
    pub(super) fn listeners_in_order(
        &self,
        wanted: impl Fn(&Self, NodeId, &Listener<G>) -> bool,
    ) -> Vec<(Serial, NodeId)> {
        let listeners = self.listeners.iter();
        let listeners =
            listeners.filter(|&(_, node, it)| self.hears_input(node) && wanted(self, node, it));
        let mut order: Vec<_> = listeners.map(|(serial, node, _)| (serial, node)).collect();
        order.sort_by_cached_key(|&(_, node)| Reverse(self.nodes.draw_order(node)));
        order
    }

    /// Offers input to the listeners that have a callback for it, unless input is off.
    pub(super) fn broadcast<A: Copy>(
        &mut self,
        game: &mut G,
        event: A,
        callback_of: impl Fn(&Listener<G>) -> Option<&Callback<G, A>>,
    ) {
        if self.takes_input() {
            self.offer(game, event, callback_of);
        }
    }

    /// Offers an event to the listeners that have a callback for it, until one stops it.
    pub(super) fn offer<A: Clone>(
        &mut self,
        game: &mut G,
        event: A,
        callback_of: impl Fn(&Listener<G>) -> Option<&Callback<G, A>>,
    ) {
        self.input.propagation = Propagation::default();
        for (serial, node) in self.listeners_in_order(|_, _, it| callback_of(it).is_some()) {
            if let Some(callback) = self
                .listeners
                .get(serial)
                .and_then(|(_, it)| callback_of(it))
                && self.is_active(node)
                && self.input.propagation.reaches(node)
            {
                self.input.propagation.current = node;
                callback.clone().call(game, self, event.clone());
            }
        }
    }
}
