//! Reads a saved state where it lies, so that what is not looked at costs no more than stepping over it.
//!
//! The bytes are the part of CBOR that `rushlight_api` writes. Anything else reads as [`Kind::Damaged`].

use super::value::Value;

const UNTIL_END: u8 = 31;
const SOME: u8 = 0xc7;
const END: u8 = 0xff;

/// As deep as a saved state can be.
const MAX_DEPTH: usize = 256;

/// One step from a list or map to something in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A list's item.
    Index(usize),
    /// The value under a field's name, a variant's name or a map's key, given as CBOR.
    Key(Vec<u8>),
}

/// The value at the start of these bytes. Where it ends is found only on demand.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(pub &'a [u8]);

pub(super) enum Kind<'a> {
    /// Anything that can be typed in, except text.
    Plain(Value),
    Text(&'a str),
    Bytes(&'a [u8]),
    /// A field that `skip_serializing_if` left out.
    Skipped,
    List(Children<'a>),
    /// A struct or a map.
    Map(Children<'a>),
    Damaged,
}

impl<'a> Node<'a> {
    pub(super) fn kind(self) -> Kind<'a> {
        self.read().unwrap_or(Kind::Damaged)
    }

    fn read(self) -> Option<Kind<'a>> {
        let tags = self.0.iter().take_while(|&&byte| byte == SOME).count();
        let (first, argument, rest) = head(&self.0[tags..])?;
        let string = || rest.get(..usize::try_from(argument?).ok()?);
        let big = || Some(u128::from_be_bytes(rest.get(1..17)?.try_into().ok()?));
        let children = |has_keys| Children { rest, left: argument, has_keys, is_past_start: false };
        Some(match first {
            0x00..0x20 => Kind::Plain(Value::Natural(argument?.into())),
            0x20..0x40 => Kind::Plain(Value::Negative(!i128::from(argument?))),
            0x40..0x60 => Kind::Bytes(string()?),
            0x60..0x80 => Kind::Text(str::from_utf8(string()?).ok()?),
            0x80..0xa0 => Kind::List(children(false)),
            0xa0..0xc0 => Kind::Map(children(true)),
            0xc2 => Kind::Plain(Value::Natural(big()?)),
            0xc3 => Kind::Plain(Value::Negative(!i128::try_from(big()?).ok()?)),
            0xf4 | 0xf5 => Kind::Plain(Value::Bool(first == 0xf5)),
            0xf6 => Kind::Plain(Value::None),
            0xf7 => Kind::Skipped,
            0xfa => Kind::Plain(Value::F32(f32::from_bits(argument? as u32))),
            0xfb => Kind::Plain(Value::F64(f64::from_bits(argument?))),
            _ => return None,
        })
    }

    /// Just this value's bytes.
    pub(super) fn bytes(self) -> &'a [u8] {
        &self.0[..self.0.len() - skip(self.0, 0).map_or(0, <[u8]>::len)]
    }

    pub(super) fn children(self) -> Option<Children<'a>> {
        match self.kind() {
            Kind::List(children) | Kind::Map(children) => Some(children),
            _ => None,
        }
    }

    /// The name and fields of a variant that has some. It is saved as a map of one entry, and only its capital letter
    /// tells it from other such maps.
    pub(super) fn variant(self) -> Option<(&'a str, Node<'a>, Step)> {
        let (key, fields) = self.children().filter(|children| children.left == Some(1))?.next()?;
        let Kind::Text(name) = key?.kind() else { return None };
        let step = Step::Key(key?.bytes().into());
        name.starts_with(char::is_uppercase).then_some((name, fields, step))
    }

    pub(super) fn find(self, path: &[Step]) -> Option<Self> {
        path.iter().try_fold(self, |node, step| match (node.kind(), step) {
            (Kind::List(mut items), Step::Index(index)) => Some(items.nth(*index)?.1),
            // No value's bytes begin with all those of another.
            (Kind::Map(mut entries), Step::Key(wanted)) => {
                Some(entries.find(|(key, _)| key.is_some_and(|key| key.0.starts_with(wanted)))?.1)
            }
            _ => None,
        })
    }
}

/// The items of a list, or the keys and values of a map.
pub(super) struct Children<'a> {
    /// Starts at the value last handed out, which is stepped over only if the next is wanted.
    rest: &'a [u8],
    /// How many are to come. A struct does not say.
    pub left: Option<u64>,
    has_keys: bool,
    is_past_start: bool,
}

impl<'a> Iterator for Children<'a> {
    type Item = (Option<Node<'a>>, Node<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(left) = &mut self.left {
            *left = left.checked_sub(1)?;
        }
        if std::mem::replace(&mut self.is_past_start, true) {
            self.rest = skip(self.rest, 0)?;
        }
        self.rest.first().filter(|&&byte| byte != END)?;
        let key = self.has_keys.then_some(Node(self.rest));
        if self.has_keys {
            self.rest = skip(self.rest, 0)?;
        }
        Some((key, Node(self.rest)))
    }
}

/// A value's first byte, the number or length that it holds, and the bytes after those.
#[inline]
fn head(bytes: &[u8]) -> Option<(u8, Option<u64>, &[u8])> {
    let (&first, rest) = bytes.split_first()?;
    match first & 31 {
        small @ 0..24 => Some((first, Some(small.into()), rest)),
        size @ 24..28 => {
            let (digits, rest) = rest.split_at_checked(1 << (size - 24))?;
            Some((first, Some(digits.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte))), rest))
        }
        UNTIL_END => Some((first, None, rest)),
        _ => None,
    }
}

/// The bytes after one value.
fn skip(mut bytes: &[u8], depth: usize) -> Option<&[u8]> {
    // Whatever has a length only adds to the values still owed, so just structs recurse.
    let mut owed = 1u64;
    while owed > 0 {
        let (first, argument, rest) = head(bytes)?;
        (bytes, owed) = (rest, owed - 1);
        match (first, argument) {
            (0x40..0x80, Some(length)) => bytes = bytes.get(usize::try_from(length).ok()?..)?,
            (0x80..0xa0, Some(length)) => owed = owed.checked_add(length)?,
            (0xa0..0xc0, Some(length)) => owed = owed.checked_add(length.checked_mul(2)?)?,
            (0xc0..0xe0, Some(_)) => owed = owed.checked_add(1)?,
            (_, Some(_)) => {}
            (0x80..0xc0, None) if depth < MAX_DEPTH => {
                while *bytes.first()? != END {
                    bytes = skip(bytes, depth + 1)?;
                }
                bytes = &bytes[1..];
            }
            (_, None) => return None,
        }
    }
    Some(bytes)
}
