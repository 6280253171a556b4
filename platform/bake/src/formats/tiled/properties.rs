//! Custom properties.

use super::xml::Element;
use crate::formats::text::quote;
use crate::report::Fault;
use std::collections::BTreeMap;

pub type Properties = BTreeMap<String, Value>;

#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    Number(f64),
    Flag(bool),
}

/// The properties of `owner`. The members of a class-typed property are named `property.member`.
pub fn read(owner: Element) -> Result<Properties, Fault> {
    let mut all = Properties::new();
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let name = property.string("name");
        // Text of several lines is written inside the element.
        let text = property.get("value").map_or_else(|| property.text(), str::to_owned);
        let kind = property.get("type").unwrap_or("string");
        let value = match (kind, text.trim().to_lowercase().as_str()) {
            ("string" | "file" | "color", _) => Some(Value::Text(text.clone())),
            ("int" | "float" | "object", number) => {
                number.parse().ok().filter(|n: &f64| n.is_finite()).map(Value::Number)
            }
            ("bool", "true" | "1") => Some(Value::Flag(true)),
            ("bool", "false" | "0") => Some(Value::Flag(false)),
            ("class", _) => {
                all.extend(read(property)?.into_iter().map(|(member, value)| (format!("{name}.{member}"), value)));
                continue;
            }
            _ => None,
        };
        let value = value.ok_or_else(|| {
            let cause = format!("cannot read the property {} = {} as {kind}", quote(&name), quote(&text));
            property.fault(cause, "give it a string, int, float, bool, color, file, object or class value")
        })?;
        all.insert(name, value);
    }
    Ok(all)
}
