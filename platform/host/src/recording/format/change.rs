//! An edit or a tweak as recordings and capture scripts write it, which must not change when the session's type does.

use crate::game::change::{Change, Scalar};
use ciborium::Value;
use rushlight_api::debug::{self, TweakId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a change such as {\"tick\": 9, \"path\": \"hero.x\", \"value\": 1}")]
pub(crate) struct WrittenChange {
    /// It is made just before this tick.
    pub tick: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    path: Option<Path>,
    /// An id, in hexadecimal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tweak: Option<String>,
    #[serde(default)]
    value: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "`path` is text such as \"hero.x\", or a list of its steps")]
enum Path {
    Dotted(String),
    /// For map keys that hold a dot.
    Steps(Vec<String>),
}

impl WrittenChange {
    /// A restart has no such form: it is written as the state that it led to.
    pub(crate) fn new(tick: u64, change: &Change) -> Option<Self> {
        match change {
            Change::Edit { path, value } => {
                let is_plain = path.iter().all(|step| !step.is_empty() && !step.contains('.'));
                let path = if is_plain { Path::Dotted(path.join(".")) } else { Path::Steps(path.clone()) };
                let value = match value {
                    Scalar::None => None,
                    Scalar::Bool(truth) => Some((*truth).into()),
                    Scalar::Integer(number) => Some((*number).into()),
                    Scalar::Float(number) => Some((*number).into()),
                    Scalar::Text(text) => Some(text.as_str().into()),
                };
                Some(Self { tick, path: Some(path), tweak: None, value })
            }
            Change::Tweak { id, value } => {
                let value = value.map(|value| match value {
                    debug::Value::Bool(truth) => truth.into(),
                    debug::Value::Int(number) => number.into(),
                    debug::Value::Float(number) => number.into(),
                });
                Some(Self { tick, path: None, tweak: Some(format!("{:016x}", id.0)), value })
            }
            Change::Restart => None,
        }
    }

    pub(crate) fn to_change(&self) -> Result<Change, String> {
        match (&self.path, &self.tweak) {
            (Some(path), None) => {
                let path = match path {
                    Path::Dotted(path) => path.split('.').filter(|step| !step.is_empty()).map(String::from).collect(),
                    Path::Steps(steps) => steps.clone(),
                };
                let value = match &self.value {
                    None => Scalar::None,
                    Some(Value::Bool(truth)) => Scalar::Bool(*truth),
                    Some(Value::Integer(number)) => Scalar::Integer((*number).into()),
                    Some(Value::Float(number)) => Scalar::Float(*number),
                    Some(Value::Text(text)) => Scalar::Text(text.clone()),
                    _ => return Err("a field's `value` is a number, text, true, false or null".into()),
                };
                Ok(Change::Edit { path, value })
            }
            (None, Some(id)) => {
                let id = u64::from_str_radix(id, 16).map_err(|_| "`tweak` is an id of 16 hexadecimal digits")?;
                let value = match &self.value {
                    None => None,
                    Some(Value::Bool(truth)) => Some(debug::Value::Bool(*truth)),
                    Some(Value::Integer(number)) => {
                        Some(debug::Value::Int(i64::try_from(*number).map_err(|_| "`value` is too large")?))
                    }
                    Some(Value::Float(number)) => Some(debug::Value::Float(*number)),
                    _ => return Err("a tweak's `value` is a number, true, false or null".into()),
                };
                Ok(Change::Tweak { id: TweakId(id), value })
            }
            _ => Err("give either `path` or `tweak`".into()),
        }
    }
}
