//! The fast path for the commonest change: a childless sprite that keeps its material and its slot.
//! If it only moved, only its corners' positions are written.
//!
//! It leaves the same record and vertices as the general path. What it calls is forced inline,
//! because handing a transform and corners from call to call through memory stalls on every load.

use super::camera::Camera;
use super::material::Shading;
use super::quad::WorldCorners;
use super::role::Role;
use super::slots::Slots;
use super::{Dirty, DrawList, Inheritance, MaterialId, Materials};
use crate::scene::{AnyNode, NodeKey};
use crate::{Affine2, Color4B, Nodes, Result, Sprite};

/// Transforms are computed this many at a time: in a short loop the processor overlaps their sines.
const AT_ONCE: usize = 8;

/// What siblings share, looked up once for a run of them.
struct Parent {
    key: NodeKey,
    passes_on: Inheritance,
    camera: Camera,
}

impl DrawList {
    /// Refreshes childless nodes, and says whether any of them is not in this list. `dirty` is the
    /// most that they inherit from their ancestors' changes.
    pub(super) fn refresh_leaves(
        &mut self,
        nodes: &Nodes,
        leaves: &[NodeKey],
        dirty: Dirty,
    ) -> Result<bool> {
        let (mut to_parents, mut parent, mut any_new) = ([Affine2::IDENTITY; AT_ONCE], None, false);
        // Backwards, because the nodes that were visited last are still in the processor's cache.
        for chunk in leaves.rchunks(AT_ONCE) {
            for (to_parent, &key) in to_parents.iter_mut().zip(chunk.iter().rev()) {
                if let Some(AnyNode::Sprite(sprite)) = nodes.find(key) {
                    *to_parent = sprite.node_to_parent_transform();
                }
            }
            for (to_parent, &key) in to_parents.iter().zip(chunk.iter().rev()) {
                let done = self.refresh_plain_sprite(nodes, key, to_parent, &mut parent, dirty);
                if done.is_none() {
                    any_new |= !self.records.contains_key(key);
                    self.refresh(nodes, key)?;
                }
            }
        }
        Ok(any_new)
    }

    /// `None` if the node needs the general path.
    #[inline(always)]
    fn refresh_plain_sprite(
        &mut self,
        nodes: &Nodes,
        key: NodeKey,
        to_parent: &Affine2,
        last_parent: &mut Option<Parent>,
        dirty: Dirty,
    ) -> Option<()> {
        let AnyNode::Sprite(sprite) = nodes.find(key)? else {
            return None;
        };
        let only_moved = !nodes.was_edited(key) && dirty != Dirty::Style;
        let parent = self.parent_of(key, last_parent)?;
        let (group, record) = (parent.passes_on.group, self.records.get_mut(key)?);
        let is_plain = (record.slot_count, record.opens_group) == (1, false)
            && record.passes_on.shown
            && record.refreshed_in != self.update_count
            && (sprite.gl_program_state())
                .is_none_or(|it| it.gl_program().needs().ignores_placement())
            && sprite.global_z_order() == 0.0;
        // Inside a group an edit must be told from a mere borrow, to spare the group's caches.
        let stays_plain = only_moved
            || (group == self.top
                && parent.passes_on.shown
                && sprite.is_visible()
                && sprite.effect().is_none()
                && nodes.filter_chain(key).is_none());
        if !(is_plain && stays_plain) {
            return None;
        }

        let slot = record.first_slot as usize;
        let to_world = parent.passes_on.to_world() * *to_parent;
        let world = WorldCorners::new(sprite.single_quad()?.positions(), to_world, &parent.camera);
        let is_drawn = world.is_finite & world.is_in_sight;
        if is_drawn != self.slots.is_drawn(slot) {
            return None;
        }
        if !only_moved {
            let color = sprite.displayed(parent.passes_on.color);
            if is_drawn {
                repaint(
                    &mut self.slots,
                    slot,
                    &self.materials,
                    sprite,
                    &world,
                    color,
                )?;
            } else if let Role::First {
                is_sorted: true, ..
            } = self.slots.role(slot)
            {
                return None;
            }
            record.passes_on.color = sprite.passed_on(color);
        } else if is_drawn {
            self.slots.move_quad(slot, &world);
        }
        record.passes_on.to_world = to_world.to_cols_array();
        record.refreshed_in = self.update_count;
        self.nodes_updated += 1;
        if is_drawn && group != self.top {
            self.children_changed(group);
        }
        Some(())
    }

    #[inline(always)]
    fn parent_of<'a>(&self, child: NodeKey, last: &'a mut Option<Parent>) -> Option<&'a Parent> {
        let key = self.records.get(child)?.parent?;
        if last.as_ref().is_none_or(|last| last.key != key) {
            let passes_on = self.records[key].passes_on;
            let camera = self.groups[passes_on.group].children_camera;
            *last = Some(Parent {
                key,
                passes_on,
                camera,
            });
        }
        last.as_ref()
    }
}

/// Rewrites a sprite's whole quad, unless it needs another material.
#[inline(always)]
fn repaint(
    slots: &mut Slots,
    slot: usize,
    materials: &Materials,
    sprite: &Sprite,
    world: &WorldCorners,
    color: Color4B,
) -> Option<()> {
    let id = MaterialId::of(&slots.corners()[slot][0])?;
    let shading = Shading::of(sprite, Affine2::IDENTITY);
    if !materials[id].is(sprite.texture(), sprite.blend_func(), shading.as_ref()) {
        return None;
    }
    let quad = world.quad(&sprite.single_quad()?, color, sprite.texture(), id);
    slots.overwrite_quad(slot, &quad);
    Some(())
}
