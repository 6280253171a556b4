//! Finds the sections in a pack's bytes.
//!
//! References between records are not followed here. Every accessor checks its own, so even a pack forged with a
//! correct checksum yields empty results and never a panic.

use super::layout::{self, Header, MAGIC, Section, Tables, VERSION};
use super::{Assets, PackError};
use std::fmt;

/// The bytes of a pack, owned, aligned and known to be whole. The default holds no assets.
///
/// A running game never needs one. Its tests can read one that `rushlight bake` wrote.
#[derive(Clone, PartialEq, Eq)]
pub struct Pack {
    words: Vec<u64>,
}

impl Pack {
    /// Copies and checks `bytes`, which may have any alignment.
    ///
    /// # Errors
    /// If they are not a whole, undamaged pack of this version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PackError> {
        header(bytes)?;
        let pack = Self { words: bytemuck::pod_collect_to_vec(bytes) };
        Assets::open(pack.bytes())?;
        Ok(pack)
    }

    pub(super) fn from_words(words: Vec<u64>) -> Self {
        Self { words }
    }

    /// The bytes, on an 8-byte boundary.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    /// The contents. The checksum is not computed again, so this is cheap enough for every frame.
    pub fn assets(&self) -> Assets<'_> {
        Assets { tables: tables(self.bytes()).unwrap_or_default() }
    }
}

impl Default for Pack {
    fn default() -> Self {
        Tables::default().to_pack()
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pack({} bytes)", self.bytes().len())
    }
}

fn header(bytes: &[u8]) -> Result<Header, PackError> {
    let found = bytes.len() as u64;
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(PackError::Foreign);
    }
    let too_short = PackError::Truncated { found, expected: size_of::<Header>() as u64 };
    let header: Header = bytemuck::pod_read_unaligned(bytes.get(..size_of::<Header>()).ok_or(too_short)?);
    if header.version != VERSION {
        Err(PackError::Version { found: header.version })
    } else if found < header.length {
        Err(PackError::Truncated { found, expected: header.length })
    } else if found > header.length || !found.is_multiple_of(8) {
        Err(PackError::Corrupt)
    } else {
        Ok(header)
    }
}

pub(super) fn tables(bytes: &[u8]) -> Result<Tables<'_>, PackError> {
    let header = header(bytes)?;
    if !bytes.as_ptr().addr().is_multiple_of(8) {
        return Err(PackError::Misaligned);
    }
    sections(bytes, &header).ok_or(PackError::Corrupt)
}

fn sections<'a>(bytes: &'a [u8], header: &Header) -> Option<Tables<'a>> {
    let part = |offset: u64, length: u64| bytes.get(offset.try_into().ok()?..)?.get(..length.try_into().ok()?);
    let list = part(size_of::<Header>() as u64, u64::from(header.sections) * size_of::<Section>() as u64)?;
    let list: &[Section] = bytemuck::try_cast_slice(list).ok()?;

    // The count is outside the checksum, so it is checked against where the contents begin.
    if list.first()?.offset != (size_of::<Header>() + size_of_val(list)) as u64 {
        return None;
    }
    let mut tables = Tables::default();
    tables.art.id = header.checksum;
    for section in list {
        tables.set(&section.tag, part(section.offset, section.length)?)?;
    }
    Some(tables)
}

pub(super) fn verify(bytes: &[u8], checksum: u64) -> Result<(), PackError> {
    if layout::checksum(bytes) == checksum { Ok(()) } else { Err(PackError::Corrupt) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn small_pack() -> Pack {
        let mut tables = Tables { cells: &[1, 2, 3], ..Tables::default() };
        tables.art.text = b"torch";
        tables.to_pack()
    }

    #[test]
    fn sections_come_back_in_place() {
        let pack = small_pack();
        let assets = Assets::open(pack.bytes()).unwrap();
        assert_eq!(assets.tables.cells, [1, 2, 3]);
        assert_eq!(assets.art().text, b"torch");
        assert!(assets.id() == pack.assets().id() && assets.id() != Pack::default().assets().id());
        assert!(pack.bytes().as_ptr_range().contains(&assets.art().text.as_ptr()));
    }

    #[test]
    fn every_truncation_is_called_one() {
        let pack = small_pack();
        for length in 0..pack.bytes().len() {
            let error = Pack::from_bytes(&pack.bytes()[..length]).unwrap_err();
            assert!(matches!(error, PackError::Truncated { .. }), "{length} bytes: {error}");
        }
    }

    #[test]
    fn every_changed_bit_is_refused() {
        let mut bytes = small_pack().bytes().to_vec();
        for bit in 0..bytes.len() * 8 {
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(Pack::from_bytes(&bytes).is_err(), "bit {bit}");
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
    }

    #[test]
    fn other_files_versions_and_alignments_are_told_apart() {
        assert_eq!(Pack::from_bytes(b"\x89PNG"), Err(PackError::Foreign));

        let mut bytes = small_pack().bytes().to_vec();
        let mut words = vec![0u64; bytes.len() / 8 + 1];
        let shifted = &mut bytemuck::cast_slice_mut(&mut words)[1..][..bytes.len()];
        shifted.copy_from_slice(&bytes);
        assert_eq!(Assets::open(shifted).unwrap_err(), PackError::Misaligned);
        assert_eq!(Pack::from_bytes(shifted), Ok(small_pack()));

        bytes[8] = 99;
        assert_eq!(Pack::from_bytes(&bytes), Err(PackError::Version { found: 99 }));
    }
}
