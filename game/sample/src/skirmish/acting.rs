//! Plays out a turn, whoever gave the orders. The rules hear of a blow as it lands, so the bars never run ahead.

use super::commands::Command;
use super::figure::Pose;
use super::{Phase, Skirmish, pixels};
use crate::camp::STEPS;
use rushlight_api::prelude::*;
use rushlight_kit::tactics::{Action, Change, Outcome};
use rushlight_kit::{Cell, Tween};

const CELLS_PER_SECOND: f32 = 7.0;
const KNIFE_PIXELS_PER_SECOND: f32 = 520.0;
/// From the start of an effect to its brightest frame.
const LANDING_SECONDS: f32 = 0.12;
/// The time to take in a blow before the gauges go on.
const LINGER_SECONDS: f32 = 0.4;
/// How far from the middle of the view, in pixels, a sound has faded out.
const EARSHOT: f32 = 1200.0;

#[derive(Serialize, Deserialize)]
pub struct Walk {
    path: Vec<Cell>,
    /// In cells.
    done: f32,
}

/// An action that is being shown.
#[derive(Serialize, Deserialize)]
pub struct Deed {
    /// What it will do.
    pub outcome: Outcome,
    pub stage: Stage,
    /// How far the stage has got, if it is timed.
    pub clock: Tween,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Ready,
    Swing,
    Flight,
    Landing,
    Linger,
}

impl Deed {
    /// Of the cells that it covers, in pixels.
    pub fn middle(&self) -> Vec2 {
        let cells = &self.outcome.cells;
        cells.iter().fold(Vec2::ZERO, |sum, &cell| sum + pixels(cell)) / cells.len().max(1) as f32
    }
}

impl Skirmish {
    pub(super) fn begin_walk(&mut self, to: Cell) {
        self.walk = self.battle.act(Action::Move(to)).ok().map(|outcome| Walk { path: outcome.path, done: 0.0 });
        self.phase = Phase::Show;
    }

    pub(super) fn begin_deed(&mut self, action: Action) {
        let Ok(mut outcome) = self.battle.preview(action) else { return };
        if outcome.cells.is_empty() {
            outcome.cells.push(self.unit().cell);
        }
        (self.deed, self.phase) = (Some(Deed { outcome, stage: Stage::Ready, clock: Tween::default() }), Phase::Show);
    }

    pub(super) fn show(&mut self, input: &Input, host: &mut Host) {
        if let Some(walk) = self.walk.take() {
            self.walk = self.stride(walk, input, host);
        } else if let Some(deed) = self.deed.take() {
            self.deed = self.perform(deed, input, host);
        } else {
            self.ask_command();
        }
    }

    fn stride(&mut self, mut walk: Walk, input: &Input, host: &mut Host) -> Option<Walk> {
        let (left, figure) = (walk.done as usize, &mut self.figures[self.actor]);
        walk.done += CELLS_PER_SECOND * input.dt();
        let at = walk.done as usize;
        if at > left && at < walk.path.len() {
            host.play_sound(STEPS[at % STEPS.len()]).volume(0.7);
        }
        let Some(&[from, to]) = walk.path.get(at..at + 2) else {
            figure.feet = pixels(self.battle.units()[self.actor].cell);
            figure.strike(Pose::Idle);
            return None;
        };
        figure.face(from, to);
        figure.strike(Pose::Walk);
        figure.feet = pixels(from).lerp(pixels(to), walk.done.fract());
        Some(walk)
    }

    fn perform(&mut self, mut deed: Deed, input: &Input, host: &mut Host) -> Option<Deed> {
        let (command, unit) = (Command::of(deed.outcome.action), &self.battle.units()[self.actor]);
        let (effect, figure) = (command.extra(unit, "effect"), &mut self.figures[self.actor]);
        let random = &mut input.random();
        deed.clock.update(input.dt());
        let (stage, seconds) = match deed.stage {
            Stage::Ready if command == Command::Rest => (Stage::Landing, LANDING_SECONDS),
            Stage::Ready => {
                if let Action::Skill { aim, .. } | Action::Item { aim, .. } = deed.outcome.action {
                    figure.face(unit.cell, aim);
                }
                figure.strike(Pose::Attack);
                (Stage::Swing, 0.0)
            }
            Stage::Swing if !figure.has_struck() => return Some(deed),
            Stage::Swing => {
                let sound = command.extra(unit, "sound");
                if !sound.is_empty() {
                    host.play_sound(&format!("sounds/{sound}"));
                }
                if effect == "knife" {
                    (Stage::Flight, (deed.middle() - figure.feet).length() / KNIFE_PIXELS_PER_SECOND)
                } else {
                    let mut cells = deed.outcome.cells.clone();
                    cells.sort_by_key(|cell| cell.0 + cell.1);
                    for cell in cells.into_iter().filter(|&cell| self.battle.field().is_open(cell)) {
                        // At full size on every cell, a wide spell would hide whom it hits.
                        let scale = if self.battle.unit_at(cell).is_some() { 1.0 } else { 0.5 };
                        self.effects.cast(effect, pixels(cell), pixels(cell).distance(deed.middle()), scale, random);
                    }
                    (Stage::Landing, LANDING_SECONDS)
                }
            }
            _ if !deed.clock.is_finished() => return Some(deed),
            Stage::Flight | Stage::Landing => {
                self.land(deed.outcome.action, host, random);
                (Stage::Linger, LINGER_SECONDS)
            }
            Stage::Linger => {
                self.phase = Phase::Wait;
                return None;
            }
        };
        Some(Deed { stage, clock: Tween::new(0.0, 1.0, seconds), ..deed })
    }

    fn land(&mut self, action: Action, host: &mut Host, random: &mut Random) {
        let Ok(outcome) = self.battle.act(action) else { return };
        self.undo = None;
        for change in &outcome.changes {
            self.suffer(change, host, random);
        }
        self.effects.tell_poisoning(self.figures[self.actor].feet, outcome.poison_damage);
    }

    fn suffer(&mut self, change: &Change, host: &mut Host, random: &mut Random) {
        let (from, to, ear) = (self.unit().cell, self.battle.units()[change.unit].cell, self.view());
        let figure = &mut self.figures[change.unit];
        self.effects.tell(figure.feet, change);
        if change.health < 0 {
            figure.face(to, from);
            figure.strike(if change.fell { Pose::Fall } else { Pose::Hurt });
            let sound = if change.fell { "sounds/fall" } else { "sounds/hit" };
            host.play_sound(sound).pitch(random.range(0.92..1.08)).volume(0.8).at(figure.feet - ear, EARSHOT);
            self.effects.sparks(figure.feet, random);
            self.camera.shake(if change.fell { 4.0 } else { 2.0 }, 0.2);
        }
    }
}
