//! Reads and checks a capture script.

mod pad;
mod route;
mod span;
#[cfg(test)]
mod tests;

pub(super) use route::{Axes, Route};
pub(super) use span::Span;

use super::whole;
use crate::error::{Error, Result};
use crate::recording::WrittenChange;
use base64::prelude::{BASE64_STANDARD, Engine};
use rushlight_api::Config;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

pub(super) const VERSION: u64 = 1;
pub(super) const MAX_BYTES: u64 = 16 << 20;
/// Over four hours at 60 ticks a second.
const MAX_TICKS: u64 = 1_000_000;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a script such as {\"ticks\": 60}")]
pub(super) struct Script {
    #[serde(rename = "version", default, deserialize_with = "whole::optional")]
    _version: Option<u64>,
    pub scene: Option<String>,
    pub character: Option<String>,
    #[serde(deserialize_with = "whole::one")]
    pub ticks: u64,
    #[serde(default, deserialize_with = "whole::optional")]
    pub tick_rate: Option<u32>,
    #[serde(default, deserialize_with = "whole::one")]
    pub seed: u64,
    pub start: Option<Beginning>,
    #[serde(default)]
    pub input: Vec<Span>,
    #[serde(default)]
    pub changes: Vec<WrittenChange>,
    #[serde(default)]
    pub expect: Vec<Expectation>,
    #[serde(default, deserialize_with = "whole::list")]
    pub shots: Vec<u64>,
}

/// A saved state to start from, rather than a scene.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a start as `rushlight replay --script` writes it")]
pub(super) struct Beginning {
    /// What the game is told that the script's tick 0 is.
    #[serde(default)]
    pub tick: u32,
    #[serde(deserialize_with = "base64")]
    pub state: Vec<u8>,
}

fn base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    let state = BASE64_STANDARD.decode(String::deserialize(deserializer)?).ok().filter(|state| !state.is_empty());
    state.ok_or_else(|| D::Error::custom("`state` is not a state in Base64; export the script again"))
}

/// What must be true of the state after each tick of a range.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a check such as {\"from\": 9, \"path\": \"hero.x\", \"min\": 1}")]
pub(super) struct Expectation {
    #[serde(default, deserialize_with = "whole::optional")]
    from: Option<u64>,
    #[serde(default, deserialize_with = "whole::optional")]
    to: Option<u64>,
    pub path: String,
    // Read by hand, or `"equals": null` would pass for no check at all.
    #[serde(default, deserialize_with = "present")]
    pub equals: Option<Value>,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

impl Expectation {
    /// Its ticks. With neither end given, only the run's `last`.
    pub(super) fn range(&self, last: u64) -> RangeInclusive<u64> {
        match (self.from, self.to) {
            (from, Some(to)) => from.unwrap_or(0)..=to,
            (from, None) => from.unwrap_or(last)..=from.unwrap_or(last),
        }
    }

    fn check(&self, last: u64) -> Result<(), String> {
        check_range(&self.range(last), *self.range(last).end(), last)?;
        match (&self.equals, self.min, self.max) {
            (None, None, None) => Err("it checks nothing; add `equals`, `min` or `max`".into()),
            (_, Some(min), Some(max)) if min > max => Err(format!("`min` ({min}) is above `max` ({max}); swap them")),
            _ => Ok(()),
        }
    }
}

fn check_range(range: &RangeInclusive<u64>, needed: u64, last: u64) -> Result<(), String> {
    match range.is_empty() {
        true => Err(format!("`from` ({}) is after `to` ({}); swap them", range.start(), range.end())),
        false => check_tick(needed, last),
    }
}

fn check_tick(tick: u64, last: u64) -> Result<(), String> {
    if tick <= last { Ok(()) } else { Err(format!("tick {tick} is past the last, which is {last}; raise `ticks`")) }
}

impl Script {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::file(path, format_args!("cannot read the script: {error}")))?;
        // A field's name may hold a line break, and the message must stay on one line.
        Self::parse(&bytes).map_err(|cause| Error::file(path, cause.replace(char::is_control, " ")))
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(format!("a script may be at most {} MB; split it", MAX_BYTES >> 20));
        }
        let text = decode(bytes).ok_or("it is not UTF-8 text; save it as UTF-8")?;
        let text = text.trim_start_matches('\u{feff}');
        if !text.trim_start().starts_with('{') {
            return Err(r#"a script is a JSON object, such as {"ticks": 60}, with nothing before its brace"#.into());
        }

        // The version comes first, or a newer script would be blamed for its new fields.
        #[derive(Deserialize)]
        struct Versioned {
            #[serde(default, deserialize_with = "whole::optional")]
            version: Option<u64>,
        }
        let Versioned { version } = serde_json::from_str(text).map_err(|error| match error.is_data() {
            true => format!("`version` must be a whole number, given once: {error}"),
            false => format!("it is not valid JSON: {error}"),
        })?;
        if let Some(version) = version.filter(|&version| version != VERSION) {
            return Err(format!("the script has version {version}, and this Rushlight reads only version {VERSION}"));
        }
        let script: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        script.check().map(|()| script)
    }

    fn check(&self) -> Result<(), String> {
        if !(1..=MAX_TICKS).contains(&self.ticks) {
            return Err(format!("`ticks` is {}; use 1 to {MAX_TICKS}", self.ticks));
        }
        if let Some(rate) = self.tick_rate.filter(|rate| !(1..=Config::MAX_TICK_RATE).contains(rate)) {
            return Err(format!("`tick_rate` is {rate}; use 1 to {}", Config::MAX_TICK_RATE));
        }
        let last = self.ticks - 1;
        check_each("input", &self.input, |span| span.check(last))?;
        check_each("changes", &self.changes, |change| change.to_change().and_then(|_| check_tick(change.tick, last)))?;
        check_each("expect", &self.expect, |expectation| expectation.check(last))?;
        check_each("shots", &self.shots, |&tick| check_tick(tick, last))
    }
}

fn check_each<T>(list: &str, items: &[T], check: impl Fn(&T) -> Result<(), String>) -> Result<(), String> {
    items.iter().enumerate().try_for_each(|(at, item)| check(item).map_err(|cause| format!("{list}[{at}]: {cause}")))
}

/// UTF-8, or the UTF-16 with a byte-order mark that Windows PowerShell writes.
fn decode(bytes: &[u8]) -> Option<String> {
    let unit = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return String::from_utf8(bytes.to_vec()).ok(),
    };
    char::decode_utf16(bytes.as_chunks().0.iter().map(|&pair| unit(pair))).collect::<Result<_, _>>().ok()
}
