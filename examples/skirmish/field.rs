//! The clearing: its ground, its props and its pumpkins.

use cocos_gles::{Context, Id, NodeId, Rect, Result, Sprite, Vec2};

use super::Game;

/// Where feet may go, in sight.
pub const GRASS: Rect = Rect::new(30.0, 70.0, 900.0, 300.0);
/// The middle of the pumpkin patch.
pub const PATCH: Vec2 = Vec2::new(480.0, 218.0);
pub const PUMPKINS: usize = 5;

const PROPS: [(&str, [f32; 2]); 4] = [
    ("scarecrow.png", [768.0, 335.0]),
    ("stump.png", [72.0, 325.0]),
    ("rock.png", [890.0, 345.0]),
    ("rock.png", [232.0, 56.0]),
];

#[derive(Clone, Copy)]
pub struct Pumpkin {
    pub sprite: Id<Sprite>,
    pub position: Vec2,
}

/// Adds the scenery, and returns the layer for whatever stands in it.
pub fn add(cx: &mut Context<Game>, scene: NodeId) -> Result<NodeId> {
    let ground = cx.add_sprite(scene, "ground.png")?;
    cx[ground].set_anchor_point(Vec2::ZERO);

    let field = cx.add_layer(scene)?;
    for (name, position) in PROPS {
        let prop = cx.add_sprite(field, name)?;
        cx[prop].set_anchor_point([0.5, 0.1]);
        place(cx, prop, position.into());
    }
    Ok(field)
}

/// Stands a node on the ground, in front of everything further up the screen.
pub fn place(cx: &mut Context<Game>, node: impl Into<NodeId>, position: Vec2) {
    cx[node.into()]
        .set_position(position)
        .set_local_z_order(-position.y as i32);
}

/// The nearest point of the grass.
pub fn on_grass(point: Vec2) -> Vec2 {
    point.clamp(GRASS.origin, GRASS.max())
}

pub fn plant_pumpkins(cx: &mut Context<Game>, field: NodeId) -> Result<Vec<Pumpkin>> {
    let plant = |index| {
        let angle = std::f32::consts::TAU * index as f32 / PUMPKINS as f32;
        let position = PATCH + Vec2::new(66.0 * angle.sin(), 26.0 * angle.cos());
        add_pumpkin(cx, field, position)
    };
    (0..PUMPKINS).map(plant).collect()
}

pub fn add_pumpkin(cx: &mut Context<Game>, field: NodeId, position: Vec2) -> Result<Pumpkin> {
    let sprite = cx.add_sprite(field, "pumpkin.png")?;
    cx[sprite].set_anchor_point([0.5, 0.1]);
    place(cx, sprite, position);
    Ok(Pumpkin { sprite, position })
}
