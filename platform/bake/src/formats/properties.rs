//! What Tiled's custom properties and glTF's extras both decode to.

use std::collections::BTreeMap;

pub type Properties = BTreeMap<String, Value>;

#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    Number(f64),
    Flag(bool),
}
