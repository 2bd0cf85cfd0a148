//! All that the renderer keeps of one node tree on one surface.

use slotmap::SecondaryMap;

use super::effects::EffectCaches;
use super::list::{DrawList, GroupKey};
use crate::scene::Changes;
use crate::{Color4B, Nodes, Result};

pub(super) struct Tree {
    pub list: DrawList,
    pub caches: Caches,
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
    pub fn new(list: DrawList) -> Self {
        let caches = Caches::default();
        Self { list, caches }
    }

    /// Follows the scene's changes, and returns how many nodes that took.
    pub fn update(&mut self, nodes: &Nodes, changes: &Changes) -> Result<u32> {
        let updated = self.list.update(nodes, changes)?;
        for group in self.list.removed_groups.drain(..) {
            self.caches.effects.remove(group);
            self.caches.render_textures.remove(group);
        }
        Ok(updated)
    }
}
