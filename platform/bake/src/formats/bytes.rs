//! Reading little-endian fields and bits, with faults that say where.

use crate::report::Fault;

/// A fault at byte `at` of a file.
pub fn damaged(at: usize, cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!("at byte {at}, {cause}"), "extract or export the file again")
}

/// A place in a file, and an end that may not be passed.
#[derive(Clone, Copy)]
pub struct Bytes<'a> {
    /// From the start of the file.
    bytes: &'a [u8],
    pub at: usize,
}

impl<'a> Bytes<'a> {
    pub fn new(bytes: &'a [u8], at: usize) -> Self {
        Self { bytes, at }
    }

    pub fn is_empty(&self) -> bool {
        self.at >= self.bytes.len()
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        let taken = self.bytes.get(self.at..).and_then(|rest| rest.get(..count));
        let taken = taken.ok_or_else(|| damaged(self.at, "the data is cut short"))?;
        self.at += count;
        Ok(taken)
    }

    /// Splits off the next `count` bytes.
    pub fn part(&mut self, count: usize) -> Result<Self, Fault> {
        let at = self.at;
        self.take(count)?;
        Ok(Self { bytes: &self.bytes[..self.at], at })
    }

    pub fn u8(&mut self) -> Result<u8, Fault> {
        Ok(self.take(1)?[0])
    }

    pub fn i16(&mut self) -> Result<i16, Fault> {
        self.take(2).map(|b| i16::from_le_bytes([b[0], b[1]]))
    }

    pub fn i32(&mut self) -> Result<i32, Fault> {
        self.take(4).map(|b| i32::from_le_bytes([b[0], b[1], b[2], b[3]]))
    }

    /// A count or an offset, of 32 bits.
    pub fn size(&mut self) -> Result<usize, Fault> {
        self.i32().map(|value| value as u32 as usize)
    }
}

/// A stream that gives each byte's least significant bit first.
pub struct Bits<'a> {
    bytes: &'a [u8],
    at: usize,
    end: usize,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8], byte: usize) -> Self {
        Self { bytes, at: byte.min(bytes.len()) * 8, end: bytes.len() * 8 }
    }

    pub fn left(&self) -> usize {
        self.end - self.at
    }

    pub fn byte(&self) -> usize {
        self.at / 8
    }

    pub fn align(&mut self) {
        self.at = self.at.next_multiple_of(8).min(self.end);
    }

    /// Splits off the next `count` bits.
    pub fn part(&mut self, count: usize) -> Result<Self, Fault> {
        if count > self.left() {
            return Err(damaged(self.byte(), "a stream of bits is cut short"));
        }
        self.at += count;
        Ok(Self { bytes: self.bytes, at: self.at - count, end: self.at })
    }

    /// Up to 32 bits.
    pub fn take(&mut self, count: u32) -> Result<u32, Fault> {
        let Self { at, end, .. } = self.part(count as usize)?;
        let window = self.bytes[at / 8..end.div_ceil(8)].iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        Ok((window >> (at % 8) & ((1 << count) - 1)) as u32)
    }

    pub fn signed(&mut self, count: u32) -> Result<i32, Fault> {
        self.take(count).map(|value| if count == 0 { 0 } else { (value << (32 - count)) as i32 >> (32 - count) })
    }

    pub fn flag(&mut self) -> Result<bool, Fault> {
        Ok(self.take(1)? == 1)
    }
}
