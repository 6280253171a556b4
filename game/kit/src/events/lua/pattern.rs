//! Lua's string patterns, with a count of the work done. Lua's own matcher can backtrack for years, unseen by hooks.

use std::ops::Range;

const MAX_DEPTH: u32 = 200;
const MAX_CAPTURES: usize = 32;

type Outcome<T> = Result<T, &'static str>;

#[derive(Clone, Copy)]
pub(super) enum Capture {
    Open(usize),
    Place(usize),
    Text(usize, usize),
}

pub(super) struct Matcher<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    pub captures: Vec<Capture>,
    pub fuel: u64,
}

impl<'a> Matcher<'a> {
    pub fn new(text: &'a [u8], pattern: &'a [u8], fuel: u64) -> Self {
        Self { text, pattern, captures: Vec::new(), fuel }
    }

    pub fn find_plain(&mut self, from: usize) -> Outcome<Option<Range<usize>>> {
        for start in from..=self.text.len() {
            self.burn(1 + self.pattern.len() / 64)?;
            if self.text[start..].starts_with(self.pattern) {
                return Ok(Some(start..start + self.pattern.len()));
            }
        }
        Ok(None)
    }

    /// In `gmatch` a `^` is no anchor.
    pub fn find(&mut self, from: usize, can_anchor: bool) -> Outcome<Option<Range<usize>>> {
        let is_anchored = can_anchor && self.pattern.first() == Some(&b'^');
        for start in (from..=self.text.len()).take(if is_anchored { 1 } else { usize::MAX }) {
            if let Some(end) = self.rest(start, is_anchored.into(), 0)? {
                return Ok(Some(start..end));
            }
        }
        Ok(None)
    }

    fn burn(&mut self, work: usize) -> Outcome<()> {
        self.fuel = self.fuel.saturating_sub(work as u64);
        if self.fuel == 0 { Err("over budget") } else { Ok(()) }
    }

    /// Where the pattern from `item` on ends, if it matches the text at `at`.
    fn rest(&mut self, mut at: usize, mut item: usize, depth: u32) -> Outcome<Option<usize>> {
        if depth > MAX_DEPTH {
            return Err("pattern too complex");
        }
        let (text, pattern) = (self.text, self.pattern);
        loop {
            self.burn(1)?;
            let next = match pattern[item..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == text.len()).then_some(at)),
                [b'(', b')', ..] => return self.open(Capture::Place(at), at, item + 2, depth),
                [b'(', ..] => return self.open(Capture::Open(at), at, item + 1, depth),
                [b')', ..] => return self.close(at, item + 1, depth),
                [b'%', b'b', open, close, ..] => self.balanced(at, open, close)?.map(|end| (end, item + 4)),
                [b'%', b'b', ..] => return Err("malformed pattern (missing arguments to '%b')"),
                [b'%', b'f', b'[', ..] => {
                    let set = self.class(item + 2)?;
                    let has = |at: usize| is_in(set, text.get(at).copied().unwrap_or(0));
                    (!has(at.wrapping_sub(1)) && has(at)).then_some((at, item + 2 + set.len()))
                }
                [b'%', b'f', ..] => return Err("missing '[' after '%f' in pattern"),
                [b'%', digit @ b'0'..=b'9', ..] => match self.captures.get(usize::from(digit.wrapping_sub(b'1'))) {
                    Some(&Capture::Text(start, end)) => {
                        self.burn((end - start) / 64)?;
                        text[at..].starts_with(&text[start..end]).then_some((at + end - start, item + 2))
                    }
                    Some(Capture::Place(_)) => None,
                    _ => return Err("invalid capture index in pattern"),
                },
                _ => {
                    let class = self.class(item)?;
                    let after = item + class.len();
                    let fits = self.fits(class, at)?;
                    match pattern.get(after) {
                        Some(b'*' | b'?' | b'-') if !fits => Some((at, after + 1)),
                        Some(&repeat @ (b'*' | b'+' | b'?' | b'-')) => {
                            return self.repeat(class, repeat, at, after + 1, depth);
                        }
                        _ => fits.then_some((at + 1, after)),
                    }
                }
            };
            let Some(next) = next else { return Ok(None) };
            (at, item) = next;
        }
    }

    fn repeat(&mut self, class: &[u8], repeat: u8, at: usize, item: usize, depth: u32) -> Outcome<Option<usize>> {
        let mut end = at;
        while (repeat != b'?' || end == at) && self.fits(class, end)? {
            if repeat == b'-'
                && let Some(found) = self.rest(end, item, depth + 1)?
            {
                return Ok(Some(found));
            }
            end += 1;
        }
        let least = if repeat == b'-' { end } else { at + usize::from(repeat == b'+') };
        for end in (least..=end).rev() {
            if let Some(found) = self.rest(end, item, depth + 1)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn open(&mut self, capture: Capture, at: usize, item: usize, depth: u32) -> Outcome<Option<usize>> {
        if self.captures.len() == MAX_CAPTURES {
            return Err("too many captures");
        }
        self.captures.push(capture);
        let found = self.rest(at, item, depth + 1)?;
        if found.is_none() {
            self.captures.pop();
        }
        Ok(found)
    }

    fn close(&mut self, at: usize, item: usize, depth: u32) -> Outcome<Option<usize>> {
        let open = |(number, capture): (usize, &Capture)| match *capture {
            Capture::Open(start) => Some((number, start)),
            _ => None,
        };
        let (number, start) = self.captures.iter().enumerate().rev().find_map(open).ok_or("invalid pattern capture")?;
        self.captures[number] = Capture::Text(start, at);
        let found = self.rest(at, item, depth + 1)?;
        if found.is_none() {
            self.captures[number] = Capture::Open(start);
        }
        Ok(found)
    }

    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Outcome<Option<usize>> {
        if self.text.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut depth = 1;
        for end in at + 1..self.text.len() {
            self.burn(1)?;
            depth += if self.text[end] == close { -1 } else { i32::from(self.text[end] == open) };
            if depth == 0 {
                return Ok(Some(end + 1));
            }
        }
        Ok(None)
    }

    fn fits(&mut self, class: &[u8], at: usize) -> Outcome<bool> {
        self.burn(1 + class.len() / 8)?;
        Ok(self.text.get(at).is_some_and(|&byte| is_in(class, byte)))
    }

    /// The part of the pattern at `item` that stands for one byte: `a`, `%a` or `[a-z]`.
    fn class(&mut self, item: usize) -> Outcome<&'a [u8]> {
        let rest = &self.pattern[item..];
        match rest {
            [b'%'] => Err("malformed pattern (ends with '%')"),
            [b'%', ..] => Ok(&rest[..2]),
            [b'[', ..] => {
                // The first member is never the end, so `[]]` is a set of one bracket.
                let mut end = if rest.get(1) == Some(&b'^') { 2 } else { 1 };
                loop {
                    end += if *rest.get(end).ok_or("malformed pattern (missing ']')")? == b'%' { 2 } else { 1 };
                    if rest.get(end) == Some(&b']') {
                        self.burn(end / 8)?;
                        return Ok(&rest[..=end]);
                    }
                }
            }
            _ => Ok(&rest[..1]),
        }
    }
}

fn is_in(class: &[u8], byte: u8) -> bool {
    match *class {
        [b'.'] => true,
        [b'%', letter] => is_kind(letter, byte),
        [b'[', b'^', ref members @ .., b']'] => !is_member(members, byte),
        [b'[', ref members @ .., b']'] => is_member(members, byte),
        _ => class == [byte],
    }
}

fn is_member(mut members: &[u8], byte: u8) -> bool {
    loop {
        let (is_it, length) = match *members {
            [] => return false,
            [b'%', letter, ..] => (is_kind(letter, byte), 2),
            [first, b'-', last, ..] => ((first..=last).contains(&byte), 3),
            [only, ..] => (only == byte, 1),
        };
        if is_it {
            return true;
        }
        members = &members[length..];
    }
}

fn is_kind(letter: u8, byte: u8) -> bool {
    let is_it = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        _ => return letter == byte,
    };
    is_it != letter.is_ascii_uppercase()
}
