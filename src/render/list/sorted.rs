//! A second vertex buffer, for quads that are not drawn at their place in the tree: those of nodes
//! with a global z order, and the pictures of render textures. It is kept in drawing order.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Materials;
use super::quad::DrawQuad;
use super::slots::cover;
use crate::Result;
use crate::gl::{Device, VertexBuffer};
use crate::render::vertex::{Corners, SpriteVertex};
use crate::scene::NodeKey;

#[derive(Default)]
pub(super) struct SortedBuffer {
    by_node: FxHashMap<NodeKey, SortedNode>,
    corners: Vec<Corners<SpriteVertex>>,
    dirty_range: Option<Range<usize>>,
    order_dirty: bool,
}

#[derive(Default)]
struct SortedNode {
    global_z: f32,
    quads: Vec<DrawQuad>,
    /// Where the quads begin in the buffer. It means nothing while the order is dirty.
    start: usize,
}

impl SortedBuffer {
    pub fn global_z(&self, node: NodeKey) -> f32 {
        self.by_node[&node].global_z
    }

    pub fn corners(&self) -> &[Corners<SpriteVertex>] {
        &self.corners
    }

    /// Replaces a node's geometry, and says whether that made a difference. Quads that batch as
    /// the old ones did take their place, so that moving a node sorts nothing.
    pub fn set(
        &mut self,
        node: NodeKey,
        global_z: f32,
        quads: &[DrawQuad],
        materials: &mut Materials,
    ) -> bool {
        let entry = self.by_node.entry(node).or_default();
        let batching = |it: &DrawQuad| (it.material(), it.flags);
        let keeps_place = entry.global_z == global_z
            && (entry.quads.iter().map(batching)).eq(quads.iter().map(batching));
        if keeps_place && entry.quads == quads {
            return false;
        }
        if !keeps_place {
            (entry.quads.iter()).for_each(|old| materials.recount(old.material(), None));
            (quads.iter()).for_each(|new| materials.recount(None, new.material()));
            self.order_dirty = true;
        }
        entry.global_z = global_z;
        quads.clone_into(&mut entry.quads);
        if !self.order_dirty {
            let first = entry.start;
            self.write(first, quads);
        }
        true
    }

    /// Drops a node's geometry, and says whether it had any.
    pub fn remove(&mut self, node: NodeKey, materials: &mut Materials) -> bool {
        let Some(entry) = self.by_node.remove(&node) else {
            return false;
        };
        (entry.quads.iter()).for_each(|old| materials.recount(old.material(), None));
        self.order_dirty = true;
        true
    }

    /// Whether they must all be gathered again.
    pub fn is_order_dirty(&self) -> bool {
        self.order_dirty
    }

    /// Empties the buffer. The caller then gathers every node.
    pub fn begin_gathering(&mut self) {
        self.corners.clear();
        (self.dirty_range, self.order_dirty) = (None, false);
    }

    /// Puts a node's quads at the end of the buffer, and returns each with its index there.
    pub fn gather(&mut self, node: NodeKey) -> impl Iterator<Item = (u32, &DrawQuad)> {
        let first = self.corners.len();
        let entry =
            (self.by_node.get_mut(&node)).expect("a slot that is marked as sorted has quads");
        entry.start = first;
        (self.corners).extend(entry.quads.iter().map(|quad| quad.corners));
        self.dirty_range = Some(0..self.corners.len());
        (first as u32..).zip(&entry.quads)
    }

    fn write(&mut self, first: usize, quads: &[DrawQuad]) {
        for (corners, quad) in self.corners[first..].iter_mut().zip(quads) {
            *corners = quad.corners;
        }
        cover(&mut self.dirty_range, first..first + quads.len());
    }

    pub fn upload(
        &mut self,
        device: &mut Device,
        buffer: &mut VertexBuffer<SpriteVertex>,
    ) -> Result<()> {
        let changed = (self.dirty_range.take()).map(|quads| quads.start * 4..quads.end * 4);
        buffer.update(device, self.corners.as_flattened(), changed.into_iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Node, Nodes, Vec2};

    #[test]
    fn moving_one_node_sorts_nothing_and_uploads_only_its_quad() {
        let (mut nodes, mut materials) = (Nodes::new(), Materials::default());
        let keys = [(); 3].map(|()| nodes.insert(Node::new()).key);
        let (mut sorted, mut quad) = (SortedBuffer::default(), DrawQuad::empty());
        for key in keys {
            assert!(sorted.set(key, 1.0, &[quad], &mut materials));
        }
        assert!(sorted.is_order_dirty());
        sorted.begin_gathering();
        keys.into_iter().for_each(|key| drop(sorted.gather(key)));
        sorted.dirty_range = None;

        quad.corners[0].position = Vec2::ONE;
        assert!(sorted.set(keys[1], 1.0, &[quad], &mut materials));
        assert!(!sorted.set(keys[1], 1.0, &[quad], &mut materials));
        assert!(!sorted.is_order_dirty());
        assert_eq!(sorted.dirty_range, Some(1..2));
        assert!(sorted.corners()[1] == quad.corners);

        assert!(sorted.set(keys[1], 2.0, &[quad], &mut materials));
        assert!(sorted.is_order_dirty());
    }
}
