//! What a unit can be told to do: the slots of the bar, and where each is best aimed.

use super::Skirmish;
use rushlight_kit::Cell;
use rushlight_kit::tactics::{Action, Outcome, Refusal, Shape, Unit, distance};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Move,
    Skill(usize),
    Item(usize),
    Rest,
}

impl Command {
    pub fn all(unit: &Unit) -> Vec<Self> {
        let skills = (0..unit.skills.len()).map(Self::Skill);
        [Self::Move]
            .into_iter()
            .chain(skills)
            .chain((0..unit.items.len()).map(Self::Item))
            .chain([Self::Rest])
            .collect()
    }

    pub fn of(action: Action) -> Self {
        match action {
            Action::Move(_) => Self::Move,
            Action::Skill { skill, .. } => Self::Skill(skill),
            Action::Item { item, .. } => Self::Item(item),
            _ => Self::Rest,
        }
    }

    pub fn at(self, aim: Cell) -> Action {
        match self {
            Self::Move => Action::Move(aim),
            Self::Skill(skill) => Action::Skill { skill, aim },
            Self::Item(item) => Action::Item { item, aim },
            Self::Rest => Action::Rest,
        }
    }

    /// The key of its name in the words.
    pub fn name(self, unit: &Unit) -> &str {
        match self {
            Self::Move => "skirmish.move",
            Self::Skill(at) => &unit.skills[at].name,
            Self::Item(at) => &unit.items[at].name,
            Self::Rest => "skirmish.rest",
        }
    }

    /// Its cell in a column of its table that the rules have no use for, such as `effect`.
    pub fn extra<'a>(self, unit: &'a Unit, column: &str) -> &'a str {
        match self {
            Self::Skill(at) => unit.skills[at].extra.get(column),
            Self::Item(at) => unit.items[at].extra.get(column),
            _ => "",
        }
    }

    pub fn is_friendly(self, unit: &Unit) -> bool {
        match self {
            Self::Skill(at) => unit.skills[at].kind.is_friendly(),
            Self::Item(at) => !unit.items[at].is_thrown(),
            _ => false,
        }
    }

    pub fn shape(self, unit: &Unit) -> Option<Shape> {
        match self {
            Self::Skill(at) => Some(unit.skills[at].shape),
            Self::Item(at) => Some(unit.items[at].shape),
            _ => None,
        }
    }
}

impl Skirmish {
    pub(super) fn command(&self) -> Command {
        Command::all(self.unit()).get(self.slot).copied().unwrap_or(Command::Rest)
    }

    /// Where `command` does most and how much that is, or the key of the words that say why it is of no use now.
    pub(super) fn best_aim(&self, command: Command) -> Result<(Cell, i32), &'static str> {
        let unit = self.unit();
        let Some(shape) = command.shape(unit) else {
            let is_spent = command == Command::Move && self.battle.reachable().cells().count() < 2;
            return if is_spent { Err("skirmish.no_steps") } else { Ok((unit.cell, 0)) };
        };
        match command {
            Command::Item(at) if unit.items[at].count == 0 => return Err("skirmish.no_item"),
            Command::Skill(at) => match unit.level_for(&unit.skills[at]) {
                Err(Refusal::NoMana) => return Err("skirmish.no_mana"),
                Err(_) => return Err("skirmish.no_stamina"),
                Ok(_) => {}
            },
            _ => {}
        }
        let worth = |aim| Some((aim, worth(&self.battle.preview(command.at(aim)).ok()?)));
        let useful = shape.aims(self.battle.field(), unit.cell).into_iter().filter_map(worth).filter(|each| each.1 > 0);
        // Of equals, one on a unit is the easiest to read.
        let best = useful.max_by_key(|&(aim, worth)| (worth, self.battle.unit_at(aim).is_some()));
        best.ok_or("skirmish.no_target")
    }

    /// What the picked command would do with the cursor where it is. A line is aimed by any cell along it, and an area
    /// also by someone whom only its edge can reach.
    pub(super) fn forecast(&self) -> Option<Outcome> {
        let (command, from, field) = (self.command(), self.unit().cell, self.battle.field());
        let (shape, preview) = (command.shape(self.unit())?, |aim| self.battle.preview(command.at(aim)).ok());
        match shape {
            Shape::Cross { .. } => preview(from),
            _ if shape.can_aim(field, from, self.cursor) => preview(self.cursor),
            Shape::Area { .. } if self.battle.unit_at(self.cursor).is_none() => None,
            _ => self.aims_at_cursor(shape, from).into_iter().filter_map(preview).max_by_key(worth),
        }
    }

    fn aims_at_cursor(&self, shape: Shape, from: Cell) -> Vec<Cell> {
        let field = self.battle.field();
        shape
            .aims(field, from)
            .into_iter()
            .filter(|&aim| shape.cells(field, from, aim).contains(&self.cursor))
            .collect()
    }

    /// Where a move to the cursor ends. On a foe, that is the nearest cell from which to use the first skill on them.
    pub(super) fn destination(&self) -> Option<Cell> {
        let (reach, unit) = (self.battle.reachable(), self.unit());
        if self.battle.unit_at(self.cursor).is_none_or(|other| self.battle.units()[other].side == unit.side) {
            return reach.cost(self.cursor).map(|_| self.cursor);
        }
        reach.cells().min_by_key(|&cell| {
            let is_near_enough =
                unit.skills.first().is_some_and(|skill| !self.aims_at_cursor(skill.shape, cell).is_empty());
            (if is_near_enough { 0 } else { distance(cell, self.cursor) }, reach.cost(cell))
        })
    }
}

/// Nothing if it changes nobody.
pub fn worth(outcome: &Outcome) -> i32 {
    let changes = outcome.changes.iter();
    let sizes = changes.map(|it| (it.health.abs() + it.mana.abs() + it.stamina.abs() + it.poison.abs() / 2, it.fell));
    sizes.map(|(size, fell)| if fell { size + 50 } else { size }).sum()
}
