//! Palettes as text: GIMP, JASC, and lists in hex such as paint.net's.

use super::{MAX_COLORS, too_many};
use crate::formats::{Decoded, text};
use crate::report::Fault;

type Line<'a> = (u32, &'a str);

pub fn recognize(text: &str) -> bool {
    let mut lines = lines(text).map(|(_, line)| line);
    let Some(first) = lines.next() else { return false };
    // A list is known by its start, so that a slip further down is an error and not a file left out.
    matches!(signature(first).as_str(), "gimppalette" | "jascpal")
        || (hex_line(first).is_some() && lines.next().is_none_or(|line| hex_line(line).is_some()))
        || text.lines().next().is_some_and(|line| signature(line).starts_with("paintnetpalette"))
}

pub fn decode(extension: &str, text: &str) -> Result<Decoded<Vec<u32>>, Fault> {
    let lines: Vec<Line> = lines(text).collect();
    let Some(&(number, first)) = lines.first() else { return Ok(Vec::new().into()) };
    let lacks = |header: &str| {
        Err(Fault::new(format!("it does not begin with \"{header}\""), "add that line, or export it again").at(number))
    };
    match (signature(first).as_str(), extension) {
        ("gimppalette", _) => gimp(&lines[1..]).map(Decoded::from),
        ("jascpal", _) => jasc(&lines[1..]),
        (_, "gpl") if hex_line(first).is_none() => lacks("GIMP Palette"),
        (_, "pal") if hex_line(first).is_none() => lacks("JASC-PAL"),
        _ => hex(&lines),
    }
}

/// The lines that are neither blank nor comments, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_comment = |line: &str| match line.strip_prefix('#') {
        // A colour with a digit too few or too many must be refused, or the rest would shift.
        Some(rest) => !words(rest).next().is_some_and(|word| rest.starts_with(word) && is_nearly_hex(word)),
        None => line.starts_with(';') || line.starts_with("//"),
    };
    (1..).zip(text.lines().map(str::trim)).filter(move |(_, line)| words(line).next().is_some() && !is_comment(line))
}

fn is_nearly_hex(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_hexdigit).count();
    (digits == word.len() && digits >= 3) || (matches!(word.len(), 6 | 8) && digits + 1 == word.len())
}

/// Spreadsheets put separators and quotes around the words.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"')).filter(|word| !word.is_empty())
}

fn signature(line: &str) -> String {
    line.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

fn gimp(lines: &[Line]) -> Result<Vec<u32>, Fault> {
    let mut channels = 3;
    let mut colors = Vec::new();
    for &(number, line) in lines.iter().filter(|(_, line)| !line.starts_with('#')) {
        let lower = line.to_lowercase();
        match lower.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
            Some(("name" | "columns", _)) | Some(("channels", "rgb")) => {}
            // Aseprite's addition. Without it, a fourth number is the colour's name.
            Some(("channels", "rgba")) => channels = 4,
            _ if colors.len() == MAX_COLORS => return Err(too_many().at(number)),
            _ => colors.push(decimal((number, line), channels)?),
        }
    }
    Ok(colors)
}

fn jasc(lines: &[Line]) -> Result<Decoded<Vec<u32>>, Fault> {
    let lines: Vec<Line> = lines.iter().copied().filter(|(_, line)| !line.starts_with('#')).collect();
    let alone = |at: usize| match words(lines.get(at)?.1).collect::<Vec<_>>()[..] {
        [word] => word.parse::<usize>().ok(),
        _ => None,
    };
    let (Some(_version), Some(count)) = (alone(0), alone(1)) else {
        let fault = Fault::new("the version or the number of colours is missing", "write 0100 and then that number");
        return Err(fault.at(lines.first().map_or(1, |line| line.0)));
    };
    let has_alpha = |line: &str| words(line).nth(3).is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    let colors = lines[2..].iter().map(|&line| decimal(line, if has_alpha(line.1) { 4 } else { 3 }));
    let mut decoded = Decoded::from(colors.collect::<Result<Vec<_>, _>>()?);
    let found = decoded.value.len();
    let mismatch = |remedy| Fault::new(format!("it promises {count} colours and has {found}"), remedy).at(lines[1].0);
    if found < count {
        return Err(mismatch("restore the rest, or correct this number"));
    } else if found > count {
        decoded.warnings.push(mismatch("all were read, so correct this number"));
    }
    Ok(decoded)
}

fn decimal((number, line): Line, channels: usize) -> Result<u32, Fault> {
    let mut words = words(line);
    let mut rgba = [255; 4];
    for channel in &mut rgba[..channels] {
        *channel = words.next().and_then(|word| word.parse().ok()).ok_or_else(|| {
            let remedy = format!("write {channels} whole numbers from 0 to 255, with spaces between them");
            Fault::new(format!("{} is not a colour", text::quote(line)), remedy).at(number)
        })?;
    }
    Ok(u32::from_be_bytes(rgba).rotate_right(8))
}

fn hex(lines: &[Line]) -> Result<Decoded<Vec<u32>>, Fault> {
    let mut colors = Vec::new();
    for &(number, line) in lines {
        colors.extend(hex_line(line).ok_or_else(|| {
            let remedy = "write six hex digits, RRGGBB, or eight, AARRGGBB, and put ; before a comment";
            Fault::new(format!("{} is not a colour", text::quote(line)), remedy).at(number)
        })?);
        if colors.len() > MAX_COLORS {
            return Err(too_many().at(number));
        }
    }
    Ok(colors.into())
}

/// One colour or several, before any comment.
fn hex_line(line: &str) -> Option<Vec<u32>> {
    let line = [";", "//", "# "].iter().fold(line, |line, mark| line.split(mark).next().unwrap_or_default());
    words(line).map(hex_color).collect::<Option<Vec<_>>>().filter(|colors| !colors.is_empty())
}

fn hex_color(word: &str) -> Option<u32> {
    let digits = ["#", "0x", "0X", "$"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match digits.len() {
        6 => Some(0xff00_0000 | value),
        // The web puts alpha last, and paint.net first.
        8 if word.starts_with('#') => Some(value.rotate_right(8)),
        8 => Some(value),
        _ => None,
    }
}
