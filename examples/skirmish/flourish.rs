//! What only decorates the battle: particles, and sprites that run an action and remove themselves.

use cocos_gles::kit::particles::{ParticleSystemQuad, PositionType};
use cocos_gles::{Action, Color3B, Context, Ease, Id, NodeId, Result, Sprite, Vec2};

use super::unit::Order;
use super::{Game, style};

/// Beneath everything that stands in the field.
const ON_THE_GROUND: i32 = i32::MIN;
const MAGIC: Color3B = Color3B::new(111, 224, 238);
const AUTUMN: Color3B = Color3B::new(245, 138, 46);

pub fn spark(cx: &mut Context<Game>, field: NodeId, at: Vec2) -> Result<()> {
    let flash = Action::spawn([Action::rotate_by(0.18, 50.0), Action::scale_to(0.18, 0.3)]);
    play(cx, field, "spark.png", at, flash)?;
    let sparks = burst(cx, field, "twinkle.png", 7, at)?;
    cx[sparks]
        .set_speed(170.0)
        .set_gravity([0.0, -400.0])
        .set_start_size(20.0)
        .set_end_color(style::GOLD);
    Ok(())
}

/// The smoke in which a unit vanishes.
pub fn puff(cx: &mut Context<Game>, field: NodeId, at: Vec2) -> Result<()> {
    let smoke = burst(cx, field, "cloud.png", 14, at)?;
    cx[smoke]
        .set_life(0.5)
        .set_pos_var([12.0, 18.0])
        .set_speed(70.0)
        .set_gravity([0.0, 120.0])
        .set_start_size(30.0);
    Ok(())
}

pub fn blast(cx: &mut Context<Game>, field: NodeId, at: Vec2) -> Result<()> {
    let ring = play(cx, field, "blast.png", at, ripple(0.4))?;
    cx[ring].set_local_z_order(ON_THE_GROUND);
    let magic = burst(cx, field, "twinkle.png", 18, at)?;
    cx[magic]
        .set_life(0.6)
        .set_pos_var([50.0, 24.0])
        .set_gravity([0.0, 260.0])
        .set_start_size(22.0)
        .set_start_color(MAGIC);
    Ok(())
}

/// Leaves that blow from the trees, for as long as the scene lasts.
pub fn falling_leaves(cx: &mut Context<Game>, field: NodeId) -> Result<()> {
    let leaves = add_emitter(cx, field, "leaf.png", 24, Vec2::new(420.0, 450.0))?;
    cx[leaves]
        .set_duration(ParticleSystemQuad::DURATION_INFINITY)
        .set_emission_rate(2.5)
        .set_life(7.0)
        .set_pos_var([500.0, 30.0])
        .set_angle(-55.0)
        .set_angle_var(20.0)
        .set_speed(45.0)
        .set_start_size(15.0)
        .set_end_size(4.0)
        .set_start_color(AUTUMN)
        .set_start_color_var([0.0, 0.25, 0.0, 0.0])
        .set_end_color(AUTUMN);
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
    let text = style::add_caption(cx, field, &format!("+{points}"), 24.0, style::GOLD)?;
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

/// Throws `count` particles in all directions, and removes the emitter when they have shrunk away.
fn burst(
    cx: &mut Context<Game>,
    field: NodeId,
    frame: &str,
    count: usize,
    at: Vec2,
) -> Result<Id<ParticleSystemQuad>> {
    let burst = add_emitter(cx, field, frame, count, at)?;
    cx[burst]
        .set_life(0.35)
        .set_life_var(0.1)
        .set_angle_var(180.0)
        .set_speed_var(40.0)
        .add_particles(count)
        .stop_system()
        .set_auto_remove_on_finish(true);
    Ok(burst)
}

fn add_emitter(
    cx: &mut Context<Game>,
    field: NodeId,
    frame: &str,
    most: usize,
    at: Vec2,
) -> Result<Id<ParticleSystemQuad>> {
    let frame = cx.frames.sprite_frame_by_name(frame)?;
    let mut emitter = ParticleSystemQuad::with_total_particles(most, frame.texture())?;
    emitter
        .set_display_frame(&frame)
        .set_position_type(PositionType::Grouped)
        .set_start_color(Color3B::WHITE)
        .set_end_color(Color3B::WHITE)
        .set_end_spin_var(360.0)
        // The same battle gives the same picture.
        .set_seed(at.x.abs() as u64)
        .set_position(at);
    cx.add_child(field, emitter)
}
