//! What moves a view: touches, the wheel, and the passing of time.

use super::cells::show_cells;
use super::drag::Drag;
use super::parts::arrange;
use super::{Kind, ScrollViewEvent, TableView, view, view_mut};
use crate::kit::widgets::base::ancestors;
use crate::kit::widgets::layout::follow_parent;
use crate::kit::widgets::listeners::deliver;
use crate::kit::widgets::touch::is_within_reach;
use crate::{Context, NodeId, Nodes, Result, ScrollEvent, Touch, TouchPhase, Vec2};

/// A finger may roll this many points, or this share of the screen's shorter side if that is more,
/// before its press becomes a drag. The share is about cocos2d-x's 1.1 mm on a phone.
const SLOP: f32 = 8.0;
const SLOP_SHARE: f32 = 0.02;

/// The wheel steps to no further page or item while more than this share of the view is still to
/// come, since a touchpad sends many small turns.
const STEPPING: f32 = 0.1;

/// From a movement of the content to the change of offset that makes it.
const TO_OFFSET: Vec2 = Vec2::new(-1.0, 1.0);

/// A touch that a widget inside the view has taken.
#[derive(Clone, Copy, Debug)]
pub struct ChildTouch {
    touch: Touch,
    keeps_drag: bool,
}

/// The node state that marks a view, so that each frame can find it.
struct Scrolls;

/// Makes a new view hear the wheel and the frames.
pub fn listen<G: 'static>(cx: &mut Context<G>, id: NodeId) -> Result<()> {
    cx.set_state(id, Scrolls)?;
    cx.on_mouse_scroll(id, move |game, cx, event| turn_wheel(game, cx, id, event))?;
    cx.on_enter(id, move |game, cx| catch_up(game, cx, id))?;
    Ok(())
}

/// Makes the update that moves every running view on by a frame.
pub fn advance_views<G: 'static>() -> impl FnMut(&mut G, &mut Context<G>, f32) -> Result<()> {
    let mut running = Vec::new();
    move |game, cx, dt| {
        let views = cx.states::<Scrolls>().map(|(id, _)| id);
        running.extend(views.filter(|&id| cx.nodes.is_running(id)));
        let results = running.drain(..).map(|id| advance(game, cx, id, dt));
        results.fold(Ok(()), Result::and)
    }
}

fn advance<G: 'static>(game: &mut G, cx: &mut Context<G>, id: NodeId, dt: f32) -> Result<()> {
    let is_busy = view(&cx.nodes, id).is_some_and(|it| {
        it.scroller.glide.is_some() || (it.bars.hides && it.bars.presence(&it.scroller) > 0.0)
    });
    if is_busy {
        arrange(&mut cx.nodes, id)?;
        (view_mut(&mut cx.nodes, id).into_iter()).for_each(|it| it.scroller.advance(dt));
    }
    catch_up(game, cx, id)
}

/// Puts the content where it belongs, and does what needs the game: fills cells and tells events.
fn catch_up<G: 'static>(game: &mut G, cx: &mut Context<G>, id: NodeId) -> Result<()> {
    follow_parent(&mut cx.nodes, id)?;
    arrange(&mut cx.nodes, id)?;
    if cx.nodes.is::<TableView>(id) {
        show_cells(game, cx, cx.nodes.cast(id)?)?;
    }
    deliver(game, cx, id)
}

/// Tells the views around a widget that it is taking a touch. It may not, and `false` is returned,
/// while one of them is rushing by: that touch only stops it.
pub fn note_child_touch(nodes: &mut Nodes, child: NodeId, touch: Touch, keeps_drag: bool) -> bool {
    let views: Vec<_> = ancestors(nodes, child)
        .filter(|&id| view(nodes, id).is_some())
        .collect();
    if (views.iter().filter_map(|&id| view(nodes, id))).any(|it| it.scroller.is_rushing()) {
        return false;
    }
    for id in views {
        if let Some(view) = view_mut(nodes, id) {
            let earlier = view.child_touch.filter(|it| it.touch == touch);
            let keeps_drag = keeps_drag || earlier.is_some_and(|it| it.keeps_drag);
            view.child_touch = Some(ChildTouch { touch, keeps_drag });
        }
    }
    true
}

/// What a new touch means to a widget, as a view.
#[derive(Default)]
pub struct Press {
    /// Whether it may become a drag.
    pub is_followed: bool,
    /// Whether it is a press of something inside, or the catch of a fling, and so not of the view.
    pub is_spent: bool,
}

/// Offers a view a touch that begins at a point of it.
pub fn press(nodes: &mut Nodes, id: NodeId, touch: Touch, point: Vec2, now: f64) -> Press {
    if view(nodes, id).is_none() {
        return Press::default();
    }
    let outer = ancestors(nodes, id).filter_map(|id| view(nodes, id));
    let rivals = outer.filter(|it| it.base.touch_enabled);
    let rival_axes = rivals.fold(Vec2::ZERO, |axes, it| axes.max(it.scroller.movable_axes()));
    let Some(view) = view_mut(nodes, id) else {
        return Press::default();
    };
    let child = view.child_touch.take().filter(|it| it.touch == touch);
    let scroller = &mut view.scroller;
    let (catches, is_followed) = (
        scroller.is_rushing(),
        scroller.drag.is_none() && !child.is_some_and(|it| it.keeps_drag),
    );
    if is_followed {
        let place = scroller.offset + point.with_y(scroller.view.y - point.y);
        let selects = !(catches || (view.kind == Kind::Table && child.is_some()));
        let item = (scroller.strip.index_at(place[scroller.axis()])).filter(|_| selects);
        let mut drag = Drag::new(touch.id(), now);
        (drag.item, drag.rival_axes) = (item, rival_axes);
        drag.waits = child.is_some() || rival_axes != Vec2::ZERO;
        (scroller.drag, scroller.glide) = (Some(drag), None);
        if let Some(item) = item {
            view.items.selected = Some(item);
            scroller.tell(ScrollViewEvent::SelectedItemStart(item));
        }
    }
    Press {
        is_followed,
        is_spent: child.is_some() || catches,
    }
}

/// Follows the rest of a touch that a view was [pressed](press) by. Says whether it is a drag now.
pub fn follow_touch<G: 'static>(
    game: &mut G,
    cx: &mut Context<G>,
    id: NodeId,
    phase: TouchPhase,
    touch: Touch,
) -> Result<bool> {
    let drag = view(&cx.nodes, id).and_then(|it| it.scroller.drag.as_ref());
    let Some(was_owned) = drag
        .filter(|it| it.touch == touch.id())
        .map(|it| it.is_owned)
    else {
        return Ok(false);
    };
    let (now, to_view) = (cx.time(), cx.nodes.world_to_node_transform(id)?.matrix2);
    let slop = SLOP.max(SLOP_SHARE * cx.visible_size().to_vec2().min_element());
    let whole = touch.location() - touch.start_location();
    let reach = (to_view * whole).normalize_or_zero() * whole.length() / slop;
    let mut takes = false;
    if let Some(view) = view_mut(&mut cx.nodes, id) {
        let travel = to_view * touch.delta() * TO_OFFSET;
        match phase {
            TouchPhase::Moved => takes = view.scroller.drag_by(travel, reach, now),
            _ => view.scroller.release(phase == TouchPhase::Ended, now),
        }
    }
    if takes {
        cx.capture_touch(id, touch);
    }
    catch_up(game, cx, id).map(|()| was_owned || takes)
}

/// Scrolls by the wheel. A view that is at its end leaves the turn to one around it.
fn turn_wheel<G: 'static>(
    game: &mut G,
    cx: &mut Context<G>,
    id: NodeId,
    event: ScrollEvent,
) -> Result<()> {
    if !is_within_reach(&cx.nodes, id, event.location) {
        return Ok(());
    }
    let mut travel = cx.nodes.world_to_node_transform(id)?.matrix2 * event.delta * TO_OFFSET;
    let mut outer = ancestors(&cx.nodes, id).filter_map(|id| view(&cx.nodes, id));
    let is_in_column = outer.any(|it| it.scroller.movable_axes().y > 0.0);
    drop(outer);
    let Some(scroller) = view_mut(&mut cx.nodes, id).map(|it| &mut it.scroller) else {
        return Ok(());
    };
    // Most mice have one wheel, which must serve for a row too.
    if scroller.direction.axes() == Vec2::X && travel.x == 0.0 && !is_in_column {
        travel.x = travel.y;
    }
    travel *= scroller.direction.axes();
    if scroller.drag.is_some() || travel == Vec2::ZERO {
        return Ok(());
    }
    let (axis, destination) = (scroller.axis(), scroller.destination());
    let is_used =
        scroller.clamped(destination + travel) != destination || destination != scroller.offset;
    match scroller.magnet.share(travel[axis]) {
        Some(share) => {
            let to_come = (destination - scroller.offset)[axis].abs();
            let is_stepping = to_come > STEPPING * scroller.view[axis];
            if let Some(item) = scroller
                .nearest_item(destination, share)
                .filter(|_| !is_stepping)
            {
                let next = item.saturating_add_signed(travel[axis].signum() as isize);
                scroller.glide_to_item(next, share);
            }
        }
        None => {
            scroller.glide = None;
            scroller.scroll_by(travel, false);
        }
    }
    if is_used {
        cx.stop_propagation();
    }
    catch_up(game, cx, id)
}
