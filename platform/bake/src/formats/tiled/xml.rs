//! XML elements whose faults know their line.

use crate::formats::{Decoded, text};
use crate::report::Fault;
use roxmltree::{Document, Node, ParsingOptions};
use std::ops::RangeInclusive;
use std::str::FromStr;

const MAX_DEPTH: usize = 64;

/// Parses a document whose root is called `root`, and hands that root and a list of warnings to `reader`.
pub fn read<T>(
    bytes: &[u8],
    root: &str,
    reader: fn(Element, &mut Vec<Fault>) -> Result<T, Fault>,
) -> Result<Decoded<T>, Fault> {
    const REMEDY: &str = "save it again from Tiled, as XML";
    let text = text::decode(bytes);
    // XML allows nothing before its declaration, but a blank line there harms no one.
    let body = text.trim_start();
    let skipped = text::line_of(&text, text.len() - body.len()) - 1;
    if nests_too_deep(body) {
        return Err(Fault::new(format!("elements nest more than {MAX_DEPTH} deep"), "flatten its groups"));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(body, options).map_err(|error| {
        let cut_short = matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode);
        let line = if cut_short { body.lines().count() as u32 } else { error.pos().row };
        Fault::new(format!("this is not valid XML ({error})"), REMEDY).at(skipped + line)
    })?;

    let breaks: Vec<usize> = body.match_indices('\n').map(|(at, _)| at).collect();
    let element = Element { node: document.root_element(), breaks: &breaks, skipped };
    if element.tag() != root {
        return Err(element.fault(format!("it holds a <{}>, not a <{root}>", element.tag()), REMEDY));
    }
    let mut warnings = Vec::new();
    Ok(Decoded { value: reader(element, &mut warnings)?, warnings })
}

/// The parser recurses, so depth is measured before it runs.
fn nests_too_deep(mut text: &str) -> bool {
    let mut depth = 0usize;
    while let Some((_, tag)) = text.split_once('<') {
        let skipped =
            [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")].into_iter().find(|(open, _)| tag.starts_with(open));
        if let Some((_, close)) = skipped {
            text = tag.split_once(close).map_or("", |(_, rest)| rest);
            continue;
        }
        let mut quote = None;
        let end = tag.find(|c| {
            match c {
                '"' | '\'' if quote.is_none() => quote = Some(c),
                _ if quote == Some(c) => quote = None,
                _ => {}
            }
            // No tag can hold a `<`, so an entity's value is searched for tags too.
            c == '<' || (c == '>' && quote.is_none())
        });
        let (inside, rest) = tag.split_at(end.unwrap_or(tag.len()));
        if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.ends_with('/') && !inside.starts_with('!') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return true;
        }
        text = rest;
    }
    false
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    /// Where the line breaks are, so that finding a line does not read the file again.
    breaks: &'a [usize],
    skipped: u32,
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn line(self) -> u32 {
        self.skipped + self.breaks.partition_point(|&at| at < self.node.range().start) as u32 + 1
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn all(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &'static str) -> Option<Self> {
        self.all(tag).next()
    }

    /// The text inside it, without comments.
    pub fn text(self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub fn get(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name)
    }

    /// An attribute, or nothing.
    pub fn string(self, name: &str) -> String {
        self.get(name).unwrap_or_default().to_owned()
    }

    /// Tiled 1.9 wrote `class` where earlier and later versions write `type`.
    pub fn class(self) -> String {
        self.get("class").or(self.get("type")).unwrap_or_default().to_owned()
    }

    /// A number within `range`. With no `default`, it must be there.
    pub fn number<T>(self, name: &str, range: RangeInclusive<T>, default: Option<T>) -> Result<T, Fault>
    where
        T: FromStr + PartialOrd + std::fmt::Display,
    {
        let remedy = || format!("make it a number from {} to {}", range.start(), range.end());
        match self.get(name) {
            None => default.ok_or_else(|| self.fault(format!("<{}> has no {name}", self.tag()), &remedy())),
            Some(value) => value.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                self.fault(format!("the {name} of <{}> cannot be {}", self.tag(), text::quote(value)), &remedy())
            }),
        }
    }

    /// A length or a coordinate, which is 0 unless given.
    pub fn pixels(self, name: &str) -> Result<f32, Fault> {
        self.number(name, -1e8..=1e8, Some(0.0))
    }

    /// Refuses an attribute unless it is absent or has one of the `allowed` values, which ask for nothing special.
    pub fn only(self, name: &str, allowed: &[&str], remedy: &str) -> Result<(), Fault> {
        let same = |a: &str, b: &str| a.eq_ignore_ascii_case(b) || a.parse::<f64>().is_ok_and(|a| Ok(a) == b.parse());
        match self.get(name) {
            Some(value) if !allowed.iter().any(|allowed| same(value.trim(), allowed)) => {
                Err(self.fault(format!("{name}={} is not supported", text::quote(value)), remedy))
            }
            _ => Ok(()),
        }
    }

    pub fn fault(self, cause: impl Into<String>, remedy: &str) -> Fault {
        Fault::new(cause, remedy).at(self.line())
    }
}
