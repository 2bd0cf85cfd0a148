//! Twenty emitters of a thousand particles each.

use cocos_gles::kit::particles::ParticleSystemQuad;
use cocos_gles::{Action, Context, Id, NodeId, Result};

use crate::layout::places;

const SWARM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/art/swarm.plist");

/// Particles live for a tenth of a second, so a seventh of them are born anew in every frame.
pub fn swarms(cx: &mut Context<()>, scene: NodeId) -> Result<()> {
    add_swarms(cx, scene, |_, _| Ok(()))
}

/// The same with all that costs more: particles that curl, and emitters that move and turn.
pub fn swirling_swarms(cx: &mut Context<()>, scene: NodeId) -> Result<()> {
    let there = Action::spawn([Action::move_by(1.0, [90.0, 40.0]), Action::rotate_by(1.0, 90.0)]);
    let wander = Action::sequence([there.clone(), there.reverse()?]).repeat_forever();
    add_swarms(cx, scene, |cx, id| {
        cx[id].set_radial_accel(-900.0).set_tangential_accel(2000.0);
        cx.run_action(id, wander.clone()).map(drop)
    })
}

fn add_swarms(
    cx: &mut Context<()>,
    scene: NodeId,
    adjust: impl Fn(&mut Context<()>, Id<ParticleSystemQuad>) -> Result<()>,
) -> Result<()> {
    places(20).try_for_each(|place| {
        let mut swarm = ParticleSystemQuad::with_file(cx, SWARM)?;
        swarm.set_position(place);
        let id = cx.add_child(scene, swarm)?;
        adjust(cx, id)
    })
}
