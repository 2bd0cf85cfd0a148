//! Swings, missiles and wounds.

use cocos_gles::{Action, Context, NodeId, Result, Vec2};

use super::battle::Battle;
use super::figure::WIND_UP;
use super::unit::{Unit, Weapon};
use super::{Game, field, flourish};

/// From the feet to where blows land.
const CHEST: Vec2 = Vec2::new(0.0, 30.0);
const MISSILE_SECONDS: f32 = 0.18;
const BLAST_RADIUS: f32 = 60.0;
const KNOCKBACK: f32 = 8.0;
/// The extra score for stopping a thief, whose pumpkin then bounces home.
const RESCUE_BONUS: u32 = 15;

/// An attack on its way. Its target may be gone by the time it lands.
#[derive(Clone, Copy)]
struct Blow {
    from: Vec2,
    target: NodeId,
    weapon: Weapon,
    damage: f32,
}

impl Unit {
    /// Starts a swing, if the last one is long enough ago.
    pub fn attack(&mut self, cx: &mut Context<Game>, target: NodeId) -> Result<()> {
        if self.cooldown > 0.0 {
            return Ok(());
        }
        let stats = self.kind.stats();
        self.cooldown = stats.reload;
        let blow = Blow {
            from: self.position,
            target,
            weapon: stats.weapon,
            damage: stats.damage,
        };
        cx.schedule_once(self.id(), WIND_UP, "blow", move |game, cx, _| {
            match blow.weapon {
                Weapon::Melee => game.battle.land(cx, blow),
                Weapon::Bow => game.battle.shoot(cx, blow, "arrow.png"),
                Weapon::Staff => game.battle.shoot(cx, blow, "bolt.png"),
            }
        })?;
        self.figure.swing(cx)
    }
}

impl Battle {
    fn shoot(&self, cx: &mut Context<Game>, blow: Blow, frame: &str) -> Result<()> {
        let Some(target) = self.unit(blow.target) else {
            return Ok(());
        };
        let path = target.position - blow.from;
        let missile = cx.add_sprite(self.field, frame)?;
        cx[missile]
            .set_position(blow.from + CHEST + path.clamp_length_max(30.0))
            .set_rotation(-path.to_angle().to_degrees());
        let flight = Action::sequence([
            Action::move_to(MISSILE_SECONDS, target.position + CHEST),
            cx.call_func(move |game, cx| game.battle.land(cx, blow)),
            Action::remove_self(),
        ]);
        cx.run_action(missile, flight)?;
        Ok(())
    }

    fn land(&mut self, cx: &mut Context<Game>, blow: Blow) -> Result<()> {
        let Some(impact) = self.unit(blow.target).map(|target| target.position) else {
            return Ok(());
        };
        let explodes = blow.weapon == Weapon::Staff;
        if explodes {
            flourish::blast(cx, self.field, impact)?;
        }
        for index in (0..self.units.len()).rev() {
            let unit = &self.units[index];
            let is_near = !unit.kind.is_hero() && unit.position.distance(impact) < BLAST_RADIUS;
            if unit.id() == blow.target || (explodes && is_near) {
                self.wound(cx, index, blow)?;
            }
        }
        Ok(())
    }

    fn wound(&mut self, cx: &mut Context<Game>, index: usize, blow: Blow) -> Result<()> {
        let unit = &mut self.units[index];
        unit.health -= blow.damage;
        if blow.weapon == Weapon::Melee {
            unit.position += (unit.position - blow.from).normalize_or_zero() * KNOCKBACK;
        }
        let chest = unit.position + CHEST;
        if unit.health > 0.0 {
            flourish::spark(cx, self.field, chest)?;
            return unit.figure.flinch(cx);
        }

        flourish::puff(cx, self.field, chest)?;
        let mut points = unit.kind.stats().bounty;
        if let Some(home) = unit.loot {
            points += RESCUE_BONUS;
            let pumpkin = field::add_pumpkin(cx, self.field, home)?;
            cx[pumpkin.sprite].set_position(chest);
            cx.run_action(pumpkin.sprite, Action::jump_to(0.6, home, 50.0, 2))?;
            self.pumpkins.push(pumpkin);
        }
        if points > 0 {
            self.score += points;
            flourish::points(cx, self.field, chest, points)?;
        }
        self.remove_unit(cx, index)
    }
}
