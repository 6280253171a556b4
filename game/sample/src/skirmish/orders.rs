//! The player's turn: where to go, what to do, and to whom.

use super::commands::{Command, worth};
use super::controls::Request;
use super::{Figure, GRID, Phase, Skirmish, hud};
use rushlight_api::prelude::*;
use rushlight_api::sound::Group;
use rushlight_kit::Cell;
use rushlight_kit::tactics::Shape;

/// How far from the unit the keys can take the cursor, along each axis.
const ROAM: i32 = 12;

impl Skirmish {
    pub(super) fn ask_move(&mut self) {
        (self.phase, self.slot, self.cursor) = (Phase::Move, 0, self.unit().cell);
    }

    /// Offers the skill that would do most, so that a newcomer can get by with one button. Items are never offered.
    pub(super) fn ask_command(&mut self) {
        let commands = Command::all(self.unit());
        let skills = commands.iter().enumerate().filter(|each| matches!(each.1, Command::Skill(_)));
        let useful = skills.filter_map(|(slot, &command)| Some((slot, self.best_aim(command).ok()?.1)));
        self.pick(useful.rev().max_by_key(|each| each.1).map_or(commands.len() - 1, |each| each.0));
        self.phase = Phase::Choose;
    }

    pub(super) fn take_orders(&mut self, request: Option<Request>, input: &Input, host: &mut Host) {
        let Some(request) = request else { return };
        let before = (self.cursor, self.slot);
        let answer = match request {
            Request::Step(step) => {
                self.nudge(step);
                None
            }
            Request::Hover(at) => {
                self.hover(at, input.screen());
                None
            }
            Request::Click(at) => Some(self.click(at, input.screen())),
            Request::Confirm => Some(self.confirm()),
            Request::Back => {
                self.back();
                Some(Ok(()))
            }
        };
        let sound = match answer {
            None if before == (self.cursor, self.slot) => return,
            None => "sounds/menu-move",
            Some(Ok(())) if !matches!(request, Request::Back) => "sounds/menu-accept",
            Some(_) => "sounds/menu-back",
        };
        self.refusal = answer.and_then(Result::err).unwrap_or_default().into();
        host.play_sound(sound).group(Group::Menus).volume(0.5);
    }

    fn pick(&mut self, slot: usize) {
        self.slot = slot;
        self.cursor = self.best_aim(self.command()).map_or(self.unit().cell, |best| best.0);
    }

    fn nudge(&mut self, (x, y): Cell) {
        let from = self.unit().cell;
        if self.phase == Phase::Choose {
            let count = Command::all(self.unit()).len();
            return self.pick((self.slot + count).saturating_add_signed((x + y) as isize) % count);
        }
        let is_line = matches!(self.command().shape(self.unit()), Some(Shape::Line { .. }));
        let start = if is_line { from } else { self.cursor };
        let to = (start.0 + x, start.1 + y);
        if self.battle.field().contains(to) && (to.0 - from.0).abs().max((to.1 - from.1).abs()) <= ROAM {
            self.cursor = to;
        }
    }

    fn slot_at(&self, at: Vec2, screen: Vec2) -> Option<usize> {
        let count = Command::all(self.unit()).len();
        (0..count).find(|&slot| hud::slot_area(slot, count, screen).contains(at))
    }

    /// People stand in front of the cells behind them, so a body counts as its cell unless the ground is wanted.
    fn cell_at(&self, at: Vec2, screen: Vec2) -> Cell {
        let point = self.camera.to_world(at, screen);
        let ground = GRID.cell_at(point);
        let is_step = self.phase == Phase::Move && self.battle.reachable().cost(ground).is_some();
        let people = self.battle.units().iter().zip(&self.figures);
        let bodies = people.filter(|(unit, figure)| unit.is_alive() && figure.body().contains(point));
        match bodies.map(|(unit, _)| unit.cell).max_by_key(|cell| cell.0 + cell.1) {
            Some(body) if self.battle.unit_at(ground).is_none() && !is_step => body,
            _ => ground,
        }
    }

    fn hover(&mut self, at: Vec2, screen: Vec2) {
        match (self.slot_at(at, screen), self.phase) {
            (Some(slot), Phase::Choose) => self.pick(slot),
            (Some(_), _) => {}
            (None, _) => self.cursor = self.cell_at(at, screen),
        }
    }

    /// The bar can be clicked at any step, and a target as soon as a command is picked.
    fn click(&mut self, at: Vec2, screen: Vec2) -> Result<(), &'static str> {
        if let Some(slot) = self.slot_at(at, screen) {
            self.phase = Phase::Choose;
            self.pick(slot);
            return self.confirm();
        }
        self.cursor = self.cell_at(at, screen);
        match self.phase {
            Phase::Choose if self.command().shape(self.unit()).is_none() => Err("skirmish.use_bar"),
            Phase::Choose => self.best_aim(self.command()).and_then(|_| self.strike()),
            _ => self.confirm(),
        }
    }

    fn confirm(&mut self) -> Result<(), &'static str> {
        match (self.phase, self.command()) {
            (Phase::Move, _) => {
                let to = self.destination().ok_or("skirmish.too_far")?;
                if to == self.unit().cell {
                    self.ask_command();
                } else {
                    self.undo.get_or_insert_with(|| self.battle.clone());
                    self.begin_walk(to);
                }
            }
            (Phase::Aim, _) => self.strike()?,
            (_, command) => {
                self.cursor = self.best_aim(command)?.0;
                match command {
                    Command::Move => self.ask_move(),
                    Command::Rest => self.begin_deed(command.at(self.cursor)),
                    _ => self.phase = Phase::Aim,
                }
            }
        }
        Ok(())
    }

    fn strike(&mut self) -> Result<(), &'static str> {
        let outcome = self.forecast().ok_or("skirmish.out_of_range")?;
        if worth(&outcome) == 0 {
            return Err("skirmish.nobody");
        }
        self.begin_deed(outcome.action);
        Ok(())
    }

    fn back(&mut self) {
        if self.phase == Phase::Aim {
            self.phase = Phase::Choose;
            return self.pick(self.slot);
        }
        if let Some(battle) = self.undo.take() {
            self.battle = battle;
            self.figures[self.actor] = Figure::new(self.unit(), self.battle.units());
        }
        self.ask_move();
    }
}
