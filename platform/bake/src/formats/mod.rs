//! A module for each format. Each turns one file's bytes into a value, and reads nothing else.

pub mod gpl;
pub mod object_table;
pub mod png;
pub mod settings;
mod text;
pub mod tiled;

use crate::report::Fault;

/// What a file holds, and what was left out of that.
pub struct Decoded<T> {
    pub value: T,
    pub warnings: Vec<Fault>,
}

impl<T> From<T> for Decoded<T> {
    fn from(value: T) -> Self {
        Self { value, warnings: Vec::new() }
    }
}
