//! JPEG images, which only models use.

use super::sprite::{Picture, Pixels, check_size};
use crate::report::Fault;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;

pub const SIGNATURE: &[u8] = b"\xff\xd8\xff";

pub fn decode(bytes: &[u8]) -> Result<Picture, Fault> {
    let broken = |error: DecodeErrors| {
        Fault::new(format!("the JPEG is damaged ({})", error.to_string().trim()), "export it again")
    };
    let mut decoder = JpegDecoder::new(ZCursor::new(bytes));
    decoder.decode_headers().map_err(broken)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width as u32, height as u32, 1)?;
    let samples = decoder.decode().map_err(broken)?;
    let each = samples.len().checked_div(width * height).filter(|&each| each > 0);
    let each = each.ok_or_else(|| Fault::new("the JPEG has no pixels", "export it again"))?;
    let pixels = samples.chunks_exact(each).take(width * height).map(super::png::argb).collect();
    Ok(Picture { width: width as u32, height: height as u32, pixels: Pixels::Direct(pixels) })
}
