//! A node that cuts its children to a shape.

use super::Node;

/// Draws its children only where its stencil is. Give it one with
/// [`Nodes::set_stencil`](super::Nodes::set_stencil).
#[derive(Clone, Debug)]
pub struct ClippingNode {
    pub(super) node: Node,
    alpha_threshold: f32,
    inverted: bool,
}

impl Default for ClippingNode {
    fn default() -> Self {
        Self::new()
    }
}

impl ClippingNode {
    /// A clipping node with no stencil, which shows nothing until it has one or is inverted.
    #[doc(alias = "create")]
    pub fn new() -> Self {
        Self {
            node: Node::new(),
            alpha_threshold: 1.0,
            inverted: false,
        }
    }

    /// The alpha that the stencil's texels must exceed.
    #[doc(alias = "getAlphaThreshold")]
    pub fn alpha_threshold(&self) -> f32 {
        self.alpha_threshold
    }

    /// Counts only those of the stencil's texels whose alpha exceeds `threshold`. The default
    /// of 1 counts its whole quads.
    #[doc(alias = "setAlphaThreshold")]
    pub fn set_alpha_threshold(&mut self, threshold: f32) -> &mut Self {
        self.alpha_threshold = threshold;
        self
    }

    /// Whether the children show outside the stencil instead.
    #[doc(alias = "isInverted")]
    pub fn is_inverted(&self) -> bool {
        self.inverted
    }

    /// Shows the children outside the stencil instead of inside.
    #[doc(alias = "setInverted")]
    pub fn set_inverted(&mut self, inverted: bool) -> &mut Self {
        self.inverted = inverted;
        self
    }
}
