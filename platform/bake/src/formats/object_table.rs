//! `objects.txt`: a row for each kind of object, with columns found by name.
//!
//! A table with a `Token` column is Diablo II's own. It has many columns that are not ours, names that repeat, and
//! rows with no frames, none of which is a slip there.

use super::{Decoded, text};
use crate::report::Fault;
use csv::{ReaderBuilder, StringRecord, Trim};
use rushlight_api::pack::layout::ModeRecord;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

const VERSION: u32 = 1;
const PLAIN_COLUMNS: [&str; 5] = ["Name", "Sync", "Xoffset", "Yoffset", "Radius"];
const MODE_COLUMNS: [&str; 5] = ["FrameCnt", "FrameDelta", "CycleAnim", "Start", "Lit"];
const MAX_ROWS: usize = 65_536;
const MAX_COLUMNS: usize = 16_384;
const MAX_BYTES: usize = 8 << 20;
/// How far down the header may be, below titles and blank lines.
const HEADER_SEARCH: usize = 20;

/// One kind of object. Its modes have no sheets yet.
pub struct ObjectRow {
    pub line: u32,
    pub name: String,
    /// In Diablo's own table, the code by which its sheets are named.
    pub token: Option<String>,
    pub synchronized: bool,
    pub offset: [i16; 2],
    pub radius: f32,
    pub modes: [ModeRecord; 8],
}

pub fn decode(bytes: &[u8]) -> Result<Decoded<Vec<ObjectRow>>, Fault> {
    if bytes.len() > MAX_BYTES {
        return Err(Fault::new(format!("it is larger than {} MiB", MAX_BYTES >> 20), "remove unused rows or columns"));
    }
    let text = text::decode(bytes);
    check_version(&text)?;
    // A spreadsheet may save the table again with another separator.
    let (header, records) =
        [b'\t', b';', b','].into_iter().find_map(|separator| split(&text, separator)).ok_or_else(|| {
            Fault::new("no row has the headings Name and FrameCnt0 to 7", "add that header, with tabs between columns")
        })?;
    let header = Header::new(header)?;

    let mut decoded = Decoded::from(Vec::new());
    decoded.warnings.extend(header.unused().filter(|_| !header.is_classic()));
    let mut names = BTreeSet::new();
    for (line, cells) in records {
        let row = Row { header: &header, cells: &cells };
        let comment = cells.get(0).is_some_and(|cell| cell.starts_with('#'));
        if comment || cells.iter().all(str::is_empty) || cells == header.cells || row.is_divider() {
            continue;
        } else if decoded.value.len() == MAX_ROWS {
            return Err(Fault::new(format!("there are more than {MAX_ROWS} rows"), "remove some").at(line));
        }
        let mut object = row.object(line).map_err(|fault| fault.at(line))?;
        if object.token.as_deref() == Some("") {
            let cause = format!("{} has no Token, but was read as an object", text::quote(&object.name));
            decoded.warnings.push(Fault::new(cause, "begin the row with # if it is a note or a total").at(line));
        }
        while header.is_classic() && names.contains(&object.name.to_lowercase()) {
            object.name += &format!("-{}", decoded.value.len());
        }
        if !names.insert(object.name.to_lowercase()) {
            return Err(Fault::new(format!("{} has a second row", text::quote(&object.name)), "rename one").at(line));
        }
        decoded.value.push(object);
    }
    Ok(decoded)
}

/// A table may say `# version 1` above its header, and is of that version if it does not.
fn check_version(text: &str) -> Result<(), Fault> {
    for (number, line) in (1..).zip(text.lines().take(HEADER_SEARCH)) {
        // A spreadsheet pads the line with separators, and may quote it.
        let bare = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | ';' | ',')).to_lowercase();
        let stated = bare.strip_prefix('#').and_then(|rest| rest.trim().strip_prefix("version")?.trim().parse().ok());
        if let Some(version) = stated.filter(|&version: &u32| version > VERSION) {
            let cause = format!("the table is version {version}, and this engine reads {VERSION}");
            return Err(Fault::new(cause, "update `rushlight`").at(number));
        } else if key(line).contains("framecnt") && !bare.starts_with('#') {
            break;
        }
    }
    Ok(())
}

type Line = (u32, StringRecord);

/// The header and the rows after it, if there is a header when `separator` divides the cells.
fn split(text: &str, separator: u8) -> Option<(Line, impl Iterator<Item = Line>)> {
    // Tables with tabs are mostly written with no quoting, and a note that opens a quote would swallow rows.
    let opens_quote = |cell: &str| cell.starts_with('"') && cell.matches('"').count() % 2 == 1;
    let columns = text.lines().take(HEADER_SEARCH).map(|line| line.matches('\t').count()).max().unwrap_or(0);
    let is_whole_row =
        |line: &&str| line.matches('\t').count() == columns && !line.rsplit('\t').take(1).any(opens_quote);
    let quoting =
        separator != b'\t' || !text.lines().filter(is_whole_row).any(|line| line.split('\t').any(opens_quote));
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).quoting(quoting).has_headers(false).flexible(true).trim(Trim::All);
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
    /// The first column with each [`key`]. A heading that begins with `*` is a note, and has none.
    columns: BTreeMap<String, usize>,
}

impl Header {
    fn new((line, cells): Line) -> Result<Self, Fault> {
        if cells.len() > MAX_COLUMNS {
            return Err(Fault::new(format!("there are more than {MAX_COLUMNS} columns"), "remove some").at(line));
        }
        let keys: Vec<_> =
            cells.iter().map(|cell| if cell.starts_with('*') { String::new() } else { key(cell) }).collect();
        match Self::known().find(|name| keys.iter().filter(|heading| heading.eq_ignore_ascii_case(name)).count() > 1) {
            Some(name) => Err(Fault::new(format!("there are two columns called {name}"), "remove one").at(line)),
            None => Ok(Self {
                line,
                cells,
                columns: keys.into_iter().enumerate().map(|(at, key)| (key, at)).rev().collect(),
            }),
        }
    }

    fn is_classic(&self) -> bool {
        self.columns.contains_key("token")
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
    /// The row that marks where Diablo's expansion begins takes no id.
    fn is_divider(&self) -> bool {
        let mut filled = self.cells.iter().filter(|cell| !cell.is_empty());
        self.header.is_classic()
            && filled.next().is_some_and(|cell| key(cell) == "expansion")
            && self.cell("Token").is_empty()
    }

    fn object(&self, line: u32) -> Result<ObjectRow, Fault> {
        if self.cells.iter().skip(self.header.cells.len()).any(|cell| !cell.is_empty()) {
            return Err(Fault::new("this row has more cells than the header", "remove the extra separator"));
        }
        let is_classic = self.header.is_classic();
        let names = [self.cell("Class"), self.cell("Name"), "object"];
        let name = names.into_iter().find(|name| !name.is_empty()).filter(|_| is_classic).unwrap_or(names[1]);
        if name.is_empty() {
            return Err(Fault::new("this row has no Name", "name it or delete it"));
        }
        let mut modes = [ModeRecord::default(); 8];
        for (number, mode) in modes.iter_mut().enumerate() {
            *mode = self.mode(number)?;
        }
        if !is_classic && modes.iter().all(|mode| mode.frames == 0) {
            let cause = format!("{} has no frames in any mode", text::quote(name));
            return Err(Fault::new(cause, "fill in one of FrameCnt0 to FrameCnt7, or begin the row with #"));
        }
        let offset = |column| self.whole(column, -16_384..=16_384).map(|pixels| pixels as i16);
        Ok(ObjectRow {
            line,
            name: name.to_owned(),
            token: is_classic.then(|| self.cell("Token").to_owned()),
            synchronized: self.flag("Sync")?,
            offset: [offset("Xoffset")?, offset("Yoffset")?],
            radius: self.length("Radius")?,
            modes,
        })
    }

    fn mode(&self, number: usize) -> Result<ModeRecord, Fault> {
        let count = |column: &str| self.whole(&format!("{column}{number}"), 0..=16_384).map(|count| count as u16);
        let switch = format!("Mode{number}");
        // Diablo's table leaves numbers in the modes that it switches off.
        if self.header.is_classic() && !self.cell(&switch).is_empty() && !self.flag(&switch)? {
            return Ok(ModeRecord::default());
        }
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
        let at = self.header.columns.get(&column.to_ascii_lowercase());
        at.and_then(|&at| self.cells.get(at)).unwrap_or_default()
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
            _ if self.header.is_classic() => self.whole(column, 0..=255).map(|flag| flag != 0),
            _ => self.whole(column, 0..=1).map(|flag| flag == 1),
        }
    }

    fn fault(&self, column: &str, remedy: String) -> Fault {
        Fault::new(format!("{column} cannot be {}", text::quote(self.cell(column))), remedy)
    }
}
