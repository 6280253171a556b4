//! Palette files. Colours are `0xAARRGGBB`.

mod binary;
mod written;

use super::{Decoded, text};
use crate::report::Fault;

const MAX_COLORS: usize = 256;
/// Far more than 256 colours take, even with long names and comments.
const MAX_TEXT_BYTES: usize = 1 << 20;
const BINARY_EXTENSIONS: [&str; 5] = ["act", "col", "dat", "pl2", "raw"];

/// Ask last, since bare colours are known only by their number.
pub fn recognize(extension: &str, bytes: &[u8]) -> bool {
    // Any file can happen to have the size, so its name must not claim that it is something else.
    let may_be_bare = BINARY_EXTENSIONS.contains(&extension) || matches!(extension, "" | "pal" | "bin" | "lmp");
    binary::is_riff(bytes)
        || (may_be_bare && binary::has_bare_size(bytes))
        || (bytes.len() <= MAX_TEXT_BYTES && written::recognize(&text::decode(bytes)))
}

pub fn decode(extension: &str, bytes: &[u8]) -> Result<Decoded<Vec<u32>>, Fault> {
    let text = text::decode(&bytes[..bytes.len().min(MAX_TEXT_BYTES)]);
    // Text can have the size of a bare palette: 96 lines of hex do, on Windows.
    let is_bare = binary::has_bare_size(bytes) && !written::recognize(&text);
    let decoded = if binary::is_riff(bytes) {
        binary::riff(bytes)?.into()
    } else if is_bare && (!is_text(bytes) || BINARY_EXTENSIONS.contains(&extension)) {
        binary::bare(extension, bytes)?
    } else if bytes.len() <= MAX_TEXT_BYTES && (is_text(bytes) || written::recognize(&text)) {
        written::decode(extension, &text)?
    } else {
        let cause = format!("it is not a palette that we know, and has {} bytes, not a bare one's 768", bytes.len());
        return Err(Fault::new(cause, "export it again as a GIMP palette"));
    };
    match decoded.value.len() {
        0 => Err(Fault::new("there are no colours", "add some")),
        1..=MAX_COLORS => Ok(decoded),
        _ => Err(too_many()),
    }
}

fn too_many() -> Fault {
    Fault::new(format!("there are more than {MAX_COLORS} colours"), "remove some")
}

fn is_text(bytes: &[u8]) -> bool {
    let start = text::decode(&bytes[..bytes.len().min(1024)]);
    !start.chars().any(|c| c.is_ascii_control() && !c.is_ascii_whitespace())
}

fn opaque([r, g, b]: [u8; 3]) -> u32 {
    u32::from_be_bytes([255, r, g, b])
}
