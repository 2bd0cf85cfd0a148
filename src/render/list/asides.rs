//! Geometry that is not drawn at its place in the tree: that of nodes with a global z order, and
//! the pictures of render textures. It is gathered into a buffer of its own, in drawing order.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Materials;
use super::quad::Piece;
use super::slots::cover;
use crate::Result;
use crate::gl::{Device, VertexBuffer};
use crate::render::vertex::{Corners, SpriteVertex};
use crate::scene::NodeKey;

#[derive(Default)]
pub(super) struct Asides {
    by_node: FxHashMap<NodeKey, Aside>,
    gathered: Vec<Corners<SpriteVertex>>,
    not_uploaded: Option<Range<usize>>,
    order_stale: bool,
}

#[derive(Default)]
struct Aside {
    global_z: f32,
    pieces: Vec<Piece>,
    /// Where the pieces begin in `gathered`. It means nothing while the order is stale.
    gathered_at: usize,
}

impl Asides {
    pub fn global_z(&self, node: NodeKey) -> f32 {
        self.by_node[&node].global_z
    }

    pub fn corners(&self) -> &[Corners<SpriteVertex>] {
        &self.gathered
    }

    /// Replaces a node's geometry, and says whether that made a difference. Pieces that batch as
    /// the old ones did take their place, so that moving a node sorts nothing.
    pub fn set(
        &mut self,
        node: NodeKey,
        global_z: f32,
        pieces: &[Piece],
        materials: &mut Materials,
    ) -> bool {
        let aside = self.by_node.entry(node).or_default();
        let batching = |it: &Piece| (it.material(), it.traits);
        let keeps_place = aside.global_z == global_z
            && (aside.pieces.iter().map(batching)).eq(pieces.iter().map(batching));
        if keeps_place && aside.pieces == pieces {
            return false;
        }
        if !keeps_place {
            (aside.pieces.iter()).for_each(|old| materials.exchange(old.material(), None));
            (pieces.iter()).for_each(|new| materials.exchange(None, new.material()));
            self.order_stale = true;
        }
        aside.global_z = global_z;
        pieces.clone_into(&mut aside.pieces);
        if !self.order_stale {
            let first = aside.gathered_at;
            self.write(first, pieces);
        }
        true
    }

    /// Drops a node's geometry, and says whether it had any.
    pub fn remove(&mut self, node: NodeKey, materials: &mut Materials) -> bool {
        let Some(aside) = self.by_node.remove(&node) else {
            return false;
        };
        (aside.pieces.iter()).for_each(|old| materials.exchange(old.material(), None));
        self.order_stale = true;
        true
    }

    /// Whether they must all be gathered again.
    pub fn is_order_stale(&self) -> bool {
        self.order_stale
    }

    /// Empties the buffer. The caller then gathers every node.
    pub fn begin_gathering(&mut self) {
        self.gathered.clear();
        (self.not_uploaded, self.order_stale) = (None, false);
    }

    /// Puts a node's pieces at the end of the buffer, and returns each with its index there.
    pub fn gather(&mut self, node: NodeKey) -> impl Iterator<Item = (u32, &Piece)> {
        let first = self.gathered.len();
        let aside = (self.by_node.get_mut(&node)).expect("a slot marked aside has geometry");
        aside.gathered_at = first;
        (self.gathered).extend(aside.pieces.iter().map(|piece| piece.corners));
        self.not_uploaded = Some(0..self.gathered.len());
        (first as u32..).zip(&aside.pieces)
    }

    fn write(&mut self, first: usize, pieces: &[Piece]) {
        for (corners, piece) in self.gathered[first..].iter_mut().zip(pieces) {
            *corners = piece.corners;
        }
        cover(&mut self.not_uploaded, first..first + pieces.len());
    }

    pub fn upload(
        &mut self,
        device: &mut Device,
        buffer: &mut VertexBuffer<SpriteVertex>,
    ) -> Result<()> {
        let changed = (self.not_uploaded.take()).map(|quads| quads.start * 4..quads.end * 4);
        buffer.update(device, self.gathered.as_flattened(), changed.into_iter())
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
        let (mut asides, mut piece) = (Asides::default(), Piece::empty());
        for key in keys {
            assert!(asides.set(key, 1.0, &[piece], &mut materials));
        }
        assert!(asides.is_order_stale());
        asides.begin_gathering();
        keys.into_iter().for_each(|key| drop(asides.gather(key)));
        asides.not_uploaded = None;

        piece.corners[0].position = Vec2::ONE;
        assert!(asides.set(keys[1], 1.0, &[piece], &mut materials));
        assert!(!asides.set(keys[1], 1.0, &[piece], &mut materials));
        assert!(!asides.is_order_stale());
        assert_eq!(asides.not_uploaded, Some(1..2));
        assert!(asides.corners()[1] == piece.corners);

        assert!(asides.set(keys[1], 2.0, &[piece], &mut materials));
        assert!(asides.is_order_stale());
    }
}
