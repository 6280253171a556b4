//! Text as editors and spreadsheets save it.

use super::Decoded;
use crate::report::Fault;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

/// Those of scripts and tables, which go into the pack as text for the game to read.
pub const EXTENSIONS: [&str; 3] = ["lua", "csv", "tsv"];
const MAX_BYTES: usize = 8 << 20;

/// A script or a table.
pub fn decode_file(bytes: &[u8]) -> Result<Decoded<String>, Fault> {
    if bytes.len() > MAX_BYTES {
        return Err(Fault::new(format!("it is larger than {} MiB", MAX_BYTES >> 20), "split it up"));
    }
    let mut decoded = Decoded::from(decode(bytes));
    if decoded.value.contains('\0') {
        return Err(Fault::new("it is not text", "save it as plain text in UTF-8, or a table as \"CSV UTF-8\""));
    }
    // A spreadsheet's plain "CSV" is in the system's code page, and nothing in the file says which that was.
    if let (Err(error), false) = (str::from_utf8(bytes), bytes.contains(&0)) {
        let before = decode(&bytes[..error.valid_up_to()]);
        let fault = Fault::new("it is not UTF-8, and was read as Western European text", "save it as UTF-8");
        decoded.warnings.push(fault.at(line_of(&before, before.len())));
    }
    Ok(decoded)
}

/// Decodes UTF-8, UTF-16 or else Windows-1252, drops a byte-order mark, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().map(|&byte| windows_1252(byte)).collect(),
        },
    };
    // DOS tools end a file with control-Z.
    text.trim_start_matches('\u{feff}').trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n")
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(0x80).and_then(|at| FROM_0X80.chars().nth(at.into())).unwrap_or(byte.into())
}

/// Decodes base64, with or without its padding.
pub fn base64(text: &[u8]) -> Result<Vec<u8>, base64::DecodeError> {
    const LENIENT: GeneralPurposeConfig =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    const BASE64: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::STANDARD, LENIENT);
    BASE64.decode(text)
}

/// The line, from 1, that holds byte `offset`.
pub fn line_of(text: &str, offset: usize) -> u32 {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
}

/// The start of `text`, in quotes, for a message.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
