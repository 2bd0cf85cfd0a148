//! The table of listeners, and the order in which they hear of input.

use std::any::{Any, TypeId};
use std::cmp::Reverse;
use std::rc::Rc;

use super::callback::Callback;
use super::lifecycle::Hook;
use super::table::Serial;
use super::touches::TouchHandlers;
use super::{AnyContext, AnyDirector, AppEvent, Context, KeyCode, MouseEvent, ScrollEvent};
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
    pub fn stop(&mut self) {
        self.keep_from(Audience::SameNode);
        self.keep_from(Audience::OtherNodes);
    }

    fn keep_from(&mut self, audience: Audience) {
        match audience {
            Audience::SameNode => self.kept_from_same = Some(self.current),
            Audience::OtherNodes => _ = self.kept_from_others.get_or_insert(self.current),
        }
    }

    pub fn reaches(&self, node: NodeId) -> bool {
        self.kept_from_same != Some(node) && self.kept_from_others.is_none_or(|it| it == node)
    }
}

pub(super) enum Listener {
    Touch(Box<TouchHandlers>),
    PointerMoved(Callback<Vec2>),
    Hover(Callback<bool>),
    MouseDown(Callback<MouseEvent>),
    MouseUp(Callback<MouseEvent>),
    Scroll(Callback<ScrollEvent>),
    KeyPressed(Callback<KeyCode>),
    KeyReleased(Callback<KeyCode>),
    Life(Hook),
    App(Callback<AppEvent>),
    Custom(TypeId, Callback<Rc<dyn Any>>),
}

/// # All listeners
impl<G: 'static> Context<G> {
    /// Removes a listener, even from inside it.
    #[doc(alias = "removeEventListener")]
    pub fn remove_event_listener(&mut self, listener: ListenerId) {
        self.runtime.listeners.remove(listener.0);
    }

    /// Removes all of a node's listeners.
    #[doc(alias = "removeEventListenersForTarget")]
    pub fn remove_event_listeners_for_target(&mut self, node: impl Into<NodeId>) {
        self.runtime.listeners.clear_node(node.into());
    }

    /// Keeps the event or the new touch that is being handled from listeners further down.
    #[doc(alias = "stopPropagation")]
    pub fn stop_propagation(&mut self) {
        self.runtime.input.propagation.stop();
    }

    /// Keeps the event from some listeners only. A button keeps a touch from what lies beneath it,
    /// but not from the game's listeners on the button; a disabled one does the opposite.
    pub fn stop_propagation_to(&mut self, audience: Audience) {
        self.runtime.input.propagation.keep_from(audience);
    }

    pub(super) fn listen(
        &mut self,
        node: impl Into<NodeId>,
        listener: Listener,
    ) -> Result<ListenerId> {
        self.erased().listen(node.into(), listener)
    }
}

impl AnyContext<'_> {
    pub(super) fn listen(&mut self, node: NodeId, listener: Listener) -> Result<ListenerId> {
        self.watch(node)?;
        Ok(ListenerId(self.runtime.listeners.insert(node, listener)))
    }

    pub(super) fn takes_input(&self) -> bool {
        self.runtime.scenes.crossing.is_none() && !self.runtime.scenes.ended
    }

    /// The `wanted` listeners that hear input, from the node that is drawn last. Listeners that are
    /// added while an event goes through these wait for the next event.
    pub(super) fn listeners_in_order(
        &self,
        wanted: impl Fn(&Self, NodeId, &Listener) -> bool,
    ) -> Vec<(Serial, NodeId)> {
        let listeners = self.runtime.listeners.iter();
        let listeners =
            listeners.filter(|&(_, node, it)| self.hears_input(node) && wanted(self, node, it));
        let mut order: Vec<_> = listeners.map(|(serial, node, _)| (serial, node)).collect();
        order.sort_by_cached_key(|&(_, node)| Reverse(self.nodes.draw_order(node)));
        order
    }
}

impl dyn AnyDirector {
    /// Offers input to the listeners that have a callback for it, unless input is off.
    pub(super) fn broadcast<A: Copy>(
        &mut self,
        event: A,
        callback_of: impl Fn(&Listener) -> Option<&Callback<A>>,
    ) {
        if self.cx().takes_input() {
            self.offer(event, callback_of);
        }
    }

    /// Offers an event to the listeners that have a callback for it, until one stops it.
    pub(super) fn offer<A: Clone>(
        &mut self,
        event: A,
        callback_of: impl Fn(&Listener) -> Option<&Callback<A>>,
    ) {
        let cx = self.cx();
        cx.runtime.input.propagation = Propagation::default();
        for (serial, node) in cx.listeners_in_order(|_, _, it| callback_of(it).is_some()) {
            let cx = self.cx();
            if let Some((_, listener)) = cx.runtime.listeners.get(serial)
                && let Some(callback) = callback_of(listener)
                && cx.is_active(node)
                && cx.runtime.input.propagation.reaches(node)
            {
                cx.runtime.input.propagation.current = node;
                callback.clone().call(self, event.clone());
            }
        }
    }
}
