//! What the developer does to a game from outside. It is kept with the input, so that a replay does it again.

use super::state;
use rushlight_api::debug::{TweakId, Value};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Something done between two ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Change {
    /// Sets one value in the state. A step of the path is the name of a field or variant, an index in decimal, or a
    /// map's key as [`state::to_json`] shows it. Names outlast a migration, which positions would not.
    Edit { path: Vec<String>, value: Scalar },
    /// Overrides a `tweak!`, or puts its literal back.
    Tweak { id: TweakId, value: Option<Value> },
    /// Starts the game afresh.
    Restart,
}

/// A value with no parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Scalar {
    /// An empty `Option`.
    None,
    Bool(bool),
    Integer(i128),
    Float(f64),
    /// A string, or a variant without fields.
    Text(String),
}

/// CBOR's major types, and some first bytes (RFC 8949, section 3).
const BYTES: u8 = 2;
const TEXT: u8 = 3;
const LIST: u8 = 4;
const MAP: u8 = 5;
const TAG: u8 = 6;
const F32: u8 = 0xfa;
const F64: u8 = 0xfb;
const END: u8 = 0xff;

/// Above the depth to which a game may nest its state, with a tag at every level.
const MAX_DEPTH: usize = 600;

/// `state` with `value` at `path`.
///
/// The bytes are spliced. Decoding and encoding them again would lose a float's width, and whether a map is a struct.
pub(super) fn edit(state: &[u8], path: &[String], value: &Scalar) -> Result<Vec<u8>, String> {
    let find = || {
        let mut reader = Reader { bytes: state, at: 0 };
        path.iter().try_for_each(|step| reader.enter(step))?;
        reader.skip(0)
    };
    let old = find().ok_or_else(|| format!("the state has no `{}`", path.join(".")))?;
    let float = |number: f64| match state[old.start] {
        F32 => [&[F32][..], &(number as f32).to_be_bytes()].concat(),
        _ => [&[F64][..], &number.to_be_bytes()].concat(),
    };
    let new = match value {
        Scalar::Float(number) => float(*number),
        Scalar::Integer(number) if matches!(state[old.start], F32 | F64) => float(*number as f64),
        Scalar::Integer(number) => encode(number),
        Scalar::None => encode(&()),
        Scalar::Bool(value) => encode(value),
        Scalar::Text(text) => encode(text),
    };
    Ok([&state[..old.start], &new, &state[old.end..]].concat())
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("a scalar always serializes");
    bytes
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Reader<'_> {
    fn take(&mut self, count: usize) -> Option<&[u8]> {
        let taken = self.bytes.get(self.at..)?.get(..count)?;
        self.at += count;
        Some(taken)
    }

    /// An item's major type, and its number or length. A container that runs to an [`END`] has none.
    fn head(&mut self) -> Option<(u8, Option<u64>)> {
        let first = self.take(1)?[0];
        let number = match first & 31 {
            small @ 0..24 => Some(small.into()),
            size @ 24..28 => Some(self.take(1 << (size - 24))?.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte))),
            _ => None,
        };
        Some((first >> 5, number))
    }

    /// Whether a container of `length` has an item at `index`, which is where the reader is.
    fn has_item(&self, index: u64, length: Option<u64>) -> bool {
        length.map_or_else(|| self.bytes.get(self.at) != Some(&END), |length| index < length)
    }

    /// Passes one value, and returns where it was.
    fn skip(&mut self, depth: usize) -> Option<Range<usize>> {
        let start = self.at;
        match self.head().filter(|_| depth < MAX_DEPTH)? {
            (BYTES | TEXT, length) => _ = self.take(length?.try_into().ok()?)?,
            (kind @ (LIST | MAP), length) => {
                let (mut index, count) = (0, length.map(|length| length.saturating_mul(1 + u64::from(kind == MAP))));
                while self.has_item(index, count) {
                    self.skip(depth + 1)?;
                    index += 1;
                }
                self.at += usize::from(length.is_none());
            }
            (TAG, _) => _ = self.skip(depth + 1)?,
            _ => {}
        }
        Some(start..self.at)
    }

    /// Moves from the start of a list or map to the start of its part called `step`.
    fn enter(&mut self, step: &str) -> Option<()> {
        let (kind, length) = self.head()?;
        let (mut index, wanted) = (0, step.parse::<u64>().ok());
        while self.has_item(index, length) {
            let is_found = match kind {
                LIST => wanted? == index,
                MAP => state::key(ciborium::from_reader(&self.bytes[self.skip(0)?]).ok()?) == step,
                _ => return None,
            };
            if is_found {
                return Some(());
            }
            self.skip(0)?;
            index += 1;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(state: &[u8], path: &str, value: Scalar) -> Result<Vec<u8>, String> {
        edit(state, &path.split('.').map(String::from).collect::<Vec<_>>(), &value)
    }

    #[test]
    fn an_edit_changes_the_bytes_of_one_value_alone() {
        // {_ "a": [1, 1.0f32], "m": {7: true}}
        let state = b"\xbf\x61a\x82\x01\xfa\x3f\x80\0\0\x61m\xa1\x07\xf5\xff";
        let cases: [(_, _, &[u8]); 3] = [
            ("a.0", Scalar::Integer(-500), b"\xbf\x61a\x82\x39\x01\xf3\xfa\x3f\x80\0\0\x61m\xa1\x07\xf5\xff"),
            ("a.1", Scalar::Integer(2), b"\xbf\x61a\x82\x01\xfa\x40\0\0\0\x61m\xa1\x07\xf5\xff"),
            ("m.7", Scalar::Bool(false), b"\xbf\x61a\x82\x01\xfa\x3f\x80\0\0\x61m\xa1\x07\xf4\xff"),
        ];
        for (path, value, expected) in cases {
            assert_eq!(edited(state, path, value).unwrap(), expected);
        }
        for path in ["a.2", "a.x", "b", "m.7.0"] {
            assert_eq!(edited(state, path, Scalar::Bool(true)).unwrap_err(), format!("the state has no `{path}`"));
        }
        for length in 0..15 {
            assert!(edited(&state[..length], "m.7", Scalar::Bool(true)).is_err());
        }
    }
}
