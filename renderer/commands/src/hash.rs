//! A quick content hash, the same on every machine. It tells images, tiles and frames apart; it is not secure.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

const SEEDS: [u64; 4] = [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb, 0xd6e8_feb8_6659_fd93];

/// Folds `value` into `hash`. The order of values matters.
#[inline]
pub fn mix(hash: u64, value: u64) -> u64 {
    let product = u128::from(hash ^ value ^ SEEDS[1]) * u128::from(SEEDS[0]);
    (product as u64 ^ (product >> 64) as u64).wrapping_add(hash.rotate_left(23))
}

/// Hashes `bytes`, starting from `seed`.
pub fn bytes(seed: u64, bytes: &[u8]) -> u64 {
    // Four chains, because one would wait for each multiplication in turn.
    let mut lanes = SEEDS.map(|lane| lane ^ seed);
    let (blocks, rest) = bytes.as_chunks::<32>();
    for block in blocks {
        for (lane, word) in lanes.iter_mut().zip(block.as_chunks::<8>().0) {
            *lane = mix(*lane, u64::from_le_bytes(*word));
        }
    }
    let mut hash = lanes.into_iter().fold(bytes.len() as u64, mix);
    for part in rest.chunks(8) {
        let mut word = [0; 8];
        word[..part.len()].copy_from_slice(part);
        hash = mix(hash, u64::from_le_bytes(word));
    }
    hash
}

/// A [`Hasher`] over [`mix`] and [`bytes`].
#[derive(Clone, Copy, Debug, Default)]
pub struct QuickHasher(u64);

impl Hasher for QuickHasher {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, data: &[u8]) {
        self.0 = bytes(self.0, data);
    }

    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.0 = mix(self.0, value);
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }
}

/// A map for look-ups inside a frame, where the standard hasher would cost more than the work.
pub type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<QuickHasher>>;

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn every_bit_and_the_length_change_the_hash() {
        let mut seen = HashSet::new();
        for length in 0..80 {
            let mut data = vec![0u8; length];
            assert!(seen.insert(super::bytes(0, &data)));
            for bit in 0..length * 8 {
                data[bit / 8] ^= 1 << (bit % 8);
                assert!(seen.insert(super::bytes(0, &data)));
                data[bit / 8] = 0;
            }
        }
    }
}
