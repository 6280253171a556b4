//! A state as a list of fields, each a path and a plain value, and the comparison of two states.

use crate::game::state;
use ciborium::Value;
use std::collections::HashMap;
use std::fmt;

/// One step of a path.
#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a Value),
    Index(usize),
}

/// A number, text or other value with nothing inside it. An empty list or map counts as one.
pub(super) struct Field<'a, 'b> {
    steps: &'b [Step<'a>],
    pub value: &'a Value,
    /// A hash of the path.
    pub place: u64,
    /// A hash of the path's names alone, which the same field of every item in a list shares.
    pub column: u64,
}

impl Field<'_, '_> {
    /// As a capture script writes it: `foes.2.x`.
    pub(super) fn path(&self) -> String {
        let name = |step: &Step| match *step {
            Step::Key(Value::Text(name)) => name.clone(),
            Step::Key(key) => show(key),
            Step::Index(index) => index.to_string(),
        };
        self.steps.iter().map(name).collect::<Vec<_>>().join(".")
    }

    /// The path with no item chosen: `foes[].x`.
    pub(super) fn column_path(&self) -> String {
        let name = |step: &Step| match *step {
            Step::Key(Value::Text(name)) => format!(".{name}"),
            _ => "[]".into(),
        };
        self.steps.iter().map(name).collect::<String>().trim_start_matches('.').into()
    }

    /// A hash of the path and the value.
    pub(super) fn hash(&self) -> u64 {
        hash_value(self.place, self.value)
    }
}

/// Reads a state. What is not CBOR counts as one field of bytes.
pub(super) fn parse(state: &[u8]) -> Value {
    ciborium::from_reader(state).unwrap_or_else(|_| Value::Bytes(state.into()))
}

/// Calls `visit` for each field, in the order in which the game declares them.
pub(super) fn each<'a>(state: &'a Value, visit: &mut impl FnMut(Field<'a, '_>)) {
    walk(state, &mut Vec::new(), [FNV_START; 2], visit);
}

fn walk<'a>(value: &'a Value, steps: &mut Vec<Step<'a>>, hashes: [u64; 2], visit: &mut impl FnMut(Field<'a, '_>)) {
    let [place, column] = hashes;
    let mut enter = |step, value| {
        let hashes = match step {
            Step::Key(name @ Value::Text(_)) => hashes.map(|hash| hash_value(hash, name)),
            Step::Key(key) => [hash_value(place, key), fnv(column, b"[")],
            Step::Index(index) => [fnv(fnv(place, b"["), &(index as u32).to_le_bytes()), fnv(column, b"[")],
        };
        steps.push(step);
        walk(value, steps, hashes, visit);
        steps.pop();
    };
    match value {
        Value::Array(items) if !items.is_empty() => {
            items.iter().enumerate().for_each(|(index, item)| enter(Step::Index(index), item));
        }
        Value::Map(entries) if !entries.is_empty() => {
            entries.iter().for_each(|(key, value)| enter(Step::Key(key), value));
        }
        _ => visit(Field { steps, value, place, column }),
    }
}

const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;

/// FNV-1a. Files depend on these hashes, so they use nothing that may be tuned one day.
fn fnv(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn hash_value(hash: u64, value: &Value) -> u64 {
    let tagged = |tag: u8, bytes: &[u8]| fnv(fnv(hash, &[tag]), bytes);
    match value {
        Value::Integer(number) => tagged(b'i', &i128::from(*number).to_le_bytes()[..9]),
        // Builds and processors disagree about the bits of a NaN.
        Value::Float(number) if number.is_nan() => tagged(b'f', &[]),
        Value::Float(number) => tagged(b'f', &number.to_le_bytes()),
        Value::Bool(truth) => tagged(b'b', &[u8::from(*truth)]),
        Value::Text(text) => tagged(b't', text.as_bytes()),
        Value::Bytes(bytes) => tagged(b'y', bytes),
        Value::Array(items) => items.iter().fold(tagged(b'a', &[]), hash_value),
        Value::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).fold(tagged(b'm', &[]), hash_value),
        Value::Tag(_, value) => hash_value(hash, value),
        _ => tagged(b'n', &[]),
    }
}

/// A value as it would be in `state.json`, cut to fit a line.
pub(super) fn show(value: &Value) -> String {
    let mut bytes = Vec::new();
    let json = ciborium::into_writer(value, &mut bytes).ok().and_then(|()| state::to_json(&bytes).ok());
    format!("{:.60}", json.unwrap_or_default().to_string())
}

/// A field in which two states differ.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Difference {
    pub path: String,
    /// Each value as text, or `absent`.
    pub recorded: String,
    pub found: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "`{}` is {}, and was {}", self.path.escape_debug(), self.found, self.recorded)
    }
}

/// The first field that differs between two states. The order of a map's entries is no difference.
pub(crate) fn first_difference(recorded: &[u8], found: &[u8]) -> Option<Difference> {
    first_difference_among(recorded, found, &[])
}

/// The same, but if any [columns](Field::column) are given, only among those.
pub(crate) fn first_difference_among(recorded: &[u8], found: &[u8], columns: &[u64]) -> Option<Difference> {
    if recorded == found {
        return None;
    }
    let [recorded, found] = [recorded, found].map(parse);
    // Gives a path, the value there in `state`, and the other's.
    let search = |state: &Value, other: &Value| {
        let (mut others, mut first) = (HashMap::new(), None);
        each(other, &mut |field| _ = others.insert(field.place, (field.hash(), field.value)));
        each(state, &mut |field| {
            let other = others.get(&field.place);
            let counts = first.is_none() && (columns.is_empty() || columns.contains(&field.column));
            if counts && other.is_none_or(|&(hash, _)| hash != field.hash()) {
                first = Some((field.path(), show(field.value), other.map_or("absent".into(), |other| show(other.1))));
            }
        });
        first
    };
    let changed = search(&found, &recorded).map(|(path, found, recorded)| Difference { path, recorded, found });
    let gone = || search(&recorded, &found).map(|(path, recorded, found)| Difference { path, recorded, found });
    match changed {
        // A list that has become empty, or an `Option` that has become `None`, is best told by what it has lost.
        Some(changed) if changed.recorded == "absent" && ["[]", "{}", "null"].contains(&changed.found.as_str()) => {
            gone().or(Some(changed))
        }
        changed => changed.or_else(gone),
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use serde_json::json;

    pub(in crate::recording) fn cbor(value: impl serde::Serialize) -> Vec<u8> {
        let mut bytes = Vec::new();
        ciborium::into_writer(&value, &mut bytes).unwrap();
        bytes
    }

    #[test]
    fn a_difference_is_named_with_both_values() {
        let recorded = cbor(json!({ "foes": [{ "x": 1 }, { "x": 2.5 }], "name": "Ash" }));
        let said = |found| first_difference(&recorded, &cbor(found)).unwrap().to_string();
        assert_eq!(
            said(json!({ "foes": [{ "x": 1 }, { "x": 3.5 }], "name": "Elm" })),
            "`foes.1.x` is 3.5, and was 2.5"
        );
        assert_eq!(said(json!({ "foes": [{ "x": 1 }], "name": "Ash" })), "`foes.1.x` is absent, and was 2.5");
        assert_eq!(said(json!({ "foes": [], "name": "Ash" })), "`foes.0.x` is absent, and was 1");
        assert_eq!(said(json!({ "age": 3 })), "`age` is 3, and was absent");
    }

    #[test]
    fn the_order_of_a_map_and_the_bits_of_a_nan_are_no_difference() {
        let map = |keys: [u8; 2], nan: f64| cbor(Value::Map(keys.map(|key| (key.into(), nan.into())).into()));
        assert_eq!(first_difference(&map([1, 2], f64::NAN), &map([2, 1], -f64::NAN)), None);
    }
}
