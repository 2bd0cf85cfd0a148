//! The mouse: motion, hovering and buttons.

use super::callback::Callback;
use super::listeners::Listener;
use super::{AnyContext, AnyDirector, Context, ListenerId, MouseButton, Touch, TouchPhase};
use crate::{NodeId, Result, Vec2};

/// A mouse button going down or up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "EventMouse")]
pub struct MouseEvent {
    /// Which button.
    pub button: MouseButton,
    /// Where, in the world.
    pub location: Vec2,
}

/// A turn of the mouse wheel, or a swipe on a touchpad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScrollEvent {
    /// How far content should move, in points of the world. Turning the wheel away from you
    /// moves it down, so `y` is negative. A notch is 40 logical pixels.
    #[doc(alias("getScrollX", "getScrollY"))]
    pub delta: Vec2,
    /// Where the mouse is, in the world.
    pub location: Vec2,
}

/// # The mouse
impl<G: 'static> Context<G> {
    /// Calls `callback` with the mouse's place in the world whenever it moves, anywhere.
    #[doc(alias("EventListenerMouse", "onMouseMove"))]
    pub fn on_mouse_move(
        &mut self,
        node: impl Into<NodeId>,
        callback: impl FnMut(&mut G, &mut Self, Vec2) -> Result<()> + 'static,
    ) -> Result<ListenerId> {
        self.listen(node, Listener::PointerMoved(Callback::new(callback)))
    }

    /// Calls `callback` when any mouse button goes down, anywhere.
    #[doc(alias = "onMouseDown")]
    pub fn on_mouse_down(
        &mut self,
        node: impl Into<NodeId>,
        callback: impl FnMut(&mut G, &mut Self, MouseEvent) -> Result<()> + 'static,
    ) -> Result<ListenerId> {
        self.listen(node, Listener::MouseDown(Callback::new(callback)))
    }

    /// Calls `callback` when any mouse button comes up, anywhere.
    #[doc(alias = "onMouseUp")]
    pub fn on_mouse_up(
        &mut self,
        node: impl Into<NodeId>,
        callback: impl FnMut(&mut G, &mut Self, MouseEvent) -> Result<()> + 'static,
    ) -> Result<ListenerId> {
        self.listen(node, Listener::MouseUp(Callback::new(callback)))
    }

    /// Calls `callback` when the mouse wheel turns, anywhere.
    #[doc(alias = "onMouseScroll")]
    pub fn on_mouse_scroll(
        &mut self,
        node: impl Into<NodeId>,
        callback: impl FnMut(&mut G, &mut Self, ScrollEvent) -> Result<()> + 'static,
    ) -> Result<ListenerId> {
        self.listen(node, Listener::Scroll(Callback::new(callback)))
    }

    /// Calls `callback` with `true` when the mouse comes to be over the node or its descendants,
    /// whichever of them moved, and with `false` when that ends. Of the nodes that listen, only
    /// the topmost is hovered.
    pub fn on_hover(
        &mut self,
        node: impl Into<NodeId>,
        callback: impl FnMut(&mut G, &mut Self, bool) -> Result<()> + 'static,
    ) -> Result<ListenerId> {
        self.listen(node, Listener::Hover(Callback::new(callback)))
    }

    /// Where the mouse is in the world, if it is over the window.
    pub fn mouse_location(&self) -> Option<Vec2> {
        self.runtime.input.mouse_location(&self.view)
    }
}

impl AnyContext<'_> {
    fn node_under_mouse(&self) -> Option<NodeId> {
        let location = self
            .runtime
            .input
            .mouse_location(self.view)
            .filter(|_| self.takes_input())?;
        (self.runtime.listeners.iter())
            .filter_map(|(_, node, it)| matches!(it, Listener::Hover(_)).then_some(node))
            .filter(|&node| self.is_active(node) && self.nodes.hit_test(node, location))
            .max_by_key(|&node| self.nodes.draw_order(node))
    }
}

impl dyn AnyDirector {
    pub(super) fn dispatch_pointer_move(&mut self, position: Vec2) {
        if !position.is_finite() {
            return;
        }
        let input = &mut self.cx().runtime.input;
        (input.pointer, input.pointer_is_inside) = (position, true);
        self.dispatch_touch(Touch::MOUSE_ID, TouchPhase::Moved, position);
        let location = self.cx().view.convert_to_gl(position);
        self.broadcast(location, |listener| match listener {
            Listener::PointerMoved(callback) => Some(callback),
            _ => None,
        });
        self.update_hover();
    }

    pub(super) fn dispatch_pointer_exit(&mut self) {
        self.cx().runtime.input.pointer_is_inside = false;
        self.update_hover();
    }

    pub(super) fn dispatch_button(&mut self, button: MouseButton, pressed: bool) {
        let pointer = self.cx().runtime.input.pointer;
        if button == MouseButton::Left {
            let phase = if pressed {
                TouchPhase::Began
            } else {
                TouchPhase::Ended
            };
            self.dispatch_touch(Touch::MOUSE_ID, phase, pointer);
        }
        let location = self.cx().view.convert_to_gl(pointer);
        self.broadcast(MouseEvent { button, location }, |listener| {
            match (listener, pressed) {
                (Listener::MouseDown(it), true) | (Listener::MouseUp(it), false) => Some(it),
                _ => None,
            }
        });
    }

    pub(super) fn dispatch_scroll(&mut self, pixels: Vec2) {
        let cx = self.cx();
        let event = ScrollEvent {
            delta: pixels * Vec2::new(1.0, -1.0) / cx.view.scale(),
            location: cx.view.convert_to_gl(cx.runtime.input.pointer),
        };
        if event.delta.is_finite() {
            self.broadcast(event, |listener| match listener {
                Listener::Scroll(callback) => Some(callback),
                _ => None,
            });
        }
    }

    pub(super) fn update_hover(&mut self) {
        let hovered = self.cx().node_under_mouse();
        let before = std::mem::replace(&mut self.cx().runtime.input.hovered, hovered);
        if before != hovered {
            self.tell_hover(before, false);
            self.tell_hover(hovered, true);
        }
    }

    fn tell_hover(&mut self, node: Option<NodeId>, is_hovered: bool) {
        let table = &self.cx().runtime.listeners;
        let listeners = node.into_iter().flat_map(|node| table.of_node(node));
        for serial in listeners.map(|(serial, _)| serial).collect::<Vec<_>>() {
            let cx = self.cx();
            if let Some((node, Listener::Hover(callback))) = cx.runtime.listeners.get(serial)
                && cx.nodes.contains(node)
            {
                callback.clone().call(self, is_hovered);
            }
        }
    }
}
