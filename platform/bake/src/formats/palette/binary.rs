//! RIFF palettes, and those that are little more than 256 triples: ACT, `.col`, `pal.dat` and PL2.

use super::opaque;
use crate::formats::{Decoded, riff};
use crate::report::Fault;

const BARE: usize = 768;
/// The triples, then a count and a transparent index.
const ACT: usize = BARE + 4;
/// Quadruples, then shading tables, which the renderer makes for itself.
const PL2: usize = 443_175;

pub fn is_riff(bytes: &[u8]) -> bool {
    riff::has_form(bytes, b"PAL ")
}

pub fn has_bare_size(bytes: &[u8]) -> bool {
    matches!(bytes.len(), BARE | ACT | PL2)
}

pub fn riff(bytes: &[u8]) -> Result<Vec<u32>, Fault> {
    let colors = || {
        let ([_, _, low, high], entries) = riff::chunk(bytes, b"data")?.body.split_first_chunk()?;
        entries.get(..4 * usize::from(u16::from_le_bytes([*low, *high]))).map(quadruples)
    };
    colors().ok_or_else(|| Fault::new("the RIFF palette is cut short", "export it again"))
}

/// Nothing in 768 bytes says which channel comes first, so here the extension has to.
pub fn bare(extension: &str, bytes: &[u8]) -> Result<Decoded<Vec<u32>>, Fault> {
    let triples = bytes[..BARE].as_chunks::<3>().0.iter().copied();
    let fits_six_bits = bytes.iter().all(|&channel| channel < 64);
    Ok(match (bytes.len(), extension) {
        (PL2, _) => quadruples(&bytes[..1024]).into(),
        (ACT, _) => act(triples.map(opaque).collect(), &bytes[BARE..])?.into(),
        (_, "dat") => triples.map(|[b, g, r]| opaque([r, g, b])).collect::<Vec<_>>().into(),
        _ if fits_six_bits && extension != "act" => {
            let mut decoded = Decoded::from(triples.map(|rgb| opaque(rgb.map(|value| value * 4))).collect::<Vec<_>>());
            if extension != "col" {
                let remedy = "end its name with .col if that is right, or .act if it is really this dark";
                decoded.warnings.push(Fault::new("no value is above 63, so it was read as a 6-bit palette", remedy));
            }
            decoded
        }
        _ => triples.map(opaque).collect::<Vec<_>>().into(),
    })
}

fn act(mut colors: Vec<u32>, trailer: &[u8]) -> Result<Vec<u32>, Fault> {
    let [count, transparent] = [0, 2].map(|at| usize::from(u16::from_be_bytes([trailer[at], trailer[at + 1]])));
    match count {
        // Both are written by programs that mean "all".
        0 | 0xffff => {}
        1..=256 => colors.truncate(count),
        _ => return Err(Fault::new(format!("byte {BARE} claims {count} colours of 256"), "export it again")),
    }
    if let Some(color) = colors.get_mut(transparent) {
        *color &= 0x00ff_ffff;
    }
    Ok(colors)
}

/// The fourth byte is flags or padding, never alpha.
fn quadruples(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&[r, g, b, _]| opaque([r, g, b])).collect()
}
