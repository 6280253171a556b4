//! The small pieces that chunks are made of.

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use std::io::Read;

/// The size of the largest state, as CBOR.
pub(crate) const MAX_STATE: usize = 32 << 20;

/// Appends seven bits a byte, lowest first, with the top bit set on all but the last.
pub(super) fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub(super) fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(9).position(|&byte| byte < 0x80)? + 1;
    Some(bytes.split_off(..length)?.iter().rev().fold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f)))
}

pub(crate) fn deflate(state: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    DeflateEncoder::new(state, Compression::default()).read_to_end(&mut packed).expect("memory can be read");
    packed
}

/// Unpacks a state, unless it is damaged, empty or too large.
pub(crate) fn inflate(packed: &[u8]) -> Option<Vec<u8>> {
    let mut state = Vec::new();
    DeflateDecoder::new(packed).take(MAX_STATE as u64 + 1).read_to_end(&mut state).ok()?;
    (1..=MAX_STATE).contains(&state.len()).then_some(state)
}
