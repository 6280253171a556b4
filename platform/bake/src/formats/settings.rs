//! The settings file beside an image, which says how it is cut into frames and where they are anchored.

use super::{Decoded, text};
use crate::report::Fault;
use toml::de::{DeTable, DeValue};

const VERSION: i32 = 1;

/// How to cut one image. The default takes it whole.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub frame: Option<[u32; 2]>,
    /// In each direction.
    pub frames: Option<u32>,
    pub directions: Option<u32>,
    pub anchor: Anchor,
}

/// The point of a frame that is put where the game asks.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    /// From the frame's top-left corner.
    Pixels([i32; 2]),
    /// In halves of the frame's width and height.
    Halves([u32; 2]),
}

impl Default for Anchor {
    fn default() -> Self {
        Self::Pixels([0, 0])
    }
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
    let mut settings = Settings::default();
    for (key, value) in entries {
        settings.set(&key.get_ref().to_lowercase(), value.get_ref()).map_err(|remedy| {
            let written = text.get(key.span().start..value.span().end).unwrap_or(key.get_ref());
            Fault::new(format!("cannot use {}", text::quote(written)), remedy)
                .at(text::line_of(&text, key.span().start))
        })?;
    }
    Ok(settings.into())
}

impl Settings {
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
                self.anchor =
                    anchor.ok_or("write `anchor = [x, y]` in whole pixels, or a name like \"bottom-center\"")?;
            }
            _ => return Err("the settings are version, frame, frames, directions and anchor"),
        }
        Ok(())
    }
}

/// A whole number small enough that a frame's offsets fit 16 bits.
fn whole(value: &DeValue) -> Option<i32> {
    let number: f64 = match value {
        DeValue::Integer(number) => i32::from_str_radix(number.as_str(), number.radix()).ok()?.into(),
        DeValue::Float(number) => number.as_str().parse().ok()?,
        DeValue::String(number) => number.trim().parse().ok()?,
        _ => return None,
    };
    (number.fract() == 0.0 && (-16_383.0..=16_384.0).contains(&number)).then_some(number as i32)
}

fn count(value: &DeValue) -> Option<u32> {
    whole(value).filter(|&count| count > 0).map(|count| count as u32)
}

fn pair<T>(value: &DeValue, each: fn(&DeValue) -> Option<T>) -> Option<[T; 2]> {
    let [first, second] = &value.as_array()?[..] else { return None };
    Some([each(first.get_ref())?, each(second.get_ref())?])
}
