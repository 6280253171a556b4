//! Tiled's XML, as elements.

use super::element::{Element, Lines, MAX_DEPTH, MAX_ELEMENTS, RESAVE, too_deep, too_many};
use crate::report::Fault;
use roxmltree::{Document, Error, Node, ParsingOptions};

pub fn parse(text: &str) -> Result<Element, Fault> {
    // XML allows nothing before its declaration, but a blank line there harms no one.
    let (body, lines) = (text.trim_start(), Lines::of(text));
    let skipped = text.len() - body.len();
    if nests_too_deep(body) {
        return Err(too_deep());
    }
    // Early versions of Tiled named a DTD, but none declared entities, which can swell a small file without bound.
    if let Some(at) = text.find("<!ENTITY") {
        return Err(Fault::new("it declares an XML entity", RESAVE).at(lines.at(at)));
    }
    // The space between two elements is a node too.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 2 * MAX_ELEMENTS, ..ParsingOptions::default() };
    let document = Document::parse_with_options(body, options).map_err(|error| {
        let line = match error {
            Error::NodesLimitReached => return too_many(),
            Error::UnexpectedEndOfStream | Error::UnclosedRootNode => body.lines().count() as u32,
            _ => error.pos().row,
        };
        Fault::new(format!("this is not valid XML ({error})"), RESAVE).at(lines.at(skipped) - 1 + line)
    })?;
    Ok(convert(document.root_element(), &|at| lines.at(skipped + at)))
}

/// The name of the first element, however damaged the rest is.
pub fn root_tag(mut text: &str) -> Option<&str> {
    loop {
        let tag = text.trim_start().strip_prefix('<')?;
        if !tag.starts_with(['?', '!']) {
            return tag.split(|c: char| !c.is_alphanumeric()).next();
        }
        text = tag.split_once(if tag.starts_with("!--") { "-->" } else { ">" })?.1;
    }
}

fn convert(node: Node, line_at: &dyn Fn(usize) -> u32) -> Element {
    Element {
        tag: node.tag_name().name().to_owned(),
        line: line_at(node.range().start),
        attributes: node.attributes().map(|pair| (pair.name().to_owned(), pair.value().to_owned())).collect(),
        text: node.children().filter(Node::is_text).filter_map(|node| node.text()).collect(),
        children: node.children().filter(Node::is_element).map(|child| convert(child, line_at)).collect(),
    }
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
