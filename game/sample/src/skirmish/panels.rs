//! The pieces that the battle's display is made of, in the colours of the menus.

use super::figure::looks;
use crate::colors::{AZURE, BRONZE, GOLD, GREEN, INK, PARCHMENT, RED, VIOLET};
use rushlight_api::prelude::*;
use rushlight_kit::tactics::{Change, FULL_GAUGE, MAX_STAMINA, Side, Unit};
use rushlight_kit::ui::Words;

/// The body and the lit edge of each kind of bar.
const OUR_HEALTH: [u8; 2] = [99, GREEN];
const THEIR_HEALTH: [u8; 2] = [141, 146];
const POISONED: [u8; 2] = [188, VIOLET];
const MANA: [u8; 2] = [155, 159];
const STAMINA: [u8; 2] = [176, 178];
const GAUGE: [u8; 2] = [180, 183];
const PORTRAIT: f32 = 64.0;

/// Dark leather in a frame of brass.
fn plate(frame: &mut Frame, area: Rect) {
    frame.rect(area.grown(1.0), INK).opacity(0.86);
    frame.rect(area, BRONZE).stroke(1.0);
    for (x, inward_x) in [(area.x, 0.0), (area.max().x - 1.0, -4.0)] {
        for (y, inward_y) in [(area.y, 0.0), (area.max().y - 1.0, -4.0)] {
            frame.rect(Rect::new(x + inward_x, y, 5.0, 1.0), GOLD);
            frame.rect(Rect::new(x, y + inward_y, 1.0, 5.0), GOLD);
        }
    }
}

fn fill(frame: &mut Frame, area: Rect, share: f32, [body, edge]: [u8; 2]) {
    let width = (area.width * share.clamp(0.0, 1.0)).ceil();
    frame.rect(Rect { width, ..area }, body);
    frame.rect(Rect { width, height: 1.0, ..area }, edge);
}

fn bar(frame: &mut Frame, area: Rect, value: i32, most: i32, colors: [u8; 2]) {
    frame.rect(area, 4);
    fill(frame, area, value as f32 / most.max(1) as f32, colors);
}

fn health_colors(unit: &Unit) -> [u8; 2] {
    match unit.side {
        _ if unit.poison > 0 => POISONED,
        Side::Party => OUR_HEALTH,
        _ => THEIR_HEALTH,
    }
}

/// Health and the gauge, small. `trail` is the health that is still draining away.
pub fn badge(frame: &mut Frame, top: Vec2, unit: &Unit, trail: f32) {
    let (health, most) = (Rect::new(top.x - 13.0, top.y, 26.0, 3.0), unit.max_health.max(1) as f32);
    frame.rect(Rect { height: 5.0, ..health }.grown(1.0), INK).opacity(0.85);
    fill(frame, health, trail / most, [PARCHMENT; 2]);
    fill(frame, health, unit.health as f32 / most, health_colors(unit));
    bar(frame, Rect { y: top.y + 4.0, height: 1.0, ..health }, unit.gauge, FULL_GAUGE, GAUGE);
}

/// The chief thing that would happen to a unit, over its badge. A mortal blow is red.
pub fn forecast(frame: &mut Frame, top: Vec2, change: &Change, size: u16) {
    let wound = if change.fell { RED } else { GOLD };
    let amounts =
        [(change.health.min(0), wound), (change.health, GREEN), (change.poison, VIOLET), (change.mana, AZURE)];
    if let Some((amount, color)) = amounts.into_iter().find(|each| each.0 != 0) {
        let at = top - Vec2::new(0.0, f32::from(size) + 2.0);
        frame.text(&format!("{amount:+}"), at, color).size(size).align(Align::Center).outline(INK);
    }
}

pub fn card_size(size: u16) -> Vec2 {
    Vec2::new(PORTRAIT + 10.0 + 7.0 * f32::from(size), PORTRAIT + 6.0)
}

/// A unit's portrait, name and numbers.
pub fn card(frame: &mut Frame, corner: Vec2, unit: &Unit, words: &Words, size: u16) {
    let whole = card_size(size);
    plate(frame, Rect::new(corner.x, corner.y, whole.x, whole.y));
    // The seer's gem has the colours of water, and would ripple in the field's palette.
    let field = frame.default_palette();
    let still = frame.fork_palette(field);
    frame.sprite(&format!("portraits/{}", looks(unit)), corner + Vec2::new(3.0, 3.0)).palette(still);

    let (left, width) = (corner.x + PORTRAIT + 6.0, whole.x - PORTRAIT - 10.0);
    let color = if unit.side == Side::Party { GOLD } else { RED };
    let name = words.say(&unit.name);
    let y = top_of(frame, name, corner.y + 10.0, size);
    frame.text(name, (left + 1.0, y), color).size(size);
    let rows = [
        (
            if unit.poison > 0 && unit.is_alive() { "poisoned" } else { "health" },
            unit.health,
            unit.max_health,
            health_colors(unit),
        ),
        ("mana", unit.mana, unit.max_mana, MANA),
        ("stamina", unit.stamina, MAX_STAMINA, STAMINA),
    ];
    for (row, (key, value, most, colors)) in rows.into_iter().enumerate() {
        let area = Rect::new(left, corner.y + 20.0 + 16.0 * row as f32, width, 14.0);
        bar(frame, area, value, most, colors);
        let (label, value) = (format!("skirmish.{key}"), value.to_string());
        for (text, x, align) in
            [(words.say(&label), left + 2.0, Align::Left), (&value, left + width - 2.0, Align::Right)]
        {
            let y = top_of(frame, text, area.center().y, size);
            frame.text(text, (x, y), PARCHMENT).size(size).align(align).outline(INK);
        }
    }
}

/// Where `text` starts if it is to be centred on the row `middle`. Chinese can be taller than the size asked for.
fn top_of(frame: &mut Frame, text: &str, middle: f32, size: u16) -> f32 {
    (middle - frame.measure_text(text, size, None).y / 2.0).floor()
}

/// Everyone's gauge, in a corner. Returns its right edge.
pub fn roster(frame: &mut Frame, units: &[Unit], active: Option<usize>, words: &Words, size: u16) -> f32 {
    const GAUGE_WIDTH: f32 = 34.0;
    let names = units.iter().map(|unit| frame.measure_text(words.say(&unit.name), size, None));
    let name = names.fold(Vec2::ZERO, Vec2::max);
    let living: Vec<_> = units.iter().enumerate().filter(|each| each.1.is_alive()).collect();
    let area = Rect::new(5.0, 5.0, name.x + GAUGE_WIDTH + 16.0, (name.y + 1.0) * (living.len() + 1) as f32 + 7.0);
    plate(frame, area);
    frame.text(words.say("skirmish.gauges"), (area.x + 5.0, area.y + 3.0), GOLD).size(size);
    for (row, (at, unit)) in living.into_iter().enumerate() {
        let y = area.y + 4.0 + (name.y + 1.0) * (row + 1) as f32;
        if active == Some(at) {
            frame.rect(Rect::new(area.x + 2.0, y - 1.0, area.width - 4.0, name.y + 1.0), BRONZE).opacity(0.7);
        }
        let color = if unit.side == Side::Party { PARCHMENT } else { RED };
        frame.text(words.say(&unit.name), (area.x + 5.0, y), color).size(size);
        let gauge = Rect::new(area.max().x - GAUGE_WIDTH - 5.0, y + (name.y / 2.0).floor() - 2.0, GAUGE_WIDTH, 4.0);
        bar(frame, gauge, unit.gauge, FULL_GAUGE, GAUGE);
    }
    area.max().x
}

/// Words on a plate, which is centred in `room` and hangs from its top.
pub fn notice(frame: &mut Frame, room: Rect, text: &str, color: u8, size: u16) {
    let wrap = room.width - 16.0;
    let (needed, middle) = (frame.measure_text(text, size, Some(wrap)), room.center().x.floor());
    plate(frame, Rect::new(middle - (needed.x / 2.0).ceil() - 8.0, room.y, needed.x + 16.0, needed.y + 8.0));
    frame.text(text, (middle, room.y + 4.0), color).size(size).wrap(wrap).align(Align::Center);
}

/// A name and its detail, on a plate that stands on the top of `room`. They share a line if they fit.
pub fn caption(frame: &mut Frame, room: Rect, name: &str, (detail, color): (&str, u8), size: u16) {
    let wrap = room.width - 10.0;
    let [first, second] = [name, detail].map(|text| frame.measure_text(text, size, Some(wrap)));
    let is_one_line = first.x + 8.0 + second.x <= wrap;
    let offset = if is_one_line { Vec2::new(first.x + 8.0, 0.0) } else { Vec2::new(0.0, first.y) };
    let whole = Vec2::new(first.x.max(offset.x + second.x), first.y.max(offset.y + second.y));
    let corner = Vec2::new(room.center().x - whole.x / 2.0, room.y - whole.y - 2.0).floor();
    frame.rect(Rect::new(corner.x - 5.0, corner.y - 2.0, whole.x + 10.0, whole.y + 4.0), INK).opacity(0.8);
    frame.text(name, corner, GOLD).size(size).wrap(wrap);
    frame.text(detail, corner + offset, color).size(size).wrap(wrap);
}

pub fn trouble(frame: &mut Frame, text: &str, size: u16) {
    notice(frame, Rect::new(40.0, 60.0, frame.size().x - 80.0, 0.0), text, PARCHMENT, size);
}

/// A line of keys along the bottom, each with what it does.
pub fn hints(frame: &mut Frame, hints: &[(&str, &str)], size: u16) {
    let (screen, middle) = (frame.size(), frame.size().y - 11.0);
    let mut width = |text| frame.measure_text(text, size, None).x;
    let widths: Vec<_> = hints.iter().map(|&(key, label)| (width(key) + 8.0, width(label) + 18.0)).collect();
    let mut x = ((screen.x + 14.0 - widths.iter().map(|each| each.0 + each.1).sum::<f32>()) / 2.0).floor();
    frame.rect(Rect::new(0.0, middle - 10.0, screen.x, screen.y), INK).opacity(0.55);
    for ((key, label), (cap, rest)) in hints.iter().zip(widths) {
        let [key_top, label_top] = [key, label].map(|text| top_of(frame, text, middle, size));
        let area = Rect::new(x, key_top - 1.0, cap, 2.0 * (middle - key_top) + 3.0);
        frame.rect(area, INK);
        frame.rect(area, BRONZE).stroke(1.0);
        frame.text(key, (x + 4.0, key_top), GOLD).size(size);
        frame.text(label, (x + cap + 4.0, label_top), PARCHMENT).size(size).outline(INK);
        x += cap + rest;
    }
}
