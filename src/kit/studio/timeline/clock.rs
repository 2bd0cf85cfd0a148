//! Moves the timelines on in each frame, and then calls the game's listeners.
//!
//! A timeline that plays has an action on its root, so that it pauses and stops with the root's
//! other actions. An action is not told the frame's length, so it only puts its timeline on a list,
//! and one update for the whole game does the work.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::{FrameEvent, Player};
use crate::{Action, Context, Node, NodeId, Result};

/// Something that a timeline's listeners have yet to hear.
pub enum Notice {
    Event(FrameEvent),
    /// The playhead has come through these frames.
    Passed(RangeInclusive<u32>),
    Ended,
}

/// A game's closure. The caller holds a clone, so that the closure may replace itself.
pub type Listener<G, A> = Rc<RefCell<dyn FnMut(&mut G, &mut Context<G>, &A) -> Result<()>>>;

/// A timeline's listeners, as the state of its root.
pub struct Listeners<G> {
    pub event: Option<Listener<G, FrameEvent>>,
    pub last_frame: Option<Listener<G, ()>>,
    /// By frame, and then by the key that the game gave.
    pub frame_ends: BTreeMap<(u32, String), Listener<G, ()>>,
}

pub fn listeners<G: 'static>(cx: &mut Context<G>, root: NodeId) -> Result<&mut Listeners<G>> {
    if cx.state::<Listeners<G>>(root).is_err() {
        let none = Listeners::<G> {
            event: None,
            last_frame: None,
            frame_ends: BTreeMap::new(),
        };
        cx.set_state(root, none)?;
    }
    cx.state_mut(root)
}

/// The state of the app node.
#[derive(Default)]
struct Clock {
    /// The roots whose actions have run in this frame, each with its depth.
    due: Rc<RefCell<Vec<(u64, NodeId)>>>,
    notices: Vec<(NodeId, Notice)>,
}

fn clock<G: 'static>(cx: &mut Context<G>) -> Result<&mut Clock> {
    let app = cx.app_node();
    if cx.state::<Clock>(app).is_err() {
        let node = cx.add_child(app, Node::new())?;
        let mut spare = Vec::new();
        cx.schedule_update_with_priority(node, i32::MIN, move |game, cx, dt| {
            let advanced = advance(cx, dt);
            // What listeners cause waits for the next frame, so that they cannot loop for ever.
            std::mem::swap(&mut spare, &mut clock(cx)?.notices);
            let heard = spare
                .drain(..)
                .map(|(root, it)| deliver(game, cx, root, it));
            heard.fold(advanced, Result::and)
        })?;
        cx.set_state(app, Clock::default())?;
    }
    cx.state_mut(app)
}

/// Makes a timeline play, unless it does already.
pub fn start<G: 'static>(cx: &mut Context<G>, root: NodeId, player: &mut Player) -> Result<()> {
    if player.action.is_none_or(|action| cx.is_action_done(action)) {
        let (due, depth) = (Rc::clone(&clock(cx)?.due), player.depth);
        listeners(cx, root)?;
        let enlist = Action::until(move |_, root| {
            due.borrow_mut().push((depth, root));
            Ok(false)
        });
        player.action = Some(cx.run_action(root, enlist)?);
    }
    Ok(())
}

pub fn notify<G: 'static>(cx: &mut Context<G>, root: NodeId, notice: Notice) -> Result<()> {
    clock(cx)?.notices.push((root, notice));
    Ok(())
}

fn advance<G: 'static>(cx: &mut Context<G>, dt: f32) -> Result<()> {
    let due = Rc::clone(&clock(cx)?.due);
    let mut due = due.borrow_mut();
    // Nested timelines go first, so that one which its parent restarts shows its first frame.
    due.sort_by_key(|&(depth, _)| Reverse(depth));
    let results = due
        .drain(..)
        .map(|(_, root)| match cx.nodes.contains(root) {
            true => cx.with_state(root, |player: &mut Player, cx| match player.action {
                Some(_) => player.advance(cx, root, dt),
                None => Ok(()),
            }),
            false => Ok(()),
        });
    results.fold(Ok(()), Result::and)
}

fn deliver<G: 'static>(
    game: &mut G,
    cx: &mut Context<G>,
    root: NodeId,
    notice: Notice,
) -> Result<()> {
    if !cx.nodes.contains(root) {
        return Ok(());
    }
    let listeners = listeners(cx, root)?;
    let due: Vec<_> = match notice {
        Notice::Event(event) => {
            let listener = listeners.event.clone();
            return listener.map_or(Ok(()), |it| it.borrow_mut()(game, cx, &event));
        }
        Notice::Passed(frames) => (listeners.frame_ends.iter())
            .filter(|((frame, _), _)| frames.contains(frame))
            .map(|(_, listener)| Rc::clone(listener))
            .collect(),
        Notice::Ended => listeners.last_frame.iter().cloned().collect(),
    };
    due.iter()
        .try_for_each(|listener| match cx.nodes.contains(root) {
            true => listener.borrow_mut()(game, cx, &()),
            false => Ok(()),
        })
}
