//! Telling whether a group would look as it did, without drawing it.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::list::{Command, DrawList, Group};
use super::painter::Clock;

/// A hash of everything that the picture of `commands` depends on.
///
/// The list counts changes to geometry in `revision`. Textures and uniforms change behind its
/// back, so their own revisions are gathered here, once for each batch.
pub(super) fn content_hash(
    list: &DrawList,
    revision: u64,
    commands: &[Command],
    clock: Clock,
) -> u64 {
    let mut hasher = FxHasher::default();
    revision.hash(&mut hasher);
    for command in commands {
        match command {
            Command::Group(key) => group_hash(list, &list.groups[*key], clock).hash(&mut hasher),
            Command::Draw(batch) => {
                for material in batch.materials().iter().map(|&id| &list.materials[id]) {
                    material.texture.revision().hash(&mut hasher);
                    // What raw GL draws may differ in any frame.
                    material.raw_gl.map(|_| clock.frame).hash(&mut hasher);
                    if let Some(state) = material.state() {
                        state.hash_inputs(clock.frame, clock.time, &mut hasher);
                    }
                }
            }
        }
    }
    hasher.finish()
}

/// The [`content_hash`] of what a group shows before its own effect.
pub(super) fn group_hash(list: &DrawList, group: &Group, clock: Clock) -> u64 {
    let stencil = group
        .stencil
        .map_or(0, |key| group_hash(list, &list.groups[key], clock));
    content_hash(list, group.revision, group.content_commands(), clock) ^ stencil.rotate_left(1)
}
