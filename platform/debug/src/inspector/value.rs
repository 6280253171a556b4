//! The values that can be typed or dragged, and how any part of a state reads on one line.

use super::node::{Kind, Node};
use std::fmt::{self, Display};

/// More than fits in a row.
const PREVIEW_BYTES: usize = 64;

/// A value with nothing inside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An empty `Option`, or `()`.
    None,
    /// A `bool`.
    Bool(bool),
    /// An integer of any type, from zero up.
    Natural(u128),
    /// An integer below zero.
    Negative(i128),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A string, or a variant's name.
    Text(String),
}

impl Value {
    pub(super) fn number(&self) -> Option<f64> {
        match *self {
            Self::Natural(number) => Some(number as f64),
            Self::Negative(number) => Some(number as f64),
            Self::F32(number) => Some(number.into()),
            Self::F64(number) => Some(number),
            _ => None,
        }
    }

    /// What `text` means when typed over this value. The error says what was expected.
    pub(super) fn retyped(&self, text: &str) -> Result<Self, &'static str> {
        let (word, digits) = (text.trim(), text.trim().replace('_', ""));
        let whole = digits.parse().map(Self::Natural).or_else(|_| digits.parse().map(Self::signed));
        // Parsing rounds a number that is too large to infinity.
        let is_meant = |number: f64| number.is_finite() || !word.contains(|letter: char| letter.is_ascii_digit());
        let float = digits.parse().ok().filter(|&number| is_meant(number)).map(Self::F64);
        match self {
            _ if word == "None" && !matches!(self, Self::Text(_)) => Ok(Self::None),
            Self::Text(_) => Ok(Self::Text(text.into())),
            Self::Bool(_) => word.parse().map(Self::Bool).or(Err("true or false")),
            Self::Natural(_) | Self::Negative(_) => whole.or(Err("a whole number")),
            Self::F32(_) => {
                digits.parse().ok().filter(|&number: &f32| is_meant(number.into())).map(Self::F32).ok_or("an f32")
            }
            Self::F64(_) => float.ok_or("an f64"),
            // A saved `None` does not say what it might hold.
            Self::None => {
                let plain = whole.ok().or(float).or(word.parse().ok().map(Self::Bool));
                Ok(plain.unwrap_or_else(|| Self::Text(word.trim_matches('"').into())))
            }
        }
    }

    /// This number after a drag of `pixels` to the right. A float's third digit moves by one a pixel.
    pub(super) fn dragged(&self, pixels: f32) -> Self {
        let float = |start: f64| {
            let per_unit = 10f64.powi(2 - start.abs().max(1.0).log10().floor() as i32);
            ((start * per_unit).round() + f64::from(pixels.round())) / per_unit
        };
        let steps = (pixels / 4.0) as i128;
        match *self {
            _ if pixels.abs() < 1.0 => self.clone(),
            Self::Natural(start) => (start.checked_add_signed(steps).map(Self::Natural))
                .unwrap_or_else(|| if steps < 0 { Self::Negative(start as i128 + steps) } else { self.clone() }),
            Self::Negative(start) => Self::signed(start.saturating_add(steps)),
            Self::F32(start) if start.is_finite() => Self::F32(float(start.into()) as f32),
            Self::F64(start) if start.is_finite() => Self::F64(float(start)),
            _ => self.clone(),
        }
    }

    fn signed(number: i128) -> Self {
        u128::try_from(number).map_or(Self::Negative(number), Self::Natural)
    }
}

/// Text that can be typed back without changing the value.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("None"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Natural(number) => write!(f, "{number}"),
            Self::Negative(number) => write!(f, "{number}"),
            Self::F32(number) => write!(f, "{number:?}"),
            Self::F64(number) => write!(f, "{number:?}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// A number to about four digits, which is as many as can be read while they move.
pub(super) fn brief(number: f64) -> String {
    match number.abs() {
        size if number.fract() == 0.0 && size < 1e9 => format!("{number}"),
        0.001..1.0 => format!("{number:.3}"),
        1.0..100.0 => format!("{number:.2}"),
        100.0..1e9 => format!("{number:.1}"),
        _ => format!("{number:.2e}"),
    }
}

/// The start of a value, on one line. It reads no further than it shows.
pub(super) fn preview(node: Node) -> String {
    let mut text = String::new();
    show(node, &mut text);
    text
}

/// A field's name or a map's key.
pub(super) fn key_name(key: Node) -> String {
    if let Kind::Text(name) = key.kind() { escaped(name) } else { preview(key) }
}

fn escaped(text: &str) -> String {
    let mut line = String::new();
    for letter in text.chars().take(PREVIEW_BYTES) {
        if letter.is_control() { line.extend(letter.escape_debug()) } else { line.push(letter) }
    }
    line
}

fn show(node: Node, text: &mut String) {
    if text.len() > PREVIEW_BYTES {
        return;
    }
    if let Some((name, fields, _)) = node.variant() {
        *text += &(escaped(name) + " ");
        return show(fields, text);
    }
    let (open, children, close) = match node.kind() {
        Kind::List(items) => ('[', items, ']'),
        Kind::Map(entries) => ('{', entries, '}'),
        Kind::Plain(Value::F32(number)) => return *text += &brief(number.into()),
        Kind::Plain(Value::F64(number)) => return *text += &brief(number),
        Kind::Plain(value) => return *text += &value.to_string(),
        Kind::Text(value) => return *text += &escaped(value),
        Kind::Bytes(bytes) => return *text += &format!("{} bytes", bytes.len()),
        Kind::Skipped => return *text += "(left out)",
        Kind::Damaged => return *text += "(damaged)",
    };
    text.push(open);
    for (index, (key, value)) in children.enumerate() {
        *text += if index > 0 { ", " } else { "" };
        if let Some(key) = key {
            show(key, text);
            *text += ": ";
        }
        show(value, text);
        if text.len() > PREVIEW_BYTES {
            return;
        }
    }
    text.push(close);
}
