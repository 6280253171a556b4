//! Joins the object table to its sheets.

use super::Text;
use super::sheets::Sheets;
use crate::report::{Fault, Report};
use crate::sources::{Found, Sources};
use rushlight_api::pack::Mode;
use rushlight_api::pack::layout::KindRecord;
use rushlight_commands::Handle;

pub fn assemble(sources: &Sources, sheets: &Sheets, text: &mut Text, report: &mut Report) -> Vec<KindRecord> {
    let Found::Good(table) = sources.object_tables.find("objects") else { return Vec::new() };
    let mut kinds = Vec::new();
    let mut without_sheets = 0;
    for (id, row) in (0..).zip(table.value) {
        let mut modes = row.modes;
        for (record, mode) in modes.iter_mut().zip(Mode::ALL).filter(|(record, _)| record.frames > 0) {
            let name = format!("objects/{}-{}", row.name, mode.code());
            if let Some(token) = &row.token {
                let own = format!("objects/{token}/tr/{token}trlit{}hth", mode.code());
                match [name, own].iter().find_map(|name| classic_sheet(sources, sheets, name)) {
                    Some((path, sheet, frames)) => {
                        if frames < record.frames.into() {
                            let cause =
                                format!("FrameCnt{} is {}, but {path} has {frames}", mode as usize, record.frames);
                            report.warn(
                                table.path,
                                Fault::new(cause, "those are played, so correct the table").at(row.line),
                            );
                            record.frames = frames as u16;
                        }
                        record.sheet = sheet;
                    }
                    None => without_sheets += 1,
                }
                continue;
            }
            let sheet =
                find_sheet(sources, sheets, &name, record.frames.into(), mode).map_err(|fault| fault.at(row.line));
            record.sheet = report.check(table.path, sheet).unwrap_or_default();
            if row.offset == [0, 0] {
                check_anchor(sources, &name, report);
            }
        }
        kinds.push(KindRecord {
            handle: Handle::new(&row.name),
            name: text.add(&row.name),
            offset: row.offset,
            radius: row.radius,
            synchronized: row.synchronized.into(),
            id,
            modes,
        });
    }
    if without_sheets > 0 {
        let cause = format!("{without_sheets} of its modes have no sheet, and draw nothing");
        let remedy = "add those that you use, as objects/NAME-MODE or objects/TOKEN/tr/TOKENtrlitMODEhth";
        report.warn(table.path, Fault::new(cause, remedy));
    }
    kinds.sort_by_key(|kind| kind.handle);
    kinds
}

/// Its path, handle and number of frames. Diablo's table lists hundreds of objects, of which a game has a few.
fn classic_sheet<'a>(sources: &'a Sources, sheets: &Sheets, name: &str) -> Option<(&'a str, Handle, u32)> {
    let Found::Good(file) = sources.pictures.find(name) else { return None };
    Some((file.path, Handle::new(file.name), sheets.get(file.name)?.frames))
}

/// Scenery hardly ever hangs by its top-left corner, so such a sheet has most likely lost its settings.
fn check_anchor(sources: &Sources, name: &str, report: &mut Report) {
    if let (Found::Good(file), Found::Missing) = (sources.pictures.find(name), sources.settings.find(name))
        && file.value.frames.iter().all(|frame| frame.offset == [0, 0])
    {
        let cause = format!("{}.toml is missing, so this object is anchored at its top left", file.name);
        report.warn(file.path, Fault::new(cause, "restore that file, or write one with `anchor = \"bottom-center\"`"));
    }
}

fn find_sheet(sources: &Sources, sheets: &Sheets, name: &str, frames: u32, mode: Mode) -> Result<Handle, Fault> {
    let column = format!("FrameCnt{}", mode as usize);
    let file = match sources.pictures.find(name) {
        Found::Good(file) => file,
        Found::Broken => return Ok(Handle::default()),
        Found::Missing => {
            return Err(Fault::new(format!("{name}.png is missing"), format!("add it, or set {column} to 0")));
        }
    };
    match sheets.get(file.name) {
        Some(sheet) if sheet.frames != frames => {
            let cause = format!("{column} is {frames}, but the frame count of {} is {}", file.path, sheet.frames);
            Err(Fault::new(cause, format!("correct the table, or {}.toml", file.name)))
        }
        _ => Ok(Handle::new(file.name)),
    }
}
