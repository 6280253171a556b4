//! A stable radix sort on y.

/// 2,048 counters fit the first-level cache, and cover a screen of whole-pixel positions in one pass.
const DIGIT_BITS: u32 = 11;

/// The sort's working memory, kept between frames.
#[derive(Debug, Default)]
pub(crate) struct Radix {
    /// A key in the high half and an index in the low.
    items: Vec<u64>,
    spare: Vec<u64>,
}

impl Radix {
    /// Fills `order` with the indices of `ys` from the least to the greatest.
    pub fn sort(&mut self, ys: impl Iterator<Item = f32>, order: &mut Vec<u32>) {
        let sixteenths = |y: f32| ((y * 16.0) as i32).cast_unsigned() ^ (1 << 31);
        self.items.clear();
        self.items.extend(ys.zip(0..).map(|(y, index)| u64::from(sixteenths(y)) << 32 | index));
        self.spare.resize(self.items.len(), 0);

        // Only the bits in which keys differ need sorting.
        let key = |item: &u64| (item >> 32) as u32;
        let least = self.items.iter().map(key).min().unwrap_or(0);
        let varying = self.items.iter().fold(0, |bits, item| bits | (key(item) - least));
        for shift in (varying.trailing_zeros()..u32::BITS - varying.leading_zeros()).step_by(DIGIT_BITS as usize) {
            let digit = |item: &u64| ((key(item) - least) >> shift) as usize % (1 << DIGIT_BITS);
            let mut starts = [0u32; 1 << DIGIT_BITS];
            for item in &self.items {
                starts[digit(item)] += 1;
            }
            let mut total = 0;
            for start in &mut starts {
                total += std::mem::replace(start, total);
            }
            for item in &self.items {
                let start = &mut starts[digit(item)];
                self.spare[*start as usize] = *item;
                *start += 1;
            }
            std::mem::swap(&mut self.items, &mut self.spare);
        }
        order.clear();
        order.extend(self.items.iter().map(|&item| item as u32));
    }
}
