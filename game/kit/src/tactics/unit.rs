//! Fighters, and what they know and carry.

use super::{Cell, Refusal, Shape};
use serde::{Deserialize, Serialize};

/// The stamina of a unit that is fresh.
pub const MAX_STAMINA: i32 = 100;
pub(super) const MAX_POISON: i32 = 99;
/// With less than this a unit can use no skill.
const STAMINA_TO_ACT: i32 = 10;

/// Whom a unit fights for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Side {
    /// The player's units.
    #[default]
    Party,
    /// Their enemies.
    Foes,
}

/// The cells of a table's row that the rules do not use, such as a sprite's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Extra(pub(super) Vec<(String, String)>);

impl Extra {
    /// The text in a column, or `""`.
    pub fn get(&self, column: &str) -> &str {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(column)).map_or("", |(_, text)| text)
    }
}

/// One fighter. [`Rules::unit`](super::Rules::unit) makes one, which a game may adjust before the battle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unit {
    /// Its row in the table.
    pub id: String,
    /// What to call it, or a key to that.
    pub name: String,
    /// Whom it fights for.
    pub side: Side,
    /// Where it stands, or fell.
    pub cell: Cell,
    /// It falls at 0.
    pub health: i32,
    /// Healing stops here.
    pub max_health: i32,
    /// Spent by skills.
    pub mana: i32,
    /// Recovery stops here.
    pub max_mana: i32,
    /// From 0 to 100. Spent by skills, and regained by resting.
    pub stamina: i32,
    /// From 0 to 99. Each of its turns ends by costing a fifth of this in health.
    pub poison: i32,
    /// Added to the damage that it deals.
    pub attack: i32,
    /// Taken from the damage that it suffers.
    pub defence: i32,
    /// Decides how often it acts and how far it moves.
    pub speed: i32,
    /// It acts when this reaches [`FULL_GAUGE`](super::FULL_GAUGE).
    pub gauge: i32,
    /// What it can do.
    pub skills: Vec<Skill>,
    /// What it carries.
    pub items: Vec<Item>,
    /// The game's own columns.
    pub extra: Extra,
}

impl Unit {
    /// Whether it still fights.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// How many steps it may take in a turn.
    pub fn steps(&self) -> i32 {
        (self.speed / 15).clamp(0, 15)
    }

    /// The highest level of `skill` that it can pay for now.
    pub fn level_for(&self, skill: &Skill) -> Result<i32, Refusal> {
        if self.stamina < skill.stamina.max(STAMINA_TO_ACT) {
            return Err(Refusal::NoStamina);
        }
        let level = self.mana.checked_div(skill.mana).map_or(skill.level, |paid| paid.min(skill.level));
        if level > 0 { Ok(level) } else { Err(Refusal::NoMana) }
    }

    /// The health that a blow of this power takes from `target`.
    pub(super) fn damage(&self, power: i32, target: &Unit) -> i32 {
        (self.attack + power - target.defence).max(1)
    }
}

/// What a skill does, and to whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SkillKind {
    /// Damages enemies.
    Strike,
    /// Adds its power to enemies' poison.
    Poison,
    /// Adds its power to friends' health.
    Heal,
    /// Takes its power from friends' poison.
    Cure,
}

impl SkillKind {
    /// Whether it acts on the user's own side.
    pub fn is_friendly(self) -> bool {
        matches!(self, Self::Heal | Self::Cure)
    }
}

/// A skill, as one unit knows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skill {
    /// Its row in the table.
    pub id: String,
    /// What to call it, or a key to that.
    pub name: String,
    /// What it does.
    pub kind: SkillKind,
    /// What it covers.
    pub shape: Shape,
    /// The highest level that the unit knows, from 1 to 10.
    pub level: i32,
    /// Its strength at level 1.
    pub power: i32,
    /// The strength that each further level adds.
    pub growth: i32,
    /// The mana that it costs for each level.
    pub mana: i32,
    /// The stamina that it costs.
    pub stamina: i32,
    /// The poison that a strike also leaves.
    pub poison: i32,
    /// The game's own columns.
    pub extra: Extra,
}

impl Skill {
    /// Its strength at a level.
    pub fn power_at(&self, level: i32) -> i32 {
        self.power + self.growth * (level - 1)
    }
}

/// A stack of things to throw at an enemy, or to use on a friend.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    /// Its row in the table.
    pub id: String,
    /// What to call it, or a key to that.
    pub name: String,
    /// How many are left. An empty stack keeps its place in the list.
    pub count: i32,
    /// What it covers.
    pub shape: Shape,
    /// Its power when thrown.
    pub damage: i32,
    /// The poison that it leaves when thrown.
    pub poison: i32,
    /// The health that it restores.
    pub health: i32,
    /// The mana that it restores.
    pub mana: i32,
    /// The stamina that it restores.
    pub stamina: i32,
    /// The poison that it removes.
    pub cure: i32,
    /// The game's own columns.
    pub extra: Extra,
}

impl Item {
    /// Whether it is meant for enemies.
    pub fn is_thrown(&self) -> bool {
        self.damage > 0 || self.poison > 0
    }
}
