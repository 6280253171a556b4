//! One use of a command, as a script or a list gives it.

use super::Value;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The kit's commands and their arguments, which errors quote.
pub(super) const COMMANDS: &[(&str, &str)] = &[
    ("say", "[speaker, [portrait,]] text"),
    ("choose", "speaker, portrait, text, reply, ..."),
    ("message", "text"),
    ("text", "words, x, y, [color]"),
    ("box", "x, y, width, height, color"),
    ("clear", ""),
    ("flag", "name"),
    ("set_flag", "name, [on]"),
    ("get", "name"),
    ("set", "name, value"),
    ("add", "name, amount"),
    ("give", "item, [count]"),
    ("take", "item, [count]"),
    ("count", "item"),
    ("move", "actor, x, y"),
    ("animate", "target, sprite, [clip]"),
    ("pose", "target, [sprite, [clip]]"),
    ("sound", "name, [volume]"),
    ("palette", "[index, 0xRRGGBB]"),
    ("fade", "amount, seconds, [0xRRGGBB]"),
    ("wait", "seconds"),
    ("wait_for", "flag"),
    ("scene", "name"),
    ("battle", "name"),
    ("jump", "path"),
];

const MAX_ARGUMENTS: usize = 64;
const MAX_TEXT_BYTES: usize = 16 << 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Call {
    /// In lower case.
    pub name: String,
    pub arguments: Vec<Value>,
    /// The file and line.
    pub place: String,
}

impl Call {
    pub fn new(name: String, arguments: Vec<Value>, place: String) -> Result<Self, String> {
        if arguments.len() > MAX_ARGUMENTS {
            return Err(format!("{place}: `{name}` has more than {MAX_ARGUMENTS} arguments; give it fewer"));
        }
        if arguments.iter().filter_map(Value::text).map(str::len).sum::<usize>() > MAX_TEXT_BYTES {
            return Err(format!("{place}: `{name}` has more than {MAX_TEXT_BYTES} bytes of text; split it"));
        }
        Ok(Self { name, arguments, place })
    }

    /// Tells an edited command from the one in the log, without the log holding its words. This is FNV-1a.
    pub fn digest(&self) -> u32 {
        let bytes = serde_json::to_vec(&self.arguments).unwrap_or_default();
        bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }

    pub fn is_page(&self) -> bool {
        matches!(self.name.as_str(), "say" | "choose" | "message")
    }

    /// Whether only the player or the game can give its result.
    pub fn is_question(&self) -> bool {
        matches!(self.name.as_str(), "choose" | "battle") || self.usage().is_none()
    }

    /// The speaker, portrait and text of a page. The first two may be empty.
    pub fn speech(&self) -> Result<(&str, &str, &str), String> {
        let last = if self.name == "choose" { 2 } else { self.arguments.len().clamp(1, 3) - 1 };
        let before = |at| if at < last { self.text_or(at, "") } else { Ok("") };
        Ok((before(0)?, before(1)?, self.text(last)?))
    }

    pub fn replies(&self) -> &[Value] {
        self.arguments.get(3..).filter(|_| self.name == "choose").unwrap_or_default()
    }

    pub fn at(&self, at: usize) -> &Value {
        self.arguments.get(at).unwrap_or(&Value::Nil)
    }

    pub fn text(&self, at: usize) -> Result<&str, String> {
        self.at(at).text().ok_or_else(|| self.wants(at, "text"))
    }

    pub fn text_or<'a>(&'a self, at: usize, default: &'a str) -> Result<&'a str, String> {
        if *self.at(at) == Value::Nil { Ok(default) } else { self.text(at) }
    }

    pub fn number(&self, at: usize) -> Result<f64, String> {
        self.at(at).number().ok_or_else(|| self.wants(at, "a number"))
    }

    pub fn within(&self, at: usize, range: RangeInclusive<u32>) -> Result<f64, String> {
        let (least, most) = (f64::from(*range.start()), f64::from(*range.end()));
        let number = self.at(at).number().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| self.wants(at, &format!("a number from {least} to {most}")))
    }

    pub fn whole(&self, at: usize, most: u32, default: Option<u32>) -> Result<u32, String> {
        let number = self.within(at, 0..=most).ok().filter(|number| number.fract() == 0.0).map(|number| number as u32);
        let default = default.filter(|_| *self.at(at) == Value::Nil);
        number.or(default).ok_or_else(|| self.wants(at, &format!("a whole number from 0 to {most}")))
    }

    /// Refuses spare arguments, which in a list mostly mean that quotes were left out.
    pub fn check_count(&self) -> Result<(), String> {
        match self.usage() {
            Some(usage) if !usage.ends_with("...") && self.arguments.len() > usage.split_terminator(',').count() => {
                Err(format!("too many arguments for {}({usage}); put text with spaces in quotes", self.name))
            }
            _ => Ok(()),
        }
    }

    pub fn wants(&self, at: usize, kind: &str) -> String {
        format!("argument {} of {}({}) must be {kind}", at + 1, self.name, self.usage().unwrap_or_default())
    }

    fn usage(&self) -> Option<&'static str> {
        COMMANDS.iter().find(|command| command.0 == self.name).map(|command| command.1)
    }
}
