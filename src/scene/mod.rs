//! The node tree, and effects as plain values. Nothing here calls GL.

mod clipping;
mod effect;
mod id;
mod journal;
mod kind;
mod label;
mod layer_color;
mod lifecycle;
mod links;
mod node;
mod nodes;
mod outline;
mod quad;
mod queries;
mod render_texture;
mod sprite;
mod sprite_geometry;

pub use clipping::ClippingNode;
pub use effect::{Blur, BlurStroke, Effect};
pub(crate) use id::NodeKey;
pub use id::{Id, NodeId};
pub(crate) use journal::{Change, Changes, Checkpoint};
pub(crate) use kind::AnyNode;
pub use kind::NodeType;
pub use label::*;
pub use layer_color::LayerColor;
pub(crate) use lifecycle::{LifeEvent, Watch};
pub(crate) use links::{Order, Visit};
pub use node::Node;
pub use nodes::Nodes;
pub use outline::{Outline, Placement};
pub(crate) use quad::{Corner, Quad};
pub use render_texture::RenderTexture;
pub use sprite::Sprite;
