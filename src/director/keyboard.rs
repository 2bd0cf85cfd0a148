//! Key listeners.

use super::callback::Callback;
use super::listeners::Listener;
use super::{AnyDirector, Context, KeyCode, ListenerId};
use crate::{NodeId, Result};

/// # Keys
impl<G: 'static> Context<G> {
    /// Calls `callback` when a key goes down. The node that is drawn last hears first.
    #[doc(alias("EventListenerKeyboard", "onKeyPressed"))]
    pub fn on_key_pressed(
        &mut self,
        node: impl Into<NodeId>,
        callback: impl FnMut(&mut G, &mut Self, KeyCode) -> Result<()> + 'static,
    ) -> Result<ListenerId> {
        self.listen(node, Listener::KeyPressed(Callback::new(callback)))
    }

    /// Calls `callback` when a key comes up.
    #[doc(alias = "onKeyReleased")]
    pub fn on_key_released(
        &mut self,
        node: impl Into<NodeId>,
        callback: impl FnMut(&mut G, &mut Self, KeyCode) -> Result<()> + 'static,
    ) -> Result<ListenerId> {
        self.listen(node, Listener::KeyReleased(Callback::new(callback)))
    }

    /// Whether a key is down. Unlike listeners, this keeps track during a transition.
    pub fn is_key_pressed(&self, code: KeyCode) -> bool {
        self.runtime.input.keys.contains(&code)
    }
}

impl dyn AnyDirector {
    pub(super) fn dispatch_key(&mut self, code: KeyCode, pressed: bool) {
        let keys = &mut self.cx().runtime.input.keys;
        if pressed == keys.contains(&code) {
            return;
        }
        keys.retain(|&held| held != code);
        keys.extend(pressed.then_some(code));
        self.broadcast(code, |listener| match (listener, pressed) {
            (Listener::KeyPressed(it), true) | (Listener::KeyReleased(it), false) => Some(it),
            _ => None,
        });
    }
}
