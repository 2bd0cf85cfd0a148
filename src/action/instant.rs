//! Steps that take no time.

use std::any::Any;
use std::rc::Rc;

use super::Flow;
use super::tick::Tick;
use crate::{Node, Sprite, Vec2};

#[derive(Clone, Debug)]
pub(super) enum Instant {
    Nothing,
    Visible(bool),
    ToggleVisibility,
    Place(Vec2),
    FlipX(bool),
    FlipY(bool),
    RemoveSelf,
    /// Only the host knows what this is.
    Call(Rc<dyn Any>),
}

impl Instant {
    pub fn happen(&self, tick: &mut Tick) -> Flow {
        let mut target = tick.target();
        let id = target.id;
        match (self, target.node()) {
            (Self::Call(callback), _) => tick.host.call(&**callback, id)?,
            (Self::Nothing, _) | (_, None) => {}
            (&Self::Visible(visible), _) => {
                target.set(Node::is_visible, Node::set_visible, visible)
            }
            (Self::ToggleVisibility, Some(node)) => {
                let visible = !node.is_visible();
                target.nodes[id].set_visible(visible);
            }
            (&Self::Place(position), _) => {
                target.transform(Node::position, Node::set_position, position)
            }
            (&Self::FlipX(flipped), _) => {
                let sprite = target.nodes.cast::<Sprite>(id)?;
                target.nodes[sprite].set_flipped_x(flipped);
            }
            (&Self::FlipY(flipped), _) => {
                let sprite = target.nodes.cast::<Sprite>(id)?;
                target.nodes[sprite].set_flipped_y(flipped);
            }
            (Self::RemoveSelf, _) => target.nodes.remove_from_parent(id)?,
        }
        Ok(())
    }

    pub fn reversed(&self) -> Self {
        match *self {
            Self::Visible(visible) => Self::Visible(!visible),
            Self::FlipX(flipped) => Self::FlipX(!flipped),
            Self::FlipY(flipped) => Self::FlipY(!flipped),
            _ => self.clone(),
        }
    }
}
