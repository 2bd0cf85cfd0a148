//! The animation that is saved with a layout.

mod clock;
mod easing;
mod player;
mod reader;
mod track;

use std::cell::RefCell;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::rc::Rc;

use clock::listeners;
use player::Player;
pub(super) use reader::read;
pub(super) use track::Target;

use crate::{Context, Error, NodeId, Result};

/// A named part of a timeline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnimationInfo {
    /// Its name in the editor.
    pub name: String,
    /// Its first and last frames.
    #[doc(alias("startIndex", "endIndex"))]
    pub frames: RangeInclusive<u32>,
}

/// An event that was put on a timeline in the editor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "EventFrame")]
pub struct FrameEvent {
    /// Its text, which is never empty.
    #[doc(alias = "getEvent")]
    pub name: String,
    /// The frame that it lies at.
    #[doc(alias = "getFrameIndex")]
    pub frame: u32,
    /// The node whose track it is on.
    #[doc(alias = "getNode")]
    pub node: NodeId,
}

/// A handle on the timeline of a loaded layout. Like an id, it is `Copy`, and its methods fail
/// once the layout's root has been freed.
///
/// While it plays it is an action of the root: it rests when the root is paused or not running,
/// and [`stop_all_actions`](Context::stop_all_actions) pauses it. Listeners are called after the
/// frame's actions, and before the game's own updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionTimeline {
    root: NodeId,
}

impl ActionTimeline {
    /// The timeline of a layout's root, or of a node that stands for a nested file.
    #[doc(alias("createTimeline", "getActionByTag"))]
    pub fn of<G: 'static>(cx: &Context<G>, root: impl Into<NodeId>) -> Result<Self> {
        let root = root.into();
        let name = cx.nodes.get(root)?.name();
        cx.state::<Player>(root)
            .map(|_| Self { root })
            .map_err(|_| {
                Error::Invalid(format!(
                    "the node `{name}` has no timeline, since it is not the root of a .csb file"
                ))
            })
    }

    /// Plays a named animation from its start.
    pub fn play<G: 'static>(self, cx: &mut Context<G>, name: &str, looped: bool) -> Result<()> {
        let frames = self.animation_info(cx, name)?.frames.clone();
        self.goto_frame_and_play(cx, frames, looped)
    }

    /// Shows the first of some frames at once, and plays them. `..` is the whole timeline.
    #[doc(alias = "gotoFrameAndPlay")]
    pub fn goto_frame_and_play<G: 'static>(
        self,
        cx: &mut Context<G>,
        frames: impl RangeBounds<u32>,
        looped: bool,
    ) -> Result<()> {
        let start = match frames.start_bound() {
            Bound::Included(&start) => Some(start),
            Bound::Excluded(before) => before.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let end = match frames.end_bound() {
            Bound::Included(&end) => Some(end),
            Bound::Excluded(after) => after.checked_sub(1),
            Bound::Unbounded => Some(self.duration(cx)?),
        };
        let Some((start, end)) = start.zip(end).filter(|(start, end)| start <= end) else {
            return Err(Error::Invalid(
                "the range of frames to play is empty".into(),
            ));
        };
        cx.with_state(self.root, |player: &mut Player, cx| {
            (player.frames, player.looped) = (start..=end, looped);
            clock::start(cx, self.root, player)?;
            player.rewind(cx, self.root)
        })
    }

    /// Shows a frame, and stays there. It sends no event.
    #[doc(alias = "gotoFrameAndPause")]
    pub fn goto_frame_and_pause<G: 'static>(self, cx: &mut Context<G>, frame: u32) -> Result<()> {
        self.pause(cx)?;
        cx.with_state(self.root, |player: &mut Player, cx| {
            if !player.frames.contains(&frame) {
                player.frames = frame..=player.duration.max(frame);
            }
            player.jump(cx, frame)
        })
    }

    /// Stays at the current frame. Nested timelines play on.
    pub fn pause<G: 'static>(self, cx: &mut Context<G>) -> Result<()> {
        cx.with_state(self.root, |player: &mut Player, cx| {
            player.stop(cx);
            Ok(())
        })
    }

    /// Plays on from the current frame.
    pub fn resume<G: 'static>(self, cx: &mut Context<G>) -> Result<()> {
        cx.with_state(self.root, |player, cx| clock::start(cx, self.root, player))
    }

    /// Whether it has been started, and has neither ended nor been paused.
    #[doc(alias = "isPlaying")]
    pub fn is_playing<G: 'static>(self, cx: &Context<G>) -> bool {
        let action = self.player(cx).ok().and_then(|player| player.action);
        action.is_some_and(|action| !cx.is_action_done(action))
    }

    /// The frame that shows.
    #[doc(alias = "getCurrentFrame")]
    pub fn current_frame<G: 'static>(self, cx: &Context<G>) -> Result<u32> {
        Ok(self.player(cx)?.frame)
    }

    /// Shows another of the frames that are being played, and goes on from there.
    #[doc(alias = "setCurrentFrame")]
    pub fn set_current_frame<G: 'static>(self, cx: &mut Context<G>, frame: u32) -> Result<()> {
        cx.with_state(self.root, |player: &mut Player, cx| match &player.frames {
            frames if frames.contains(&frame) => player.jump(cx, frame),
            frames => Err(Error::Invalid(format!(
                "frame {frame} is not among those being played, {frames:?}"
            ))),
        })
    }

    /// The number of the timeline's last frame.
    #[doc(alias = "getDuration")]
    pub fn duration<G: 'static>(self, cx: &Context<G>) -> Result<u32> {
        Ok(self.player(cx)?.duration)
    }

    /// The speed, where 1 is 60 frames a second. It starts as the editor's frame rate.
    #[doc(alias = "getTimeSpeed")]
    pub fn time_speed<G: 'static>(self, cx: &Context<G>) -> Result<f32> {
        Ok(self.player(cx)?.speed)
    }

    /// Sets the speed, which cannot be negative. Nested timelines keep their own.
    #[doc(alias = "setTimeSpeed")]
    pub fn set_time_speed<G: 'static>(self, cx: &mut Context<G>, speed: f32) -> Result<()> {
        if !(0.0..f32::INFINITY).contains(&speed) {
            let problem = format!("a timeline's speed must be finite and at least 0, not {speed}");
            return Err(Error::Invalid(problem));
        }
        cx.state_mut::<Player>(self.root)?.speed = speed;
        Ok(())
    }

    /// The named animations, in the file's order.
    #[doc(alias = "IsAnimationInfoExists")]
    pub fn animations<G: 'static>(self, cx: &Context<G>) -> Result<&[AnimationInfo]> {
        Ok(&self.player(cx)?.animations)
    }

    /// The animation with this name.
    #[doc(alias = "getAnimationInfo")]
    pub fn animation_info<'a, G: 'static>(
        self,
        cx: &'a Context<G>,
        name: &str,
    ) -> Result<&'a AnimationInfo> {
        let player = self.player(cx)?;
        let names = player.animations.iter().map(|it| it.name.as_str());
        (player.animation(name)).ok_or_else(|| Error::not_found("animation", name, names))
    }

    /// Calls `callback` with each event that playing reaches, in place of any earlier one.
    #[doc(alias = "setFrameEventCallFunc")]
    pub fn set_frame_event_call_func<G: 'static>(
        self,
        cx: &mut Context<G>,
        callback: impl FnMut(&mut G, &mut Context<G>, &FrameEvent) -> Result<()> + 'static,
    ) -> Result<()> {
        listeners(cx, self.root)?.event = Some(Rc::new(RefCell::new(callback)));
        Ok(())
    }

    /// Calls `callback` at the last of the frames being played, in each round of a loop. It
    /// replaces any earlier one.
    #[doc(alias = "setLastFrameCallFunc")]
    pub fn set_last_frame_call_func<G: 'static>(
        self,
        cx: &mut Context<G>,
        callback: impl FnMut(&mut G, &mut Context<G>) -> Result<()> + 'static,
    ) -> Result<()> {
        listeners(cx, self.root)?.last_frame = Some(plain_listener(callback));
        Ok(())
    }

    /// Calls `callback` whenever playing reaches the last frame of a named animation.
    #[doc(alias = "setAnimationEndCallFunc")]
    pub fn set_animation_end_call_func<G: 'static>(
        self,
        cx: &mut Context<G>,
        name: &str,
        callback: impl FnMut(&mut G, &mut Context<G>) -> Result<()> + 'static,
    ) -> Result<()> {
        let end = *self.animation_info(cx, name)?.frames.end();
        self.add_frame_end_call_func(cx, end, name, callback)
    }

    /// Calls `callback` whenever playing moves on to `frame`, or past it. It replaces one with
    /// the same frame and `key`.
    #[doc(alias = "addFrameEndCallFunc")]
    pub fn add_frame_end_call_func<G: 'static>(
        self,
        cx: &mut Context<G>,
        frame: u32,
        key: &str,
        callback: impl FnMut(&mut G, &mut Context<G>) -> Result<()> + 'static,
    ) -> Result<()> {
        let frame_ends = &mut listeners(cx, self.root)?.frame_ends;
        frame_ends.insert((frame, key.to_owned()), plain_listener(callback));
        Ok(())
    }

    /// Removes all of the timeline's callbacks.
    #[doc(alias(
        "clearFrameEventCallFunc",
        "clearLastFrameCallFunc",
        "clearFrameEndCallFuncs"
    ))]
    pub fn clear_call_funcs<G: 'static>(self, cx: &mut Context<G>) -> Result<()> {
        let listeners = listeners(cx, self.root)?;
        (listeners.event, listeners.last_frame) = (None, None);
        listeners.frame_ends.clear();
        Ok(())
    }

    fn player<G: 'static>(self, cx: &Context<G>) -> Result<&Player> {
        cx.state(self.root)
    }
}

fn plain_listener<G: 'static>(
    mut callback: impl FnMut(&mut G, &mut Context<G>) -> Result<()> + 'static,
) -> clock::Listener<G, ()> {
    let listener = move |game: &mut G, cx: &mut Context<G>, _: &()| callback(game, cx);
    Rc::new(RefCell::new(listener))
}
