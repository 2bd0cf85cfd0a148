//! Who fights, and how well. Distances are in points and times in seconds.

use cocos_gles::{NodeId, Vec2};

use super::figure::Figure;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Knight,
    Archer,
    Wizard,
    /// Steals pumpkins.
    Goblin,
    /// Hunts heroes.
    Ogre,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Weapon {
    /// Strikes at arm's length, and knocks back.
    Melee,
    Bow,
    /// Hurts every enemy near the target.
    Staff,
}

pub struct Stats {
    /// What the names of its sprite frames begin with.
    pub name: &'static str,
    /// How large its art is, next to a hero's.
    pub size: f32,
    pub health: f32,
    pub speed: f32,
    pub weapon: Weapon,
    pub reach: f32,
    pub damage: f32,
    pub reload: f32,
    /// The score for defeating it.
    pub bounty: u32,
}

impl Kind {
    pub fn is_hero(self) -> bool {
        matches!(self, Self::Knight | Self::Archer | Self::Wizard)
    }

    #[rustfmt::skip]
    pub fn stats(self) -> Stats {
        use Weapon::{Bow, Melee, Staff};
        let (name, size, health, speed, weapon, reach, damage, reload, bounty) = match self {
            Self::Knight => ("knight", 1.0,  160.0, 210.0, Melee,  70.0, 30.0, 0.5,   0),
            Self::Archer => ("archer", 1.0,   90.0, 230.0, Bow,   140.0, 12.0, 0.45,  0),
            Self::Wizard => ("wizard", 1.0,   80.0, 190.0, Staff, 130.0, 20.0, 1.2,   0),
            Self::Goblin => ("goblin", 0.85,  35.0, 110.0, Melee,  46.0,  3.0, 0.8,  10),
            Self::Ogre   => ("ogre",   1.4,  150.0,  62.0, Melee,  64.0, 14.0, 1.3,  50),
        };
        Stats { name, size, health, speed, weapon, reach, damage, reload, bounty }
    }
}

/// What the player has told a hero to do.
#[derive(Clone, Copy)]
pub enum Order {
    Walk(Vec2),
    Chase(NodeId),
}

/// What cocos2d-x would keep in a subclass of `Node`.
pub struct Unit {
    pub kind: Kind,
    pub figure: Figure,
    /// Where its feet are.
    pub position: Vec2,
    pub health: f32,
    /// How long until it can attack again.
    pub cooldown: f32,
    pub order: Option<Order>,
    /// Where the pumpkin that it carries grew.
    pub loot: Option<Vec2>,
}

impl Unit {
    pub fn new(kind: Kind, figure: Figure, position: Vec2) -> Self {
        Self {
            kind,
            figure,
            position,
            health: kind.stats().health,
            cooldown: 0.0,
            order: None,
            loot: None,
        }
    }

    /// Names the unit. A node's id is never reused, so it is safe to keep after the unit has gone.
    pub fn id(&self) -> NodeId {
        self.figure.node
    }

    pub fn is_foe_of(&self, other: &Self) -> bool {
        self.kind.is_hero() != other.kind.is_hero()
    }
}
