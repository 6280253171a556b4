//! A battle on a grid. The kit's `Battle` holds the rules; this scene asks the player, and takes time to show things.
//!
//! This file decides whose turn it is. `orders` is the player's part of a turn, and `acting` plays a turn out.

mod acting;
mod commands;
mod controls;
mod draw;
mod effects;
mod figure;
mod hud;
mod orders;
mod panels;
mod setup;

use crate::controls::RUN;
use crate::settings::Settings;
use acting::{Deed, Walk};
use controls::Controls;
use effects::Effects;
use figure::Figure;
use rushlight_api::prelude::*;
use rushlight_kit::tactics::{Battle, Side, Unit};
use rushlight_kit::{Camera, Cell, Projection};

const MAP: &str = "skirmish";
const GRID: Projection = Projection::isometric(Vec2::new(64.0, 32.0));
/// The opponent's whims come from this and the number of the turn, so the same orders always give the same battle.
const SEED: u64 = 7;
const GAUGE_STEPS_PER_SECOND: f32 = 60.0;
/// How many times as fast a battle is shown while the player holds Run.
const HASTE: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Victory,
    Defeat,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    /// The gauges fill.
    #[default]
    Wait,
    /// The player picks a cell to go to, then a command, then its target.
    Move,
    Choose,
    Aim,
    /// A walk and a deed are being shown.
    Show,
    Over,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Skirmish {
    battle: Battle,
    phase: Phase,
    /// How many turns have begun.
    turns: u64,
    outcome: Option<Outcome>,
    /// The unit whose turn it is, or last was.
    actor: usize,
    cursor: Cell,
    /// The place on the bar of the command that is picked.
    slot: usize,
    /// The battle as it was before this turn's moves, for taking them back.
    undo: Option<Battle>,
    /// The key of the words that say why the last order was refused.
    refusal: String,
    controls: Controls,
    walk: Option<Walk>,
    deed: Option<Deed>,
    /// One for each unit.
    figures: Vec<Figure>,
    effects: Effects,
    camera: Camera,
    /// Time that the gauges have not yet had, in their steps.
    owed: f32,
    milliseconds: u64,
    /// What the player brought from the camp.
    bag: OrderedMap<String, u32>,
    /// A hash of the battle that the tables and the map describe, to notice an edit by.
    source: u64,
    /// What is wrong with them since an edit. The battle waits until it is mended.
    trouble: String,
    #[serde(skip)]
    checked_pack: Option<u64>,
}

impl Skirmish {
    /// The outcome comes on one tick only, once the last blow has been shown.
    pub fn update(&mut self, input: &Input, host: &mut Host, settings: &Settings) -> Option<Outcome> {
        self.follow_edits(&host.assets());
        let request = self.controls.update(input, &settings.bindings);
        if !self.trouble.is_empty() {
            return None;
        }
        self.milliseconds += u64::from(1000 / input.tick_rate());
        if self.is_asking() {
            self.take_orders(request, input, host);
        }
        let before = self.outcome;
        let is_hurried = !self.is_asking() && settings.bindings.held(input, RUN);
        for _ in 0..if is_hurried { HASTE } else { 1 } {
            self.step(input, host, settings);
        }
        self.outcome.filter(|_| before.is_none())
    }

    fn step(&mut self, input: &Input, host: &mut Host, settings: &Settings) {
        let assets = &host.assets();
        for (figure, unit) in self.figures.iter_mut().zip(self.battle.units()) {
            figure.update(unit, assets, input);
        }
        self.effects.update(assets, input);
        match self.phase {
            Phase::Wait => self.wait(input, host),
            Phase::Show => self.show(input, host),
            _ => {}
        }
        self.camera.follow(self.view(), tweak!(5.0) * settings.camera_speed as f32 / 100.0, input.dt());
    }

    fn wait(&mut self, input: &Input, host: &mut Host) {
        if let Some(winner) = self.battle.winner() {
            if self.effects.is_quiet() {
                let has_won = winner == Side::Party;
                host.play_sound(if has_won { "sounds/victory" } else { "sounds/defeat" });
                self.outcome = Some(if has_won { Outcome::Victory } else { Outcome::Defeat });
                self.phase = Phase::Over;
            }
            return;
        }
        self.owed += GAUGE_STEPS_PER_SECOND * input.dt();
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            if let Some(actor) = self.battle.tick() {
                return self.begin_turn(actor, host);
            }
        }
    }

    fn begin_turn(&mut self, actor: usize, host: &mut Host) {
        (self.actor, self.owed, self.undo) = (actor, 0.0, None);
        self.turns += 1;
        if self.unit().side == Side::Party {
            host.play_sound("sounds/menu-accept").volume(0.5).pitch(1.25);
            self.ask_move();
        } else if let Some(plan) = self.battle.decide(&mut Random::new(SEED << 32 | self.turns)) {
            self.begin_walk(plan.to);
            self.begin_deed(plan.action);
        }
    }

    fn is_asking(&self) -> bool {
        matches!(self.phase, Phase::Move | Phase::Choose | Phase::Aim)
    }

    fn unit(&self) -> &Unit {
        &self.battle.units()[self.actor]
    }

    /// The middle of the view: that of the living, so that it seldom moves, unless that would lose what matters now.
    fn view(&self) -> Vec2 {
        const LEEWAY: Vec2 = Vec2::new(130.0, 46.0);
        const HEADROOM: f32 = 10.0;
        let living: Vec<_> = self.battle.units().iter().filter(|unit| unit.is_alive()).collect();
        let middle = living.iter().fold(Vec2::ZERO, |sum, unit| sum + pixels(unit.cell)) / living.len().max(1) as f32;
        let focus = match (self.phase, &self.deed) {
            // The survivors stand under the panel that gives the result.
            (Phase::Over, _) => return middle - Vec2::new(0.0, 140.0),
            (Phase::Wait, _) => middle,
            // If the view went after the pointer's cell, another cell would slide under the pointer.
            (Phase::Move | Phase::Aim, _) if !self.controls.is_pointing => pixels(self.cursor),
            (Phase::Choose, _) if !self.controls.is_pointing => pixels(self.cursor).lerp(pixels(self.unit().cell), 0.5),
            (_, Some(deed)) => self.figures[self.actor].feet.lerp(deed.middle(), 0.75) - Vec2::new(0.0, 16.0),
            _ => self.figures[self.actor].feet,
        };
        let away = middle - focus;
        focus + Vec2::new(away.x.clamp(-LEEWAY.x, LEEWAY.x), away.y.clamp(-LEEWAY.y, LEEWAY.y) - HEADROOM)
    }
}

fn pixels(cell: Cell) -> Vec2 {
    GRID.cell_center(cell)
}
