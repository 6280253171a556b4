//! The rules of a turn-based battle on a grid, and an opponent to play it. Nothing here draws.
//!
//! [`Rules`] makes units from tables, and a [`Battle`] holds them on a [`Field`]. A scene ticks the battle until it is
//! someone's turn, takes an [`Action`] from the player or from [`Battle::decide`], and animates the [`Outcome`].
//!
//! ```
//! # use rushlight_kit::tactics::{Action, Battle, Refusal, Side};
//! fn play_out(battle: &mut Battle, random: &mut rushlight_api::Random) -> Result<Option<Side>, Refusal> {
//!     while let Some(plan) = battle.advance().and_then(|_| battle.decide(random)) {
//!         battle.act(Action::Move(plan.to))?;
//!         battle.act(plan.action)?;
//!     }
//!     Ok(battle.winner())
//! }
//! ```

mod action;
mod battle;
mod effects;
mod field;
mod opponent;
mod reach;
mod rules;
mod search;
mod shape;
#[cfg(test)]
mod tests;
mod unit;

pub use action::{Action, Change, Outcome, Plan, Refusal};
pub use battle::{Battle, FULL_GAUGE};
pub use field::{Field, distance};
pub use reach::Reach;
pub use rules::Rules;
pub use shape::Shape;
pub use unit::{Extra, Item, MAX_STAMINA, Side, Skill, SkillKind, Unit};

use crate::Cell;
