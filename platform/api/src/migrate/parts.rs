//! Offers the items, entries and fields of one container, with stand-ins for those that were not saved.

use super::lessons::Advice;
use super::reader::{Frame, Reader, Source, Step};
use super::value::{Entry, Value};

/// The container whose frame is at `depth`.
pub(super) struct Parts<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    pub depth: usize,
}

impl<'a> Parts<'_, 'a> {
    /// Returns to this container from whatever was read inside it.
    fn frame(&mut self) -> &mut Frame<'a> {
        self.reader.frames.truncate(self.depth + 1);
        &mut self.reader.frames[self.depth]
    }

    pub(super) fn remaining(&self) -> Option<usize> {
        self.reader.frames.get(self.depth).map(|frame| frame.length.saturating_sub(frame.next))
    }

    /// Offers the next item, if there is one.
    pub(super) fn item(&mut self) -> bool {
        let frame = self.frame();
        let index = frame.next;
        if index == frame.length {
            frame.step = Step::Outside;
            return false;
        }
        (frame.step, frame.next) = (Step::Index(index), index + 1);
        let saved = match frame.saved {
            Value::List(items) => items.get(index).map(Source::Value),
            Value::Bytes(bytes) => bytes.get(index).copied().map(Source::Byte),
            Value::Skipped => None,
            only => (index == 0).then_some(Source::Value(only)),
        };
        let source = saved.unwrap_or_else(|| self.reader.default_or_zero());
        self.reader.offer(source);
        true
    }

    /// Offers the next key, if there is one: first the saved ones that are still wanted, and then the new.
    pub(super) fn key(&mut self) -> bool {
        let frame = self.frame();
        let entries: &'a [Entry] = frame.saved.entries();
        while let Some((key, value)) = entries.get(frame.next) {
            frame.next += 1;
            let is_skipped = matches!(value, Value::Skipped);
            frame.matches &= !is_skipped;
            if let (Some(fields), Value::Text(name)) = (frame.fields, key)
                && fields.get(frame.next - 1) != Some(name)
            {
                frame.matches = false;
                if !fields.contains(name) {
                    continue;
                }
            }
            if !is_skipped {
                frame.step = match (frame.saved, key) {
                    (Value::Struct(_), Value::Text(name)) => Step::Name(name),
                    _ => Step::Key(key),
                };
                frame.value = Source::Value(value);
                self.reader.offer(Source::Value(key));
                return true;
            }
        }
        frame.step = Step::Outside;
        !frame.matches && self.new_key()
    }

    fn new_key(&mut self) -> bool {
        let (reader, depth) = (&mut *self.reader, self.depth);
        let frame = &reader.frames[depth];
        let (saved, asked) = (frame.saved, frame.next - frame.length);
        let default = || reader.default_here(depth);
        let found = match frame.fields {
            Some(fields) => fields.iter().enumerate().skip(asked).find_map(|(index, &name)| {
                let advice = || reader.lessons.advice(frame, name);
                let source = match saved.field(name) {
                    // It was empty when saved, whatever `Default` holds.
                    Some(Value::Skipped) if advice() == Some(Advice::Fill) => Source::Zero,
                    Some(_) => return None,
                    None => match (advice(), default().and_then(|default| default.field(name))) {
                        (Some(Advice::Fill), None | Some(Value::Skipped)) => Source::Zero,
                        (Some(Advice::Leave), _) | (None, None | Some(Value::Skipped)) => return None,
                        (_, Some(value)) => Source::Value(value),
                    },
                };
                Some((index, name, source))
            }),
            None => reader.lessons.guess(frame, asked, &default),
        };
        if let Some(fields) = frame.fields.filter(|fields| !reader.unmatched.contains(fields)) {
            reader.unmatched.push(fields);
        }
        let Some((index, name, value)) = found else { return false };
        let frame = &mut reader.frames[depth];
        (frame.step, frame.value, frame.next) = (Step::New(name), value, frame.length + index + 1);
        reader.offer(Source::Name(name));
        true
    }

    /// Offers the value of the last key, or a variant's fields.
    pub(super) fn value(&mut self) -> &mut Reader<'a> {
        let value = self.frame().value;
        self.reader.offer(value);
        self.reader
    }
}
