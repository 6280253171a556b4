//! The overlap graph: a depth-first topological sort over the sprites that overlap.
//!
//! The edges are never stored. Sets of sprites are bit sets in submission order, so four ANDs give the neighbours of a
//! sprite 64 at a time, in the very order in which they must be followed. A fifth drops those that stand nearer, and a
//! sixth those already drawn.

use super::Rank;
use crate::geometry::Bounds;

/// Each axis of the screen, and the range of the keys, is cut into this many slices at most.
const SLICES: usize = 128;

/// The sort's working memory, kept between frames.
#[derive(Debug, Default)]
pub(crate) struct Graph {
    /// For x then y, and for each slice: the sprites that start in or before it, and those that end in or after it.
    /// Then for each slice of the keys: the sprites that may be behind one that stands there.
    sets: Vec<u64>,
    undrawn: Vec<u64>,
    nodes: Vec<Node>,
    stack: Vec<u32>,
    /// The edges that were ignored to break cycles, from the front sprite to the one behind.
    pub broken: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Bounds,
    rank: Rank,
    /// The neighbour to consider next. Those before it are dealt with.
    cursor: u32,
    on_stack: bool,
}

/// Where a set is in [`Graph::sets`].
#[derive(Clone, Copy)]
struct Layout {
    words: usize,
    shifts: [u32; 2],
    farthest: f32,
    slices_per_y: f32,
}

impl Layout {
    fn set(self, axis: usize, ends: bool, at: i16) -> usize {
        let slice = (at.max(0) as usize >> self.shifts[axis]).min(SLICES - 1);
        ((axis * 2 + usize::from(ends)) * SLICES + slice) * self.words
    }

    /// The set for the slice in which `rank` stands, or for `otherwise` if more than its y decides its order.
    fn key_set(self, rank: &Rank, otherwise: usize) -> usize {
        let slice = (((rank.key.y() - self.farthest) * self.slices_per_y) as usize).min(SLICES - 1);
        (4 * SLICES + if rank.is_plain() { slice } else { otherwise }) * self.words
    }
}

impl Graph {
    /// Fills `order` with the indices of `sprites`, back to front.
    pub fn sort(&mut self, sprites: impl Iterator<Item = (Bounds, Rank)>, order: &mut Vec<u32>) {
        self.nodes.clear();
        self.nodes.extend(sprites.map(|(bounds, rank)| Node { bounds, rank, cursor: 0, on_stack: false }));
        self.broken.clear();
        order.clear();
        let layout = self.index();
        for root in 0..self.nodes.len() {
            if self.undrawn[root / 64] >> (root % 64) & 1 == 0 {
                continue;
            }
            self.enter(root as u32);
            while let Some(&front) = self.stack.last() {
                // Everything before the root is drawn already.
                match self.next_behind(layout, front as usize, root) {
                    Some(behind) if self.nodes[behind as usize].on_stack => self.break_cycle(front, behind),
                    Some(behind) => self.enter(behind),
                    None => {
                        self.leave();
                        self.undrawn[front as usize / 64] &= !(1 << (front % 64));
                        order.push(front);
                    }
                }
            }
        }
    }

    fn index(&mut self) -> Layout {
        let shift = |end: fn(Bounds) -> i16| {
            let extent = self.nodes.iter().map(|node| end(node.bounds)).max().unwrap_or(0).max(1) as usize;
            extent.div_ceil(SLICES).next_power_of_two().ilog2()
        };
        let words = self.nodes.len().div_ceil(64);
        let shifts = [shift(|bounds| bounds.right), shift(|bounds| bounds.bottom)];
        let ys = self.nodes.iter().map(|node| node.rank.key.y());
        let (farthest, nearest) = ys.fold((f32::MAX, f32::MIN), |(least, most), y| (least.min(y), most.max(y)));
        let layout = Layout { words, shifts, farthest, slices_per_y: SLICES as f32 / (nearest - farthest) };
        self.undrawn.clear();
        self.undrawn.resize(words, u64::MAX);
        self.sets.clear();
        self.sets.resize(5 * SLICES * words, 0);
        for (index, Node { bounds, rank, .. }) in self.nodes.iter().enumerate() {
            self.sets[layout.key_set(rank, 0) + index / 64] |= 1 << (index % 64);
            for (axis, start, end) in [(0, bounds.left, bounds.right), (1, bounds.top, bounds.bottom)] {
                self.sets[layout.set(axis, false, start) + index / 64] |= 1 << (index % 64);
                self.sets[layout.set(axis, true, end - 1) + index / 64] |= 1 << (index % 64);
            }
        }
        for (family, sets) in self.sets.chunks_exact_mut((SLICES * words).max(1)).enumerate() {
            let sets = sets.chunks_exact_mut(words);
            if family % 2 == 0 { accumulate(sets) } else { accumulate(sets.rev()) }
        }
        layout
    }

    /// The next undrawn sprite that lies behind `front`, from number `first` on.
    fn next_behind(&mut self, layout: Layout, front: usize, first: usize) -> Option<u32> {
        let node = self.nodes[front];
        let Bounds { left, top, right, bottom } = node.bounds;
        let [a, b, c, d] = [(0, false, right - 1), (0, true, left), (1, false, bottom - 1), (1, true, top)]
            .map(|(axis, ends, at)| &self.sets[layout.set(axis, ends, at)..][..layout.words]);
        let farther = &self.sets[layout.key_set(&node.rank, SLICES - 1)..][..layout.words];
        let undrawn = &self.undrawn[..layout.words];
        let start = first.max(node.cursor as usize);
        let mut unseen = u64::MAX << (start % 64);
        for word in start / 64..layout.words {
            let mut near = a[word] & b[word] & c[word] & d[word] & farther[word] & undrawn[word] & unseen;
            unseen = u64::MAX;
            while near != 0 {
                let index = word * 64 + near.trailing_zeros() as usize;
                near &= near - 1;
                let other = &self.nodes[index];
                // One edge for each pair: the later sprite is in front unless the earlier one is.
                let (earlier, later) = (&self.nodes[index.min(front)], &self.nodes[index.max(front)]);
                let is_behind = earlier.rank.is_in_front_of(&later.rank) == (front < index);
                let common = node.bounds.intersect(other.bounds);
                if is_behind & (index != front) & (common.left < common.right) & (common.top < common.bottom) {
                    self.nodes[front].cursor = index as u32;
                    return Some(index as u32);
                }
            }
        }
        None
    }

    /// `front` must be drawn after `behind`, which is itself waiting for `front`. Ignores the last edge of that cycle
    /// that the game did not ask for by a tag.
    fn break_cycle(&mut self, front: u32, behind: u32) {
        let mut to = behind;
        let mut edge = (front, behind);
        for &from in self.stack.iter().rev() {
            if !self.nodes[from as usize].rank.is_tagged_over(&self.nodes[to as usize].rank) {
                edge = (from, to);
                break;
            }
            if from == behind {
                break;
            }
            to = from;
        }
        // Sprites above that edge go back to waiting. Their cursors let them carry on where they were.
        while self.stack.last() != Some(&edge.0) {
            self.leave();
        }
        self.nodes[edge.0 as usize].cursor = edge.1 + 1;
        self.broken.push(edge);
    }

    fn enter(&mut self, node: u32) {
        self.nodes[node as usize].on_stack = true;
        self.stack.push(node);
    }

    fn leave(&mut self) {
        if let Some(node) = self.stack.pop() {
            self.nodes[node as usize].on_stack = false;
        }
    }
}

/// Makes each set include all those before it.
fn accumulate<'a>(sets: impl Iterator<Item = &'a mut [u64]>) {
    sets.reduce(|previous, set| {
        set.iter_mut().zip(previous).for_each(|(word, before)| *word |= *before);
        set
    });
}
