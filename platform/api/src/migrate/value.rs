//! A saved state as a tree.

use super::MAX_DEPTH;
use super::error::{Cause, Error};
use super::writer::code;
use std::fmt::{self, Display};

pub(super) type Entry<'a> = (Value<'a>, Value<'a>);

/// Floats are kept as bits, so that NaN equals itself.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Value<'a> {
    /// `None` or `()`.
    Null,
    /// A field that `skip_serializing_if` left out.
    Skipped,
    Bool(bool),
    /// Whether it is negative, and the high and low halves of its magnitude. A `u128` would enlarge every value.
    Integer(bool, [u64; 2]),
    F32(u32),
    F64(u64),
    /// A string, or a variant without fields.
    Text(&'a str),
    Bytes(&'a [u8]),
    /// `Some`, only where it would otherwise look like `None`.
    Some(Box<Value<'a>>),
    List(Box<[Value<'a>]>),
    /// A map, or a variant's name and its fields.
    Map(Box<[Entry<'a>]>),
    Struct(Box<[Entry<'a>]>),
}

impl<'a> Value<'a> {
    /// Reads the part of CBOR that [`Writer`](super::Writer) writes.
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        let mut parser = Parser { rest: bytes, entries: Vec::new(), too_deep: false };
        match parser.value(0) {
            Some(value) if parser.rest.is_empty() => Ok(value),
            _ if parser.too_deep => Err(Error::from(Cause::TooDeep).to_string()),
            _ => Err("the saved state is damaged; restart the game".into()),
        }
    }

    pub(super) fn entries(&self) -> &[Entry<'a>] {
        match self {
            Self::Map(entries) | Self::Struct(entries) => entries,
            _ => &[],
        }
    }

    pub(super) fn text(&self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(super) fn field(&self, name: &str) -> Option<&Self> {
        self.entries().iter().find(|(key, _)| key.text() == Some(name)).map(|(_, value)| value)
    }

    /// The name in `new` of this struct's field `alias`. `fields` is serde's list, in which all the names of one field
    /// stand together in sorted order, but nothing marks where the next field begins.
    pub(super) fn renamed(&self, alias: &str, new: &Self, fields: &[&'static str]) -> Option<&'static str> {
        let at = fields.iter().position(|name| *name == alias)?;
        let is_current = |name: &&'static str| new.field(name).is_some();
        let before = fields[..at].iter().copied().rfind(is_current).filter(|name| *name < alias);
        let after = fields[at + 1..].iter().copied().find(is_current).filter(|name| *name > alias);
        before.into_iter().chain(after).find(|name| self.field(name).is_none())
    }

    /// Its type, as far as a saved state knows it.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Null | Self::Skipped | Self::Some(_) => "an Option",
            Self::Bool(_) => "bool",
            Self::Integer(..) => "an integer",
            Self::F32(_) => "f32",
            Self::F64(_) => "f64",
            Self::Text(_) => "a String or variant",
            Self::Bytes(_) => "bytes",
            Self::List(_) => "a list",
            Self::Map(entries) if entries.len() == 1 => "a map or variant",
            Self::Map(_) => "a map",
            Self::Struct(_) => "a struct",
        }
    }
}

/// Shows the start of a value, on one line.
impl Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const CHARACTERS: usize = 40;
        let mut text = String::new();
        show(self, &mut text, CHARACTERS * char::MAX.len_utf8());
        match text.char_indices().nth(CHARACTERS) {
            Some((end, _)) => write!(f, "{}...", &text[..end]),
            None => f.write_str(&text),
        }
    }
}

/// Appends `value` to `text`, and gives up once that is longer than `limit`.
fn show(value: &Value, text: &mut String, limit: usize) {
    let mut group = |open, parts: &mut dyn Iterator<Item = (Option<&Value>, &Value)>, close| {
        *text += open;
        for (index, (key, part)) in parts.enumerate() {
            if text.len() > limit {
                return;
            }
            *text += if index > 0 { ", " } else { "" };
            match key {
                Some(Value::Text(name)) => text.extend(name.escape_debug()),
                Some(key) => show(key, text, limit),
                None => {}
            }
            *text += if key.is_some() { ": " } else { "" };
            show(part, text, limit);
        }
        *text += close;
    };
    match value {
        Value::Some(inner) => group("Some(", &mut std::iter::once((None, &**inner)), ")"),
        Value::List(items) => group("[", &mut items.iter().map(|item| (None, item)), "]"),
        Value::Map(entries) | Value::Struct(entries) => {
            group("{", &mut entries.iter().map(|(key, value)| (Some(key), value)), "}");
        }
        Value::Null => *text += "None",
        Value::Skipped => *text += "(empty)",
        Value::Bool(value) => *text += &value.to_string(),
        Value::Integer(true, halves) => *text += &format!("-{}", magnitude(*halves)),
        Value::Integer(false, halves) => *text += &magnitude(*halves).to_string(),
        Value::F32(bits) => *text += &format!("{:?}", f32::from_bits(*bits)),
        Value::F64(bits) => *text += &format!("{:?}", f64::from_bits(*bits)),
        Value::Text(value) => *text += &format!("{:?}", value.chars().take(limit).collect::<String>()),
        Value::Bytes(bytes) => *text += &format!("{} bytes", bytes.len()),
    }
}

pub(super) fn magnitude([high, low]: [u64; 2]) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

/// CBOR holds a negative number `n` as `-1 - n`.
fn integer(negative: bool, held: u128) -> Option<Value<'static>> {
    let magnitude = held.checked_add(negative.into())?;
    Some(Value::Integer(negative, [(magnitude >> 64) as u64, magnitude as u64]))
}

struct Parser<'a> {
    rest: &'a [u8],
    /// The entries of every unfinished map, so that each can be allocated once at its final size.
    entries: Vec<Entry<'a>>,
    too_deep: bool,
}

impl<'a> Parser<'a> {
    fn value(&mut self, depth: usize) -> Option<Value<'a>> {
        let first = *self.rest.split_off_first()?;
        let argument = match first & 31 {
            small @ 0..24 => Some(u64::from(small)),
            size @ 24..28 => Some(self.take(1 << (size - 24))?.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte))),
            code::UNTIL_END => None,
            _ => return None,
        };
        Some(match (first & !31, first) {
            (code::POSITIVE, _) => integer(false, argument?.into())?,
            (code::NEGATIVE, _) => integer(true, argument?.into())?,
            (code::BYTES, _) => Value::Bytes(self.take(argument?)?),
            (code::TEXT, _) => Value::Text(str::from_utf8(self.take(argument?)?).ok()?),
            (_, code::FALSE | code::TRUE) => Value::Bool(first == code::TRUE),
            (_, code::NULL) => Value::Null,
            (_, code::UNDEFINED) => Value::Skipped,
            (_, code::F32) => Value::F32(argument? as u32),
            (_, code::F64) => Value::F64(argument?),
            (_, code::BIG_POSITIVE | code::BIG_NEGATIVE) => {
                let [code::SIXTEEN_BYTES, digits @ ..] = self.take(17)? else { return None };
                integer(first == code::BIG_NEGATIVE, u128::from_be_bytes(digits.try_into().ok()?))?
            }
            _ if depth == MAX_DEPTH => {
                self.too_deep = true;
                return None;
            }
            (_, code::SOME) => Value::Some(Box::new(self.value(depth + 1)?)),
            (code::LIST, _) => self.list(argument, depth + 1)?,
            (code::MAP, _) => self.map(argument, depth + 1)?,
            _ => return None,
        })
    }

    fn list(&mut self, length: Option<u64>, depth: usize) -> Option<Value<'a>> {
        // A damaged length must not reserve all of memory.
        let mut items = Vec::with_capacity(length.unwrap_or(0).min(1 << 16) as usize);
        while self.has_more(length, items.len()) {
            items.push(self.value(depth)?);
        }
        Some(Value::List(items.into()))
    }

    fn map(&mut self, length: Option<u64>, depth: usize) -> Option<Value<'a>> {
        let start = self.entries.len();
        while self.has_more(length, self.entries.len() - start) {
            let entry = (self.value(depth)?, self.value(depth)?);
            self.entries.push(entry);
        }
        let entries: Box<[Entry]> = self.entries.drain(start..).collect();
        let is_struct = length.is_none() && entries.iter().all(|(key, _)| key.text().is_some());
        Some(if is_struct { Value::Struct(entries) } else { Value::Map(entries) })
    }

    fn has_more(&mut self, length: Option<u64>, read: usize) -> bool {
        match (length, self.rest) {
            (Some(length), _) => (read as u64) < length,
            (None, [code::END, rest @ ..]) => {
                self.rest = rest;
                false
            }
            (None, _) => true,
        }
    }

    fn take(&mut self, length: u64) -> Option<&'a [u8]> {
        self.rest.split_off(..usize::try_from(length).ok()?)
    }
}
