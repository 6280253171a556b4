//! Saves a game's state, and restores it into types that may have changed since.
//!
//! Serde says little about a type until it is asked to make one, so a restore is an experiment:
//!
//! 1. The [`Reader`] offers the game's `Deserialize` whatever it asks for: the saved value, else the one at the same
//!    path in `Default`, else zero.
//! 2. If that fails, the error may teach something, such as that a field is required or that two names are one field.
//!    The [`Lessons`] keep it, and the reader starts again.
//! 3. The result is saved, and compared with what was given. Every difference is a note. This sees what the reader
//!    cannot: inside `flatten` and `untagged`, and past hand-written impls.
//!
//! Only `offer` and the serde traits in `writer` are generic, and so compiled with the game on every edit.

mod error;
mod lessons;
mod notes;
mod numbers;
mod offer;
mod parts;
mod reader;
#[cfg(test)]
mod tests;
mod value;
mod writer;

use error::Error;
use lessons::Lessons;
use reader::Reader;
use serde::{Serialize, de::DeserializeOwned};
use std::cell::OnceCell;
use value::Value;
use writer::Writer;

/// How deeply a state may nest. Every recursion in this module stops there.
const MAX_DEPTH: usize = 256;

/// A game's state without its type.
pub(crate) trait State {
    fn write(&self, writer: &mut Writer) -> Result<(), Error>;
    /// Leaves the state alone if it fails.
    fn read(&mut self, reader: &mut Reader) -> Result<(), Error>;
    fn maker(&self) -> fn() -> Box<dyn State>;
}

impl<T: Default + Serialize + DeserializeOwned + 'static> State for T {
    fn write(&self, writer: &mut Writer) -> Result<(), Error> {
        self.serialize(writer)
    }

    fn read(&mut self, reader: &mut Reader) -> Result<(), Error> {
        *self = T::deserialize(reader)?;
        Ok(())
    }

    fn maker(&self) -> fn() -> Box<dyn State> {
        || Box::new(T::default())
    }
}

/// The state as CBOR.
pub(crate) fn save(state: &dyn State) -> Result<Vec<u8>, String> {
    let mut writer = Writer::default();
    state.write(&mut writer).map_err(|error| error.to_string())?;
    Ok(writer.finish())
}

/// Replaces `state` with the one that was saved, and returns a line about each way in which it had to change.
pub(crate) fn restore(state: &mut dyn State, bytes: &[u8]) -> Result<Vec<String>, String> {
    let saved = Value::parse(bytes)?;

    // Most restores never need the default, which may be as large as the state.
    let (make_default, default_bytes, default_tree) = (state.maker(), OnceCell::new(), OnceCell::new());
    let default = || {
        let bytes = default_bytes.get_or_init(|| save(&*make_default()).unwrap_or_default());
        default_tree.get_or_init(|| Value::parse(bytes).ok()).as_ref()
    };

    let mut reader = Reader::new(&saved, &default);
    while let Err(error) = state.read(&mut reader) {
        Lessons::learn(&mut reader, error)?;
        reader.rewind(&saved);
    }

    let restored = save(state)?;
    if restored == bytes {
        return Ok(Vec::new());
    }
    let mut notes = notes::compare(&saved, &Value::parse(&restored)?, &reader.unmatched);
    notes.extend(notes::zeroed(&reader.zeroed));
    Ok(notes)
}
