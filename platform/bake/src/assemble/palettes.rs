//! The pack's palettes, and which of them each sheet is drawn in.

use super::Text;
use super::colors::{Matcher, padded};
use super::derive::Shared;
use super::sheets::Plan;
use crate::sources::{Found, Source, Sources};
use rushlight_commands::Handle;
use rushlight_commands::raw::{NamedPalette, hash};
use std::collections::BTreeMap;

const PROJECT: &str = "palette";

/// The project's palette, unless it is to be derived.
pub fn project(sources: &Sources) -> Found<'_, Vec<u32>> {
    sources.project.as_ref().map_or(Found::Missing, |name| sources.palettes.find(name))
}

/// What a sheet is matched with.
pub struct Target<'a> {
    /// Its place in the pack.
    pub palette: usize,
    /// Stands for all that decides the sheet's indices.
    pub id: u64,
    /// A sheet's own colours and their indices, in a derived palette.
    pub derived: Option<(&'a [u32], Vec<u8>)>,
}

/// The project's palette, then those of other files, then any more that the art needs.
pub struct Palettes {
    all: Vec<(String, [u32; 256])>,
    /// For the palettes that files give, by place.
    pub matchers: BTreeMap<usize, Matcher>,
    /// The place of each copy of a palette that has its first colour at another index too.
    variants: BTreeMap<(usize, u8), usize>,
}

impl Palettes {
    /// Also gives each plan its target. `own` has the colours of a plan that has no palette.
    pub fn new<'a>(sources: &Sources, plans: &[Plan], own: impl Fn(&Plan) -> &'a [u32]) -> (Self, Vec<Target<'a>>) {
        let mut palettes =
            Self { all: vec![(PROJECT.to_owned(), padded(&[]))], matchers: BTreeMap::new(), variants: BTreeMap::new() };
        let mut places = BTreeMap::new();
        let is_project = |name: &str| matches!(project(sources), Found::Good(file) if file.name == name);
        for Source { name, value, .. } in sources.palettes.iter() {
            let matcher = Matcher::given(value);
            let place = if is_project(name) { 0 } else { palettes.add(name.to_owned(), &[]) };
            palettes.all[place].1 = matcher.colors;
            palettes.matchers.insert(place, matcher);
            places.insert(name, (place, fingerprint(value, &[])));
        }

        // The first derived palette is the project's.
        let (mut shared, named) = (Shared::default(), palettes.all.len());
        let target = |plan: &Plan| match plan.palette {
            Some(name) => Target { palette: places[name].0, id: places[name].1, derived: None },
            None => {
                let colors = own(plan);
                let (at, indices) = shared.add(colors);
                let palette = if at == 0 { 0 } else { named + at - 1 };
                Target { palette, id: fingerprint(colors, &indices), derived: Some((colors, indices)) }
            }
        };
        let targets = plans.iter().map(target).collect();
        if !palettes.matchers.contains_key(&0) {
            let derived = shared.finish();
            palettes.all[0].1 = padded(&derived[0]);
            derived[1..].iter().for_each(|colors| _ = palettes.add_unnamed(colors));
        }
        (palettes, targets)
    }

    /// The palette for a sheet that was matched with the one at `place`, and `borrowed` an index for entry 0.
    pub fn for_sheet(&mut self, place: usize, borrowed: Option<u8>) -> u32 {
        let Some(index) = borrowed else { return place as u32 };
        if !self.variants.contains_key(&(place, index)) {
            let mut colors = self.all[place].1;
            colors[usize::from(index)] = colors[0];
            let variant = self.add_unnamed(&colors);
            self.variants.insert((place, index), variant);
        }
        self.variants[&(place, index)] as u32
    }

    pub(super) fn finish(self, text: &mut Text) -> Vec<NamedPalette> {
        let record =
            |(name, colors): (String, _)| NamedPalette { handle: Handle::new(&name), name: text.add(&name), colors };
        self.all.into_iter().map(record).collect()
    }

    fn add(&mut self, name: String, colors: &[u32]) -> usize {
        self.all.push((name, padded(colors)));
        self.all.len() - 1
    }

    /// It gets a name that no file can have.
    fn add_unnamed(&mut self, colors: &[u32]) -> usize {
        self.add(format!("{PROJECT}//{}", self.all.len()), colors)
    }
}

fn fingerprint(colors: &[u32], indices: &[u8]) -> u64 {
    colors.iter().fold(hash::bytes(0, indices), |id, &color| hash::mix(id, color.into()))
}
