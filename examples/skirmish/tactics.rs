//! What each unit decides to do next.

use cocos_gles::{NodeId, Vec2};

use super::battle::Battle;
use super::field::{self, PATCH};
use super::unit::{Kind, Order, Unit};

/// How far from the patch a unit is out of sight, to the left or right.
pub const OUT_OF_SIGHT: f32 = 520.0;
/// How near a place counts as being there.
const ARRIVED: f32 = 8.0;
/// Units that are closer than this shuffle apart.
const ELBOW_ROOM: f32 = 40.0;

pub enum Plan {
    Rest,
    Walk(Vec2),
    Attack(NodeId, Vec2),
    /// Lift the pumpkin with this index.
    Steal(usize),
    Escape,
}

impl Battle {
    pub fn plan(&self, unit: &Unit) -> Plan {
        match unit.kind {
            Kind::Goblin if unit.loot.is_some() => flee(unit),
            Kind::Goblin => self.raid(unit).unwrap_or_else(|| self.hunt(unit)),
            Kind::Ogre => self.hunt(unit),
            _ => self.obey(unit).unwrap_or_else(|| self.stand_guard(unit)),
        }
    }

    /// The velocity that takes a unit out of a crowd. Heroes make way only for each other.
    pub fn jostle(&self, unit: &Unit) -> Vec2 {
        let gaps = (self.units.iter())
            .filter(|other| other.kind.is_hero() || !unit.kind.is_hero())
            .map(|other| unit.position - other.position);
        gaps.map(|gap| gap.normalize_or_zero() * (ELBOW_ROOM - gap.length()).max(0.0) * 3.0)
            .sum()
    }

    /// Nothing, once the order has been carried out.
    pub fn obey(&self, hero: &Unit) -> Option<Plan> {
        match hero.order? {
            Order::Walk(goal) => {
                (hero.position.distance(goal) > ARRIVED).then_some(Plan::Walk(goal))
            }
            Order::Chase(enemy) => self.unit(enemy).map(|enemy| engage(hero, enemy)),
        }
    }

    fn stand_guard(&self, hero: &Unit) -> Plan {
        match self.hunt(hero) {
            attack @ Plan::Attack(..) => attack,
            _ => Plan::Rest,
        }
    }

    fn hunt(&self, unit: &Unit) -> Plan {
        let foes = self.units.iter().filter(|other| other.is_foe_of(unit));
        let nearest = foes.min_by_key(|foe| foe.position.distance_squared(unit.position) as u32);
        nearest.map_or(Plan::Rest, |foe| engage(unit, foe))
    }

    fn raid(&self, goblin: &Unit) -> Option<Plan> {
        let pumpkins = self.pumpkins.iter().map(|it| it.position).enumerate();
        let (index, goal) = pumpkins.min_by_key(|(_, it)| it.distance(goblin.position) as u32)?;
        let is_near = goblin.position.distance(goal) < ELBOW_ROOM / 2.0;
        Some(if is_near {
            Plan::Steal(index)
        } else {
            Plan::Walk(goal)
        })
    }
}

fn engage(unit: &Unit, foe: &Unit) -> Plan {
    if unit.position.distance(foe.position) <= unit.kind.stats().reach {
        Plan::Attack(foe.id(), foe.position)
    } else {
        Plan::Walk(field::on_grass(foe.position))
    }
}

/// Runs on, away from the middle of the patch.
fn flee(thief: &Unit) -> Plan {
    let away = thief.position - PATCH;
    if away.x.abs() > OUT_OF_SIGHT {
        return Plan::Escape;
    }
    let x = PATCH.x + away.x.signum() * 2.0 * OUT_OF_SIGHT;
    Plan::Walk(Vec2::new(x, PATCH.y + away.y.signum() * 160.0))
}
