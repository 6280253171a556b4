//! Tables of rules and words, read from CSV text as people type it and spreadsheets save it.
//!
//! ```
//! # use rushlight_kit::table::{Table, TableError};
//! let table = Table::parse("shop.csv", "item,price\nrope,12\nlamp,cheap\n")?;
//! let prices: Result<Vec<i32>, _> = table.rows().map(|row| row.number("price", 0..=999)).collect();
//! assert!(prices.unwrap_err().to_string().starts_with("shop.csv, line 3, column 2 (price): "));
//! # Ok::<(), TableError>(())
//! ```

mod read;
mod row;
#[cfg(test)]
mod tests;

pub use row::Row;
use rushlight_api::Assets;
use std::fmt;

/// A header of column names, and the rows under it.
#[derive(Clone, Debug)]
pub struct Table {
    file: String,
    header: Record,
    records: Vec<Record>,
}

/// The trimmed cells of one row, and the line on which it starts.
#[derive(Clone, Debug)]
struct Record {
    line: usize,
    cells: Vec<String>,
}

impl Table {
    /// Reads `text`. Errors call it `file`.
    ///
    /// # Errors
    /// If it is empty, too large or of a later version, names a column twice, or has a stray quote or a spare cell.
    pub fn parse(file: &str, text: &str) -> Result<Self, TableError> {
        read::table(file, text)
    }

    /// Reads a file of the game's data, such as `"rules/units.csv"`.
    ///
    /// # Errors
    /// If there is no such file, or [`parse`](Self::parse) refuses it.
    pub fn load(assets: &Assets, path: &str) -> Result<Self, TableError> {
        let missing = || TableError::new(path, 0, "there is no such table; add it to the game's data folder");
        Self::parse(path, assets.text(path).ok_or_else(missing)?)
    }

    /// The names of the columns, in lower case. A column without a name is `""`.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.header.cells.iter().map(String::as_str)
    }

    /// Checks that the header names each of these columns.
    pub fn require(&self, columns: &[&str]) -> Result<(), TableError> {
        let Some(missing) = columns.iter().find(|column| self.position(column).is_none()) else { return Ok(()) };
        let message = format!("the header has no column `{missing}`; add it, or put # before a line that is a title");
        Err(TableError::new(&self.file, self.header.line, message))
    }

    /// The rows under the header, without blank ones and comments.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.records.iter().map(|record| Row { table: self, record })
    }

    fn position(&self, column: &str) -> Option<usize> {
        self.columns().position(|name| name.eq_ignore_ascii_case(column))
    }
}

/// What is wrong with a table, where, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableError {
    /// The table's file.
    pub file: String,
    /// The line on which the row starts, from 1. It is 0 for a fault of the whole file.
    pub line: usize,
    /// The column, from 1. It is 0 for a fault of the whole row.
    pub column: usize,
    /// The column's name, if it has one.
    pub heading: String,
    /// The cause and the remedy.
    pub message: String,
}

impl TableError {
    fn new(file: &str, line: usize, message: impl Into<String>) -> Self {
        Self { file: file.into(), line, column: 0, heading: String::new(), message: message.into() }
    }

    fn in_column(self, index: usize) -> Self {
        Self { column: index + 1, ..self }
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.file)?;
        if self.line > 0 {
            write!(f, ", line {}", self.line)?;
        }
        if self.column > 0 {
            write!(f, ", column {}", self.column)?;
        }
        if !self.heading.is_empty() {
            write!(f, " ({})", self.heading)?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for TableError {}
