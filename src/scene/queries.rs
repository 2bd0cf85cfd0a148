//! Questions about a node that involve its relatives.

use smallvec::SmallVec;

use super::{ClippingNode, Id, Node, NodeId, NodeKey, NodeType, Nodes, Order, Visit};
use crate::{Affine2, Color3B, Color4B, Error, Rect, Result, Vec2};

/// Sorts nodes as they are drawn: the greater is on top.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DrawOrder(SmallVec<[(i32, Order, u64); 6]>);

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
        let parent = self.live(id)?;
        let (mut first, mut sorted) = (self.links(parent).first_child, Vec::new());
        if !self.is_sorted(parent) {
            (first, sorted) = (None, self.sorted_children(parent));
        }
        let all = std::iter::successors(first, |&key| self.links(key).next).chain(sorted);
        let children = all.filter(|&key| self.links(key).order != Order::Stencil);
        Ok(children.map(Id::new))
    }

    /// A copy of the list of [`children`](Self::children), to go through while changing them.
    #[doc(alias = "getChildren")]
    pub fn child_ids(&self, id: impl Into<NodeId>) -> Result<Vec<NodeId>> {
        Ok(self.children(id.into())?.collect())
    }

    /// The node with this name at any depth under `root`, which must be a `T`. Of several, it is
    /// the one nearest to `root`. Ask for a [`Node`] if any type will do.
    #[doc(alias("findChild", "seekNodeByName", "seekWidgetByName", "enumerateChildren"))]
    pub fn descendant_by_name<T: NodeType>(
        &self,
        root: impl Into<NodeId>,
        name: &str,
    ) -> Result<Id<T>> {
        let mut found = self.child_ids(root)?;
        let mut next = 0;
        while let Some(&node) = found.get(next) {
            if self[node].name() == name {
                return self.cast(node);
            }
            found.extend(self.children(node)?);
            next += 1;
        }
        let names = found.iter().map(|&node| self[node].name());
        Err(Error::not_found(
            "node",
            name,
            names.filter(|it| !it.is_empty()),
        ))
    }

    /// Frees the first child with this name, and says whether there was one.
    #[doc(alias = "removeChildByName")]
    pub fn remove_child_by_name(&mut self, parent: impl Into<NodeId>, name: &str) -> bool {
        (self.child_by_name(parent, name)).is_some_and(|it| self.remove_from_parent(it).is_ok())
    }

    /// Frees the first child with this tag, and says whether there was one.
    #[doc(alias = "removeChildByTag")]
    pub fn remove_child_by_tag(&mut self, parent: impl Into<NodeId>, tag: i32) -> bool {
        (self.child_by_tag(parent, tag)).is_some_and(|it| self.remove_from_parent(it).is_ok())
    }

    /// The first child with this name.
    #[doc(alias = "getChildByName")]
    pub fn child_by_name(&self, parent: impl Into<NodeId>, name: &str) -> Option<NodeId> {
        self.first_child(parent.into(), |child| child.name() == name)
    }

    /// The first child with this tag.
    #[doc(alias = "getChildByTag")]
    pub fn child_by_tag(&self, parent: impl Into<NodeId>, tag: i32) -> Option<NodeId> {
        self.first_child(parent.into(), |child| child.tag() == Some(tag))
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
        let boxes = self.visible_tree(root.key).filter_map(|(key, to_world)| {
            let size = self.any(key).base().content_size();
            (size.to_vec2().min_element() > 0.0).then(|| Rect::from(size).transformed(to_world))
        });
        let at_origin = Rect::default().transformed(to_world);
        Ok(boxes.reduce(Rect::union_with_rect).unwrap_or(at_origin))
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

    /// An existing node's place in the drawing of its tree.
    pub(crate) fn draw_order(&self, id: NodeId) -> DrawOrder {
        // Each step down the tree sorts by a global z order, then by its place among its siblings.
        // The global z is the node's own, or that of the group around it, which is drawn as a whole.
        let mut global_z = sortable(self[id].global_z_order());
        // The node itself goes before its first child of order 0.
        let mut path = SmallVec::from_iter([(global_z, Order::Z(0), 0)]);
        for key in self.lineage(id.key) {
            let (node, links) = (self.any(key), self.links(key));
            if node.is_drawn_as_unit() {
                global_z = sortable(node.base().global_z_order());
            }
            path.push((global_z, links.order, links.arrival));
        }
        path.reverse();
        DrawOrder(path)
    }

    /// Whether an existing node is `root` or lies under it.
    pub(crate) fn is_within(&self, id: NodeId, root: NodeId) -> bool {
        self.lineage(id.key).any(|key| key == root.key)
    }

    /// The first child in drawing order that `fits`, found without sorting any.
    fn first_child(&self, parent: NodeId, fits: impl Fn(&Node) -> bool) -> Option<NodeId> {
        let parent = self.live(parent).ok()?;
        let mut found = (self.linked_children(parent))
            .filter(|&key| fits(self.any(key).base()) && self.links(key).order != Order::Stencil);
        let first = match self.is_sorted(parent) {
            true => found.next(),
            false => found.min_by_key(|&key| self.links(key).rank()),
        };
        first.map(Id::new)
    }

    fn bases(&self, key: NodeKey) -> impl Iterator<Item = &Node> {
        self.lineage(key).map(|key| self.any(key).base())
    }

    /// Each step truncates, so the product has to be taken from the top.
    fn displayed(&self, key: NodeKey) -> Color4B {
        let ancestors: SmallVec<[_; 16]> = self.bases(key).skip(1).collect();
        let inherited = (ancestors.iter().rev()).fold(Color4B::WHITE, |color, node| {
            node.passed_on(node.displayed(color))
        });
        self.any(key).base().displayed(inherited)
    }

    /// An existing node and its visible descendants, each with its transform to the world.
    pub(super) fn visible_tree(&self, root: NodeKey) -> impl Iterator<Item = (NodeKey, Affine2)> {
        let to_world = (self.node_to_world_transform(NodeId::new(root))).unwrap_or_default();
        // Hover tests come every frame, so a tree of ordinary depth is walked without allocating.
        let mut above = SmallVec::<[Affine2; 16]>::new();
        let (mut current, mut next) = (to_world, Some(Visit::Enter(root)));
        std::iter::from_fn(move || {
            loop {
                let mut visit = next?;
                let mut found = None;
                match visit {
                    Visit::Leave(_) => current = above.pop()?,
                    Visit::Enter(key) => {
                        let node = self.any(key).base();
                        if key == root
                            || (node.is_visible() && self.links(key).order != Order::Stencil)
                        {
                            above.push(current);
                            if key != root {
                                current *= node.node_to_parent_transform();
                            }
                            found = Some((key, current));
                        } else {
                            visit = Visit::Leave(key);
                        }
                    }
                }
                next = self.step(root, visit);
                if found.is_some() {
                    return found;
                }
            }
        })
    }
}

/// An integer that orders as `f32::total_cmp` does, but for -0, which equals 0.
#[inline]
pub(crate) fn sortable(value: f32) -> i32 {
    let bits = (value + 0.0).to_bits() as i32;
    if bits < 0 { bits ^ i32::MAX } else { bits }
}
