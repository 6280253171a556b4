//! What scripts remember from one run to the next.

use rushlight_api::{OrderedMap, OrderedSet};
use serde::{Deserialize, Serialize};

/// An argument or result of a command, or the value of a variable.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// Nothing.
    #[default]
    Nil,
    /// True or false.
    Flag(bool),
    /// A finite number. Lua gets a whole one as an integer.
    Number(f64),
    /// Words, or a name.
    Text(String),
}

impl Value {
    /// The text, if it is one.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The number, if it is one.
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::Nil
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<f64> for Value {
    /// Infinity and NaN, which a saved file cannot hold, become [`Value::Nil`].
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { Self::Nil }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// The flags, variables and items that scripts and the game share. Their names keep their case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Story {
    /// The flags that are set.
    pub flags: OrderedSet<String>,
    /// The variables that have a value.
    pub variables: OrderedMap<String, Value>,
    /// How many the player has of each item.
    pub items: OrderedMap<String, u32>,
}

impl Story {
    /// Whether the flag is set.
    pub fn flag(&self, name: &str) -> bool {
        self.flags.contains(name)
    }

    /// Sets or clears a flag.
    pub fn set_flag(&mut self, name: &str, is_on: bool) {
        if is_on {
            self.flags.insert(name.into());
        } else {
            self.flags.remove(name);
        }
    }

    /// How many the player has of `item`.
    pub fn count(&self, item: &str) -> u32 {
        self.items.get(item).copied().unwrap_or(0)
    }

    /// Sets how many the player has of `item`.
    pub fn set_count(&mut self, item: &str, count: u32) {
        if count == 0 {
            self.items.remove(item);
        } else {
            self.items.insert(item.into(), count);
        }
    }

    pub(super) fn get(&self, name: &str) -> Value {
        self.variables.get(name).cloned().unwrap_or_default()
    }
}
