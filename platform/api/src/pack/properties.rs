//! The custom properties of maps, layers, tiles and objects, and the extras of models.

use super::layout::{PropertyRecord, Span, Tables, property};
use rushlight_commands::raw::Art;
use std::fmt;

/// The value of a custom property.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A string, a file or a colour, as written.
    Text(&'a str),
    /// An integer, a float or the id of an object.
    Number(f64),
    /// A boolean.
    Flag(bool),
}

/// Custom properties, by name.
#[derive(Clone, Copy)]
pub struct Properties<'a> {
    art: &'a Art<'a>,
    records: &'a [PropertyRecord],
}

impl<'a> Properties<'a> {
    pub(super) fn new(tables: &'a Tables<'a>, span: Span) -> Self {
        Self { art: &tables.art, records: span.of(tables.properties) }
    }

    /// Every name and value.
    pub fn iter(self) -> impl Iterator<Item = (&'a str, Value<'a>)> {
        self.records.iter().map(move |record| {
            let value = match record.kind {
                property::NUMBER => Value::Number(record.number),
                property::FLAG => Value::Flag(record.number != 0.0),
                _ => Value::Text(self.art.text(record.text)),
            };
            (self.art.text(record.name), value)
        })
    }

    /// The property called `name`.
    pub fn get(self, name: &str) -> Option<Value<'a>> {
        self.iter().find(|&(key, _)| key == name).map(|(_, value)| value)
    }

    /// The property called `name`, if it is text.
    pub fn text(self, name: &str) -> Option<&'a str> {
        if let Value::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// The property called `name`, if it is a number.
    pub fn number(self, name: &str) -> Option<f32> {
        if let Value::Number(number) = self.get(name)? { Some(number as f32) } else { None }
    }

    /// Whether there is a boolean property called `name`, and it is true.
    pub fn flag(self, name: &str) -> bool {
        self.get(name) == Some(Value::Flag(true))
    }
}

impl fmt::Debug for Properties<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
