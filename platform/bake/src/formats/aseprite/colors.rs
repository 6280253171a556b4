//! The three kinds of palette chunk. Each changes some entries of the palette so far.

use super::reader::Reader;
use crate::report::Fault;

#[derive(Clone, PartialEq)]
pub struct Colors {
    /// The entries that a pixel can name, as `0xAARRGGBB`.
    entries: [u32; 256],
    /// May be above 256.
    pub count: usize,
    /// Files that have the new chunk repeat it in the old form, without its alpha.
    from_new_chunk: bool,
}

impl Colors {
    pub const NONE: Self = Self { entries: [0xff00_0000; 256], count: 0, from_new_chunk: false };

    pub fn entries(&self) -> &[u32] {
        &self.entries[..self.count.min(256)]
    }

    pub fn read_new(&mut self, mut chunk: Reader) -> Result<(), Fault> {
        let (count, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        chunk.bytes(8)?;
        for index in first..=last {
            let has_name = chunk.word()? & 1 != 0;
            let [r, g, b, a] = chunk.array()?;
            self.set(index as usize, [a, r, g, b]);
            if has_name {
                chunk.string()?;
            }
        }
        (self.count, self.from_new_chunk) = (count as usize, true);
        Ok(())
    }

    pub fn read_old(&mut self, mut chunk: Reader, six_bits: bool) -> Result<(), Fault> {
        if self.from_new_chunk {
            return Ok(());
        }
        let mut next = 0;
        for _ in 0..chunk.word()? {
            let [skip, count] = chunk.array()?.map(usize::from);
            let first = next + skip;
            next = first + if count == 0 { 256 } else { count };
            for index in first..next {
                let [r, g, b] = chunk.array()?.map(|level| if six_bits { level << 2 | level >> 4 } else { level });
                self.set(index, [255, r, g, b]);
            }
        }
        self.count = self.count.max(next);
        Ok(())
    }

    fn set(&mut self, index: usize, argb: [u8; 4]) {
        if let Some(entry) = self.entries.get_mut(index) {
            *entry = u32::from_be_bytes(argb);
        }
    }
}
