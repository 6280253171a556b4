//! The tree that both of Tiled's syntaxes become. It has the shape of the XML, and its faults know their line.

use crate::formats::text::quote;
use crate::report::Fault;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub const MAX_DEPTH: usize = 64;
pub const MAX_ELEMENTS: u32 = 1 << 20;
pub const RESAVE: &str = "save it again from Tiled";

pub fn too_deep() -> Fault {
    Fault::new(format!("elements nest more than {MAX_DEPTH} deep"), "flatten its groups")
}

pub fn too_many() -> Fault {
    Fault::new(format!("it has more than {MAX_ELEMENTS} elements"), "set its Tile Layer Format to CSV, or split it")
}

/// Where a text's line breaks are, so that finding a line does not read the file again.
pub struct Lines(Vec<u32>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at as u32).collect())
    }

    /// The line, from 1, that holds byte `offset`.
    pub fn at(&self, offset: usize) -> u32 {
        self.0.partition_point(|&at| (at as usize) < offset) as u32 + 1
    }
}

#[derive(Default)]
pub struct Element {
    pub tag: String,
    pub line: u32,
    pub attributes: Vec<(String, String)>,
    /// The text inside it, without comments.
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &'static str) -> Option<&Self> {
        self.all(tag).next()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// An attribute that is there and not blank.
    pub fn given(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !value.is_empty())
    }

    /// An attribute, or nothing.
    pub fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().to_owned()
    }

    /// Tiled 1.9 wrote `class` where earlier and later versions write `type`.
    pub fn class(&self) -> String {
        self.given("class").or(self.given("type")).unwrap_or_default().to_owned()
    }

    /// A number within `range`, if it is there.
    pub fn optional<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, Fault>
    where
        T: FromStr + PartialOrd + Display,
    {
        let number = |value: &str| {
            let number = parse(value);
            number.filter(|number| range.contains(number)).ok_or_else(|| self.refuse(name, &number_from(&range)))
        };
        self.get(name).map(str::trim).map(number).transpose()
    }

    /// A number within `range`. With no `default`, it must be there.
    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>, default: Option<T>) -> Result<T, Fault>
    where
        T: FromStr + PartialOrd + Display + Clone,
    {
        let missing = || self.fault(format!("<{}> has no {name}", self.tag), &number_from(&range));
        self.optional(name, range.clone())?.or(default).ok_or_else(missing)
    }

    /// A length, a coordinate or an angle, if it is there.
    pub fn measure(&self, name: &str) -> Result<Option<f32>, Fault> {
        self.optional(name, -1e8..=1e8)
    }

    /// A length or a coordinate, which is 0 unless given.
    pub fn pixels(&self, name: &str) -> Result<f32, Fault> {
        Ok(self.measure(name)?.unwrap_or(0.0))
    }

    /// The meaning of a word, in any letter case, if it is there.
    pub fn choice<T: Copy>(&self, name: &str, words: &[(&str, T)]) -> Result<Option<T>, Fault> {
        let meaning = |value: &str| {
            let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(value));
            found.map(|&(_, meaning)| meaning).ok_or_else(|| {
                let words: Vec<&str> = words.iter().map(|&(word, _)| word).collect();
                self.refuse(name, &format!("make it one of {}", words.join(", ")))
            })
        };
        self.given(name).map(meaning).transpose()
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, Fault> {
        self.choice(name, &[("0", false), ("1", true), ("false", false), ("true", true)])
    }

    /// A colour as `0xAARRGGBB`, if it is there.
    pub fn color(&self, name: &str) -> Result<Option<u32>, Fault> {
        let read = |value| color(value).ok_or_else(|| self.refuse(name, "write it as #RRGGBB or #AARRGGBB"));
        self.given(name).map(read).transpose()
    }

    fn refuse(&self, name: &str, remedy: &str) -> Fault {
        self.fault(format!("the {name} of <{}> cannot be {}", self.tag, quote(&self.string(name))), remedy)
    }

    pub fn fault(&self, cause: impl Into<String>, remedy: &str) -> Fault {
        Fault::new(cause, remedy).at(self.line)
    }
}

/// Reads a number. Scripts that write maps often give whole ones as `16.0` or `1.6e1`.
pub fn parse<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok().or_else(|| text.parse::<f64>().ok()?.to_string().parse().ok())
}

fn number_from<T: Display>(range: &RangeInclusive<T>) -> String {
    format!("make it a number from {} to {}", range.start(), range.end())
}

/// Reads `#RRGGBB` or `#AARRGGBB`, with or without the sign, as `0xAARRGGBB`.
fn color(text: &str) -> Option<u32> {
    let digits = text.trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(0xff00_0000 | number),
        8 => Some(number),
        _ => None,
    }
}
