//! Walks a saved state in whatever order and shape the game's types ask for it.

use super::MAX_DEPTH;
use super::error::{Cause, Error};
use super::lessons::Lessons;
use super::parts::Parts;
use super::value::Value;
use std::collections::BTreeSet;

pub(super) type Names = &'static [&'static str];

/// What the next question will be answered from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Value(&'a Value<'a>),
    Name(&'a str),
    Byte(u8),
    /// The zero of whichever type asks.
    Zero,
}

/// The part of a container that is being read.
#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    /// Before the first part, or after the last.
    Outside,
    Index(usize),
    Key(&'a Value<'a>),
    /// A saved field, or a variant.
    Name(&'a str),
    /// A field that was not saved.
    New(&'a str),
}

/// A container that is being read. Frames are left in place by an error, and so tell where it happened.
pub(super) struct Frame<'a> {
    pub saved: &'a Value<'a>,
    /// The name of the type that is reading it.
    pub reader: &'static str,
    /// A struct's fields and their aliases, where serde tells them.
    pub fields: Option<Names>,
    pub step: Step<'a>,
    pub next: usize,
    pub length: usize,
    /// Whether the saved fields so far are just those in `fields`.
    pub matches: bool,
    /// The value of the key just offered.
    pub value: Source<'a>,
}

/// The one `Deserializer` that a game's types are compiled for.
pub(crate) struct Reader<'a> {
    pub(super) source: Source<'a>,
    pub(super) frames: Vec<Frame<'a>>,
    pub(super) lessons: Lessons,
    /// The field lists that differed from what was saved. They hold the aliases.
    pub(super) unmatched: Vec<Names>,
    /// The new fields in which a struct or enum was made of zeros. Serde gives no way to ask for its `Default`.
    pub(super) zeroed: BTreeSet<&'a str>,
    default: &'a dyn Fn() -> Option<&'a Value<'a>>,
    /// The options and newtypes around `source`. They use up no input, so a recursive one could ask for ever.
    wrappers: usize,
    /// Whether `source` is a newtype's only field, which may have been the first of several.
    alone: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(saved: &'a Value<'a>, default: &'a dyn Fn() -> Option<&'a Value<'a>>) -> Self {
        let (frames, lessons, unmatched, zeroed) = Default::default();
        Self { source: Source::Value(saved), frames, lessons, unmatched, zeroed, default, wrappers: 0, alone: false }
    }

    pub(super) fn rewind(&mut self, saved: &'a Value<'a>) {
        self.frames.clear();
        self.zeroed.clear();
        self.offer(Source::Value(saved));
    }

    pub(super) fn offer(&mut self, source: Source<'a>) {
        (self.source, self.wrappers, self.alone) = (source, 0, false);
    }

    /// The value at the current path in the game's `Default`.
    pub(super) fn default_here(&self, depth: usize) -> Option<&'a Value<'a>> {
        let found = self.frames[..depth].iter().try_fold((self.default)()?, |at, frame| match (frame.step, at) {
            (Step::Index(index), Value::List(items)) => items.get(index),
            (Step::Key(key), _) => at.entries().iter().find(|entry| entry.0 == *key).map(|entry| &entry.1),
            (Step::Name(name) | Step::New(name), _) => {
                at.field(name).or_else(|| at.field(frame.saved.renamed(name, at, frame.fields?)?))
            }
            _ => None,
        });
        found.filter(|value| !matches!(value, Value::Skipped))
    }

    pub(super) fn default_or_zero(&self) -> Source<'a> {
        self.default_here(self.frames.len()).map_or(Source::Zero, Source::Value)
    }

    /// The source, for a type that is not an `Option`.
    fn present(&mut self) -> Source<'a> {
        if let Source::Value(Value::Null | Value::Some(_) | Value::Skipped) = self.source {
            self.source = match self.default_or_zero() {
                Source::Value(Value::Null | Value::Some(_)) => Source::Zero,
                source => source,
            };
        }
        self.source
    }

    /// The source, for a type that is neither an `Option` nor a list.
    pub(super) fn single(&mut self) -> Source<'a> {
        if let (true, Source::Value(Value::List(items))) = (self.alone, self.source) {
            self.offer(items.first().map_or(Source::Zero, Source::Value));
        }
        self.present()
    }

    pub(super) fn mismatch(&self, now: &str) -> Error {
        let was = match self.source {
            Source::Value(value) => format!("{} ({value})", value.kind()),
            Source::Name(name) => format!("a name ({name:?})"),
            Source::Byte(_) | Source::Zero => "a byte".into(),
        };
        // `alloc::vec::Vec<game::Foe>` reads better as `Vec<Foe>`.
        let now = now.split_inclusive(['<', '>', ',', ' ', '(', '[']).filter_map(|part| part.rsplit("::").next());
        Cause::Type { was, now: now.collect() }.into()
    }

    pub(super) fn boolean(&mut self) -> Result<bool, Error> {
        match self.single() {
            Source::Value(Value::Bool(value)) => Ok(*value),
            Source::Zero => Ok(false),
            _ => Err(self.mismatch("bool")),
        }
    }

    pub(super) fn text(&mut self, now: &str, zero: &'static str) -> Result<&'a str, Error> {
        match self.single() {
            Source::Value(&Value::Text(text)) | Source::Name(text) => Ok(text),
            Source::Zero => Ok(zero),
            _ => Err(self.mismatch(now)),
        }
    }

    /// Steps inside an `Option`, and says whether it is `Some`.
    pub(super) fn option(&mut self) -> Result<bool, Error> {
        match self.source {
            Source::Zero | Source::Value(Value::Null | Value::Skipped) => return Ok(false),
            Source::Value(Value::Some(inner)) => self.offer(Source::Value(inner)),
            _ => self.unwrap()?,
        }
        Ok(true)
    }

    pub(super) fn newtype(&mut self) -> Result<&mut Self, Error> {
        self.unwrap()?;
        self.alone = true;
        Ok(self)
    }

    fn unwrap(&mut self) -> Result<(), Error> {
        self.wrappers += 1;
        if self.wrappers > MAX_DEPTH { Err(Cause::TooDeep.into()) } else { Ok(()) }
    }

    fn open(&mut self, reader: &'static str, fields: Option<Names>, length: usize) -> Result<Parts<'_, 'a>, Error> {
        let depth = self.frames.len();
        // One more than a state may have, since a variant without fields takes a frame too.
        if depth > MAX_DEPTH {
            return Err(Cause::TooDeep.into());
        }
        let saved = if let Source::Value(value) = self.source { value } else { &Value::Skipped };
        let matches = fields.is_some_and(|fields| fields.len() == length);
        let (step, value) = (Step::Outside, Source::Zero);
        self.frames.push(Frame { saved, reader, fields, step, next: 0, length, matches, value });
        Ok(Parts { reader: self, depth })
    }

    pub(super) fn list(&mut self, reader: &'static str) -> Result<Parts<'_, 'a>, Error> {
        match self.present() {
            Source::Value(Value::List(items)) => self.open(reader, None, items.len()),
            Source::Value(Value::Bytes(bytes)) => self.open(reader, None, bytes.len()),
            Source::Zero => self.open(reader, None, 0),
            _ => Err(self.mismatch(reader)),
        }
    }

    pub(super) fn tuple(&mut self, reader: &'static str, length: usize) -> Result<Parts<'_, 'a>, Error> {
        self.present();
        self.open(reader, None, length)
    }

    pub(super) fn map(&mut self, reader: &'static str, fields: Option<Names>) -> Result<Parts<'_, 'a>, Error> {
        match self.single() {
            Source::Value(Value::Struct(entries)) => self.open(reader, fields, entries.len()),
            Source::Value(Value::Map(entries)) if fields.is_none() => self.open(reader, None, entries.len()),
            Source::Zero => {
                // A `Vec2` is zero by default, and not worth a warning.
                if fields.is_some() && reader != std::any::type_name::<crate::Vec2>() {
                    self.note_zero();
                }
                self.open(reader, fields, 0)
            }
            _ => Err(self.mismatch(reader)),
        }
    }

    fn note_zero(&mut self) {
        self.zeroed.extend(self.frames.iter().find_map(|frame| match frame.step {
            Step::New(field) => Some(field),
            _ => None,
        }));
    }

    /// Opens an enum, and offers its variant's name.
    pub(super) fn variant(&mut self, reader: &'static str, variants: Names) -> Result<Parts<'_, 'a>, Error> {
        let (name, fields) = match self.single() {
            Source::Value(&Value::Text(name)) | Source::Name(name) => (name, None),
            Source::Value(Value::Map(entries)) => match &**entries {
                [(Value::Text(name), fields)] => (*name, Some(Source::Value(fields))),
                _ => return Err(self.mismatch(reader)),
            },
            Source::Zero if !variants.is_empty() => {
                self.note_zero();
                // An enum met again inside its own zero moves on to its next variant, and so reaches one that ends.
                let is_own_zero = |frame: &&Frame| frame.reader == reader && matches!(frame.saved, Value::Skipped);
                (variants[self.frames.iter().filter(is_own_zero).count() % variants.len()], Some(Source::Zero))
            }
            _ => return Err(self.mismatch(reader)),
        };
        let parts = self.open(reader, None, 0)?;
        let frame = &mut parts.reader.frames[parts.depth];
        frame.step = Step::Name(name);
        frame.value = fields.unwrap_or(Source::Value(&Value::Skipped));
        parts.reader.offer(Source::Name(name));
        Ok(parts)
    }
}
