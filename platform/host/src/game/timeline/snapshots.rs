//! Saved states, compressed, and thinned to fit a budget.

use std::ops::RangeBounds;

/// Names a run of history. Replaying from a snapshot gives the later ones of its era, and says nothing of any other.
/// A reload starts a new era, and so does anything else that makes the same input lead somewhere new.
pub(in crate::game) type Era = u64;

pub(in crate::game) struct Saved {
    pub tick: u64,
    pub era: Era,
    /// LZ4, which packs 1 MB in less time than the game takes to write it. A delta from the snapshot before would
    /// tie each to its neighbour, so that none could be dropped or read alone.
    packed: Box<[u8]>,
}

impl Saved {
    pub(in crate::game) fn state(&self) -> Vec<u8> {
        lz4_flex::decompress_size_prepended(&self.packed).expect("these bytes never left memory")
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.packed.len()
    }
}

/// In order of tick, and never empty.
pub(in crate::game) struct Snapshots(Vec<Saved>);

impl Snapshots {
    pub(super) fn new(tick: u64, state: &[u8]) -> Self {
        let mut snapshots = Self(Vec::new());
        snapshots.put(tick, 0, state);
        snapshots
    }

    pub(in crate::game) fn all(&self) -> &[Saved] {
        &self.0
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(Saved::bytes).sum()
    }

    /// The index of the last one at or before `tick`, or else of the first.
    pub(super) fn index(&self, tick: u64) -> usize {
        self.0.partition_point(|saved| saved.tick <= tick).saturating_sub(1)
    }

    /// The one from which `tick` is reached.
    pub(in crate::game) fn before(&self, tick: u64) -> &Saved {
        &self.0[self.index(tick)]
    }

    pub(in crate::game) fn set_era(&mut self, tick: u64, era: Era) {
        let index = self.index(tick);
        self.0[index].era = era;
    }

    /// Adds one, in place of any at the same tick.
    pub(in crate::game) fn put(&mut self, tick: u64, era: Era, state: &[u8]) {
        // Copied, because shrinking the compressor's roomy buffer in place leaves the heap full of holes.
        let packed = lz4_flex::compress_prepend_size(state).as_slice().into();
        let saved = Saved { tick, era, packed };
        match self.0.binary_search_by_key(&tick, |saved| saved.tick) {
            Ok(index) => self.0[index] = saved,
            Err(index) => self.0.insert(index, saved),
        }
    }

    /// Drops those at `ticks`, unless they are of the era `spared`.
    pub(in crate::game) fn remove(&mut self, ticks: impl RangeBounds<u64>, spared: Option<Era>) {
        self.0.retain(|saved| !ticks.contains(&saved.tick) || Some(saved.era) == spared);
    }

    /// Drops the least useful until the rest fit in `budget`. The first, the last and the one for `focus` stay.
    pub(super) fn thin(&mut self, budget: usize, focus: u64) {
        let mut bytes = self.bytes();
        while bytes > budget {
            let loss = |index: usize| {
                let [before, saved, after] = [index - 1, index, index + 1].map(|index| &self.0[index]);
                // A gap is a seek's worst case. The fourth root favours the ticks near the focus only a little.
                let gap = (after.tick - before.tick) as f64 / (1.0 + saved.tick.abs_diff(focus) as f64).sqrt().sqrt();
                // Without the first of an era, its ticks would be made from the era before.
                (saved.era != before.era, gap.to_bits())
            };
            let kept = self.index(focus);
            let inner = (1..self.0.len() - 1).filter(|&index| index != kept);
            let Some(index) = inner.min_by_key(|&index| loss(index)) else { return };
            bytes -= self.0.remove(index).bytes();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_api::Random;

    #[test]
    fn thinning_keeps_the_budget_the_ends_and_the_start_of_an_era_and_leaves_no_wide_gap() {
        let mut random = Random::new(1);
        let noise: Vec<u8> = (0..1000).map(|_| random.bits() as u8).collect();
        let mut snapshots = Snapshots::new(0, &noise);
        for second in 1..=600 {
            snapshots.put(second * 60, u64::from(second >= 77), &noise);
            snapshots.thin(64_000, second * 60);
            assert!(snapshots.bytes() <= 64_000);
        }
        let ticks: Vec<_> = snapshots.all().iter().map(|saved| saved.tick).collect();
        assert!([0, 77 * 60, 36_000].iter().all(|tick| ticks.contains(tick)), "{ticks:?}");
        // Spread evenly, the 60 that fit would be 600 ticks apart.
        assert!(ticks.windows(2).all(|pair| pair[1] - pair[0] <= 1200), "{ticks:?}");
        assert_eq!(snapshots.before(5000).state(), noise);
    }
}
