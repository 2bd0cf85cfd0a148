//! Touches, offered one by one in scene-graph order.

use super::callback::Callback;
use super::listeners::{Listener, Propagation};
use super::table::Serial;
use super::{AnyContext, AnyDirector, Context, ListenerId, TouchPhase};
use crate::{NodeId, Result, Vec2};

/// A finger on the screen, or the mouse with its left button down. Places are in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    id: u64,
    location: Vec2,
    previous_location: Vec2,
    start_location: Vec2,
}

impl Touch {
    /// The [`id`](Self::id) of the mouse.
    pub const MOUSE_ID: u64 = u64::MAX;

    /// Tells this touch from the others that are down.
    #[doc(alias = "getID")]
    pub fn id(self) -> u64 {
        self.id
    }

    /// Where the touch is.
    #[doc(alias = "getLocation")]
    pub fn location(self) -> Vec2 {
        self.location
    }

    /// Where it was at its previous event.
    #[doc(alias = "getPreviousLocation")]
    pub fn previous_location(self) -> Vec2 {
        self.previous_location
    }

    /// Where it began.
    #[doc(alias = "getStartLocation")]
    pub fn start_location(self) -> Vec2 {
        self.start_location
    }

    /// How far it has moved since its previous event.
    #[doc(alias = "getDelta")]
    pub fn delta(self) -> Vec2 {
        self.location - self.previous_location
    }
}

pub(super) struct TouchHandlers {
    began: Callback<Touch, bool>,
    pub moved: Option<Callback<Touch>>,
    pub ended: Option<Callback<Touch>>,
    pub cancelled: Option<Callback<Touch>>,
    pub swallows: bool,
    /// Is also offered the touches that a descendant has swallowed.
    intercepts: bool,
    /// Hears only of touches that begin on its node. That spares sorting all the others.
    only_on_node: bool,
}

impl TouchHandlers {
    pub fn new(began: Callback<Touch, bool>) -> Box<Self> {
        Box::new(Self {
            began,
            moved: None,
            ended: None,
            cancelled: None,
            swallows: false,
            intercepts: false,
            only_on_node: false,
        })
    }
}

/// A listener's interest in a touch that is down.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    touch: u64,
    listener: Serial,
    node: NodeId,
    /// Another node has captured the touch, and the listener has yet to hear of it.
    is_lost: bool,
}

/// A touch listener that has just been added, to be given the rest of its callbacks.
///
/// ```
/// # use cocos_gles::{Context, NodeId, Result};
/// fn make_draggable(cx: &mut Context<()>, card: NodeId) -> Result<()> {
///     cx.on_touch_began(card, move |_, cx, touch| Ok(cx.nodes.hit_test(card, touch.location())))?
///         .set_swallow_touches(true)
///         .on_touch_moved(move |_, cx, touch| {
///             let position = cx[card].position() + touch.delta();
///             cx[card].set_position(position);
///             Ok(())
///         });
///     Ok(())
/// }
/// ```
#[doc(alias = "EventListenerTouchOneByOne")]
pub struct TouchListener<'a, G> {
    cx: &'a mut Context<G>,
    id: ListenerId,
}

impl<G: 'static> TouchListener<'_, G> {
    /// Keeps the touches that this listener claims from those further down.
    #[doc(alias = "setSwallowTouches")]
    pub fn set_swallow_touches(self, swallows: bool) -> Self {
        self.with(|handlers| handlers.swallows = swallows)
    }

    /// Offers this listener only the touches that begin on its node, by [`Nodes::hit_test`](crate::Nodes::hit_test).
    /// Among many listeners that is faster than a test in each.
    pub fn set_only_on_node(self, only_on_node: bool) -> Self {
        self.with(|handlers| handlers.only_on_node = only_on_node)
    }

    /// Also offers this listener the touches that a descendant has swallowed, as a scroll view
    /// needs those on its buttons. [`Context::capture_touch`] then takes one away from them.
    #[doc(alias = "interceptTouchEvent")]
    pub fn set_intercept_touches(self, intercepts: bool) -> Self {
        self.with(|handlers| handlers.intercepts = intercepts)
    }

    /// Calls `callback` when a claimed touch moves.
    #[doc(alias = "onTouchMoved")]
    pub fn on_touch_moved(
        self,
        callback: impl FnMut(&mut G, &mut Context<G>, Touch) -> Result<()> + 'static,
    ) -> Self {
        self.with(|handlers| handlers.moved = Some(Callback::new(callback)))
    }

    /// Calls `callback` when a claimed touch lifts.
    #[doc(alias = "onTouchEnded")]
    pub fn on_touch_ended(
        self,
        callback: impl FnMut(&mut G, &mut Context<G>, Touch) -> Result<()> + 'static,
    ) -> Self {
        self.with(|handlers| handlers.ended = Some(Callback::new(callback)))
    }

    /// Calls `callback` when a claimed touch is taken away: by the system, a suspend or a change
    /// of scene, or because it lifted while the node was paused or detached.
    #[doc(alias = "onTouchCancelled")]
    pub fn on_touch_cancelled(
        self,
        callback: impl FnMut(&mut G, &mut Context<G>, Touch) -> Result<()> + 'static,
    ) -> Self {
        self.with(|handlers| handlers.cancelled = Some(Callback::new(callback)))
    }

    /// The listener's id, to remove it with.
    pub fn id(&self) -> ListenerId {
        self.id
    }

    fn with(self, change: impl FnOnce(&mut TouchHandlers)) -> Self {
        if let Some(Listener::Touch(handlers)) = self.cx.runtime.listeners.get_mut(self.id.0) {
            change(handlers);
        }
        self
    }
}

/// # Touches
impl<G: 'static> Context<G> {
    /// Adds a listener that is offered every new touch, wherever it is and even if the node is
    /// hidden. The node that is drawn last is asked first. Return `true` to claim the touch and
    /// hear the rest of it.
    #[doc(alias("addEventListenerWithSceneGraphPriority", "onTouchBegan"))]
    pub fn on_touch_began(
        &mut self,
        node: impl Into<NodeId>,
        callback: impl FnMut(&mut G, &mut Self, Touch) -> Result<bool> + 'static,
    ) -> Result<TouchListener<'_, G>> {
        let handlers = TouchHandlers::new(Callback::new(callback));
        let id = self.listen(node, Listener::Touch(handlers))?;
        Ok(TouchListener { cx: self, id })
    }

    /// Calls `callback` when a touch both begins and ends on the node or its visible descendants.
    /// It swallows the touches that begin there.
    pub fn on_click(
        &mut self,
        node: impl Into<NodeId>,
        callback: impl FnMut(&mut G, &mut Self, Touch) -> Result<()> + 'static,
    ) -> Result<ListenerId> {
        self.erased().on_click(node.into(), Callback::new(callback))
    }

    /// Every touch that is down, oldest first: for pinches and other gestures of several fingers.
    #[doc(alias = "EventListenerTouchAllAtOnce")]
    pub fn touches(&self) -> &[Touch] {
        &self.runtime.input.touches
    }

    /// Keeps a touch for `node` alone: the listeners of other nodes that claimed it hear that it
    /// is cancelled. Returns `false`, and does nothing, if `node` has no claim on it any more.
    pub fn capture_touch(&mut self, node: impl Into<NodeId>, touch: Touch) -> bool {
        let (node, claims) = (node.into(), &mut self.runtime.input.claims);
        let holds =
            (claims.iter()).any(|it| (it.touch, it.node, it.is_lost) == (touch.id, node, false));
        for claim in claims.iter_mut().filter(|it| holds && it.touch == touch.id) {
            claim.is_lost |= claim.node != node;
        }
        holds
    }
}

impl AnyContext<'_> {
    fn on_click(&mut self, node: NodeId, callback: Callback<Touch>) -> Result<ListenerId> {
        let ended = Callback::for_any_game(move |director, touch: Touch| {
            match director.cx().nodes.hit_test(node, touch.location) {
                true => callback.try_call(director, touch),
                false => Ok(()),
            }
        });
        let mut handlers = TouchHandlers::new(Callback::for_any_game(|_, _| Ok(true)));
        handlers.only_on_node = true;
        handlers.swallows = true;
        handlers.ended = Some(ended);
        self.listen(node, Listener::Touch(handlers))
    }

    fn touch_handlers(&self, serial: Serial) -> Option<(NodeId, &TouchHandlers)> {
        match self.runtime.listeners.get(serial)? {
            (node, Listener::Touch(handlers)) if self.nodes.contains(node) => {
                Some((node, handlers))
            }
            _ => None,
        }
    }
}

impl dyn AnyDirector {
    pub(super) fn dispatch_touch(&mut self, id: u64, phase: TouchPhase, pixel: Vec2) {
        let cx = self.cx();
        let location = Some(cx.view.convert_to_gl(pixel)).filter(|it| it.is_finite());
        let known = cx
            .runtime
            .input
            .touches
            .iter_mut()
            .find(|touch| touch.id == id);
        if let Some(touch) = known {
            if phase == TouchPhase::Began {
                // The end of the earlier touch was lost.
                let earlier = *touch;
                self.continue_touch(earlier, TouchPhase::Cancelled);
            } else {
                touch.previous_location = touch.location;
                touch.location = location.unwrap_or(touch.location);
                let touch = *touch;
                self.continue_touch(touch, phase);
            }
        }
        if let (TouchPhase::Began, Some(location)) = (phase, location) {
            self.begin_touch(id, location);
        }
    }

    pub(super) fn cancel_touches(&mut self) {
        while let Some(&touch) = self.cx().runtime.input.touches.first() {
            self.continue_touch(touch, TouchPhase::Cancelled);
        }
    }

    fn begin_touch(&mut self, id: u64, location: Vec2) {
        let cx = self.cx();
        if !cx.takes_input() {
            return;
        }
        let touch = Touch {
            id,
            location,
            previous_location: location,
            start_location: location,
        };
        cx.runtime.input.touches.push(touch);
        let order = cx.listeners_in_order(|cx, node, listener| {
            matches!(listener, Listener::Touch(it) if !it.only_on_node || cx.nodes.hit_test(node, location))
        });
        cx.runtime.input.propagation = Propagation::default();
        for (listener, node) in order {
            let cx = self.cx();
            let Some((_, handlers)) = cx.touch_handlers(listener) else {
                continue;
            };
            let propagation = &cx.runtime.input.propagation;
            let is_below = |swallower| {
                swallower != node
                    && cx.nodes.contains(swallower)
                    && cx.nodes.is_within(swallower, node)
            };
            let intercepts =
                handlers.intercepts && propagation.kept_from_others.is_some_and(is_below);
            if !(cx.is_active(node) && (propagation.reaches(node) || intercepts)) {
                continue;
            }
            let (swallows, began) = (handlers.swallows, handlers.began.clone());
            cx.runtime.input.propagation.current = node;
            if began.call(self, touch) {
                let input = &mut self.cx().runtime.input;
                input.claims.push(Claim {
                    touch: id,
                    listener,
                    node,
                    is_lost: false,
                });
                if swallows {
                    input.propagation.stop();
                }
            }
        }
    }

    /// Tells the listeners that claimed a touch what became of it.
    fn continue_touch(&mut self, touch: Touch, phase: TouchPhase) {
        // No callback can add or remove a claim: only the director's input does.
        for index in 0..self.cx().runtime.input.claims.len() {
            let claim = self.cx().runtime.input.claims[index];
            if claim.touch == touch.id && !claim.is_lost {
                self.tell_claimant(claim, touch, phase);
                // A claim that has heard the end has nothing to lose.
                if phase != TouchPhase::Moved {
                    self.cx().runtime.input.claims[index].listener = Serial::default();
                }
            }
        }
        let is_lost = |it: &Claim| it.touch == touch.id && it.is_lost;
        while let Some(index) = self.cx().runtime.input.claims.iter().position(is_lost) {
            let claim = self.cx().runtime.input.claims.remove(index);
            self.tell_claimant(claim, touch, TouchPhase::Cancelled);
        }
        if phase != TouchPhase::Moved {
            let input = &mut self.cx().runtime.input;
            input.touches.retain(|other| other.id != touch.id);
            input.claims.retain(|claim| claim.touch != touch.id);
        }
    }

    fn tell_claimant(&mut self, claim: Claim, touch: Touch, phase: TouchPhase) {
        let cx = self.cx();
        let Some((node, handlers)) = cx.touch_handlers(claim.listener) else {
            return;
        };
        let callback = match (phase, cx.hears_input(node)) {
            (TouchPhase::Moved, true) => &handlers.moved,
            (TouchPhase::Moved, false) => &None,
            (TouchPhase::Ended, true) => &handlers.ended,
            _ => &handlers.cancelled,
        };
        if let Some(callback) = callback.clone() {
            callback.call(self, touch);
        }
    }
}
