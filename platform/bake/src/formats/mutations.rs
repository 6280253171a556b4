//! The fuzz test that readers of sprites share.

use super::Decoded;
use super::sprite::{Frame, Pixels, Sprite};
use crate::report::Fault;

/// Changes a few bytes of each file in turn. Whatever `decode` then accepts must have all its pixels.
///
/// `RUSHLIGHT_FUZZ_ROUNDS` sets the number of rounds for a longer search.
pub fn read_whole_or_refuse(files: &[Vec<u8>], rounds: usize, decode: fn(&[u8]) -> Result<Decoded<Sprite>, Fault>) {
    let mut state = 0x9e37_79b9_7f4a_7c15_u64;
    let mut random = |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % below
    };
    for round in 0..std::env::var("RUSHLIGHT_FUZZ_ROUNDS").map_or(rounds, |rounds| rounds.parse().unwrap()) {
        let mut bytes = files[round % files.len()].clone();
        for _ in 0..=random(3) {
            let at = random(bytes.len());
            bytes[at] = [0, 1, 2, 3, 127, 128, 255, random(256) as u8][random(8)];
        }
        for Frame { picture, .. } in decode(&bytes).map_or(Vec::new(), |decoded| decoded.value.frames) {
            let valid = match picture.pixels {
                Pixels::Indexed { palette, indices } => {
                    indices.iter().filter(|&&i| usize::from(i) < palette.len()).count()
                }
                Pixels::Direct(colors) => colors.len(),
                _ => 0,
            };
            assert_eq!(valid as u32, picture.width * picture.height, "round {round}");
        }
    }
}
