//! What failed attempts have shown about the game's types, and what to say when they show nothing more.
//!
//! A lesson is about a type, so it serves for every item of a list. None is learnt twice, so the attempts end.

use super::error::{Cause, Error};
use super::reader::{Frame, Names, Reader, Source, Step};
use super::value::Value;
use std::fmt::Write;

/// What to do about a field that serde lists but the saved struct lacks. Without advice it is offered only if the
/// game's `Default` has it, which leaves room for `serde(default)`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Advice {
    /// Never offer it: an alias has filled it already.
    Leave,
    /// Offer zero if need be: the struct cannot do without it.
    Fill,
}

struct Lesson {
    reader: &'static str,
    fields: Names,
    field: &'static str,
    advice: Advice,
    /// The fields that were saved. [`Advice::Leave`] holds only beside these, since the alias is among them.
    saved: Vec<String>,
}

/// A new field of a flattened struct or an internally tagged enum. Serde buffers those before it looks at them, so it
/// never asks for the field's type, and each kind of zero has to be tried in turn.
struct Guess {
    reader: &'static str,
    tag: Option<String>,
    field: &'static str,
    /// An index into [`ZEROS`].
    zero: usize,
    /// The first variant, once the field has turned out to be an enum.
    variant: Option<&'static str>,
}

const ZEROS: [Source; 5] =
    [Source::Zero, Source::Byte(0), Source::Value(&Value::Bool(false)), Source::Name(""), Source::Name("\0")];

#[derive(Default)]
pub(super) struct Lessons {
    lessons: Vec<Lesson>,
    guesses: Vec<Guess>,
}

/// An internally tagged enum saves its variant's name first. Serde reads one as a pair of the tag and the rest.
fn tag<'a>(frame: &Frame<'a>) -> Option<&'a str> {
    frame.saved.entries().first().filter(|_| frame.reader.starts_with('('))?.1.text()
}

fn saved_names<'a>(frame: &Frame<'a>) -> impl Iterator<Item = &'a str> {
    frame.saved.entries().iter().filter_map(|(key, _)| key.text())
}

impl Lesson {
    fn is_about(&self, frame: &Frame, field: &str) -> bool {
        self.field == field
            && self.reader == frame.reader
            && Some(self.fields) == frame.fields
            && (self.advice == Advice::Fill || saved_names(frame).eq(&self.saved))
    }
}

impl Guess {
    fn is_about(&self, frame: &Frame) -> bool {
        self.reader == frame.reader && self.tag.as_deref() == tag(frame)
    }
}

impl Lessons {
    pub(super) fn advice(&self, frame: &Frame, field: &str) -> Option<Advice> {
        [Advice::Leave, Advice::Fill].into_iter().find(|advice| self.has(frame, field, *advice))
    }

    fn has(&self, frame: &Frame, field: &str, advice: Advice) -> bool {
        self.lessons.iter().any(|lesson| lesson.advice == advice && lesson.is_about(frame, field))
    }

    /// The first guess from `start` on that `frame` needs: its index, its field and the value to try.
    pub(super) fn guess<'a>(
        &self,
        frame: &Frame<'a>,
        start: usize,
        default: &dyn Fn() -> Option<&'a Value<'a>>,
    ) -> Option<(usize, &'static str, Source<'a>)> {
        let is_given = |field| frame.saved.field(field).is_some_and(|value| *value != Value::Skipped);
        let mut guesses = self.guesses.iter().enumerate().skip(start);
        let (index, guess) = guesses.find(|(_, guess)| guess.is_about(frame) && !is_given(guess.field))?;
        let is_same_variant =
            |default: &&Value| tag(frame).is_none() || default.entries().first() == frame.saved.entries().first();
        let default = default().filter(is_same_variant).filter(|_| frame.saved.field(guess.field).is_none());
        let source = match (default.and_then(|default| default.field(guess.field)), guess.variant) {
            (Some(value), _) => Source::Value(value),
            (None, Some(variant)) => Source::Name(variant),
            (None, None) => ZEROS.get(guess.zero).copied().unwrap_or_else(|| container(guess.zero - ZEROS.len())),
        };
        Some((index, guess.field, source))
    }

    /// Learns from the attempt that `error` ended, or else explains it.
    pub(super) fn learn(reader: &mut Reader, error: Error) -> Result<(), String> {
        let Reader { lessons, frames, .. } = reader;
        let learnt = lessons.learn_required(frames.last(), &error.0)
            || lessons.learn_guess(frames.last(), &error.0)
            || lessons.learn_unwanted(frames);
        if learnt { Ok(()) } else { Err(lessons.explain(frames, &error)) }
    }

    fn learn_required(&mut self, frame: Option<&Frame>, cause: &Cause) -> bool {
        let (Some(frame), Cause::Missing(field)) = (frame, cause) else { return false };
        self.advise(frame, field, Advice::Fill)
    }

    /// A struct that turns down a field which it was never saved with may not have wanted it.
    fn learn_unwanted(&mut self, frames: &[Frame]) -> bool {
        let innermost = frames.iter().rev().find_map(|frame| match frame.step {
            Step::New(field) => Some((frame, field)),
            _ => None,
        });
        innermost.is_some_and(|(frame, field)| self.advise(frame, field, Advice::Leave))
    }

    /// Says whether the advice is new.
    fn advise(&mut self, frame: &Frame, field: &str, advice: Advice) -> bool {
        let Some(fields) = frame.fields else { return false };
        let Some(&field) = fields.iter().find(|name| **name == field) else { return false };
        let is_new = !self.has(frame, field, advice);
        if is_new {
            let saved = saved_names(frame).map(String::from).collect();
            self.lessons.push(Lesson { reader: frame.reader, fields, field, advice, saved });
        }
        is_new
    }

    fn learn_guess(&mut self, frame: Option<&Frame>, cause: &Cause) -> bool {
        let Some(frame) = frame.filter(|frame| frame.fields.is_none() && matches!(frame.step, Step::Outside)) else {
            return false;
        };
        let mut guesses = self.guesses.iter_mut().filter(|guess| guess.is_about(frame));
        if let Cause::Missing(field) = *cause {
            let is_new = guesses.all(|guess| guess.field != field);
            let tag = tag(frame).map(String::from);
            self.guesses.extend(is_new.then_some(Guess { reader: frame.reader, tag, field, zero: 0, variant: None }));
            return is_new;
        }
        // Serde checks the values that it has before it misses any, so only the latest guess can be wrong.
        let Some(guess) = guesses.next_back().filter(|guess| guess.variant.is_none()) else { return false };
        match cause {
            Cause::Variant(name, [first, ..]) if name.is_empty() => guess.variant = Some(first),
            _ => guess.zero += 1,
        }
        guess.zero < ZEROS.len() + CONTAINERS
    }

    /// Names the path, what is wrong there and what to do.
    fn explain(&self, frames: &[Frame], error: &Error) -> String {
        let new = frames.iter().position(|frame| matches!(frame.step, Step::New(_)));
        let mut path = String::new();
        for frame in frames.iter().take(new.map_or(12, |depth| depth + 1)) {
            _ = match frame.step {
                Step::Outside => Ok(()),
                Step::Index(index) => write!(path, "[{index}]"),
                Step::Key(key) => write!(path, "[{key}]"),
                Step::Name(_) if matches!(&*error.0, Cause::Variant(name, _) if is_at(frame, frames, name)) => Ok(()),
                Step::Name(name) | Step::New(name) => write!(path, ".{name}"),
            };
        }
        let place = if path.is_empty() { "the state".into() } else { format!("`{}`", path.trim_start_matches('.')) };
        let given_up = frames.last().and_then(|frame| {
            self.guesses.iter().find(|guess| guess.is_about(frame) && guess.zero >= ZEROS.len() + CONTAINERS)
        });
        match (&*error.0, given_up) {
            _ if new.is_some() => format!("{place} is new, and its type has no zero. Give it `#[serde(default)]`"),
            (_, Some(Guess { field, .. })) | (Cause::Missing(field), _) => {
                format!("{place} needs a value for the new field `{field}`. Give that field `#[serde(default)]`")
            }
            (Cause::Variant(name, _), _) => {
                format!("{place} {error}. Put it back, or mark the one that replaces it `#[serde(alias = {name:?})]`")
            }
            (Cause::Type { .. }, _) => {
                format!("{place} {error}. Change it back, or rename the field to start it afresh")
            }
            (Cause::Range { .. }, _) => {
                format!("{place} {error}. Widen the type, or rename the field to start it afresh")
            }
            (Cause::TooDeep, _) => format!("{place} cannot be restored: {error}"),
            (Cause::Other(_), _) => format!(
                "{place} was refused: {error}. Give new fields `#[serde(default)]`, or rename this one to start it afresh"
            ),
        }
    }
}

/// Whether `frame` is the innermost, and is reading the variant `name`.
fn is_at(frame: &Frame, frames: &[Frame], name: &str) -> bool {
    frames.last().is_some_and(|last| std::ptr::eq(last, frame)) && matches!(frame.step, Step::Name(at) if at == name)
}

const CONTAINERS: usize = 5;

/// The zeros that follow [`ZEROS`]: an empty list, then two to four numbers for the likes of `Vec2`, then an empty map.
fn container(index: usize) -> Source<'static> {
    static ALL: std::sync::LazyLock<[Value; CONTAINERS]> = std::sync::LazyLock::new(|| {
        let list = |length| Value::List((0..length).map(|_| Value::Integer(false, [0; 2])).collect());
        [list(0), list(2), list(3), list(4), Value::Map(Box::new([]))]
    });
    ALL.get(index).map_or(Source::Zero, Source::Value)
}
