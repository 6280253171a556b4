//! A slider for each `tweak!` in the game's source.

#[cfg(test)]
mod tests;

use crate::theme::{BLUE, DIM, RED, RULE, TEXT, VIOLET};
use crate::{Cut, Ui};
use rushlight_api::Key;
use rushlight_api::debug::{Tweak, TweakId, Value};
use rushlight_commands::Rect;
use std::collections::BTreeMap;

/// One `tweak!`, and what is known of its source.
pub struct Site<'a> {
    /// As the game reported it.
    pub tweak: &'a Tweak,
    /// Its file, as it should be shown.
    pub file: &'a str,
    /// The line on which it stands, or nothing if the source is not at hand.
    pub source: &'a str,
}

/// What the developer wants done with a tweak.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Give the game this in place of the literal, or the literal again.
    Set(TweakId, Option<Value>),
    /// Put its value into the source.
    Write(TweakId),
}

/// The tweaks panel.
#[derive(Default)]
pub struct Tweaks {
    /// The last to be moved, which is the one that the key writes.
    chosen: Option<TweakId>,
    /// The ends of each slider. They only ever widen, or the track would move under the hand.
    ranges: BTreeMap<TweakId, (f64, f64)>,
    /// The last to be typed in, and the text, if it was no number.
    mistyped: Option<(TweakId, String)>,
}

impl Tweaks {
    /// Draws a card for each site.
    pub fn panel(&mut self, ui: &mut Ui, sites: &[Site]) -> Option<Action> {
        self.ranges.retain(|id, _| sites.iter().any(|site| site.tweak.id == *id));
        if sites.is_empty() {
            ui.heading("No tweaks yet");
            ui.paragraph("Wrap a number or a bool in the game's code, and it becomes a slider here:", DIM);
            ui.paragraph("let speed = tweak!(1.5);", TEXT);
            return None;
        }
        let moved = || sites.iter().map(|site| site.tweak).filter(|tweak| tweak.value != tweak.written);
        let chosen = moved().find(|tweak| Some(tweak.id) == self.chosen).or(moved().next()).map(|tweak| tweak.id);
        let mut action = chosen.filter(|_| ui.pressed(Key::F11)).map(Action::Write);
        for site in sites {
            let area = ui.take(5.0 * ui.em);
            if ui.is_visible(area) {
                action = self.card(ui, area, site, chosen == Some(site.tweak.id)).or(action);
            }
        }
        if let Some(Action::Set(id, _)) = action {
            (self.chosen, self.mistyped) = (Some(id), None);
        }
        action
    }

    fn card(&mut self, ui: &mut Ui, mut area: Rect, site: &Site, is_chosen: bool) -> Option<Action> {
        let (tweak, em) = (site.tweak, ui.em);
        let is_moved = tweak.value != tweak.written;
        ui.group.rect((area.x, area.max().y - em / 4.0, area.width, 1.0), RULE);
        let (mut head, code, mut control) = (area.cut_top(1.5 * em), area.cut_top(1.25 * em), area.cut_top(1.5 * em));

        let mut action = None;
        if is_moved {
            let (write, reset) = (head.cut_right(5.0 * em), head.cut_right(3.5 * em));
            ui.tip(write, &format!("Write {} into the source", tweak.value));
            ui.tip(reset, &format!("Go back to {}", tweak.literal));
            if ui.chip(write, if is_chosen { "F11 Write" } else { "Write" }, is_chosen) {
                action = Some(Action::Write(tweak.id));
            }
            if ui.button(reset, "Reset") {
                action = Some(Action::Set(tweak.id, None));
            }
            head.cut_right(em / 4.0);
        }
        ui.path(head, &format!("{}:{}", site.file, tweak.line), BLUE);
        match self.mistyped.as_ref().filter(|mistyped| mistyped.0 == tweak.id) {
            Some((_, text)) => _ = ui.label(code, &format!("Not changed: \"{text}\" is not a number"), RED),
            None => draw_source(ui, code, site),
        }

        let value = match tweak.value {
            Value::Bool(mut is_on) => ui.toggle(control, &is_on.to_string(), &mut is_on).then_some(Value::Bool(is_on)),
            value => {
                let color = if is_moved { VIOLET } else { TEXT };
                let typed = ui.entry((tweak.id, "entry"), control.cut_right(5.0 * em), &value.to_string(), color);
                let typed = typed.and_then(|text| {
                    let number = parse(&text);
                    self.mistyped = number.is_none().then_some((tweak.id, text));
                    number
                });
                typed.or(self.slide(ui, control, tweak))
            }
        };
        let value = value.map(|value| tweak.fit(value)).filter(|value| *value != tweak.value);
        action.or(value.map(|value| Action::Set(tweak.id, Some(value).filter(|value| *value != tweak.written))))
    }

    fn slide(&mut self, ui: &mut Ui, area: Rect, tweak: &Tweak) -> Option<Value> {
        let mut value = number(tweak.value);
        let (low, high) = self.ranges.entry(tweak.id).or_insert_with(|| range(tweak.written));
        if !(*low..=*high).contains(&value) {
            let wider = range(tweak.value);
            (*low, *high) = (low.min(wider.0), high.max(wider.1));
        }
        // A notch where the literal is, to judge the change by.
        let (em, share) = (ui.em, (number(tweak.written) - *low) / (*high - *low));
        let notch = area.x + em / 2.0 + (area.width - em) * share as f32;
        ui.group.rect((notch.floor(), area.y + 0.375 * em, ui.hairline(), 0.75 * em), DIM);
        ui.slider(tweak.id, area, &mut value, *low..=*high).then(|| match tweak.written {
            Value::Int(_) => Value::Int(value.round() as i64),
            _ => Value::Float(rounded(value, *high - *low)),
        })
    }
}

/// The line around the call, which is lit. It loses its end before its start, where the name usually is.
fn draw_source(ui: &mut Ui, mut area: Rect, site: &Site) {
    let at = site.source.char_indices().nth(site.tweak.column.saturating_sub(1) as usize).map(|(at, _)| at);
    let Some((before, rest)) = at.map(|at| site.source.split_at(at)) else {
        ui.label(area, &format!("tweak!({}) in {}", site.tweak.literal, site.tweak.function), DIM);
        return;
    };
    ui.tip(area, &format!("{}\nin {}", site.source.trim(), site.tweak.function));
    let (call, after) = rest.split_at(rest.find(')').map_or(rest.len(), |at| at + 1));
    let room = area.width - ui.measure(call) - 2.0 * ui.em;
    let width = ui.path(Rect { width: room.max(0.0), ..area }, before.trim(), TEXT);
    area.cut_left(width + if width > 0.0 && before.ends_with(' ') { 0.375 * ui.em } else { 0.0 });
    let width = ui.label(area, call, VIOLET);
    area.cut_left(width);
    ui.label(area, after, TEXT);
}

fn number(value: Value) -> f64 {
    match value {
        Value::Float(number) => number,
        Value::Int(number) => number as f64,
        Value::Bool(is_on) => is_on.into(),
    }
}

fn parse(text: &str) -> Option<Value> {
    let digits = text.trim().replace('_', "");
    let float = digits.parse().ok().filter(|number: &f64| number.is_finite());
    digits.parse().ok().map(Value::Int).or(float.map(Value::Float))
}

/// From zero to a round number that is at least twice `value`.
fn range(value: Value) -> (f64, f64) {
    let least = if matches!(value, Value::Int(_)) { 10.0 } else { 0.0 };
    let (value, twice) = (number(value), (2.0 * number(value).abs()).clamp(least, 1e300));
    if twice == 0.0 {
        return (-1.0, 1.0);
    }
    let power = 10f64.powf(twice.log10().floor());
    let end = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&end| end >= twice).unwrap_or(10.0 * power);
    if value < 0.0 { (-end, 0.0) } else { (0.0, end) }
}

/// With no more digits than a slider over `span` can tell apart, since they may end up in the source.
fn rounded(value: f64, span: f64) -> f64 {
    let digits = 2 - span.log10().floor() as i32;
    format!("{}e{}", (value * 10f64.powi(digits)).round() + 0.0, -digits).parse().unwrap_or(value)
}
