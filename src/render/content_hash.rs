//! Telling whether a group would look as it did, without drawing it.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::list::{DrawList, Group, Step};
use super::painter::Clock;

/// A hash of everything that the picture of `steps` depends on.
///
/// The list counts changes to geometry in `revision`. Textures and uniforms change behind its
/// back, so their own revisions are gathered here, once for each batch.
pub(super) fn signature(list: &DrawList, revision: u64, steps: &[Step], clock: Clock) -> u64 {
    let mut hasher = FxHasher::default();
    revision.hash(&mut hasher);
    for step in steps {
        match step {
            Step::Group(key) => body_signature(list, &list.groups[*key], clock).hash(&mut hasher),
            Step::Draw(batch) => {
                for material in batch.materials().iter().map(|&id| &list.materials[id]) {
                    material.texture.revision().hash(&mut hasher);
                    if let Some(state) = material.state() {
                        state.hash_inputs(clock.frame, clock.time, &mut hasher);
                    }
                }
            }
        }
    }
    hasher.finish()
}

/// The [`signature`] of what a group shows before its own effect.
pub(super) fn body_signature(list: &DrawList, group: &Group, clock: Clock) -> u64 {
    let stencil = group
        .stencil
        .map_or(0, |key| body_signature(list, &list.groups[key], clock));
    signature(list, group.revision, group.body_steps(), clock) ^ stencil.rotate_left(1)
}
