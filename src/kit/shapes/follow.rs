//! A camera: a layer that scrolls to keep one node on screen.

use crate::{Action, NodeId, Rect, Size, Vec2};

/// Makes an action that moves a layer so that one of its children stays in the middle of
/// the screen. It ends when that child leaves the running scene.
///
/// ```
/// # use cocos_gles::{Context, NodeId, Result, kit::shapes::Follow};
/// # fn start(cx: &mut Context<()>, level: NodeId, hero: NodeId) -> Result<()> {
/// let camera = Follow::new(hero, cx.win_size()).with_boundary([0.0, 0.0, 4000.0, 720.0]);
/// cx.run_action(level, camera.into())?;
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Follow {
    followed: NodeId,
    screen: Vec2,
    offset: Vec2,
    boundary: Option<Rect>,
}

impl Follow {
    /// Follows a node on a screen of `win_size` points.
    #[doc(alias = "create")]
    pub fn new(followed: impl Into<NodeId>, win_size: impl Into<Size>) -> Self {
        Self {
            followed: followed.into(),
            screen: win_size.into().to_vec2(),
            offset: Vec2::ZERO,
            boundary: None,
        }
    }

    /// Keeps the node this far from the middle of the screen.
    #[doc(alias = "createWithOffset")]
    #[must_use]
    pub fn with_offset(self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        Self { offset, ..self }
    }

    /// Shows nothing outside this rectangle of the layer. On an axis where it is smaller than the
    /// screen, it is centred. If it fits on the screen whole, the layer is left where it is.
    /// A rectangle of all zeros means none.
    #[doc(alias = "setBoundarySet")]
    #[must_use]
    pub fn with_boundary(self, world: impl Into<Rect>) -> Self {
        let boundary = Some(world.into()).filter(|&world| world != Rect::default());
        Self { boundary, ..self }
    }

    /// Where the layer belongs when the followed node is at `position`.
    fn layer_position(&self, position: Vec2) -> Option<Vec2> {
        let centred = self.screen / 2.0 + self.offset - position;
        let Some(world) = self.boundary else {
            return Some(centred);
        };
        let (least, most) = (self.screen - world.max(), -world.origin);
        let fits = least.cmpge(most);
        let held = Vec2::select(fits, least.midpoint(most), centred.max(least).min(most));
        (!fits.all()).then_some(held)
    }
}

impl From<Follow> for Action {
    fn from(follow: Follow) -> Self {
        Self::until(move |nodes, layer| {
            if !nodes.is_running(follow.followed) {
                return Ok(true);
            }
            let position = follow.layer_position(nodes[follow.followed].position());
            if let Some(position) = position.filter(|&it| it != nodes[layer].position()) {
                nodes[layer].set_position(position);
            }
            Ok(false)
        })
    }
}
