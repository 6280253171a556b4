//! `objects.txt`: a row for each kind of object, with columns found by name.

use super::{Decoded, text};
use crate::report::Fault;
use csv::{ReaderBuilder, StringRecord, Trim};
use rushlight_api::pack::layout::ModeRecord;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

const PLAIN_COLUMNS: [&str; 5] = ["Name", "Sync", "Xoffset", "Yoffset", "Radius"];
const MODE_COLUMNS: [&str; 5] = ["FrameCnt", "FrameDelta", "CycleAnim", "Start", "Lit"];
/// How far down the header may be, below titles and blank lines.
const HEADER_SEARCH: usize = 20;

/// One kind of object. Its modes have no sheets yet.
pub struct ObjectRow {
    pub line: u32,
    pub name: String,
    pub synchronized: bool,
    pub offset: [i16; 2],
    pub radius: f32,
    pub modes: [ModeRecord; 8],
}

pub fn decode(bytes: &[u8]) -> Result<Decoded<Vec<ObjectRow>>, Fault> {
    let text = text::decode(bytes);
    // A spreadsheet may save the table again with another separator.
    let (header, records) =
        [b'\t', b';', b','].into_iter().find_map(|separator| split(&text, separator)).ok_or_else(|| {
            Fault::new("no row has the headings Name and FrameCnt0 to 7", "add that header, with tabs between columns")
        })?;
    let header = Header::new(header)?;

    let mut decoded = Decoded::from(Vec::new());
    decoded.warnings.extend(header.unused());
    let mut names = BTreeSet::new();
    for (line, cells) in records {
        let row = Row { header: &header, cells: &cells };
        let comment = cells.get(0).is_some_and(|cell| cell.starts_with('#'));
        if comment || cells.iter().all(str::is_empty) || cells == header.cells {
            continue;
        }
        let object = row.object(line).map_err(|fault| fault.at(line))?;
        if !names.insert(object.name.to_lowercase()) {
            return Err(Fault::new(format!("{} has a second row", text::quote(&object.name)), "rename one").at(line));
        }
        decoded.value.push(object);
    }
    Ok(decoded)
}

type Line = (u32, StringRecord);

/// The header and the rows after it, if there is a header when `separator` divides the cells.
fn split(text: &str, separator: u8) -> Option<(Line, impl Iterator<Item = Line>)> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // With text from memory and rows of any length, the reader has no way to fail.
    let mut records = builder.from_reader(text.as_bytes()).into_records().flatten().map(|cells| {
        // The reader's position is before any blank lines that it skipped.
        let (line, byte) = cells.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        ((line + text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count()) as u32, cells)
    });
    let header = records.by_ref().take(HEADER_SEARCH).find(|(_, cells)| {
        cells.iter().any(|cell| key(cell) == "name") && cells.iter().any(|cell| key(cell).starts_with("framecnt"))
    })?;
    Some((header, records))
}

/// A heading without its case, spaces and punctuation.
fn key(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

struct Header {
    line: u32,
    cells: StringRecord,
    keys: Vec<String>,
}

impl Header {
    fn new((line, cells): Line) -> Result<Self, Fault> {
        let keys: Vec<String> = cells.iter().map(key).collect();
        match Self::known().find(|name| keys.iter().filter(|&heading| *heading == key(name)).count() > 1) {
            Some(name) => Err(Fault::new(format!("there are two columns called {name}"), "remove one").at(line)),
            None => Ok(Self { line, cells, keys }),
        }
    }

    fn known() -> impl Iterator<Item = String> {
        let numbered = MODE_COLUMNS.into_iter().flat_map(|name| (0..8).map(move |mode| format!("{name}{mode}")));
        PLAIN_COLUMNS.into_iter().map(String::from).chain(numbered)
    }

    /// Names the other columns, since a misspelt heading would read as a column of zeros.
    fn unused(&self) -> Option<Fault> {
        let known: BTreeSet<String> = Self::known().map(|name| key(&name)).collect();
        let is_unused = |cell: &&str| !cell.is_empty() && !cell.starts_with('*') && !known.contains(&key(cell));
        let unused = self.cells.iter().filter(is_unused).collect::<Vec<_>>().join(", ");
        let cause = format!("the columns {} are not read", text::quote(&unused));
        let remedy = "check their spelling, or begin a heading with * to mark it as a note";
        (!unused.is_empty()).then(|| Fault::new(cause, remedy).at(self.line))
    }
}

struct Row<'a> {
    header: &'a Header,
    cells: &'a StringRecord,
}

impl Row<'_> {
    fn object(&self, line: u32) -> Result<ObjectRow, Fault> {
        if self.cells.iter().skip(self.header.keys.len()).any(|cell| !cell.is_empty()) {
            return Err(Fault::new("this row has more cells than the header", "remove the extra separator"));
        }
        let name = self.cell("Name");
        if name.is_empty() {
            return Err(Fault::new("this row has no Name", "name it or delete it"));
        }
        let mut modes = [ModeRecord::default(); 8];
        for (number, mode) in modes.iter_mut().enumerate() {
            *mode = self.mode(number)?;
        }
        if modes.iter().all(|mode| mode.frames == 0) {
            let cause = format!("{} has no frames in any mode", text::quote(name));
            return Err(Fault::new(cause, "fill in one of FrameCnt0 to FrameCnt7, or begin the row with #"));
        }
        let offset = |column| self.whole(column, -16_384..=16_384).map(|pixels| pixels as i16);
        Ok(ObjectRow {
            line,
            name: name.to_owned(),
            synchronized: self.flag("Sync")?,
            offset: [offset("Xoffset")?, offset("Yoffset")?],
            radius: self.length("Radius")?,
            modes,
        })
    }

    fn mode(&self, number: usize) -> Result<ModeRecord, Fault> {
        let count = |column: &str| self.whole(&format!("{column}{number}"), 0..=16_384).map(|count| count as u16);
        Ok(ModeRecord {
            frames: count("FrameCnt")?,
            speed: count("FrameDelta")?,
            start: count("Start")?,
            looping: self.flag(&format!("CycleAnim{number}"))?.into(),
            light: self.length(&format!("Lit{number}"))?,
            ..ModeRecord::default()
        })
    }

    /// A missing column is empty.
    fn cell(&self, column: &str) -> &str {
        let at = self.header.keys.iter().position(|heading| heading.eq_ignore_ascii_case(column));
        at.and_then(|at| self.cells.get(at)).unwrap_or_default()
    }

    /// An empty cell is 0. A comma is a decimal point, unless it could be a thousands separator.
    fn number(&self, column: &str) -> Option<f64> {
        let cell = self.cell(column).replace('−', "-");
        match cell.split_once(',') {
            _ if cell.is_empty() => Some(0.0),
            Some((units, decimals)) if decimals.len() == 3 && units != "0" => None,
            _ => cell.replace(',', ".").parse().ok(),
        }
    }

    fn whole(&self, column: &str, range: RangeInclusive<i32>) -> Result<i32, Fault> {
        let number = self.number(column).filter(|number| number.fract() == 0.0).map(|number| number as i32);
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.fault(column, format!("write a whole number from {} to {}", range.start(), range.end()))
        })
    }

    fn length(&self, column: &str) -> Result<f32, Fault> {
        let length = self.number(column).filter(|number| (0.0..=16_384.0).contains(number));
        length.map(|length| length as f32).ok_or_else(|| self.fault(column, "write a number from 0 to 16384".into()))
    }

    fn flag(&self, column: &str) -> Result<bool, Fault> {
        match self.cell(column).to_lowercase().as_str() {
            "true" | "yes" => Ok(true),
            "false" | "no" => Ok(false),
            _ => self.whole(column, 0..=1).map(|flag| flag == 1),
        }
    }

    fn fault(&self, column: &str, remedy: String) -> Fault {
        Fault::new(format!("{column} cannot be {}", text::quote(self.cell(column))), remedy)
    }
}
