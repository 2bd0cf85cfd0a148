//! Questions about a node that involve its relatives.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{ClippingNode, Id, Node, NodeId, NodeKey, Nodes, Order, Visit};
use crate::{Affine2, Color3B, Color4B, Rect, Result, Vec2};

impl Nodes {
    /// A node's parent. A stencil's is its clipping node.
    #[doc(alias = "getParent")]
    pub fn parent(&self, id: impl Into<NodeId>) -> Result<Option<NodeId>> {
        Ok(self.links(self.live(id)?).parent.map(Id::new))
    }

    /// A node's children, in drawing order. The very latest change of z order may not show yet.
    #[doc(alias("getChildren", "getChildrenCount"))]
    pub fn children<I: Into<NodeId>>(
        &self,
        id: I,
    ) -> Result<impl Iterator<Item = NodeId> + use<'_, I>> {
        let first = self.links(self.live(id)?).first_child;
        let all = std::iter::successors(first, |&key| self.links(key).next);
        let children = all.filter(|&key| self.links(key).order != Order::Stencil);
        Ok(children.map(Id::new))
    }

    /// The first child with this name.
    #[doc(alias = "getChildByName")]
    pub fn child_by_name(&self, parent: impl Into<NodeId>, name: &str) -> Option<NodeId> {
        (self.children(parent).ok()?).find(|&child| self[child].name() == name)
    }

    /// The first child with this tag.
    #[doc(alias = "getChildByTag")]
    pub fn child_by_tag(&self, parent: impl Into<NodeId>, tag: i32) -> Option<NodeId> {
        (self.children(parent).ok()?).find(|&child| self[child].tag() == Some(tag))
    }

    /// A clipping node's stencil.
    #[doc(alias = "getStencil")]
    pub fn stencil(&self, clipping: Id<ClippingNode>) -> Result<Option<NodeId>> {
        let first = self.links(self.live(clipping)?).first_child;
        let stencil = first.filter(|&key| self.links(key).order == Order::Stencil);
        Ok(stencil.map(Id::new))
    }

    /// From a node's coordinates to the world's.
    #[doc(alias("getNodeToWorldTransform", "getNodeToWorldAffineTransform"))]
    pub fn node_to_world_transform(&self, id: impl Into<NodeId>) -> Result<Affine2> {
        let upwards = self
            .bases(self.live(id)?)
            .map(Node::node_to_parent_transform);
        Ok(upwards.fold(Affine2::IDENTITY, |below, above| above * below))
    }

    /// From the world's coordinates to a node's. It is not finite for a node scaled to nothing.
    #[doc(alias = "getWorldToNodeTransform")]
    pub fn world_to_node_transform(&self, id: impl Into<NodeId>) -> Result<Affine2> {
        Ok(self.node_to_world_transform(id)?.inverse())
    }

    /// Where a point of a node lies in the world.
    #[doc(alias = "convertToWorldSpace")]
    pub fn convert_to_world_space(
        &self,
        id: impl Into<NodeId>,
        point: impl Into<Vec2>,
    ) -> Result<Vec2> {
        Ok((self.node_to_world_transform(id)?).transform_point2(point.into()))
    }

    /// Where a point of the world lies in a node.
    #[doc(alias = "convertToNodeSpace")]
    pub fn convert_to_node_space(
        &self,
        id: impl Into<NodeId>,
        point: impl Into<Vec2>,
    ) -> Result<Vec2> {
        Ok((self.world_to_node_transform(id)?).transform_point2(point.into()))
    }

    /// The upright rectangle in the world around a node and its visible descendants. Nodes with
    /// no size do not count, and effects do not either.
    #[doc(alias = "getCascadeBoundingBox")]
    pub fn cascade_bounding_box(&self, id: impl Into<NodeId>) -> Result<Rect> {
        let root = NodeId::new(self.live(id)?);
        let to_world = self.node_to_world_transform(root)?;
        let boxes = self.visible_contents(root, to_world);
        let boxes = boxes.map(|(content, to_world)| content.transformed(to_world));
        let at_origin = Rect::default().transformed(to_world);
        Ok(boxes.reduce(Rect::union_with_rect).unwrap_or(at_origin))
    }

    /// Whether a world point is on the content rectangle of a node or of a visible descendant,
    /// through any transform. A stale or hidden node is never hit.
    pub fn hit_test(&self, id: impl Into<NodeId>, point: impl Into<Vec2>) -> bool {
        let (id, point) = (id.into(), point.into());
        let hits = |(content, to_world): (Rect, Affine2)| {
            content.contains_point(to_world.inverse().transform_point2(point))
        };
        self.is_shown(id)
            && (self.node_to_world_transform(id))
                .is_ok_and(|to_world| self.visible_contents(id, to_world).any(hits))
    }

    /// Whether a node exists, and it and all its ancestors are visible.
    pub fn is_shown(&self, id: impl Into<NodeId>) -> bool {
        (self.live(id)).is_ok_and(|key| self.bases(key).all(Node::is_visible))
    }

    /// A node's colour after its ancestors' have cascaded.
    #[doc(alias = "getDisplayedColor")]
    pub fn displayed_color(&self, id: impl Into<NodeId>) -> Result<Color3B> {
        Ok(self.displayed(self.live(id)?).rgb())
    }

    /// A node's opacity after its ancestors' have cascaded.
    #[doc(alias = "getDisplayedOpacity")]
    pub fn displayed_opacity(&self, id: impl Into<NodeId>) -> Result<u8> {
        Ok(self.displayed(self.live(id)?).a)
    }

    /// Orders two existing nodes of one tree as they are drawn: `Less` if `a` is beneath `b`.
    pub(crate) fn compare_draw_order(&self, a: NodeId, b: NodeId) -> Ordering {
        let global_z = |id: NodeId| self[id].global_z_order() + 0.0;
        let path = |id: NodeId| {
            let links = self.lineage(id.key).map(|key| self.links(key));
            let mut path: Vec<_> = links.map(|it| (it.order, it.arrival)).collect();
            path.reverse();
            // The node itself goes before its first child of order 0.
            path.push((Order::Z(0), 0));
            path
        };
        (global_z(a).total_cmp(&global_z(b))).then_with(|| path(a).cmp(&path(b)))
    }

    fn bases(&self, key: NodeKey) -> impl Iterator<Item = &Node> {
        self.lineage(key).map(|key| self.any(key).base())
    }

    /// Each step truncates, so the product has to be taken from the top.
    fn displayed(&self, key: NodeKey) -> Color4B {
        let ancestors: Vec<_> = self.bases(key).skip(1).collect();
        let inherited = (ancestors.iter().rev()).fold(Color4B::WHITE, |color, node| {
            node.passed_on(node.displayed(color))
        });
        self.any(key).base().displayed(inherited)
    }

    /// The content rectangles, with their transforms, of the visible nodes that have one.
    fn visible_contents(
        &self,
        root: NodeId,
        to_world: Affine2,
    ) -> impl Iterator<Item = (Rect, Affine2)> {
        // Hover tests come every frame, so a tree of ordinary depth is walked without allocating.
        let mut above = SmallVec::<[Affine2; 16]>::new();
        let (mut current, mut next) = (to_world, Some(Visit::Enter(root.key)));
        let visible = std::iter::from_fn(move || {
            loop {
                let mut visit = next?;
                let mut found = None;
                match visit {
                    Visit::Leave(_) => current = above.pop()?,
                    Visit::Enter(key) => {
                        let node = self.any(key).base();
                        if key == root.key
                            || (node.is_visible() && self.links(key).order != Order::Stencil)
                        {
                            above.push(current);
                            if key != root.key {
                                current *= node.node_to_parent_transform();
                            }
                            found = Some((Rect::from(node.content_size()), current));
                        } else {
                            visit = Visit::Leave(key);
                        }
                    }
                }
                next = self.step(root.key, visit);
                if found.is_some() {
                    return found;
                }
            }
        });
        visible.filter(|(content, _)| content.size.to_vec2().min_element() > 0.0)
    }
}
