//! How one scene gives way to the next.

use crate::action::seconds;
use crate::{Color3B, Id, LayerColor, NodeId, Nodes, Size};

/// A scene, and the way to bring it in. A scene's id converts to a plain cut.
///
/// ```
/// # use cocos_gles::{Context, Result, Transition};
/// # fn game_over(cx: &mut Context<()>) -> Result<()> {
/// let scene = cx.scene();
/// cx.replace_scene(Transition::fade(0.5, scene))
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias = "TransitionScene")]
pub struct Transition {
    pub(super) scene: NodeId,
    pub(super) fade: Fade,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fade {
    pub duration: f32,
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
        let (duration, color) = (seconds(duration), color.into());
        Self {
            scene: scene.into(),
            fade: Fade { duration, color },
        }
    }
}

impl<T> From<Id<T>> for Transition {
    fn from(scene: Id<T>) -> Self {
        Self::fade(0.0, NodeId::new(scene.key))
    }
}

/// A fade that is under way.
pub(super) struct Crossing {
    pub outgoing: Option<NodeId>,
    pub veil: Id<LayerColor>,
    duration: f32,
    /// `None` until the first frame, whose `dt` includes building the new scene.
    elapsed: Option<f32>,
}

impl Crossing {
    pub fn begin(fade: Fade, outgoing: Option<NodeId>, nodes: &mut Nodes) -> Self {
        Self {
            outgoing,
            veil: nodes.insert(LayerColor::new(fade.color.with_alpha(0), Size::ZERO)),
            duration: fade.duration,
            elapsed: None,
        }
    }

    pub fn advance(&mut self, dt: f32, size: Size, nodes: &mut Nodes) {
        self.elapsed = Some(self.elapsed.map_or(0.0, |elapsed| elapsed + dt));
        let cover = 1.0 - (2.0 * self.progress() - 1.0).abs();
        if let Ok(veil) = nodes.get_mut(self.veil) {
            veil.set_content_size(size)
                .set_opacity((255.0 * cover) as u8);
        }
    }

    pub fn shows_incoming(&self) -> bool {
        self.progress() >= 0.5
    }

    pub fn is_over(&self) -> bool {
        self.progress() >= 1.0
    }

    fn progress(&self) -> f32 {
        self.elapsed.unwrap_or(0.0) / self.duration
    }
}
