//! What the renderer keeps of each node tree that it draws, and for how long.

use slotmap::SecondaryMap;

use super::effects::EffectCaches;
use super::list::{DrawList, GroupKey};
use super::surface::Surface;
use crate::scene::{Changes, Checkpoint};
use crate::{Capabilities, Color4B, NodeId, Nodes, Result};

/// How many trees are kept that are neither being drawn nor the scenes of the last frame.
const SPARE_TREES: usize = 8;

/// One node tree on one surface.
pub(super) struct Tree {
    pub list: DrawList,
    pub caches: Caches,
    last_use: Use,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    /// Drawn as a scene of a frame.
    Scene,
    /// Painted on a texture since the last frame.
    Painted,
    /// Painted on a texture before that.
    Idle,
}

/// The trees that are kept. Those being drawn come last.
#[derive(Default)]
pub(super) struct Trees {
    trees: Vec<Tree>,
    checkpoint: Checkpoint,
    changes: Changes,
}

/// What was drawn offscreen for the groups of a list.
#[derive(Default)]
pub(super) struct Caches {
    pub effects: EffectCaches,
    pub render_textures: SecondaryMap<GroupKey, RenderTextureKey>,
}

/// What a render texture was last drawn from. While that is the same, it is left alone.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct RenderTextureKey {
    pub content_hash: u64,
    pub clear: Color4B,
    pub texture_revision: u64,
}

impl Tree {
    fn is(&self, root: NodeId, surface: Surface) -> bool {
        self.list.root == root.key && self.list.surface == surface
    }

    /// Follows the scene's changes, and returns how many nodes that took.
    fn update(&mut self, nodes: &Nodes, changes: &Changes) -> Result<u32> {
        let updated = self.list.update(nodes, changes)?;
        for group in self.list.removed_groups.drain(..) {
            self.caches.effects.remove(group);
            self.caches.render_textures.remove(group);
        }
        Ok(updated)
    }
}

impl Trees {
    /// Brings every tree up to date, and puts those of `roots` last. Returns the nodes updated.
    pub fn update(
        &mut self,
        nodes: &mut Nodes,
        roots: &[NodeId],
        surface: Surface,
        purpose: Use,
        capabilities: Capabilities,
    ) -> Result<u32> {
        if !nodes.take_changes(&mut self.checkpoint, &mut self.changes) {
            self.clear();
        }
        self.forget_freed(nodes);
        if purpose == Use::Scene {
            self.forget_unused(roots, surface);
        }
        for (placed, &root) in roots.iter().enumerate() {
            let earlier = &self.trees[..self.trees.len() - placed];
            let Some(at) = earlier.iter().position(|it| it.is(root, surface)) else {
                self.trees.push(Tree {
                    list: DrawList::new(root.key, surface, capabilities.texture_units),
                    caches: Caches::default(),
                    last_use: purpose,
                });
                continue;
            };
            self.trees[at].last_use = purpose;
            self.trees[at..].rotate_left(1);
        }
        self.limit_spares(roots.len());
        let trees = self.trees.iter_mut();
        trees.map(|tree| tree.update(nodes, &self.changes)).sum()
    }

    /// The trees of the last [`update`](Self::update), which was given `count` roots.
    pub fn being_drawn(&mut self, count: usize) -> &mut [Tree] {
        let first = self.trees.len() - count;
        &mut self.trees[first..]
    }

    pub fn effect_caches(&mut self) -> impl Iterator<Item = &mut EffectCaches> {
        self.trees.iter_mut().map(|tree| &mut tree.caches.effects)
    }

    pub fn clear(&mut self) {
        self.trees.clear();
    }

    pub fn forget_freed(&mut self, nodes: &Nodes) {
        (self.trees).retain(|tree| nodes.contains(NodeId::new(tree.list.root)));
    }

    /// At a frame, drops what nothing drew since the last: it would hold its textures for no one.
    fn forget_unused(&mut self, scenes: &[NodeId], surface: Surface) {
        self.trees.retain_mut(|tree| {
            std::mem::replace(&mut tree.last_use, Use::Idle) == Use::Painted
                || scenes.iter().any(|&scene| tree.is(scene, surface))
        });
    }

    /// Drops the spare trees that are quickest to build again.
    fn limit_spares(&mut self, being_drawn: usize) {
        loop {
            let others = self.trees[..self.trees.len() - being_drawn]
                .iter()
                .enumerate();
            let spares = others.filter(|(_, tree)| tree.last_use != Use::Scene);
            match spares
                .clone()
                .min_by_key(|(_, tree)| tree.list.node_count())
            {
                Some((smallest, _)) if spares.count() > SPARE_TREES => self.trees.remove(smallest),
                _ => return,
            };
        }
    }
}
