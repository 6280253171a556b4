//! Holds a game's state against a script's expectations.

use super::script::Expectation;
use crate::game::state;
use serde_json::Value;

impl Expectation {
    /// Says what is wrong with `state`, if anything is.
    pub(super) fn judge(&self, state: &Value) -> Result<(), String> {
        let path = &self.path;
        let length = length_at(state, path);
        let found = length.as_ref().map_or_else(|| state::find(state, path), Ok);
        let found = found.map_err(|cause| format!("{path} leads nowhere: {cause}"))?;
        let expected = match (&self.equals, self.min, self.max, found.as_f64()) {
            (Some(wanted), ..) if !same(found, wanted) => wanted.to_string(),
            (_, Some(_), _, None) | (_, _, Some(_), None) => "a number".into(),
            (_, Some(min), _, Some(number)) if number < min => format!("at least {min}"),
            (_, _, Some(max), Some(number)) if number > max => format!("at most {max}"),
            _ => return Ok(()),
        };
        Err(format!("{path} is {:.200}, expected {expected:.200}", found.to_string()))
    }
}

/// The number of items, if `path` is a list's with `length` as its last step.
fn length_at(state: &Value, path: &str) -> Option<Value> {
    let list = if path == "length" { "" } else { path.strip_suffix(".length")? };
    Some(state::find(state, list).ok()?.as_array()?.len().into())
}

/// Equality in which 2 and 2.0 are the same number.
fn same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(name, a)| b.get(name).is_some_and(|b| same(a, b)))
        }
        _ => left == right,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_list_has_a_length_and_a_field_of_that_name_is_still_a_field() {
        let state = json!({ "ropes": [{ "length": 7 }, { "length": 9 }] });
        let judge = |check| serde_json::from_value::<Expectation>(check).unwrap().judge(&state).err();
        assert_eq!(judge(json!({ "path": "ropes.1.length", "equals": 9 })), None);
        assert_eq!(
            judge(json!({ "path": "ropes.length", "max": 1 })).unwrap(),
            "ropes.length is 2, expected at most 1"
        );
        assert!(judge(json!({ "path": "length", "equals": 1 })).unwrap().contains("leads nowhere"));
    }

    #[test]
    fn each_kind_of_check_passes_and_fails() {
        let state = json!({ "at": { "x": 2.0 }, "name": "Ash", "target": null });
        let judge = |check| serde_json::from_value::<Expectation>(check).unwrap().judge(&state).err();
        assert_eq!(judge(json!({ "path": "at", "equals": { "x": 2 } })), None);
        assert_eq!(judge(json!({ "path": "at.x", "min": 2, "max": 2 })), None);
        assert_eq!(judge(json!({ "path": "target", "equals": null })), None);
        assert_eq!(judge(json!({ "path": "name", "equals": null })).unwrap(), r#"name is "Ash", expected null"#);
        assert_eq!(judge(json!({ "path": "name", "max": 1 })).unwrap(), r#"name is "Ash", expected a number"#);
        assert_eq!(judge(json!({ "path": "at.x", "min": 3 })).unwrap(), "at.x is 2.0, expected at least 3");
        assert_eq!(judge(json!({ "path": "at.x", "max": 1 })).unwrap(), "at.x is 2.0, expected at most 1");
    }
}
