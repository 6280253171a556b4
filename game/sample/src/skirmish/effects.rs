//! Spells, sparks, their light, and the numbers that rise from whoever they touch.

use crate::colors::{AZURE, GOLD, GREEN, INK, VIOLET};
use crate::settings::Quality;
use rushlight_api::prelude::*;
use rushlight_kit::tactics::Change;
use rushlight_kit::ui::Words;
use rushlight_kit::{Burst, ClipPlayer, Ease, Particles, Tween};
use std::f32::consts::FRAC_PI_2;

const WHITE: u8 = 255;
const CHEST: Vec2 = Vec2::new(0.0, 26.0);

/// An effect's name, the colour of its light, and those of its motes from young to old. Steel's are the first.
const LOOKS: [(&str, u32, [u8; 4]); 6] = [
    ("", 0x40_3828, [255, 210, 206, 201]),
    ("fire", 0xff_6a18, [210, 207, 203, 199]),
    ("frost", 0x40_98ff, [255, 222, 219, 215]),
    ("lightning", 0x98_a8ff, [255, 223, 221, 217]),
    ("heal", 0x58_d868, [255, 251, 85, 80]),
    ("poison", 0x88_38c8, [189, 188, 186, 185]),
];
const FLASH_SECONDS: f32 = 0.55;
/// A spell spreads from its middle at this speed.
const PIXELS_PER_SECOND: f32 = 600.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Effects {
    spells: Vec<Spell>,
    numbers: Vec<Number>,
    motes: Particles,
}

#[derive(Serialize, Deserialize)]
struct Spell {
    name: String,
    at: Vec2,
    /// In seconds. It starts at 0.
    age: f32,
    scale: f32,
    player: ClipPlayer,
}

#[derive(Serialize, Deserialize)]
struct Number {
    /// The key of the words that the amount goes into.
    key: String,
    amount: i32,
    color: u8,
    at: Vec2,
    clock: Tween,
}

impl Spell {
    /// Its light flares at once and dies away.
    fn glare(&self) -> f32 {
        let left = (1.0 - self.age / FLASH_SECONDS).clamp(0.0, 1.0);
        (self.age / 0.06).clamp(0.0, 1.0) * left * if look(&self.name) == 0 { 0.35 * left } else { 1.0 }
    }
}

fn look(name: &str) -> usize {
    LOOKS.iter().position(|look| look.0 == name).unwrap_or(0)
}

impl Effects {
    /// `distance` is from the middle of all the cells that are struck.
    pub fn cast(&mut self, name: &str, at: Vec2, distance: f32, scale: f32, random: &mut Random) {
        let mut player = ClipPlayer::default();
        player.once("");
        self.spells.push(Spell { name: name.into(), at, age: -distance / PIXELS_PER_SECOND, scale, player });
        if look(name) > 0 {
            let burst = Burst::new(12).speed(30.0..110.0).life(0.4..0.9).aim(-FRAC_PI_2, 1.6).drag(2.0).radius(14.0);
            self.motes.emit(&burst.kind(look(name) as u32), at - CHEST / 2.0, random);
        }
    }

    pub fn sparks(&mut self, feet: Vec2, random: &mut Random) {
        let burst = Burst::new(14).speed(50.0..150.0).life(0.2..0.45).gravity((0.0, 320.0)).drag(2.0);
        self.motes.emit(&burst, feet - CHEST, random);
    }

    pub fn tell(&mut self, feet: Vec2, change: &Change) {
        self.number(feet, "skirmish.change", change.health, if change.health < 0 { WHITE } else { GREEN });
        self.number(feet, "skirmish.change.poison", change.poison, VIOLET);
        self.number(feet, "skirmish.change.mana", change.mana, AZURE);
        self.number(feet, "skirmish.change.stamina", change.stamina, GOLD);
    }

    pub fn tell_poisoning(&mut self, feet: Vec2, damage: i32) {
        self.number(feet, "skirmish.change", -damage, VIOLET);
    }

    fn number(&mut self, feet: Vec2, key: &str, amount: i32, color: u8) {
        if amount != 0 {
            let below = self.numbers.iter().filter(|other| other.at.x == feet.x && other.clock.value() == 0.0).count();
            let at = feet - Vec2::new(0.0, 62.0 + 15.0 * below as f32);
            self.numbers.push(Number { key: key.into(), amount, color, at, clock: Tween::new(0.0, 1.0, 1.0) });
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.spells.is_empty() && self.numbers.is_empty()
    }

    pub fn update(&mut self, assets: &Assets, input: &Input) {
        self.motes.update(input.dt());
        self.numbers.retain_mut(|number| !number.clock.update(input.dt()));
        self.spells.retain_mut(|spell| {
            spell.age += input.dt();
            let Some(sprite) = assets.sprite(&format!("effects/{}", spell.name)) else { return false };
            if spell.age >= 0.0 {
                spell.player.update(&sprite, input);
            }
            !spell.player.is_finished()
        });
    }

    /// How much the brightest spell lights the whole field, from 0 to 1, and in what colour.
    pub fn flash(&self) -> (f32, u32) {
        let brightest = self.spells.iter().max_by(|one, other| one.glare().total_cmp(&other.glare()));
        brightest.map_or((0.0, 0), |spell| (spell.glare(), LOOKS[look(&spell.name)].1))
    }

    pub fn shine(&self, frame: &mut Frame) {
        let share = 1.0 / (self.spells.len() as f32).sqrt();
        for spell in &self.spells {
            frame.point_light(spell.at - CHEST / 2.0, (170.0, 105.0), 30.0 * share * spell.glare());
        }
    }

    /// Its layer must be unlit, and over the units.
    pub fn draw(&self, frame: &mut Frame, quality: Quality) {
        let palette = frame.add_palette(&[[0].as_slice(), &LOOKS.map(|look| look.1)].concat());
        let share = 1.0 / (self.spells.len() as f32).sqrt();
        for spell in self.spells.iter().filter(|spell| spell.age >= 0.0) {
            // The light map has no colours, so a halo gives the light its own.
            for ring in (1..=6u8).filter(|_| quality == Quality::High) {
                let (radius, color) = (f32::from(ring) * 8.0, 1 + look(&spell.name) as u8);
                let mut halo = frame.circle(spell.at - CHEST * 0.7, radius, color);
                halo.palette(palette).blend(Blend::Add).opacity(0.07 * share * spell.glare());
            }
            frame.sprite(&format!("effects/{}", spell.name), spell.at).frame(spell.player.frame()).scale(spell.scale);
        }
        for (kind, (.., colors)) in LOOKS.iter().enumerate() {
            self.motes.draw(frame, kind as u32, colors, 2.0);
        }
    }

    pub fn draw_numbers(&self, frame: &mut Frame, words: &Words, text_height: u16) {
        for Number { key, amount, color, at, clock } in &self.numbers {
            let rise = 14.0 * Ease::Back.at((4.0 * clock.value()).min(1.0)) + 6.0 * clock.value();
            let size = if key == "skirmish.change" && *amount < 0 { 24 } else { text_height };
            let text = words.fill(key, &[&format!("{amount:+}")]);
            let mut text = frame.text(&text, (at.x, (at.y - rise + 16.0 - f32::from(size)).round()), *color);
            text.size(size).align(Align::Center).outline(INK).opacity((5.0 - 5.0 * clock.value()).min(1.0));
        }
    }
}
