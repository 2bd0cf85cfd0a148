//! How one scene gives way to the next.

use std::fmt;

use super::TransitionFrame;
use crate::action::seconds;
use crate::geometry::Bounds;
use crate::{Color3B, Geometry, Id, NodeId, Paint, Rect, Result, Vertex};

/// A scene, and a fade to bring it in. A scene's id converts to a plain cut. [`TransitionScene`]
/// has the other kinds.
///
/// ```
/// # use cocos_gles::{Context, Result, Transition};
/// # fn game_over(cx: &mut Context<()>) -> Result<()> {
/// let scene = cx.scene();
/// cx.replace_scene(Transition::fade(0.5, scene))
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    scene: NodeId,
    duration: f32,
    color: Color3B,
}

impl Transition {
    /// Fades to black and from there to `scene`, in `duration` seconds in all. Meanwhile both
    /// scenes run and neither gets input. Neither a pause nor the time scale slows it.
    #[doc(alias = "TransitionFade")]
    pub fn fade(duration: f32, scene: impl Into<NodeId>) -> Self {
        Self::fade_with_color(duration, scene, Color3B::BLACK)
    }

    /// A [`fade`](Self::fade) through another colour.
    pub fn fade_with_color(
        duration: f32,
        scene: impl Into<NodeId>,
        color: impl Into<Color3B>,
    ) -> Self {
        Self {
            scene: scene.into(),
            duration,
            color: color.into(),
        }
    }

    fn into_scene(self) -> TransitionScene {
        TransitionScene::new(self.duration, self.scene, move |frame, geometry| {
            let t = frame.progress();
            frame.show(if t < 0.5 {
                frame.outgoing()
            } else {
                frame.incoming()
            });
            let cover = 1.0 - (2.0 * t - 1.0).abs();
            let color = self.color.with_alpha((255.0 * cover) as u8);
            let corners = Bounds::from(Rect::from(frame.size())).corners();
            geometry.quad(Paint::solid(), corners.map(|it| Vertex::colored(it, color)));
            Ok(())
        })
    }
}

impl<T> From<Id<T>> for Transition {
    fn from(scene: Id<T>) -> Self {
        Self::fade(0.0, NodeId::new(scene.key))
    }
}

/// A scene, and any transition to bring it in: a [`Transition`], one from
/// [`kit`](crate::kit)'s `transitions`, or [your own](Self::new).
///
/// While it lasts both scenes run and neither gets input. Neither a pause nor the time scale slows
/// it, and it changes nothing about the scenes' nodes.
#[must_use = "a transition does nothing until it is given to `replace_scene` or `push_scene`"]
pub struct TransitionScene {
    pub(super) scene: NodeId,
    pub(super) duration: f32,
    pub(super) draw: Box<Draw>,
}

type Draw = dyn FnMut(&mut TransitionFrame<'_>, &mut Geometry<'_>) -> Result<()>;

impl TransitionScene {
    /// A transition to `scene` that takes `duration` seconds. `draw` describes each of its frames:
    /// it [shows](TransitionFrame::show) scenes, and adds geometry, which goes over them.
    ///
    /// ```
    /// # use cocos_gles::{Context, Rect, Result, TransitionScene};
    /// # fn next_level(cx: &mut Context<()>) -> Result<()> {
    /// let scene = cx.scene();
    /// cx.replace_scene(TransitionScene::new(0.5, scene, |frame, _geometry| {
    ///     frame.show(frame.outgoing());
    ///     frame.show_in(frame.incoming(), Rect::from(frame.size() * frame.progress()))
    /// }))
    /// # }
    /// ```
    ///
    /// The frame before its first call shows the old scene alone, and the frame after its last the
    /// new one. If `draw` fails, that frame fails and the transition goes on.
    #[doc(alias("create", "initWithDuration"))]
    pub fn new(
        duration: f32,
        scene: impl Into<NodeId>,
        draw: impl FnMut(&mut TransitionFrame<'_>, &mut Geometry<'_>) -> Result<()> + 'static,
    ) -> Self {
        Self {
            scene: scene.into(),
            duration: seconds(duration),
            draw: Box::new(draw),
        }
    }
}

impl<T: Into<Transition>> From<T> for TransitionScene {
    fn from(fade: T) -> Self {
        fade.into().into_scene()
    }
}

impl fmt::Debug for TransitionScene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TransitionScene")
            .field("scene", &self.scene)
            .field("duration", &self.duration)
            .finish_non_exhaustive()
    }
}
