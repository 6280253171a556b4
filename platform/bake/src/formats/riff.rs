//! The container of WAV sounds and Windows palettes.

/// As much of a chunk as the file holds.
pub struct Chunk<'a> {
    pub body: &'a [u8],
    /// The length that its header gives.
    pub claimed: u32,
}

pub fn has_form(bytes: &[u8], form: &[u8; 4]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(form)
}

/// The first chunk called `name`. The length of the whole file is ignored, since many programs get it wrong.
pub fn chunk<'a>(bytes: &'a [u8], name: &[u8; 4]) -> Option<Chunk<'a>> {
    let mut rest = bytes.get(12..)?;
    loop {
        let (found, after) = rest.split_first_chunk::<4>()?;
        let (length, after) = after.split_first_chunk()?;
        let claimed = u32::from_le_bytes(*length);
        let (body, after) = after.split_at(after.len().min(claimed as usize));
        if found == name {
            return Some(Chunk { body, claimed });
        }
        // An odd length is padded with a zero, by the programs that remember to.
        rest = after.strip_prefix(&[0]).filter(|_| claimed % 2 == 1).unwrap_or(after);
    }
}
