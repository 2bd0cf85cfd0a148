//! The game's closures, which a widget's node owns, and the events that wait for them.

use super::base::{Behavior, find, find_mut};
use super::{CheckBoxEvent, ScrollViewEvent, SliderEvent, TextFieldEvent, Widget};
use crate::{Context, NodeId, Result};

/// A widget that has events of its own, for
/// [`add_event_listener`](super::Widgets::add_event_listener).
pub trait EventSource: Widget {
    /// What its listener is told.
    type Event: 'static;
}

/// An event of any widget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    CheckBox(CheckBoxEvent),
    Slider(SliderEvent),
    Scroll(ScrollViewEvent),
    TextField(TextFieldEvent),
}

/// What a click listener is told.
pub struct Click;

type Closure<G, E> = dyn FnMut(&mut G, &mut Context<G>, E) -> Result<()>;

/// A node's one listener for events of type `E`.
struct Listener<G, E>(Box<Closure<G, E>>);

pub fn set_listener<G: 'static, E: 'static>(
    cx: &mut Context<G>,
    id: NodeId,
    listener: impl FnMut(&mut G, &mut Context<G>, E) -> Result<()> + 'static,
) -> Result<()> {
    cx.set_state(id, Listener::<G, E>(Box::new(listener)))
}

/// Calls a node's listener, if both exist.
pub fn tell<G: 'static, E: 'static>(
    game: &mut G,
    cx: &mut Context<G>,
    id: NodeId,
    event: E,
) -> Result<()> {
    if !cx.nodes.contains(id) || cx.state::<Listener<G, E>>(id).is_err() {
        return Ok(());
    }
    cx.with_state(id, |it: &mut Listener<G, E>, cx| it.0(game, cx, event))
}

/// Tells the game the events that a widget has now. Those that it causes wait for the next call.
pub fn deliver<G: 'static>(game: &mut G, cx: &mut Context<G>, id: NodeId) -> Result<()> {
    let count = find(&cx.nodes, id).map_or(0, |it| match it.as_view() {
        Some(view) => view.scroller.events.len(),
        None => it.base().events.len(),
    });
    (0..count).try_for_each(|_| match find_mut(&mut cx.nodes, id).and_then(take_event) {
        Some(Event::CheckBox(event)) => tell(game, cx, id, event),
        Some(Event::Slider(event)) => tell(game, cx, id, event),
        Some(Event::Scroll(event)) => tell(game, cx, id, event),
        Some(Event::TextField(event)) => tell(game, cx, id, event),
        None => Ok(()),
    })
}

fn take_event(widget: &mut dyn Behavior) -> Option<Event> {
    let oldest = |events: &mut Vec<Event>| (!events.is_empty()).then(|| events.remove(0));
    match widget.as_view_mut() {
        Some(view) => oldest(&mut view.scroller.events),
        None => oldest(&mut widget.base_mut().events),
    }
}
