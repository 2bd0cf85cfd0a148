//! The table of listeners, and the order in which they hear of input.

use std::cmp::Reverse;

use super::callback::Callback;
use super::lifecycle::Hook;
use super::table::Serial;
use super::touches::TouchHandlers;
use super::{AppEvent, Context, KeyCode, MouseEvent, ScrollEvent};
use crate::{NodeId, Result, Vec2};

/// Names a listener. The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ListenerId(pub(super) Serial);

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
}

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

    /// Keeps the key, mouse event or new touch that is being handled from listeners further down.
    #[doc(alias = "stopPropagation")]
    pub fn stop_propagation(&mut self) {
        self.input.propagation_stopped = true;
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

    /// Offers an event to the listeners that have a callback for it, until one stops it.
    pub(super) fn broadcast<A: Copy>(
        &mut self,
        game: &mut G,
        event: A,
        callback_of: impl Fn(&Listener<G>) -> Option<&Callback<G, A>>,
    ) {
        if !self.takes_input() {
            return;
        }
        self.input.propagation_stopped = false;
        for (serial, node) in self.listeners_in_order(|_, _, it| callback_of(it).is_some()) {
            if let Some(callback) = self
                .listeners
                .get(serial)
                .and_then(|(_, it)| callback_of(it))
                && self.is_active(node)
                && !self.input.propagation_stopped
            {
                callback.clone().call(game, self, event);
            }
        }
    }
}
