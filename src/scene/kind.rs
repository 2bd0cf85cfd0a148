//! The types of node, and how the arena stores them side by side.

use super::custom::AnyCustomNode;
use super::{ClippingNode, Id, Label, LayerColor, Node, NodeId, RenderTexture, Sprite};
use crate::{Rect, Vec2};

/// A type that can live in [`Nodes`](super::Nodes). Each is a [`Node`] or dereferences to one.
/// To add one, implement [`CustomNode`](super::CustomNode).
pub trait NodeType: Stored + 'static {}

/// How a type goes into an [`AnyNode`] and comes out. Users cannot name it, so it seals `NodeType`.
pub trait Stored: Sized {
    fn stored_name() -> &'static str;
    fn store(self) -> AnyNode;
    fn of(node: &AnyNode) -> Option<&Self>;
    fn of_mut(node: &mut AnyNode) -> Option<&mut Self>;
}

macro_rules! node_types {
    ($($type:ident as $stored:ty),*) => {
        /// A node of any type. The rare, large ones are boxed, to keep sprites small.
        pub enum AnyNode {
            Node(Node),
            $($type($stored),)*
            Custom(Box<dyn AnyCustomNode>),
        }

        impl AnyNode {
            #[inline]
            pub(crate) fn base(&self) -> &Node {
                match self {
                    Self::Node(node) => node,
                    $(Self::$type(it) => &it.node,)*
                    Self::Custom(it) => it,
                }
            }

            #[inline]
            pub(super) fn base_mut(&mut self) -> &mut Node {
                match self {
                    Self::Node(node) => node,
                    $(Self::$type(it) => &mut it.node,)*
                    Self::Custom(it) => it,
                }
            }
        }

        $(
            impl NodeType for $type {}

            impl Stored for $type {
                fn stored_name() -> &'static str {
                    stringify!($type)
                }

                fn store(self) -> AnyNode {
                    AnyNode::$type(self.into())
                }

                fn of(node: &AnyNode) -> Option<&Self> {
                    match node {
                        AnyNode::$type(it) => Some(it),
                        _ => None,
                    }
                }

                fn of_mut(node: &mut AnyNode) -> Option<&mut Self> {
                    match node {
                        AnyNode::$type(it) => Some(it),
                        _ => None,
                    }
                }
            }

            crate::deref_to_node!($type, node);

            impl From<Id<$type>> for NodeId {
                fn from(id: Id<$type>) -> Self {
                    Self::new(id.key)
                }
            }
        )*
    };
}

node_types! {
    Sprite as Sprite,
    LayerColor as LayerColor,
    ClippingNode as ClippingNode,
    RenderTexture as Box<RenderTexture>,
    Label as Box<Label>
}

impl NodeType for Node {}

impl Stored for Node {
    fn stored_name() -> &'static str {
        "Node"
    }

    fn store(self) -> AnyNode {
        AnyNode::Node(self)
    }

    #[inline]
    fn of(node: &AnyNode) -> Option<&Self> {
        Some(node.base())
    }

    #[inline]
    fn of_mut(node: &mut AnyNode) -> Option<&mut Self> {
        Some(node.base_mut())
    }
}

impl AnyNode {
    /// The rectangle that a custom node cuts its subtree to. A negative side counts as zero.
    #[inline]
    pub(crate) fn clip_rect(&self) -> Option<Rect> {
        let Self::Custom(node) = self else {
            return None;
        };
        let Rect { origin, size } = node.clip()?;
        let size = size.to_vec2().max(Vec2::ZERO).into();
        Some(Rect { origin, size })
    }

    /// Whether the subtree is drawn as a unit, inside which global z order stays.
    #[inline]
    pub(crate) fn is_drawn_as_unit(&self) -> bool {
        self.base().effect().is_some()
            || matches!(self, Self::ClippingNode(_) | Self::RenderTexture(_))
            || self.clip_rect().is_some()
    }
}
