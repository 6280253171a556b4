//! The settings file beside an image or a model, which says how it is cut into frames, anchored, timed and coloured.

use super::sprite::{Animation, Order};
use super::{Decoded, text};
use crate::report::Fault;
use std::ops::RangeInclusive;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

const VERSION: i32 = 1;

/// How to cut one image. What is unset is as the image has it.
#[derive(Clone, Debug)]
pub struct Settings {
    pub frame: Option<[u32; 2]>,
    /// In each direction.
    pub frames: Option<u32>,
    pub directions: Option<u32>,
    pub anchor: Option<Anchor>,
    /// In milliseconds: one for each frame of a direction, or one for all.
    pub durations: Vec<u32>,
    pub animations: Vec<Animation>,
    /// A path from this file.
    pub palette: Option<String>,
    pub model: ModelSettings,
}

/// The settings that only a model has.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelSettings {
    /// Those that it must have.
    pub clips: Vec<String>,
    /// Whether the game can do without it, so that its errors are only warnings.
    pub is_optional: bool,
    /// A power of two.
    pub texture_size: u32,
    /// In pixels. If it is set, the model is also rendered as a sprite.
    pub sprite_height: Option<u32>,
    /// Frames in a second.
    pub sprite_rate: u32,
    /// The degrees by which the camera looks down.
    pub sprite_pitch: u32,
}

/// The point of a frame that is put where the game asks.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    /// From the frame's top-left corner.
    Pixels([i32; 2]),
    /// In halves of the frame's width and height.
    Halves([u32; 2]),
}

impl Anchor {
    pub fn in_frame(self, size: [u32; 2]) -> [i32; 2] {
        match self {
            Self::Pixels(point) => point,
            Self::Halves(halves) => [0, 1].map(|axis| (size[axis] * halves[axis] / 2) as i32),
        }
    }

    fn named(name: &str) -> Option<Self> {
        let mut halves = [None, None];
        for word in name.trim().to_lowercase().split(['-', '_', ' ']) {
            let (axis, half) = match word {
                "left" => (0, 0),
                "right" => (0, 2),
                "top" => (1, 0),
                "bottom" => (1, 2),
                "center" | "centre" | "middle" => continue,
                _ => return None,
            };
            if halves[axis].replace(half).is_some() {
                return None;
            }
        }
        Some(Self::Halves(halves.map(|half| half.unwrap_or(1))))
    }
}

pub fn decode(bytes: &[u8]) -> Result<Decoded<Settings>, Fault> {
    let text = text::decode(bytes);
    let table = DeTable::parse(&text).map_err(|error| {
        let fault = Fault::new(format!("this is not valid TOML ({})", error.message()), "write `name = value`");
        fault.at(text::line_of(&text, error.span().map_or(0, |span| span.start)))
    })?;

    // The version goes first, since a newer one explains every other surprise.
    let mut entries: Vec<_> = table.get_ref().iter().collect();
    entries.sort_by_key(|(key, _)| !key.get_ref().eq_ignore_ascii_case("version"));
    let mut settings = Settings::NONE.clone();
    let refuse = |key: &Spanned<DeString>, value: &Spanned<DeValue>, remedy: &str| {
        let written = text.get(key.span().start..value.span().end).unwrap_or(key.get_ref());
        Fault::new(format!("cannot use {}", text::quote(written)), remedy).at(text::line_of(&text, key.span().start))
    };
    for (key, value) in entries {
        match (key.get_ref().to_lowercase().as_str(), value.get_ref()) {
            ("animations", DeValue::Table(table)) => {
                let mut entries: Vec<_> = table.iter().collect();
                entries.sort_by_key(|(name, _)| name.span().start);
                for (name, value) in entries {
                    let animation = animation(name.get_ref(), value.get_ref());
                    settings.animations.push(animation.map_err(|remedy| refuse(name, value, remedy))?);
                }
            }
            (name, _) => settings.set(name, value.get_ref()).map_err(|remedy| refuse(key, value, remedy))?,
        }
    }
    Ok(settings.into())
}

impl Settings {
    /// Those of an image with no settings file.
    pub const NONE: &Self = &Self {
        frame: None,
        frames: None,
        directions: None,
        anchor: None,
        durations: Vec::new(),
        animations: Vec::new(),
        palette: None,
        model: ModelSettings {
            clips: Vec::new(),
            is_optional: false,
            texture_size: 512,
            sprite_height: None,
            sprite_rate: 12,
            sprite_pitch: 30,
        },
    };

    /// Whether any is set that only an image has.
    pub fn is_for_an_image(&self) -> bool {
        let is_cut = self.frame.is_some() || self.frames.or(self.directions).is_some();
        is_cut || self.anchor.is_some() || !self.durations.is_empty() || !self.animations.is_empty()
    }

    /// The error is the remedy.
    fn set(&mut self, key: &str, value: &DeValue) -> Result<(), &'static str> {
        match key {
            "version" if whole(value) == Some(VERSION) => {}
            "version" => return Err("this engine reads `version = 1`"),
            "frame" => {
                let size = pair(value, count).ok_or("write `frame = [width, height]`, each from 1 to 16384")?;
                self.frame = Some(size);
            }
            "frames" => self.frames = Some(count(value).ok_or("write a whole number from 1 to 16384")?),
            "directions" => self.directions = Some(count(value).ok_or("write a whole number from 1 to 16384")?),
            "anchor" => {
                let anchor = value.as_str().and_then(Anchor::named).or_else(|| pair(value, whole).map(Anchor::Pixels));
                let remedy = "write `anchor = [x, y]` in whole pixels, or a name like \"bottom-center\"";
                self.anchor = Some(anchor.ok_or(remedy)?);
            }
            "duration" | "durations" => {
                let each = |value: &DeValue| number(value, 1.0..=3_600_000.0).map(|ms| ms as u32);
                let all = match value.as_array() {
                    Some(all) => all.iter().map(|value| each(value.get_ref())).collect(),
                    None => each(value).map(|ms| vec![ms]),
                };
                self.durations = all.ok_or("write whole milliseconds from 1 to 3600000, or a list of them")?;
            }
            "palette" => self.palette = Some(value.as_str().ok_or("write `palette = \"dawn.gpl\"`")?.trim().to_owned()),
            "animations" => return Err("write `[animations]`, and under it lines like `walk = [0, 7]`"),
            _ => return self.model.set(key, value),
        }
        Ok(())
    }
}

impl ModelSettings {
    /// The error is the remedy.
    fn set(&mut self, key: &str, value: &DeValue) -> Result<(), &'static str> {
        let within = |range| number(value, range).map(|number| number as u32);
        match key {
            "clips" => {
                let name = |value: &DeValue| Some(value.as_str()?.to_owned());
                let names = match value.as_array() {
                    Some(all) => all.iter().map(|value| name(value.get_ref())).collect(),
                    None => name(value).map(|only| vec![only]),
                };
                self.clips = names.ok_or("write `clips = [\"Idle\", \"Walk\"]`")?;
            }
            "optional" => self.is_optional = value.as_bool().ok_or("write `optional = true` or `optional = false`")?,
            "texture_size" => {
                let size = within(1.0..=2048.0).filter(|size| size.is_power_of_two());
                self.texture_size = size.ok_or("write a power of two, up to 2048")?;
            }
            "sprite_height" => self.sprite_height = Some(within(1.0..=1024.0).ok_or("write pixels, from 1 to 1024")?),
            "sprite_rate" => self.sprite_rate = within(1.0..=60.0).ok_or("write frames a second, from 1 to 60")?,
            "sprite_pitch" => self.sprite_pitch = within(0.0..=90.0).ok_or("write whole degrees, from 0 to 90")?,
            _ => {
                return Err("the settings are version, frame, frames, directions, anchor, duration, palette and \
                            animations, and for a model clips, optional, texture_size, sprite_height, sprite_rate \
                            and sprite_pitch");
            }
        }
        Ok(())
    }
}

/// The error is the remedy.
fn animation(name: &str, value: &DeValue) -> Result<Animation, &'static str> {
    const REMEDY: &str =
        "write `walk = [first, last]`, or `walk = { frames = [0, 7], order = \"reverse\", repeat = 1 }`";
    let index = |value: &DeValue| number(value, 0.0..=1e6).map(|index| index as u32);
    let range = |value: &DeValue| pair(value, index).or_else(|| index(value).map(|only| [only; 2]));
    let (mut frames, mut order, mut repeat) = (range(value), Order::Forward, 0);
    for (key, value) in value.as_table().into_iter().flatten() {
        let value = value.get_ref();
        match key.get_ref().to_lowercase().as_str() {
            "frames" => frames = range(value),
            "repeat" => repeat = index(value).ok_or("write how many times it plays, or 0 for ever")?,
            "order" => {
                order = match value.as_str().unwrap_or_default().to_lowercase().replace(['-', '_', ' '], "").as_str() {
                    "forward" => Order::Forward,
                    "reverse" => Order::Reverse,
                    "pingpong" => Order::PingPong,
                    "pingpongreverse" => Order::PingPongReverse,
                    _ => return Err("the orders are forward, reverse, ping-pong and ping-pong-reverse"),
                }
            }
            _ => return Err(REMEDY),
        }
    }
    // Every line after `[animations]` is in that table, so a setting added at the end of the file would become one.
    if ["version", "frame", "frames", "directions", "anchor", "duration", "durations", "palette"].contains(&name) {
        return Err("move this line above `[animations]`");
    }
    let [first, last] = frames.ok_or(REMEDY)?;
    Ok(Animation { name: name.to_owned(), first, last, order, repeat })
}

/// A whole number small enough that a frame's offsets fit 16 bits.
fn whole(value: &DeValue) -> Option<i32> {
    number(value, -16_383.0..=16_384.0)
}

fn number(value: &DeValue, range: RangeInclusive<f64>) -> Option<i32> {
    let number: f64 = match value {
        DeValue::Integer(number) => i32::from_str_radix(number.as_str(), number.radix()).ok()?.into(),
        DeValue::Float(number) => number.as_str().parse().ok()?,
        DeValue::String(number) => number.trim().parse().ok()?,
        _ => return None,
    };
    (number.fract() == 0.0 && range.contains(&number)).then_some(number as i32)
}

fn count(value: &DeValue) -> Option<u32> {
    whole(value).filter(|&count| count > 0).map(|count| count as u32)
}

fn pair<T>(value: &DeValue, each: impl Fn(&DeValue) -> Option<T>) -> Option<[T; 2]> {
    let [first, second] = &value.as_array()?[..] else { return None };
    Some([each(first.get_ref())?, each(second.get_ref())?])
}
