//! Shows a game's saved state as JSON, for people and scripts to read.

use crate::error::{Error, Result};
use ciborium::Value as Cbor;
use serde_json::Value;

/// Converts a state. What JSON lacks becomes text: `"NaN"` and `"inf"`, and map keys such as `"[1,2]"`.
pub(crate) fn to_json(state: &[u8]) -> Result<Value> {
    ciborium::from_reader(state).map(convert).map_err(|error| Error::State(error.to_string()))
}

fn convert(value: Cbor) -> Value {
    match value {
        Cbor::Bool(value) => value.into(),
        Cbor::Text(text) => text.into(),
        Cbor::Bytes(bytes) => bytes.into(),
        Cbor::Integer(number) => {
            let number = i128::from(number);
            serde_json::Number::from_i128(number).map_or_else(|| number.to_string().into(), Value::Number)
        }
        Cbor::Float(number) if !number.is_finite() => number.to_string().into(),
        // CBOR forgets a float's width. Going through `f32`'s shortest digits shows 0.1 and not 0.10000000149.
        Cbor::Float(number) if f64::from(number as f32) == number => {
            (number as f32).to_string().parse().unwrap_or(number).into()
        }
        Cbor::Float(number) => number.into(),
        Cbor::Array(items) => items.into_iter().map(convert).collect(),
        Cbor::Map(entries) => entries.into_iter().map(|(name, value)| (key(name), convert(value))).collect(),
        Cbor::Tag(_, value) => convert(*value),
        _ => Value::Null,
    }
}

/// A map's key as text.
pub(super) fn key(name: Cbor) -> String {
    match convert(name) {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// Follows a path such as `camp.people.2.x`, or says where it leads nowhere.
pub(crate) fn find<'a>(state: &'a Value, path: &str) -> Result<&'a Value, String> {
    path.split('.').filter(|step| !step.is_empty()).try_fold(state, |value, step| match value {
        Value::Object(fields) => fields.get(step).ok_or_else(|| {
            let names: Vec<&str> = fields.keys().take(20).map(String::as_str).collect();
            format!("there is no field {step:?} among: {}", names.join(", "))
        }),
        Value::Array(items) => (step.parse().ok().and_then(|index: usize| items.get(index)))
            .ok_or_else(|| format!("there is no item {step:?} in a list of {}", items.len())),
        other => Err(format!("there is no {step:?} inside {other}")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn numbers_read_as_the_game_wrote_them() {
        let mut state = Vec::new();
        ciborium::into_writer(&(0.1f32, 0.1f64, u64::MAX, -3, f32::NEG_INFINITY), &mut state).unwrap();
        assert_eq!(to_json(&state).unwrap(), json!([0.1, 0.1, u64::MAX, -3, "-inf"]));
    }

    #[test]
    fn paths_go_through_fields_and_lists() {
        let state = json!({ "people": [{ "x": 1 }, { "x": 2 }] });
        assert_eq!(find(&state, "people.1.x"), Ok(&json!(2)));
        assert_eq!(find(&state, "people.2.x").unwrap_err(), r#"there is no item "2" in a list of 2"#);
        assert_eq!(find(&state, "peple").unwrap_err(), r#"there is no field "peple" among: people"#);
    }
}
