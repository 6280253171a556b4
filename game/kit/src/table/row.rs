//! Typed values from one row.

use super::{Record, Table, TableError};
use std::ops::RangeInclusive;

/// One row of a [`Table`]. Columns are found by name, in any case.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub(super) table: &'a Table,
    pub(super) record: &'a Record,
}

impl<'a> Row<'a> {
    /// The line on which the row starts, from 1.
    pub fn line(&self) -> usize {
        self.record.line
    }

    /// The cell without the spaces around it. It is empty if there is no such column.
    pub fn text(&self, column: &str) -> &'a str {
        self.table.position(column).and_then(|index| self.record.cells.get(index)).map_or("", String::as_str)
    }

    /// The cell, which must not be blank.
    pub fn required(&self, column: &str) -> Result<&'a str, TableError> {
        self.table.require(&[column])?;
        match self.text(column) {
            "" => Err(self.error(column, "this cell is blank; fill it in")),
            text => Ok(text),
        }
    }

    /// The cell as a whole number within `range`.
    pub fn number(&self, column: &str, range: RangeInclusive<i32>) -> Result<i32, TableError> {
        let text = self.required(column)?;
        // Spreadsheets write 12 as 12.0 or 12,00. Three zeros could be thousands, so they are refused.
        let whole = match text.split_once(['.', ',']) {
            Some((whole, "0" | "00")) => whole,
            _ => text,
        };
        whole.replace('\u{2212}', "-").parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (low, high) = range.into_inner();
            self.error(column, &format!("`{text}` will not do; write a whole number from {low} to {high}, in digits"))
        })
    }

    /// Like [`number`](Self::number), but a blank cell or a missing column gives `default`.
    pub fn number_or(&self, column: &str, range: RangeInclusive<i32>, default: i32) -> Result<i32, TableError> {
        if self.text(column).is_empty() { Ok(default) } else { self.number(column, range) }
    }

    /// Which of `choices` the cell is, in any case.
    pub fn choice(&self, column: &str, choices: &[&str]) -> Result<usize, TableError> {
        let text = self.required(column)?;
        let unknown = || self.error(column, &format!("`{text}` is unknown; write one of {}", choices.join(", ")));
        choices.iter().position(|choice| choice.eq_ignore_ascii_case(text)).ok_or_else(unknown)
    }

    /// An error that points at this row's cell, for a game's own checks. Give the cause and the remedy.
    pub fn error(&self, column: &str, message: &str) -> TableError {
        TableError {
            column: self.table.position(column).map_or(0, |index| index + 1),
            heading: column.into(),
            ..TableError::new(&self.table.file, self.record.line, message)
        }
    }
}
