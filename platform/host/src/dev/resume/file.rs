//! A snapshot as a file.
//!
//! After the magic come the version and a CRC-32 of the rest, then the game's name, the input and the state, each
//! after its length. Numbers are little-endian, of 32 bits.

use crate::game::journal::Snapshot;
use rushlight_api::Input;

const MAGIC: &[u8; 8] = b"RUSHSNAP";

/// A change to the layout of `Input`, other than new fields at its end, needs a new version too.
const VERSION: u32 = 1;

/// The size of the largest file that is read.
pub(super) const MAX_SIZE: u64 = 1 << 30;

pub(super) fn encode(game: &str, snapshot: &Snapshot) -> Vec<u8> {
    let mut body = Vec::new();
    for part in [game.as_bytes(), bytemuck::bytes_of(&snapshot.input), &snapshot.state] {
        body.extend((part.len() as u32).to_le_bytes());
        body.extend(part);
    }
    [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

/// Reads a snapshot of `game`, or says why this is none.
pub(super) fn decode(game: &str, bytes: &[u8]) -> Result<Snapshot, String> {
    const DAMAGED: &str = "the snapshot is damaged";
    let rest = &mut bytes.strip_prefix(MAGIC).ok_or("this is not a snapshot")?;
    match number(rest).ok_or(DAMAGED)? {
        VERSION => {}
        version if version > VERSION => {
            return Err(format!(
                "the snapshot is from a newer Rushlight (version {version}, and this reads {VERSION})"
            ));
        }
        _ => return Err(DAMAGED.into()),
    }
    number(rest).filter(|&sum| sum == crc32fast::hash(rest)).ok_or(DAMAGED)?;
    let mut part = || number(rest).and_then(|length| rest.split_off(..length as usize)).ok_or(DAMAGED);
    let (name, saved, state) = (part()?, part()?, part()?);
    if name != game.as_bytes() {
        return Err(format!("the snapshot is of another game, {:?}", String::from_utf8_lossy(name)));
    }
    // The first field is the size, which stays ours. Fields that the file lacks stay zero, which means "nothing".
    let mut input = Input::new(1, 0);
    bytemuck::bytes_of_mut(&mut input).iter_mut().zip(saved).skip(size_of::<u32>()).for_each(|(to, from)| *to = *from);
    Ok(Snapshot { input, state: state.into() })
}

fn number(rest: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_snapshot_of_this_game_and_version_is_read() {
        let mut snapshot = Snapshot { input: Input::new(30, 77), state: [1, 2, 3].into() };
        snapshot.input.advance();
        let bytes = encode("walk", &snapshot);
        assert_eq!(decode("walk", &bytes), Ok(snapshot));
        assert!(decode("run", &bytes).unwrap_err().contains(r#"another game, "walk""#));
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= 2;
            let expected = match at {
                0..8 => "not a snapshot",
                8..12 => "newer Rushlight",
                _ => "damaged",
            };
            assert!(decode("walk", &changed).unwrap_err().contains(expected), "{at}");
            assert!(decode("walk", &bytes[..at]).is_err(), "{at}");
        }
    }
}
