//! Custom properties.

use super::element::Element;
use crate::formats::properties::{Properties, Value};
use crate::formats::text::quote;
use crate::report::Fault;

/// With the names of the classes that it is in, which each member repeats.
const MAX_NAME: usize = 1024;

/// The properties of `owner`. A class's members are named `property.member`, and a list's items `property.0` and so on.
pub fn read(owner: &Element) -> Result<Properties, Fault> {
    let mut all = Properties::new();
    add_members(owner, "", &mut all)?;
    Ok(all)
}

fn add_members(owner: &Element, prefix: &str, all: &mut Properties) -> Result<(), Fault> {
    let mut members = owner.all("properties").flat_map(|list| list.all("property"));
    members.try_for_each(|member| add(member, format!("{prefix}{}", member.string("name")), all))
}

fn add(property: &Element, name: String, all: &mut Properties) -> Result<(), Fault> {
    if name.len() > MAX_NAME {
        return Err(property.fault(format!("the name {} is over {MAX_NAME} bytes long", quote(&name)), "shorten it"));
    }
    // Text of several lines is written inside the element.
    let text = property.get("value").unwrap_or(&property.text);
    let kind = property.given("type").unwrap_or("string").to_lowercase();
    let value = match (kind.as_str(), text.trim().to_lowercase().as_str()) {
        ("string" | "file" | "color", _) => Some(Value::Text(text.to_owned())),
        ("int" | "float" | "object", "") => Some(Value::Number(0.0)),
        ("int" | "float" | "object", number) => number.parse().ok().filter(|n: &f64| n.is_finite()).map(Value::Number),
        ("bool", "true" | "1") => Some(Value::Flag(true)),
        ("bool", "false" | "0" | "") => Some(Value::Flag(false)),
        ("class", _) => return add_members(property, &format!("{name}."), all),
        ("list", _) => {
            return property.all("item").enumerate().try_for_each(|(at, item)| add(item, format!("{name}.{at}"), all));
        }
        _ => None,
    };
    let value = value.ok_or_else(|| {
        let cause = format!("cannot read the property {} = {} as {}", quote(&name), quote(text), quote(&kind));
        property.fault(cause, "give it a string, int, float, bool, color, file, object, class or list value")
    })?;
    all.insert(name, value);
    Ok(())
}
