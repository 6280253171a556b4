//! Puts scripts and tables into the pack, as they are written.

use super::Text;
use crate::report::{Fault, Report};
use crate::sources::Sources;
use rushlight_api::pack::layout::TextFileRecord;

const MAX_TOTAL_BYTES: usize = 256 << 20;

pub fn assemble(sources: &Sources, text: &mut Text, report: &mut Report) -> Vec<TextFileRecord> {
    let mut files: Vec<_> = sources.texts.iter().collect();
    files.sort_by_key(|file| file.path);
    let (mut records, mut total) = (Vec::new(), 0);
    for file in files {
        total += file.value.len();
        if total > MAX_TOTAL_BYTES {
            let cause = format!("with it, scripts and tables pass {} MiB", MAX_TOTAL_BYTES >> 20);
            report.error(file.path, Fault::new(cause, "remove some"));
            break;
        }
        records.push(TextFileRecord { path: text.add(file.path), text: text.add(file.value) });
    }
    records
}
