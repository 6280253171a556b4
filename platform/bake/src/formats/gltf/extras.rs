//! The `extras` that Blender writes from custom properties.

use crate::formats::properties::{Properties, Value};
use gltf_json::Extras;
use serde_json::Value as Json;

/// Members repeat the names of all that they are in. Those whose names grow longer than this are left out.
const MAX_NAME: usize = 256;

/// Merges `lists`, of which later ones win. Members are named `outer.inner`, and items `list.0` and so on.
pub fn read<'a>(lists: impl IntoIterator<Item = &'a Extras>) -> Properties {
    let mut all = Properties::new();
    for list in lists.into_iter().flatten() {
        if let Ok(Json::Object(members)) = serde_json::from_str(list.get()) {
            members.into_iter().for_each(|(name, value)| add(name, value, &mut all));
        }
    }
    all
}

/// A measure of the work of reading and storing `extras` once more.
pub fn cost(extras: &Extras) -> u64 {
    extras.as_ref().map_or(0, |extras| 4 * extras.get().len() as u64)
}

fn add(name: String, value: Json, all: &mut Properties) {
    match value {
        _ if name.len() > MAX_NAME => {}
        Json::Null => {}
        Json::Bool(flag) => _ = all.insert(name, Value::Flag(flag)),
        Json::Number(number) => _ = all.insert(name, Value::Number(number.as_f64().unwrap_or_default())),
        Json::String(text) => _ = all.insert(name, Value::Text(text)),
        Json::Array(items) => {
            items.into_iter().enumerate().for_each(|(at, item)| add(format!("{name}.{at}"), item, all));
        }
        Json::Object(members) => members.into_iter().for_each(|(key, item)| add(format!("{name}.{key}"), item, all)),
    }
}
