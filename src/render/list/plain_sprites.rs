//! The short way for the commonest change: a childless sprite that keeps its material and its slot.
//!
//! It leaves the same record and vertices as the general way. What it calls is forced inline,
//! because handing a transform and corners from call to call through memory stalls on every load.

use super::geometry::Placed;
use super::{DrawList, MaterialId};
use crate::scene::{AnyNode, NodeKey};
use crate::{Affine2, Nodes, Result};

/// Transforms are computed this many at a time: in a short loop the processor overlaps their sines.
const CHUNK: usize = 32;

impl DrawList {
    /// Refreshes childless nodes, and says whether any of them is new to this list.
    pub(super) fn refresh_leaves(&mut self, nodes: &Nodes, leaves: &[NodeKey]) -> Result<bool> {
        let (mut to_parents, mut any_new) = ([Affine2::IDENTITY; CHUNK], false);
        for chunk in leaves.chunks(CHUNK) {
            for (to_parent, &key) in to_parents.iter_mut().zip(chunk) {
                *to_parent = nodes.any(key).base().node_to_parent_transform();
            }
            for (to_parent, &key) in to_parents.iter().zip(chunk) {
                if self.refresh_plain_sprite(nodes, key, to_parent).is_none() {
                    any_new |= !self.records.contains_key(key);
                    self.refresh(nodes, key)?;
                }
            }
        }
        Ok(any_new)
    }

    /// `None` if the node needs the general way.
    #[inline(always)]
    fn refresh_plain_sprite(
        &mut self,
        nodes: &Nodes,
        key: NodeKey,
        to_parent: &Affine2,
    ) -> Option<()> {
        let AnyNode::Sprite(sprite) = nodes.any(key) else {
            return None;
        };
        let record = self.records.get(key)?;
        let slot = record.first_slot as usize;
        let id = MaterialId::of(&self.slots.corners()[slot][0])?;
        let material = &self.materials[id];
        // Inside a group a change must be told from a mere touch, to spare the group's caches.
        let is_plain = (record.passes_on.group, record.slot_count) == (self.top, 1)
            && record.refreshed_in != self.update_count
            && sprite.is_visible()
            && sprite.effect().is_none()
            && sprite.global_z_order() == 0.0
            && (sprite.gl_program_state().is_none() && material.shading.is_none())
            && (sprite.texture(), sprite.blend_func()) == (&material.texture, material.blend);
        let inherited = &self.records.get(nodes.links(key).parent?)?.passes_on;
        if !is_plain {
            return None;
        }

        let to_world = inherited.to_world() * *to_parent;
        let displayed = sprite.displayed(inherited.color);
        let quad = sprite.single_quad()?;
        let placed = Placed::new(&quad, to_world, &self.groups[self.top].children_stage);
        if !(placed.is_finite && placed.is_in_sight) {
            return None;
        }
        (self.slots).set_like_piece(slot, &placed.piece(&quad, displayed, sprite.texture(), id));
        let record = &mut self.records[key];
        record.passes_on.to_world = to_world.to_cols_array();
        record.passes_on.color = sprite.passed_on(displayed);
        record.refreshed_in = self.update_count;
        self.nodes_updated += 1;
        Some(())
    }
}
