//! A tweak's value, and its spelling in Rust.

use serde::{Deserialize, Serialize};
use std::fmt;

/// The types that can be tweaked, with the least and greatest override of each integer.
pub(super) const TYPES: [(&str, i64, i64); 13] = [
    ("bool", 0, 1),
    ("f32", 0, 0),
    ("f64", 0, 0),
    ("i8", i8::MIN as i64, i8::MAX as i64),
    ("i16", i16::MIN as i64, i16::MAX as i64),
    ("i32", i32::MIN as i64, i32::MAX as i64),
    ("i64", i64::MIN, i64::MAX),
    ("isize", isize::MIN as i64, isize::MAX as i64),
    ("u8", 0, u8::MAX as i64),
    ("u16", 0, u16::MAX as i64),
    ("u32", 0, u32::MAX as i64),
    ("u64", 0, i64::MAX),
    ("usize", 0, if usize::BITS < 64 { usize::MAX as i64 } else { i64::MAX }),
];

/// The value of a tweak.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// Of an `f32` or an `f64`.
    Float(f64),
    /// Of an integer of up to 64 bits.
    Int(i64),
    /// Of a `bool`.
    Bool(bool),
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            // Only `Debug` keeps the point in `2.0`.
            Self::Float(value) => write!(formatter, "{value:?}"),
            Self::Int(value) => write!(formatter, "{value}"),
            Self::Bool(value) => write!(formatter, "{value}"),
        }
    }
}

impl Value {
    pub(super) fn float(self) -> f64 {
        match self {
            Self::Float(value) => value,
            _ => self.int() as f64,
        }
    }

    pub(super) fn int(self) -> i64 {
        match self {
            Self::Float(value) => value.round() as i64,
            Self::Int(value) => value,
            Self::Bool(value) => value.into(),
        }
    }

    /// The nearest integer of the type called `name`.
    pub(super) fn int_of(self, name: &str) -> i64 {
        let limits = TYPES.iter().find(|known| known.0 == name);
        limits.map_or(self.int(), |&(_, least, most)| self.int().clamp(least, most))
    }
}

/// The parts of a literal, such as `-`, `0x`, `1f` and `_i16`.
pub(super) struct Literal<'a> {
    is_negative: bool,
    prefix: &'a str,
    digits: &'a str,
    suffix: &'a str,
}

impl<'a> Literal<'a> {
    pub fn new(text: &'a str) -> Self {
        let unsigned = text.trim_start_matches('-');
        let (prefix, rest) =
            unsigned.split_at(if matches!(unsigned.get(..2), Some("0x" | "0o" | "0b")) { 2 } else { 0 });
        // `0x1f32` has no suffix.
        let mut suffixes = TYPES.iter().map(|known| known.0).filter(|name| prefix.is_empty() || !name.starts_with('f'));
        let digits = suffixes.find_map(|name| rest.strip_suffix(name)).unwrap_or(rest).trim_end_matches('_');
        Self { is_negative: unsigned.len() < text.len(), prefix, digits, suffix: &rest[digits.len()..] }
    }

    /// The type that its suffix names, or nothing.
    pub fn type_name(&self) -> &'a str {
        self.suffix.trim_start_matches('_')
    }

    pub fn value(&self) -> Value {
        let digits = format!("{}{}", if self.is_negative { "-" } else { "" }, self.digits.replace('_', ""));
        let radix = match self.prefix {
            "0x" => 16,
            "0o" => 8,
            "0b" => 2,
            _ => 10,
        };
        match (digits.parse(), i128::from_str_radix(&digits, radix)) {
            (Ok(truth), _) => Value::Bool(truth),
            (_, Ok(whole)) if !self.type_name().starts_with('f') => {
                Value::Int(whole.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
            }
            _ => Value::Float(digits.parse().unwrap_or_default()),
        }
    }

    /// `value`, with this literal's base and suffix.
    pub fn spell(&self, value: Value) -> String {
        let Self { prefix, suffix, .. } = self;
        let (Value::Int(whole), false) = (value, prefix.is_empty()) else { return format!("{value}{suffix}") };
        let (size, width) = (whole.unsigned_abs(), self.digits.replace('_', "").len());
        let digits = match *prefix {
            "0b" => format!("{size:0width$b}"),
            "0o" => format!("{size:0width$o}"),
            _ if self.digits.contains(char::is_uppercase) => format!("{size:0width$X}"),
            _ => format!("{size:0width$x}"),
        };
        format!("{}{prefix}{digits}{suffix}", if whole < 0 { "-" } else { "" })
    }
}
