//! A character on screen: legs, body, head and weapon, with a shadow and a health bar.

use cocos_gles::{Action, Color3B, Context, Ease, Id, Node, NodeId, Outline, Result, Sprite, Vec2};

use super::Game;
use super::unit::{Kind, Weapon};

pub const SELECTED: Color3B = Color3B::new(255, 245, 60);
pub const HOVERED_HERO: Color3B = Color3B::WHITE;
pub const HOVERED_ENEMY: Color3B = Color3B::new(255, 50, 70);
/// How long after it begins a swing lands.
pub const WIND_UP: f32 = 0.16;

// Tags, for the actions that have to be stopped.
const WALK: i32 = 1;
const PULSE: i32 = 2;
const FLINCH: i32 = 3;

#[derive(Clone, Copy)]
pub enum Highlight {
    Hovered,
    Selected,
}

/// Only ids, so it is `Copy` and a callback can take it along.
#[derive(Clone, Copy)]
pub struct Figure {
    kind: Kind,
    /// At the feet.
    pub node: NodeId,
    /// The four parts. They are outlined as one shape, which leaves out the shadow and the bar.
    pub doll: NodeId,
    legs: Id<Sprite>,
    head: Id<Sprite>,
    weapon: Id<Sprite>,
    bar: Id<Sprite>,
    bar_fill: Id<Sprite>,
}

impl Figure {
    pub fn new(cx: &mut Context<Game>, parent: NodeId, kind: Kind) -> Result<Self> {
        let stats = kind.stats();
        let node = cx.add_child(parent, Node::new())?;
        let shadow = cx.add_sprite(node, "shadow.png")?;
        cx[shadow].set_scale(stats.size);

        let doll = cx.add_child(node, Node::new())?;
        cx[doll].set_cascade_color_enabled(true);
        let mut add_part = |part: &str, joint: [f32; 2], position: [f32; 2]| -> Result<_> {
            let sprite = cx.add_sprite(doll, &frame_name(kind, part))?;
            cx[sprite]
                .set_anchor_point(joint)
                .set_position(Vec2::from(position) * stats.size);
            Ok(sprite)
        };
        let legs = add_part("legs", [0.5, 0.125], [0.0, 0.0])?;
        add_part("body", [0.5, 0.1], [0.0, 12.0])?;
        let head = add_part("head", [0.5, 0.1], [0.0, 34.0])?;
        let weapon = add_part("weapon", [0.5, 0.3], [20.0, 22.0])?;
        cx[weapon].set_rotation(weapon_angles(kind)[0]);

        let nod = Action::move_by(0.5 * stats.size, [0.0, -1.5]).ease(Ease::SineInOut);
        let lift = nod.reverse()?;
        cx.run_action(head, Action::sequence([nod, lift]).repeat_forever())?;

        let bar = cx.add_sprite(node, "bar.png")?;
        cx[bar].set_position_y(-13.0).set_visible(false);
        let bar_fill = cx.add_sprite(bar, "bar_fill.png")?;
        let color = match kind.is_hero() {
            true => Color3B::new(130, 235, 110),
            false => Color3B::new(245, 90, 80),
        };
        cx[bar_fill]
            .set_anchor_point([0.0, 0.5])
            .set_position([2.0, 4.0])
            .set_color(color);
        // Bars are drawn after everyone, wherever they are in the tree.
        cx[bar].set_global_z_order(1.0);
        cx[bar_fill].set_global_z_order(1.0);

        Ok(Self {
            kind,
            node,
            doll,
            legs,
            head,
            weapon,
            bar,
            bar_fill,
        })
    }

    pub fn highlight(self, cx: &mut Context<Game>, highlight: Option<Highlight>) -> Result<()> {
        cx.stop_action_by_tag(self.doll, PULSE);
        match highlight {
            None => cx[self.doll].remove_effect(),
            Some(Highlight::Hovered) if self.kind.is_hero() => {
                cx[self.doll].set_effect(Outline::new(3.0, HOVERED_HERO))
            }
            Some(Highlight::Hovered) => cx[self.doll].set_effect(Outline::new(3.0, HOVERED_ENEMY)),
            Some(Highlight::Selected) => return self.pulse(cx),
        };
        Ok(())
    }

    fn pulse(self, cx: &mut Context<Game>) -> Result<()> {
        cx[self.doll].set_effect(Outline::new(3.0, SELECTED));
        let widths = [5.5, 3.0].map(|it| Action::effect_width_to(0.4, it).ease(Ease::SineInOut));
        let pulse = Action::sequence(widths).repeat_forever();
        cx.run_action(self.doll, pulse.with_tag(PULSE))?;
        Ok(())
    }

    /// Turns to something that is `dx` to the right, unless it is almost straight ahead.
    pub fn face(self, cx: &mut Context<Game>, dx: f32) {
        if dx.abs() > 4.0 {
            cx[self.doll].set_scale_x(dx.signum());
        }
    }

    /// Starts walking on the spot, if it is not already.
    pub fn walk(self, cx: &mut Context<Game>) -> Result<()> {
        if cx.action_by_tag(self.doll, WALK).is_some() {
            return Ok(());
        }
        let frames = (0..6).map(|step| frame_name(self.kind, &format!("walk_{step}")));
        let stride = cx.animation(frames, 0.065 * self.kind.stats().size)?;
        let walk = Action::spawn([
            Action::jump_by(stride.duration(), Vec2::ZERO, 4.0, 2),
            Action::targeted(self.legs, Action::animate(&stride)),
        ]);
        cx.run_action(self.doll, walk.repeat_forever().with_tag(WALK))?;
        Ok(())
    }

    pub fn stand(self, cx: &mut Context<Game>) -> Result<()> {
        if let Some(walk) = cx.action_by_tag(self.doll, WALK) {
            cx.stop_action(walk);
            cx[self.doll].set_position(Vec2::ZERO);
            cx.set_sprite_frame(self.legs, &frame_name(self.kind, "legs"))?;
        }
        Ok(())
    }

    pub fn swing(self, cx: &mut Context<Game>) -> Result<()> {
        let [rest, back, through] = weapon_angles(self.kind);
        let swing = Action::sequence([
            Action::rotate_to(WIND_UP * 0.6, back).ease(Ease::SineOut),
            Action::rotate_to(WIND_UP * 0.4, through),
            Action::rotate_to(0.25, rest).ease(Ease::SineInOut),
        ]);
        cx.stop_all_actions(self.weapon);
        cx.run_action(self.weapon, swing)?;
        Ok(())
    }

    /// Winces and flashes red.
    pub fn flinch(self, cx: &mut Context<Game>) -> Result<()> {
        let faces = ["hurt", "head"].map(|part| frame_name(self.kind, part));
        let wince = cx.animation(faces, 0.25)?;
        let flinch = Action::spawn([
            Action::targeted(self.head, Action::animate(&wince)),
            Action::tint_to(0.25, Color3B::WHITE),
        ]);
        cx.stop_action_by_tag(self.doll, FLINCH);
        cx[self.doll].set_color(Color3B::new(255, 140, 130));
        cx.run_action(self.doll, flinch.with_tag(FLINCH))?;
        Ok(())
    }

    /// Fills this share of the health bar. An enemy's appears with its first wound.
    pub fn show_health(self, cx: &mut Context<Game>, share: f32) {
        cx[self.bar].set_visible(share < 1.0 || self.kind.is_hero());
        cx[self.bar_fill].set_scale_x(share);
    }

    /// Hides the health bar until the next [`show_health`](Self::show_health).
    pub fn hide_health(self, cx: &mut Context<Game>) {
        cx[self.bar].set_visible(false);
    }

    /// Puts a pumpkin on its head, where it becomes part of the outlined shape.
    pub fn carry(self, cx: &mut Context<Game>) -> Result<()> {
        let pumpkin = cx.add_sprite(self.doll, "pumpkin.png")?;
        cx[pumpkin].set_position([0.0, 70.0]).set_rotation(-8.0);
        Ok(())
    }
}

pub fn frame_name(kind: Kind, part: &str) -> String {
    format!("{}_{part}.png", kind.stats().name)
}

/// At rest, drawn back, and at the end of the stroke.
fn weapon_angles(kind: Kind) -> [f32; 3] {
    match kind.stats().weapon {
        Weapon::Melee => [28.0, -35.0, 115.0],
        Weapon::Bow => [22.0, -20.0, 0.0],
        Weapon::Staff => [14.0, -12.0, 55.0],
    }
}
