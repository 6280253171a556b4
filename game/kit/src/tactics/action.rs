//! What a unit may do, and what came of it.

use super::Cell;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A choice of the unit whose turn it is. All but a move end the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Walks to a cell.
    Move(Cell),
    /// Uses a skill at the highest level that the unit can pay for.
    Skill {
        /// An index into the unit's skills.
        skill: usize,
        /// Where to aim.
        aim: Cell,
    },
    /// Throws or uses an item.
    Item {
        /// An index into the unit's items.
        item: usize,
        /// Where to aim.
        aim: Cell,
    },
    /// Regains 25 stamina, a tenth of all mana and a twentieth of all health.
    Rest,
}

/// A whole turn: a move, perhaps to the unit's own cell, and then an action that ends the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// Where to move.
    pub to: Cell,
    /// What to do there.
    pub action: Action,
}

/// What an action did, for a scene to show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The unit that acted.
    pub actor: usize,
    /// What it did.
    pub action: Action,
    /// The cells of a move, with both ends.
    pub path: Vec<Cell>,
    /// The cells that a skill or an item covered.
    pub cells: Vec<Cell>,
    /// The level at which a skill was used, or 0.
    pub level: i32,
    /// What happened to each unit affected. The price of a skill is not listed.
    pub changes: Vec<Change>,
    /// The health that the actor then lost to poison, which never takes the last point.
    pub poison_damage: i32,
}

/// What one unit gained, or lost if negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// The unit.
    pub unit: usize,
    /// Its change in health.
    pub health: i32,
    /// Its change in mana.
    pub mana: i32,
    /// Its change in stamina.
    pub stamina: i32,
    /// Its change in poison.
    pub poison: i32,
    /// Whether this felled it.
    pub fell: bool,
}

/// Why the rules do not allow something. A refusal changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refusal {
    /// It is nobody's turn.
    NoTurn,
    /// The unit cannot walk there.
    Unreachable,
    /// The unit has no such skill.
    NoSuchSkill,
    /// The unit has no such item, or none left.
    NoSuchItem,
    /// The unit cannot pay for even the first level.
    NoMana,
    /// The unit is too tired.
    NoStamina,
    /// The shape cannot be aimed there.
    BadAim,
    /// A unit would start on this cell, which is blocked, taken or off the field.
    BadPlace(Cell),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoTurn => "it is nobody's turn; let the gauges fill, unless the battle is over",
            Self::Unreachable => "the unit cannot walk there; choose a reachable cell",
            Self::NoSuchSkill => "the unit has no such skill; choose one from its list",
            Self::NoSuchItem => "the unit has no such item left; choose another",
            Self::NoMana => "the unit has too little mana; rest, or choose another skill",
            Self::NoStamina => "the unit has too little stamina; rest",
            Self::BadAim => "that cannot be aimed there; choose one of the shape's aims",
            Self::BadPlace((x, y)) => {
                return write!(f, "cell ({x}, {y}) is blocked, taken or off the field; start the unit on another");
            }
        })
    }
}

impl std::error::Error for Refusal {}
