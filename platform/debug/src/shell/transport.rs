//! The controls of time: their keys, and the row of buttons over the track.

use super::{Action, Time};
use crate::theme::{AMBER, DIM, GREEN, RED, TEAL, TEXT, VIOLET};
use crate::{Cut, Ui};
use rushlight_api::Key;
use rushlight_commands::Rect;

/// Speeds are powers of two, from an eighth to four times.
const SLOWEST: i32 = -3;
const FASTEST: i32 = 2;

/// The length of a loop that was given an end and no start.
const DEFAULT_LOOP_SECONDS: u64 = 3;

#[derive(Default)]
pub(super) struct Transport {
    /// The speed's logarithm.
    speed: i32,
    /// What is left of a tick, in units of the slowest speed.
    owed: u64,
    /// The start of a loop that has no end yet.
    pub loop_start: Option<u64>,
}

impl Transport {
    /// How many ticks to run in the time of `due` at full speed.
    pub fn pace(&mut self, due: u64) -> u64 {
        self.owed += due << (self.speed - SLOWEST);
        let ticks = self.owed >> -SLOWEST;
        self.owed -= ticks << -SLOWEST;
        ticks
    }

    pub fn reset_speed(&mut self) {
        self.speed = 0;
    }

    /// Every control has a key, so a button only says which it stands for.
    pub fn run(&mut self, ui: &mut Ui, row: Rect, time: &Time) -> Option<Action> {
        let clicked = self.draw(ui, row, time);
        let pressed = |key| ui.pressed(key) || clicked == Some(key);
        // A mistake stops the game without warning, and the keys being played must not then undo what led to it.
        let tapped = |key| !time.is_halted && ui.pressed(key);
        self.speed = (self.speed + i32::from(pressed(Key::F7)) - i32::from(pressed(Key::F6))).clamp(SLOWEST, FASTEST);
        self.loop_start.take_if(|start| !(time.span.start..=time.span.end).contains(start));
        Some(match () {
            _ if pressed(Key::F2) && !time.is_paused => Action::Pause,
            _ if pressed(Key::F2) || tapped(Key::Space) => Action::Resume,
            _ if pressed(Key::F3) || tapped(Key::Left) => Action::Step(-1),
            _ if pressed(Key::F4) || tapped(Key::Right) => Action::Step(1),
            _ if clicked == Some(Key::Home) => Action::Seek(time.span.start),
            _ if clicked == Some(Key::End) => Action::Seek(time.span.end),
            _ if clicked == Some(Key::F8) => Action::SaveRecording,
            _ if pressed(Key::LeftBracket) => match &time.looped {
                Some(looped) if time.tick < looped.end => Action::Loop(time.tick..looped.end),
                _ => return self.loop_start.replace(time.tick).and(None),
            },
            _ if pressed(Key::RightBracket) => {
                let lately = time.tick.saturating_sub(DEFAULT_LOOP_SECONDS * u64::from(time.rate)).max(time.span.start);
                let start = self.loop_start.or(time.looped.as_ref().map(|looped| looped.start)).unwrap_or(lately);
                self.loop_start.take_if(|_| start != time.tick);
                return (start != time.tick).then(|| Action::Loop(start.min(time.tick)..start.max(time.tick)));
            }
            _ if pressed(Key::Backslash) => {
                self.loop_start = None;
                return time.looped.is_some().then_some(Action::EndLoop);
            }
            _ => return None,
        })
    }

    /// Returns the key of the button that was clicked.
    fn draw(&self, ui: &mut Ui, mut row: Rect, time: &Time) -> Option<Key> {
        let (em, is_wide, mut clicked) = (ui.em, row.width >= 62.0 * ui.em, None);
        let mut button = |ui: &mut Ui, area: Rect, text: &str, is_on: bool, key: Key, tip: &str| {
            ui.tip(area, tip);
            clicked = clicked.or(ui.chip(area, text, is_on).then_some(key));
            area.center()
        };

        let bar = |left: f32| [(left, -0.375), (left + 0.1875, -0.375), (left + 0.1875, 0.375), (left, 0.375)];
        let arrow = |from: f32, to: f32| [(from, -0.4), (to, 0.0), (from, 0.4)];
        let at = button(ui, row.cut_left(2.0 * em), "", false, Key::Home, "Go to the start");
        ui.icon(at, arrow(0.0, -0.5), TEXT);
        ui.icon(at, arrow(0.45, -0.05), TEXT);
        let at = button(ui, row.cut_left(2.0 * em), "", false, Key::F3, "Step back (F3)");
        ui.icon(at, arrow(0.1, -0.45), TEXT);
        ui.icon(at, bar(0.1875), TEXT);
        let at = button(
            ui,
            row.cut_left(3.0 * em),
            "",
            true,
            Key::F2,
            ["Pause (F2)", "Play (F2)"][usize::from(time.is_paused)],
        );
        match time.is_paused {
            true => ui.icon(at, [(-0.3, -0.47), (0.5, 0.0), (-0.3, 0.47)], AMBER),
            false => [-0.3125, 0.125].into_iter().for_each(|left| ui.icon(at, bar(left), AMBER)),
        }
        let at = button(ui, row.cut_left(2.0 * em), "", false, Key::F4, "Step forward (F4)");
        ui.icon(at, arrow(-0.1, 0.45), TEXT);
        ui.icon(at, bar(-0.375), TEXT);
        let at = button(ui, row.cut_left(2.0 * em), "", false, Key::End, "Go to the end");
        ui.icon(at, arrow(0.0, 0.5), TEXT);
        ui.icon(at, arrow(-0.45, 0.05), TEXT);

        row.cut_left(em);
        let (clock, large) = (time.clock(time.tick), (1.5 * em / 8.0).floor() * 8.0);
        let area = row.cut_left(ui.group.measure_text(&clock, large as u16, None).x + 0.75 * em);
        ui.group.text(&clock, (area.x, (area.center().y - 0.47 * large).floor()), TEXT).size(large as u16);
        if is_wide {
            let width = ui.measure(&format!("tick {}", time.span.end)).max(5.0 * em);
            ui.label(row.cut_left(width + em), &format!("tick {}", time.tick), DIM);
            button(ui, row.cut_right(3.5 * em), "Save", false, Key::F8, "Save a recording (F8)");
            row.cut_right(em / 2.0);
        }

        match time.looped.is_some() {
            true => {
                button(ui, row.cut_right(6.5 * em), "Leave loop", true, Key::Backslash, "Leave the loop, or press \\")
            }
            false if self.loop_start.is_some() => {
                button(ui, row.cut_right(6.5 * em), "End loop", true, Key::RightBracket, "End it here, or press ]")
            }
            false => button(
                ui,
                row.cut_right(6.5 * em),
                "Start loop",
                false,
                Key::LeftBracket,
                "Start a loop here, or press [",
            ),
        };
        row.cut_right(em / 2.0);
        button(ui, row.cut_right(1.75 * em), "+", false, Key::F7, "Faster (F7)");
        let speed = if self.speed < 0 { format!("1/{}", 1 << -self.speed) } else { format!("{}x", 1 << self.speed) };
        ui.label_center(row.cut_right(2.5 * em), &speed, if self.speed == 0 { TEXT } else { AMBER });
        button(ui, row.cut_right(1.75 * em), "-", false, Key::F6, "Slower (F6)");
        row.cut_right(em / 2.0);

        let (word, color, remark) = status(time);
        ui.tip(row, &format!("{word}. {remark}"));
        ui.group.circle(row.cut_left(em).center() - (em / 4.0, 0.0).into(), em / 4.0, color);
        let width = ui.label(row, word, color);
        row.cut_left(width + 0.75 * em);
        if ui.measure(&remark) <= row.width {
            ui.label(row, &remark, DIM);
        }
        clicked
    }
}

/// What time is doing: a word, its colour, and what follows from it.
fn status(time: &Time) -> (&'static str, u8, String) {
    let is_past = time.tick < time.span.end;
    match &time.looped {
        _ if time.is_halted && time.awaits_fix => ("Halted", RED, "Rewind, save a fix, or restart with F5.".into()),
        _ if time.is_halted => ("Halted", RED, "Rewind to see what led to the mistake.".into()),
        Some(looped) if !time.is_paused => {
            let seconds = (looped.end - looped.start) as f32 / time.rate.max(1) as f32;
            match time.is_migrated {
                true => ("Looping", TEAL, format!("{seconds:.1} s of recorded input, run by today's code.")),
                false => ("Looping", TEAL, format!("{seconds:.1} s of recorded input. Edit away.")),
            }
        }
        _ if time.is_migrated && is_past => ("Rerun by today's code", VIOLET, "It may not be as it was.".into()),
        None if time.is_paused && is_past && !time.is_recording => {
            ("In the past", AMBER, "Playing on starts a new future.".into())
        }
        _ if time.is_paused => ("Paused", AMBER, "Click the picture to see what drew it.".into()),
        _ if is_past => ("Replaying", GREEN, "The input comes from the recording.".into()),
        _ => ("Live", GREEN, "The game has your other keys.".into()),
    }
}
