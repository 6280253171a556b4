//! The timeline's track: a ruler to scrub along, with the marks, the loop and the present moment on it.

use super::{Action, Mark, Time};
use crate::theme::{AMBER, BLUE, DIM, EMBER, GREEN, RAISED, RED, RULE, TEAL, TEXT, WELL};
use crate::{Cut, Ui};
use rushlight_commands::{Rect, Vec2};
use std::ops::Range;

/// A young game's history grows along a track of this length, rather than stretching over all of it.
const LEAST_SECONDS: f64 = 10.0;

/// The seconds that may lie between the ruler's numbers.
const STEPS: [u64; 11] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 900, 3600];

#[derive(Default)]
pub(super) struct Track {
    /// The ticks that are shown, once the wheel has zoomed in.
    zoom: Option<Range<f64>>,
    /// The loop as it will be when its handle is let go.
    draft: Option<Range<u64>>,
    /// Where scrubbing last asked to go. A seek that fails is not asked for again.
    sought: Option<u64>,
}

/// The way between ticks and the window's columns.
struct Scale {
    area: Rect,
    shown: Range<f64>,
}

impl Scale {
    fn length(&self) -> f64 {
        self.shown.end - self.shown.start
    }

    /// A tick that is not shown is put just out of sight.
    fn x(&self, tick: u64) -> f32 {
        let share = ((tick as f64 - self.shown.start) / self.length()).clamp(-0.5, 1.5);
        (self.area.x + self.area.width * share as f32).round()
    }

    fn tick(&self, x: f32) -> f64 {
        self.shown.start + self.length() * f64::from(((x - self.area.x) / self.area.width.max(1.0)).clamp(0.0, 1.0))
    }

    fn band(&self, from: u64, to: u64) -> Rect {
        let [left, right] = [from, to].map(|tick| self.x(tick).clamp(self.area.x, self.area.max().x));
        Rect { x: left, width: right - left, ..self.area }
    }
}

impl Track {
    pub fn run(&mut self, ui: &mut Ui, whole: Rect, time: &Time, loop_start: Option<u64>) -> Option<Action> {
        let (em, mut area) = (ui.em, whole);
        area.cut_top(em / 2.0);
        let numbers = area.cut_bottom(1.25 * em);
        let scale = self.scale(ui, whole, area, time);
        let tick_at =
            |x: f32| (scale.tick(x).round() as u64).clamp(time.span.start, time.span.end.max(time.span.start));

        ui.group.rect(area, WELL);
        ui.group.rect(scale.band(time.span.start, time.span.end), RAISED);
        ui.group.rect(scale.band(time.span.start, time.tick), EMBER);
        let pointed = tick_at(ui.pointer().x);
        ruler(ui, &scale, numbers, time, ui.hovers(whole).then(|| scale.x(pointed)));
        let line = ui.hairline();
        ui.group.rect(area, RULE).stroke(line);
        if ui.hovers(whole) {
            foretell(ui, &scale, numbers, pointed, &time.clock(pointed));
        }

        let mut action = None;
        match (self.draft.clone().or(time.looped.clone()), loop_start) {
            (Some(looped), _) => action = self.edit_loop(ui, &scale, looped, pointed),
            (None, Some(start)) => {
                ui.group.rect(scale.band(start.min(time.tick), start.max(time.tick)), TEAL).opacity(0.15);
                handle(ui, &scale, start, -1.0);
            }
            (None, None) => {}
        }
        let clicked = marks(ui, &scale, time);

        let held = ui.drag("track", whole).map(|at| tick_at(at.x));
        let sought = held.filter(|_| held != self.sought);
        self.sought = held;
        let x = scale.x(time.tick);
        ui.group.rect((x - em / 16.0, area.y, em / 8.0, area.height + em / 8.0), AMBER);
        ui.icon(Vec2::new(x, area.y), [(-0.4, -0.4), (0.4, -0.4), (0.4, -0.1), (0.0, 0.3), (-0.4, -0.1)], AMBER);
        action.or(clicked.or(sought).map(Action::Seek))
    }

    /// Zooms about the pointer, and keeps the present moment in sight.
    fn scale(&mut self, ui: &mut Ui, whole: Rect, area: Rect, time: &Time) -> Scale {
        let (start, rate, now) = (time.span.start as f64, f64::from(time.rate.max(1)), time.tick as f64);
        let all = start..(time.span.end as f64).max(start + LEAST_SECONDS * rate);
        let old = Scale { area, shown: self.zoom.clone().unwrap_or(all.clone()) };
        let turn = f64::from(ui.wheel(whole));
        let length = (old.length() * 0.7f64.powf(turn)).max(2.0 * rate);
        let pivot = old.tick(ui.pointer().x);
        let mut first = pivot - (pivot - old.shown.start) * length / old.length();
        if !time.is_paused && !(first..=first + length).contains(&now) {
            first = now - length / 8.0;
        }
        self.zoom = (length < all.end - all.start - 0.5).then(|| {
            let first = first.clamp(all.start, all.end - length);
            first..first + length
        });
        Scale { area, shown: self.zoom.clone().unwrap_or(all) }
    }

    fn edit_loop(&mut self, ui: &mut Ui, scale: &Scale, mut looped: Range<u64>, pointed: u64) -> Option<Action> {
        ui.group.rect(scale.band(looped.start, looped.end), RAISED);
        ui.group.rect(scale.band(looped.start, looped.end), TEAL).opacity(0.3);
        let grips = [handle(ui, scale, looped.start, -1.0), handle(ui, scale, looped.end, 1.0)];
        grips.iter().for_each(|&grip| ui.tip(grip, "Drag to move this end of the loop"));
        if ui.drag("loop start", grips[0]).is_some() {
            looped.start = pointed.min(looped.end.saturating_sub(1));
        } else if ui.drag("loop end", grips[1]).is_some() {
            looped.end = pointed.max(looped.start + 1);
        } else {
            return self.draft.take().map(Action::Loop);
        }
        self.draft = Some(looped);
        None
    }
}

/// Shows where a click would go. It is written on the ruler, since a tip would hide the line about today's code.
fn foretell(ui: &mut Ui, scale: &Scale, numbers: Rect, tick: u64, clock: &str) {
    let (x, width) = (scale.x(tick), ui.measure(clock) + 2.0 * ui.em);
    let left = (x - width / 2.0).min(numbers.max().x - width + ui.em).max(numbers.x - ui.em);
    let area = Rect { x: left, y: numbers.y + ui.em / 8.0, width, ..numbers };
    ui.group.rect(Rect { x, width: ui.hairline(), ..scale.area }, TEXT);
    ui.label_center(area, clock, TEXT);
}

/// Draws one end of the loop, on the `side` of `tick` that is outside it. Returns where it can be gripped.
fn handle(ui: &mut Ui, scale: &Scale, tick: u64, side: f32) -> Rect {
    let (em, area) = (ui.em, scale.area);
    let grip = Rect::new(scale.x(tick) + (side - 1.0) * em / 4.0, area.y - em / 8.0, em / 2.0, area.height + em / 4.0);
    let color = if ui.hovers(grip) { TEXT } else { TEAL };
    ui.plate(grip, color, color);
    ui.group.rect((grip.center().x - em / 16.0, grip.y + em / 2.0, em / 8.0, grip.height - em), WELL);
    grip
}

/// Leaves room among the numbers at the column `hovered`.
fn ruler(ui: &mut Ui, scale: &Scale, numbers: Rect, time: &Time, hovered: Option<f32>) {
    let (em, area, rate) = (ui.em, scale.area, u64::from(time.rate.max(1)));
    let least = scale.length() / rate as f64 * f64::from(5.0 * em / area.width.max(1.0));
    let step = STEPS.into_iter().find(|&step| step as f64 >= least).unwrap_or(least.ceil() as u64);
    for count in (scale.shown.start as u64).div_ceil(step * rate)..=scale.shown.end as u64 / (step * rate) {
        let (second, x) = (count * step, scale.x(count * step * rate));
        let text = format!("{}:{:02}", second / 60, second % 60);
        let width = ui.measure(&text);
        ui.group.rect((x, area.y, 1.0, area.height + em / 4.0), RULE);
        let left = (x - width / 2.0).min(numbers.max().x - width).max(numbers.x);
        if hovered.is_none_or(|hovered| (hovered - x).abs() > 4.0 * em) {
            ui.label(Rect { x: left, y: numbers.y + em / 8.0, width, ..numbers }, &text, DIM);
        }
    }
}

/// Returns the tick of the one that was clicked. Panics sit higher, since a reload often shares their tick.
fn marks(ui: &mut Ui, scale: &Scale, time: &Time) -> Option<u64> {
    let (em, mut clicked) = (ui.em, None);
    for (tick, mark) in &time.marks {
        let (color, text, height) = match mark {
            Mark::Reload => (GREEN, "Reloaded", 0.72),
            Mark::Restart => (BLUE, "Restarted", 0.72),
            Mark::Panic(message) => (RED, message.as_str(), 0.28),
        };
        let at = Vec2::new(scale.x(*tick), scale.area.y + scale.area.height * height);
        let area = Rect::new(at.x - 0.375 * em, at.y - 0.375 * em, 0.75 * em, 0.75 * em);
        ui.group.rect(Rect { x: at.x, width: ui.hairline(), ..scale.area }, color);
        ui.icon(at, [(-0.36, 0.0), (0.0, -0.36), (0.36, 0.0), (0.0, 0.36)], color);
        if ui.hovers(area) {
            ui.tip(area, &format!("{}  {text}", time.clock(*tick)));
            clicked = clicked.or(ui.clicked(area).then_some(*tick));
        }
    }
    clicked
}
