//! The steps that touch every pixel, remembered between bakes.
//!
//! Each result is filed under all that it depends on, so nothing has to be told of a change.

use super::colors::{self, Matcher};
use super::cut::{Cut, Pieces};
use super::quantize;
use super::sheets::Plan;
use crate::parallel;
use crate::sources::{Found, Sources};
use std::collections::BTreeMap;

/// What the last successful bake worked out.
#[derive(Default)]
pub struct Memory {
    /// The pixels of each colour in a picture, by its fingerprint.
    counts: Memo<u64, Vec<(u32, u32)>>,
    /// What `pieces` were matched with.
    matcher: Option<Matcher>,
    pieces: Memo<(u64, Cut), Pieces>,
}

impl Memory {
    /// A matcher for the project's palette, which is derived from the art if no file gives it.
    pub fn matcher(&mut self, sources: &Sources) -> Matcher {
        if let Found::Sound(file) = sources.palettes.find(colors::PROJECT) {
            self.counts = Memo::default();
            return Matcher::new(file.value.clone(), false);
        }
        let pictures: Vec<_> = sources.pictures.iter().collect();
        self.counts.update(&pictures, |file| file.fingerprint, |file, _: &mut ()| colors::count(file.value));
        Matcher::new(quantize::derive(colors::total(self.counts.values.values().flatten().copied())), true)
    }

    /// The pieces of each plan, and how many of them had to be cut.
    pub fn cut(&mut self, plans: &[Plan], matcher: Matcher) -> (Vec<&Pieces>, usize) {
        if self.matcher.as_ref() != Some(&matcher) {
            self.pieces = Memo::default();
        }
        let matcher = &*self.matcher.insert(matcher);
        let key = |plan: &Plan| (plan.file.fingerprint, plan.cut);
        let made = self.pieces.update(plans, key, |plan, nearest| plan.cut.apply(plan.file.value, matcher, nearest));
        (plans.iter().map(|plan| &self.pieces.values[&key(plan)]).collect(), made)
    }
}

/// The results of one step, by its inputs.
struct Memo<K, V> {
    values: BTreeMap<K, V>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self { values: BTreeMap::new() }
    }
}

impl<K: Ord, V: Send> Memo<K, V> {
    /// Holds a value for each of `items` and forgets all others. Returns how many it had to make.
    fn update<T: Sync, S: Default>(
        &mut self,
        items: &[T],
        key: impl Fn(&T) -> K,
        make: impl Fn(&T, &mut S) -> V + Sync,
    ) -> usize {
        let wanted: BTreeMap<K, &T> = items.iter().map(|item| (key(item), item)).collect();
        self.values.retain(|key, _| wanted.contains_key(key));
        let (keys, missing): (Vec<K>, Vec<&T>) =
            wanted.into_iter().filter(|(key, _)| !self.values.contains_key(key)).unzip();
        self.values.extend(keys.into_iter().zip(parallel::map(&missing, |item, scratch| make(item, scratch))));
        missing.len()
    }
}
