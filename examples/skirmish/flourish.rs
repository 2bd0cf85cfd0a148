//! Feedback that plays once. Each sprite runs an action, then removes itself.

use cocos_gles::{Action, Color3B, Context, Ease, Id, NodeId, Result, Sprite, Vec2};

use super::unit::Order;
use super::{Game, widgets};

/// Beneath everything that stands in the field.
const ON_THE_GROUND: i32 = i32::MIN;

pub fn spark(cx: &mut Context<Game>, field: NodeId, at: Vec2) -> Result<()> {
    let twinkle = Action::spawn([Action::rotate_by(0.18, 50.0), Action::scale_to(0.18, 0.3)]);
    play(cx, field, "spark.png", at, twinkle)?;
    Ok(())
}

pub fn puff(cx: &mut Context<Game>, field: NodeId, at: Vec2) -> Result<()> {
    let smoke = cx.animation((0..5).map(|step| format!("puff_{step}.png")), 0.06)?;
    play(cx, field, "puff_0.png", at, Action::animate(&smoke))?;
    Ok(())
}

pub fn blast(cx: &mut Context<Game>, field: NodeId, at: Vec2) -> Result<()> {
    let ring = play(cx, field, "blast.png", at, ripple(0.4))?;
    cx[ring].set_local_z_order(ON_THE_GROUND);
    Ok(())
}

/// Shows where an order leads.
pub fn marker(cx: &mut Context<Game>, field: NodeId, at: Vec2, order: Order) -> Result<()> {
    let marker = play(cx, field, "marker.png", at, ripple(0.6))?;
    let color = match order {
        Order::Walk(_) => Color3B::WHITE,
        Order::Chase(_) => Color3B::RED,
    };
    cx[marker].set_local_z_order(ON_THE_GROUND).set_color(color);
    Ok(())
}

pub fn points(cx: &mut Context<Game>, field: NodeId, at: Vec2, points: u32) -> Result<()> {
    let text = widgets::add_caption(cx, field, &format!("+{points}"), 24.0, widgets::GOLD)?;
    cx[text].set_position(at);
    let float = Action::sequence([
        Action::move_by(0.6, [0.0, 50.0]).ease(Ease::CubicOut),
        Action::fade_out(0.2),
        Action::remove_self(),
    ]);
    cx.run_action(text, float)?;
    Ok(())
}

pub fn shake(cx: &mut Context<Game>, field: NodeId) -> Result<()> {
    cx.run_action(field, Action::jump_by(0.3, Vec2::ZERO, 5.0, 3))?;
    Ok(())
}

fn ripple(seconds: f32) -> Action {
    Action::spawn([
        Action::scale_to(seconds, 1.2).ease(Ease::CubicOut),
        Action::fade_out(seconds).ease(Ease::QuadIn),
    ])
}

fn play(
    cx: &mut Context<Game>,
    field: NodeId,
    frame: &str,
    at: Vec2,
    action: Action,
) -> Result<Id<Sprite>> {
    let sprite = cx.add_sprite(field, frame)?;
    cx[sprite].set_position(at);
    cx.run_action(sprite, Action::sequence([action, Action::remove_self()]))?;
    Ok(sprite)
}
