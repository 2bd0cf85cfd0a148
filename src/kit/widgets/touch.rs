//! How a widget takes a touch and follows it.

use super::base::{ancestors, find, find_mut};
use super::listeners::{Click, deliver, tell};
use super::{Button, ImageView, Layout, Slider, TextField, field, scroll};
use crate::{Audience, Context, ListenerId, NodeId, Nodes, Result, Touch, TouchPhase, Vec2};

/// Gives a new widget its touch listener.
pub fn listen<G: 'static>(cx: &mut Context<G>, id: NodeId) -> Result<()> {
    let intercepts = is_view(&cx.nodes, id);
    // A slider's ball overhangs its bar, and a field may have a larger touch size.
    let hears_all = cx.nodes.is::<Slider>(id) || cx.nodes.is::<TextField>(id);
    let on = |phase| move |game: &mut G, cx: &mut Context<G>, it| follow(game, cx, id, phase, it);
    cx.on_touch_began(id, move |game, cx, touch| begin(game, cx, id, touch))?
        .set_only_on_node(!hears_all)
        .set_intercept_touches(intercepts)
        .on_touch_moved(on(TouchPhase::Moved))
        .on_touch_ended(on(TouchPhase::Ended))
        .on_touch_cancelled(on(TouchPhase::Cancelled));
    match cx.nodes.is::<Layout>(id) || cx.nodes.is::<ImageView>(id) {
        true => guard_against_wheel(cx, id),
        false => Ok(()),
    }
}

/// The node state that names a panel's listener for the wheel.
struct WheelGuard(ListenerId);

/// Makes a panel that swallows touches, as a popup does, keep the wheel from the views beneath it.
/// One inside a view must not, and stops listening, since there may be thousands.
fn guard_against_wheel<G: 'static>(cx: &mut Context<G>, id: NodeId) -> Result<()> {
    let guard = cx.on_mouse_scroll(id, move |_, cx, event| {
        let swallows = find(&cx.nodes, id).is_some_and(|it| it.base().swallows_touches);
        if ancestors(&cx.nodes, id).any(|it| is_view(&cx.nodes, it)) {
            cx.remove_event_listener(cx.state::<WheelGuard>(id)?.0);
        } else if swallows && is_within_reach(&cx.nodes, id, event.location) {
            cx.stop_propagation_to(Audience::OtherNodes);
        }
        Ok(())
    })?;
    cx.set_state(id, WheelGuard(guard))
}

fn is_view(nodes: &Nodes, id: NodeId) -> bool {
    find(nodes, id).is_some_and(|it| it.as_view().is_some())
}

/// Whether a widget and every widget around it is enabled.
pub fn is_enabled(nodes: &Nodes, id: NodeId) -> bool {
    let widgets = ancestors(nodes, id).chain([id]);
    (widgets.filter_map(|id| find(nodes, id))).all(|it| it.base().enabled)
}

/// Whether a point of the world is on a part of a widget that shows.
pub fn is_hit(nodes: &Nodes, id: NodeId, location: Vec2) -> bool {
    let (Some(widget), Ok(to_world)) = (find(nodes, id), nodes.node_to_world_transform(id)) else {
        return false;
    };
    let point = to_world.inverse().transform_point2(location);
    // The tree knows what is hidden or clipped, but only within the widget's rectangle.
    let size = widget.base().size();
    let within = point.max(size * 0.001).min(size * 0.999);
    widget.contains(point) && nodes.hit_test(id, to_world.transform_point2(within))
}

/// Whether a widget would take a touch at a point of the world.
pub fn is_within_reach(nodes: &Nodes, id: NodeId, location: Vec2) -> bool {
    find(nodes, id).is_some_and(|it| it.base().touch_enabled)
        && is_enabled(nodes, id)
        && is_hit(nodes, id, location)
}

fn begin<G: 'static>(game: &mut G, cx: &mut Context<G>, id: NodeId, touch: Touch) -> Result<bool> {
    if !is_enabled(&cx.nodes, id) {
        cx.stop_propagation_to(Audience::SameNode);
    }
    let is_reached = is_within_reach(&cx.nodes, id, touch.location());
    let Some(widget) = find(&cx.nodes, id).filter(|_| is_reached) else {
        return Ok(false);
    };
    let base = widget.base();
    let (swallows, is_free) = (base.swallows_touches, base.touch.is_none());
    let keeps_drag = widget.keeps_drag() || !base.propagates_touches;
    if !scroll::note_child_touch(&mut cx.nodes, id, touch, keeps_drag) {
        cx.stop_propagation_to(Audience::SameNode);
        return Ok(false);
    }
    if swallows {
        cx.stop_propagation_to(Audience::OtherNodes);
    }
    let (point, now) = (
        cx.nodes.convert_to_node_space(id, touch.location())?,
        cx.time(),
    );
    let press = scroll::press(&mut cx.nodes, id, touch, point, now);
    let is_pressed = is_free && !press.is_spent;
    if !is_pressed {
        cx.stop_propagation_to(Audience::SameNode);
    }
    if is_pressed || press.is_followed {
        // A listener that fails must not leave the widget waiting for a touch that it lost.
        let told = match is_pressed {
            true => step(game, cx, id, TouchPhase::Began, touch, true),
            false => deliver(game, cx, id),
        };
        if told.is_err() {
            follow(game, cx, id, TouchPhase::Cancelled, touch).and(told)?;
        }
    }
    Ok(is_pressed || press.is_followed)
}

fn follow<G: 'static>(
    game: &mut G,
    cx: &mut Context<G>,
    id: NodeId,
    mut phase: TouchPhase,
    touch: Touch,
) -> Result<()> {
    let scrolled = scroll::follow_touch(game, cx, id, phase, touch);
    let Some(widget) = find(&cx.nodes, id).filter(|it| it.base().touch == Some(touch.id())) else {
        return scrolled.map(drop);
    };
    if !is_enabled(&cx.nodes, id) {
        phase = TouchPhase::Cancelled;
    }
    let is_dragged = !matches!(scrolled, Ok(false));
    let is_on = widget.keeps_drag() || (!is_dragged && is_hit(&cx.nodes, id, touch.location()));
    let stepped = step(game, cx, id, phase, touch, is_on);
    scrolled.and(stepped)
}

/// Lets the widget react to a step of its touch, and then tells the game.
fn step<G: 'static>(
    game: &mut G,
    cx: &mut Context<G>,
    id: NodeId,
    phase: TouchPhase,
    touch: Touch,
    is_on: bool,
) -> Result<()> {
    let point = cx.nodes.convert_to_node_space(id, touch.location())?;
    let Some(widget) = find_mut(&mut cx.nodes, id) else {
        return Ok(());
    };
    let is_down = matches!(phase, TouchPhase::Began | TouchPhase::Moved);
    let was_on = std::mem::replace(&mut widget.base_mut().highlighted, is_on);
    widget.touched(phase, point);
    let base = widget.base_mut();
    (base.highlighted, base.touch) = (is_on && is_down, is_down.then_some(touch.id()));
    widget.fit();

    if is_on && is_down && !was_on && cx.nodes.is::<Button>(id) {
        let button = cx.nodes.cast::<Button>(id)?;
        if let Some(zoom) = cx[button].start_zoom() {
            cx.run_action(button, zoom)?;
        }
    }
    // A finger that lifts beside the widget has changed its mind.
    let phase = match phase {
        TouchPhase::Ended if !is_on => TouchPhase::Cancelled,
        _ => phase,
    };
    if phase == TouchPhase::Ended && cx.nodes.is::<TextField>(id) {
        field::attach(cx, cx.nodes.cast(id)?)?;
    }
    deliver(game, cx, id)?;
    tell(game, cx, id, (phase, touch))?;
    match phase {
        TouchPhase::Ended => tell(game, cx, id, Click),
        _ => Ok(()),
    }
}
