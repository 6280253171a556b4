//! An entry of a script's `input`.

use super::pad::{self, PadUse};
use super::{Route, check_range};
use crate::capture::whole;
use crate::error::nearest;
use crate::recording::Words;
use rushlight_api::{Key, MouseButton};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// What the player does during a range of ticks.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "input such as {\"from\": 0, \"to\": 9, \"keys\": [\"D\"]}")]
pub(crate) struct Span {
    #[serde(default, deserialize_with = "whole::optional")]
    from: Option<u64>,
    #[serde(default, deserialize_with = "whole::optional")]
    to: Option<u64>,
    #[serde(default)]
    pub keys: Vec<KeyName>,
    #[serde(default)]
    pub buttons: Vec<ButtonName>,
    pub pointer: Option<[f32; 2]>,
    pub motion: Option<[f32; 2]>,
    pub wheel: Option<Wheel>,
    #[serde(default)]
    pub text: String,
    pub focus: Option<bool>,
    /// Words of the input to overwrite, by their index.
    #[serde(default)]
    pub raw: BTreeMap<usize, u32>,
    #[serde(default, deserialize_with = "pad::one_or_more")]
    pub pad: Vec<PadUse>,
    pub route: Option<Route>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "`wheel` is a number of notches, or [x, y]")]
pub(crate) enum Wheel {
    Vertical(f32),
    Both([f32; 2]),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyName(pub Key);

impl<'de> Deserialize<'de> for KeyName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = String::deserialize(deserializer)?;
        let name = match written.to_ascii_lowercase().replace("ctrl", "control").as_str() {
            "esc" => "escape".into(),
            "return" => "enter".into(),
            digit if matches!(digit.as_bytes(), [b'0'..=b'9']) => format!("digit{digit}"),
            // A script presses real keys, and these three name a pair.
            pair @ ("shift" | "control" | "alt") => format!("left{pair}"),
            other => other.strip_prefix("arrow").unwrap_or(other).into(),
        };
        Key::ALL.iter().find(|key| key.name().eq_ignore_ascii_case(&name)).map(|&key| Self(key)).ok_or_else(|| {
            let nearest = nearest(&written, Key::ALL.iter().map(|key| key.name())).unwrap_or_default();
            D::Error::custom(format!("unknown key {written:?} (the nearest is {nearest:?})"))
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ButtonName(pub MouseButton);

impl<'de> Deserialize<'de> for ButtonName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        pad::one_of("mouse button", MouseButton::ALL, MouseButton::name, deserializer).map(Self)
    }
}

impl Span {
    /// Its ticks. With neither end given, all of them. A route with no `to` has until the end.
    pub(crate) fn range(&self) -> RangeInclusive<u64> {
        self.from.unwrap_or(0)..=self.to.or(self.from.filter(|_| self.route.is_none())).unwrap_or(u64::MAX)
    }

    pub(super) fn check(&self, last: u64) -> Result<(), String> {
        // Holding a key past the end is harmless, so only the start must be inside the run.
        check_range(&self.range(), *self.range().start(), last)?;
        let wheel = self.wheel.map(|wheel| wheel.notches());
        self.pad.iter().try_for_each(PadUse::check)?;
        self.route.iter().try_for_each(Route::check)?;
        if !self.pointer.iter().chain(&self.motion).chain(&wheel).flatten().all(|number| number.is_finite()) {
            Err("a number in `pointer`, `motion` or `wheel` is too large".into())
        } else if let Some(index) = self.raw.keys().find(|&&index| index >= size_of::<Words>() / 4) {
            Err(format!("this version's input has no word {index} for `raw` to set; update `rushlight`"))
        } else if let Some(control) = self.text.chars().find(|&typed| typed.is_control() && typed != '\u{8}') {
            Err(format!("`text` cannot type {control:?}; press such a key with `keys`"))
        } else {
            Ok(())
        }
    }
}

impl Wheel {
    pub(crate) fn notches(self) -> [f32; 2] {
        match self {
            Self::Vertical(y) => [0.0, y],
            Self::Both(both) => both,
        }
    }
}
