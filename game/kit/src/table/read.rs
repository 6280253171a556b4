//! From text to a header and rows.

use super::{Record, Table, TableError};

const VERSION: u32 = 1;
const MAX_BYTES: usize = 16 << 20;
const MAX_ROWS: usize = 100_000;
const MAX_COLUMNS: usize = 256;
const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub(super) fn table(file: &str, text: &str) -> Result<Table, TableError> {
    if text.len() > MAX_BYTES {
        return Err(TableError::new(file, 0, format!("the table is over {} MiB; split it", MAX_BYTES >> 20)));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let mut records = records(file, &text, separator(file, &text)?)?.into_iter();
    let Some(mut header) = records.next() else {
        return Err(TableError::new(file, 0, "the table is empty; start it with a row of column names"));
    };
    header.cells.iter_mut().for_each(|name| name.make_ascii_lowercase());
    for (index, name) in header.cells.iter().enumerate() {
        if !name.is_empty() && header.cells[..index].contains(name) {
            let message = format!("two columns are called `{name}`; rename one");
            return Err(TableError::new(file, header.line, message).in_column(index));
        }
    }
    if let Some(long) = records.as_slice().iter().find(|record| record.cells.len() > header.cells.len()) {
        let message = format!(
            "this cell has no column in the header on line {}; name one there, put quotes around a cell that holds \
             the separator, or put # before a title",
            header.line
        );
        return Err(TableError::new(file, long.line, message).in_column(header.cells.len()));
    }
    Ok(Table { file: file.into(), header, records: records.collect() })
}

/// Reads the lines above the header, and finds the separator.
fn separator(file: &str, text: &str) -> Result<char, TableError> {
    let mut stated = None;
    for line in text.lines() {
        let bare = line.trim_matches(|c: char| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c));
        if let Some(comment) = bare.strip_prefix('#') {
            let version = comment.trim().strip_prefix("version ").and_then(|number| number.parse::<u32>().ok());
            if let Some(version) = version.filter(|&version| version > VERSION) {
                let message = format!("the table is version {version}, and this game reads {VERSION}; update the game");
                return Err(TableError::new(file, 0, message));
            }
        } else if let Some(hint) = line.strip_prefix("sep=") {
            stated = hint.chars().next().filter(char::is_ascii);
        } else if !bare.is_empty() {
            // Column names are plain words, so the separator is the one that the header has most of.
            let commonest = SEPARATORS.into_iter().rev().max_by_key(|&c| line.matches(c).count());
            return Ok(stated.or(commonest).unwrap_or(','));
        }
    }
    Ok(',')
}

/// Every row that holds something, without the empty cells at its end.
fn records(file: &str, text: &str, separator: char) -> Result<Vec<Record>, TableError> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).comment(Some(b'#')).delimiter(separator as u8);
    let mut records = Vec::new();
    for cells in builder.from_reader(text.as_bytes()).into_records() {
        let cells = cells.map_err(|error| TableError::new(file, 0, error.to_string()))?;
        // The reader's position is where it began to look, before any blank lines and comments.
        let (mut line, start) = cells.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let mut source = text.get(start..).unwrap_or("");
        while let Some((_, rest)) = source.split_once('\n').filter(|_| source.starts_with(['\n', '#'])) {
            (line, source) = (line + 1, rest);
        }
        let fault = |message: String| TableError::new(file, line, message);
        for (index, cell) in cells.iter().enumerate() {
            source = skip_cell(source, cell).map_err(|message| fault(message.into()).in_column(index))?;
        }

        let first = cells.get(0).unwrap_or("").trim();
        let Some(blank) = cells.iter().rev().position(|cell| !cell.trim().is_empty()) else { continue };
        if first.starts_with('#') || records.is_empty() && first.starts_with("sep=") {
            continue;
        }
        let width = cells.len() - blank;
        if width > MAX_COLUMNS {
            return Err(fault(format!("the table has over {MAX_COLUMNS} columns; split it")));
        }
        if records.len() > MAX_ROWS {
            return Err(fault(format!("the table has over {MAX_ROWS} rows; split it")));
        }
        records.push(Record { line, cells: cells.iter().take(width).map(|cell| cell.trim().into()).collect() });
    }
    Ok(records)
}

/// Steps over the source of `cell` and its separator. The reader accepts any quoting at all, so that a forgotten quote
/// would swallow the rows below it; here each cell is held against what was typed.
fn skip_cell<'a>(source: &'a str, cell: &str) -> Result<&'a str, &'static str> {
    let rest = if let Some(inside) = source.strip_prefix('"') {
        let closed = inside.strip_prefix(&cell.trim_end_matches(' ').replace('"', "\"\""));
        let rest = closed.and_then(|rest| rest.trim_start_matches(' ').strip_prefix('"'));
        rest.ok_or("this cell's quotes do not match; end it with \", and write \"\" for a quote inside it")?
            .trim_start_matches(' ')
    } else if cell.trim_start().starts_with('"') {
        return Err("there is a space before this cell's opening quote; remove it");
    } else {
        source.get(cell.len()..).unwrap_or("")
    };
    Ok(rest.get(1..).unwrap_or(""))
}
