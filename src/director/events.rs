//! Events of a game's own.

use std::any::{Any, TypeId};
use std::collections::VecDeque;
use std::rc::Rc;

use super::callback::Callback;
use super::listeners::Listener;
use super::{AnyDirector, Context, GENERATIONS, ListenerId};
use crate::{NodeId, Result};

/// Events that have been dispatched and not yet delivered.
pub(super) type Events = VecDeque<Rc<dyn Any>>;

/// # Events of your own
impl<G: 'static> Context<G> {
    /// Calls `callback` with each event of type `E` that is [dispatched](Self::dispatch_event)
    /// while the node runs. The node that is drawn last hears first.
    ///
    /// ```
    /// # use cocos_gles::{Context, Id, Label, Result};
    /// struct Scored(u32);
    ///
    /// fn show_score(cx: &mut Context<()>, label: Id<Label>) -> Result<()> {
    ///     cx.on_event(label, move |_, cx, Scored(points): &Scored| {
    ///         cx[label].set_string(points.to_string());
    ///         Ok(())
    ///     })?;
    ///     cx.dispatch_event(Scored(10));
    ///     Ok(())
    /// }
    /// ```
    #[doc(alias("EventListenerCustom", "addCustomEventListener", "addObserver"))]
    pub fn on_event<E: Any>(
        &mut self,
        node: impl Into<NodeId>,
        mut callback: impl FnMut(&mut G, &mut Self, &E) -> Result<()> + 'static,
    ) -> Result<ListenerId> {
        let callback = Callback::new(move |game, cx, event: Rc<dyn Any>| {
            (event.downcast_ref()).map_or(Ok(()), |event| callback(game, cx, event))
        });
        self.listen(node, Listener::Custom(TypeId::of::<E>(), callback))
    }

    /// Sends a value to the listeners for its type. They are not called inside this call, but at
    /// the end of the update or the input event that is under way.
    #[doc(alias("EventCustom", "dispatchCustomEvent", "postNotification"))]
    pub fn dispatch_event(&mut self, event: impl Any) {
        self.runtime.events.push_back(Rc::new(event));
    }
}

impl dyn AnyDirector {
    pub(super) fn deliver_events(&mut self) {
        for _ in 0..GENERATIONS {
            for event in std::mem::take(&mut self.cx().runtime.events) {
                let sent = (*event).type_id();
                self.offer(event, |listener| match listener {
                    Listener::Custom(awaited, callback) if *awaited == sent => Some(callback),
                    _ => None,
                });
            }
        }
    }
}
