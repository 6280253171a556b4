//! The state of a battle, and whose turn it is.

use super::{Action, Cell, Field, Outcome, Reach, Refusal, Side, Unit};
use serde::{Deserialize, Serialize};

/// A unit acts when its gauge holds this much. At speed 60 that takes 50 ticks.
pub const FULL_GAUGE: i32 = 3000;

/// A whole battle. Units are known by their index, which they keep after they fall.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    field: Field,
    units: Vec<Unit>,
    turn: Option<Turn>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Turn {
    unit: usize,
    steps: i32,
    /// Once the unit has moved: what it could reach at first. A search may leave its starting cell even beside an
    /// enemy, so without this two short moves would slip past one.
    within: Option<Vec<Cell>>,
}

impl Battle {
    /// Starts a battle.
    ///
    /// # Errors
    /// If a unit is not on an open cell, or two that are alive share one.
    pub fn new(field: Field, units: Vec<Unit>) -> Result<Self, Refusal> {
        for (index, unit) in units.iter().enumerate() {
            let shares = |other: &Unit| other.cell == unit.cell && other.is_alive() && unit.is_alive();
            if !field.is_open(unit.cell) || units[..index].iter().any(shares) {
                return Err(Refusal::BadPlace(unit.cell));
            }
        }
        Ok(Self { field, units, turn: None })
    }

    /// The ground.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// Every unit, living or fallen.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The living unit on a cell.
    pub fn unit_at(&self, cell: Cell) -> Option<usize> {
        self.living().find(|(_, unit)| unit.cell == cell).map(|(index, _)| index)
    }

    /// The unit whose turn it is.
    pub fn active(&self) -> Option<usize> {
        self.turn.as_ref().map(|turn| turn.unit)
    }

    /// The steps that the active unit may still take.
    pub fn steps_left(&self) -> i32 {
        self.turn.as_ref().map_or(0, |turn| turn.steps)
    }

    /// The side that alone has units standing.
    pub fn winner(&self) -> Option<Side> {
        let side = self.living().next()?.1.side;
        self.living().all(|(_, unit)| unit.side == side).then_some(side)
    }

    /// Adds each unit's speed to its gauge, unless one is full, and says whose turn it is. The fullest gauge goes
    /// first, and of equals the earlier unit.
    pub fn tick(&mut self) -> Option<usize> {
        if self.turn.is_none() && self.winner().is_none() {
            if self.ready().is_none() {
                self.units.iter_mut().filter(|unit| unit.is_alive()).for_each(|unit| unit.gauge += unit.speed.max(1));
            }
            self.turn = self.ready().map(|unit| Turn { unit, steps: self.units[unit].steps(), within: None });
        }
        self.active()
    }

    /// Ticks until it is someone's turn. It gives `None` only when the battle is over.
    pub fn advance(&mut self) -> Option<usize> {
        while self.tick().is_none() && self.winner().is_none() && self.living().next().is_some() {}
        self.active()
    }

    /// Where the active unit can move now.
    pub fn reachable(&self) -> Reach {
        let Some(turn) = &self.turn else { return Reach::default() };
        Reach::search(&self.field, &self.units, &self.units[turn.unit], turn.steps, turn.within.as_deref())
    }

    /// Carries out an action of the active unit.
    ///
    /// # Errors
    /// If the rules do not allow it. Nothing has then changed.
    pub fn act(&mut self, action: Action) -> Result<Outcome, Refusal> {
        let outcome = self.preview(action)?;
        if let Action::Move(to) = action {
            let earlier = self.turn.as_mut().and_then(|turn| turn.within.take());
            let within = earlier.or_else(|| Some(self.reachable().cells().collect()));
            let steps = self.steps_left() - (outcome.path.len() as i32 - 1);
            self.turn = Some(Turn { unit: outcome.actor, steps, within });
            self.units[outcome.actor].cell = to;
        } else {
            outcome.apply(&mut self.units);
            // The surplus is kept, so that turns come in exact proportion to speed.
            self.units[outcome.actor].gauge -= FULL_GAUGE;
            self.turn = None;
        }
        Ok(outcome)
    }

    pub(super) fn living(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.units.iter().enumerate().filter(|(_, unit)| unit.is_alive())
    }

    fn ready(&self) -> Option<usize> {
        let full = self.living().filter(|(_, unit)| unit.gauge >= FULL_GAUGE);
        full.min_by_key(|(_, unit)| -unit.gauge).map(|(index, _)| index)
    }
}
