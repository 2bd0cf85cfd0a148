//! Key listeners.

use super::callback::Callback;
use super::listeners::Listener;
use super::{Context, KeyCode, ListenerId};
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
        self.input.keys.contains(&code)
    }

    pub(super) fn dispatch_key(&mut self, game: &mut G, code: KeyCode, pressed: bool) {
        if pressed == self.is_key_pressed(code) {
            return;
        }
        self.input.keys.retain(|&held| held != code);
        self.input.keys.extend(pressed.then_some(code));
        self.broadcast(game, code, |listener| match (listener, pressed) {
            (Listener::KeyPressed(it), true) | (Listener::KeyReleased(it), false) => Some(it),
            _ => None,
        });
    }
}
