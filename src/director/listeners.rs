//! The table of listeners, and the order in which they hear of input.

use std::cmp::Reverse;

use super::callback::Callback;
use super::lifecycle::Hook;
use super::table::Serial;
use super::touches::TouchHandlers;
use super::{AppEvent, Context, KeyCode, MouseEvent};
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

    /// Offers an event to the `wanted` listeners, from the node that is drawn last, until one stops
    /// it. Listeners that are added meanwhile wait for the next event.
    pub(super) fn propagate(
        &mut self,
        wanted: impl Fn(&Self, NodeId, &Listener<G>) -> bool,
        mut offer: impl FnMut(&mut Self, Serial),
    ) {
        if !self.takes_input() {
            return;
        }
        let listeners = self.listeners.iter();
        let listeners =
            listeners.filter(|&(_, node, it)| self.hears_input(node) && wanted(self, node, it));
        let mut order: Vec<_> = listeners.map(|(serial, node, _)| (serial, node)).collect();
        order.sort_by_cached_key(|&(_, node)| Reverse(self.nodes.draw_order(node)));

        self.input.propagation_stopped = false;
        for (serial, node) in order {
            if self.is_active(node) && !self.input.propagation_stopped {
                offer(self, serial);
            }
        }
    }

    /// Propagates an event to the listeners that have a callback for it.
    pub(super) fn broadcast<A: Copy>(
        &mut self,
        game: &mut G,
        event: A,
        callback_of: impl Fn(&Listener<G>) -> Option<&Callback<G, A>>,
    ) {
        self.propagate(
            |_, _, listener| callback_of(listener).is_some(),
            |cx, serial| {
                if let Some(callback) = cx.listeners.get(serial).and_then(|(_, it)| callback_of(it))
                {
                    callback.clone().call(game, cx, event);
                }
            },
        );
    }
}
