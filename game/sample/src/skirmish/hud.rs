//! What lies over the field: the gauges, what to do next, two units' cards, the bar of commands, and the controls.

use super::commands::Command;
use super::{Phase, Skirmish, panels};
use crate::colors::{BRASS, BRONZE, GOLD, GREY, INK, PARCHMENT, RED};
use crate::settings::Settings;
use rushlight_api::prelude::*;
use rushlight_kit::tactics::Unit;
use rushlight_kit::ui::Words;

/// The height of the line of hints at the bottom.
const HINTS: f32 = 24.0;
/// The room between the cards, at the larger size of text.
const BAR_WIDTH: f32 = 252.0;
const SLOT: f32 = 36.0;
const CRIMSON: u8 = 135;

/// Slots grow smaller when there are many, and then fill more rows.
pub fn slot_area(slot: usize, count: usize, screen: Vec2) -> Rect {
    let pitch = if count as f32 * SLOT > BAR_WIDTH { 25.0 } else { SLOT };
    let columns = count.min((BAR_WIDTH / pitch) as usize);
    let left = ((screen.x - pitch * columns as f32) / 2.0).floor() + 1.0;
    let (column, rows_below) = (slot % columns, count.div_ceil(columns) - slot / columns);
    Rect::new(
        left + pitch * column as f32,
        screen.y - HINTS + 2.0 - pitch * rows_below as f32,
        pitch - 2.0,
        pitch - 2.0,
    )
}

impl Skirmish {
    pub(super) fn draw_hud(&self, frame: &mut Frame, settings: &Settings, words: &Words) {
        let (size, screen, units) = (settings.text_height(), frame.size(), self.battle.units());
        let is_up = self.is_asking() || self.phase == Phase::Show;
        let left = panels::roster(frame, units, is_up.then_some(self.actor), words, size) + 6.0;
        if let Some((text, color)) = self.headline(words) {
            panels::notice(frame, Rect::new(left, 5.0, screen.x - 2.0 * left, 0.0), &text, color, size);
        }

        let card = panels::card_size(size);
        let top = screen.y - HINTS - card.y;
        if is_up {
            panels::card(frame, Vec2::new(5.0, top), self.unit(), words, size);
        }
        if let Some(other) = self.other().filter(|&other| other != self.actor) {
            panels::card(frame, Vec2::new(screen.x - 5.0 - card.x, top), &units[other], words, size);
        }
        if self.is_asking() {
            self.draw_bar(frame, words, size);
        }

        let [pick, confirm, back, hurry] = self.controls.names(&settings.bindings, words);
        let hints = match self.phase {
            Phase::Move if self.undo.is_none() => vec![(pick, "pick"), (confirm, "confirm")],
            Phase::Move | Phase::Choose if self.undo.is_some() => {
                vec![(pick, "pick"), (confirm, "confirm"), (back, "undo")]
            }
            Phase::Choose | Phase::Aim => vec![(pick, "pick"), (confirm, "confirm"), (back, "back")],
            _ => vec![(hurry, "hurry")],
        };
        let keys: Vec<_> = hints.iter().map(|hint| format!("skirmish.{}", hint.1)).collect();
        let hints: Vec<_> = hints.iter().zip(&keys).map(|(hint, key)| (hint.0.as_str(), words.say(key))).collect();
        panels::hints(frame, &hints, size);
    }

    /// What to do next, why that could not be done, or what is happening.
    fn headline(&self, words: &Words) -> Option<(String, u8)> {
        let name = words.say(&self.unit().name);
        let key = match self.phase {
            _ if !self.refusal.is_empty() && self.is_asking() => return Some((words.say(&self.refusal).into(), RED)),
            Phase::Move => "skirmish.ask_move",
            Phase::Choose => "skirmish.ask_command",
            Phase::Aim if self.command().is_friendly(self.unit()) => "skirmish.ask_friend",
            Phase::Aim => "skirmish.ask_aim",
            Phase::Wait if self.turns == 0 => "skirmish.goal",
            _ => {
                let command = Command::of(self.deed.as_ref()?.outcome.action);
                return Some((words.fill("skirmish.deed", &[name, words.say(command.name(self.unit()))]), GOLD));
            }
        };
        Some((words.fill(key, &[name]), PARCHMENT))
    }

    /// The unit under the cursor, or else the first that would be struck.
    fn other(&self) -> Option<usize> {
        if !self.is_asking() {
            return Some(self.deed.as_ref()?.outcome.changes.first()?.unit);
        }
        self.battle.unit_at(self.cursor).or_else(|| Some(self.forecast()?.changes.first()?.unit))
    }

    fn draw_bar(&self, frame: &mut Frame, words: &Words, size: u16) {
        let (unit, screen) = (self.unit(), frame.size());
        let commands = Command::all(unit);
        for (slot, &command) in commands.iter().enumerate() {
            let (area, is_picked) = (slot_area(slot, commands.len(), screen), slot == self.slot);
            frame.rect(area.grown(1.0), INK).opacity(0.9);
            if is_picked {
                frame.rect(area, CRIMSON);
                frame.rect(area.grown(-1.0), BRASS).stroke(1.0);
            }
            frame.rect(area, if is_picked { GOLD } else { BRONZE }).stroke(1.0);
            let scale = if area.width > 32.0 { 2.0 } else { 1.0 };
            let level = if self.best_aim(command).is_ok() { FULL_LIGHT } else { 17 };
            let corner = (area.center() - Vec2::new(8.0, 8.0) * scale).floor();
            let icon = icon(command, unit, &frame.assets());
            frame.sprite(&icon, corner).scale(scale).light(Light::Level(level));
            if let Command::Item(at) = command {
                let (count, corner) = (unit.items[at].count.to_string(), area.max() - Vec2::new(2.0, 13.0));
                frame.text(&count, corner, PARCHMENT).size(12).align(Align::Right).outline(INK);
            }
        }

        let command = self.command();
        let is_staying = self.phase == Phase::Move && self.cursor == unit.cell;
        let name = words.say(if is_staying { "skirmish.stay" } else { command.name(unit) });
        let (detail, color) = match self.best_aim(command) {
            Err(why) => (words.say(why).to_owned(), GREY),
            Ok(_) => (self.detail(command, words), PARCHMENT),
        };
        let bottom = slot_area(0, commands.len(), screen).y - 3.0;
        let room = screen.x - 2.0 * panels::card_size(size).x - 16.0;
        panels::caption(frame, Rect::new((screen.x - room) / 2.0, bottom, room, 0.0), name, (&detail, color), size);
    }

    /// What a command costs or gives.
    fn detail(&self, command: Command, words: &Words) -> String {
        let (key, numbers) = match command {
            Command::Move => ("skirmish.steps", [self.battle.steps_left(), 0]),
            Command::Skill(at) => {
                let skill = &self.unit().skills[at];
                let mana = skill.mana * self.unit().level_for(skill).unwrap_or(1);
                (if mana > 0 { "skirmish.costs" } else { "skirmish.tires" }, [skill.stamina, mana])
            }
            Command::Item(at) => ("skirmish.left", [self.unit().items[at].count, 0]),
            Command::Rest => ("skirmish.rest.text", [0, 0]),
        };
        words.fill(key, &[&numbers[0].to_string(), &numbers[1].to_string()])
    }
}

/// The first that there is a picture for: the table's `icon`, the command's own name, or its effect.
fn icon(command: Command, unit: &Unit, assets: &Assets) -> String {
    let own = match command {
        Command::Move => "move",
        Command::Rest => "wait",
        Command::Skill(at) => &unit.skills[at].id,
        Command::Item(at) => &unit.items[at].id,
    };
    let paths = [command.extra(unit, "icon"), own, command.extra(unit, "effect")].map(|name| format!("icons/{name}"));
    paths.into_iter().find(|path| assets.sprite(path).is_some()).unwrap_or("icons/charm".into())
}
