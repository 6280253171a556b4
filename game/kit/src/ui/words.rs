//! What a game says, by key, from tables that a mod can translate.

use crate::table::{Table, TableError};
use rushlight_api::{Assets, OrderedMap};
use std::cell::RefCell;
use std::rc::Rc;

/// The rows of every `words*.csv` at the top of `data/`, whose columns are `key` and `text`.
///
/// Files are read in order of path, and a later row replaces an earlier one. In a text, `\n` breaks the line.
#[derive(Clone, Debug, Default)]
pub struct Words(Rc<Phrases>);

#[derive(Debug, Default)]
struct Phrases {
    texts: OrderedMap<String, String>,
    error: Option<TableError>,
}

thread_local! {
    /// The words of the last pack that was asked about, with its id. They follow from the assets alone, so they are no
    /// part of a game's state, and `draw` finds them even when no `update` has run since a reload.
    static LATEST: RefCell<Option<(u64, Words)>> = const { RefCell::new(None) };
}

impl Words {
    /// The tables are read only when the data has changed, so call this wherever words are needed.
    pub fn of(assets: &Assets) -> Self {
        LATEST.with_borrow_mut(|latest| match latest {
            Some((id, words)) if *id == assets.id() => words.clone(),
            _ => latest.insert((assets.id(), Self::read(&mut assets.texts()))).1.clone(),
        })
    }

    /// The text for `key`. A key that has none, such as `100%`, is its own text.
    pub fn say<'a>(&'a self, key: &'a str) -> &'a str {
        self.0.texts.get(key).map_or(key, String::as_str)
    }

    /// The text for `key`, with `{0}`, `{1}` and so on replaced by `parts`.
    pub fn fill(&self, key: &str, parts: &[&str]) -> String {
        // In one pass, since a part may be a name that a player typed, with braces of its own.
        let mut pieces = self.say(key).split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let slot =
                piece.split_once('}').and_then(|(at, rest)| Some([*parts.get(at.parse::<usize>().ok()?)?, rest]));
            text.extend(slot.unwrap_or(["{", piece]));
        }
        text
    }

    /// The first mistake in the tables, for the game to show. The other files are still read.
    pub fn error(&self) -> Option<&TableError> {
        self.0.error.as_ref()
    }

    pub(super) fn read(files: &mut dyn Iterator<Item = (&str, &str)>) -> Self {
        let mut phrases = Phrases::default();
        let is_words = |path: &str| path.starts_with("words") && path.ends_with(".csv") && !path.contains('/');
        for (path, text) in files.filter(|(path, _)| is_words(path)) {
            if let Err(error) = phrases.add(path, text) {
                phrases.error.get_or_insert(error);
            }
        }
        Self(Rc::new(phrases))
    }
}

impl Phrases {
    fn add(&mut self, path: &str, text: &str) -> Result<(), TableError> {
        let table = Table::parse(path, text)?;
        table.require(&["key", "text"])?;
        for row in table.rows() {
            self.texts.insert(row.required("key")?.into(), row.text("text").replace("\\n", "\n"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::Page;

    fn read(files: &[(&str, &str)]) -> Words {
        Words::read(&mut files.iter().copied())
    }

    #[test]
    fn later_files_win_and_unknown_keys_stand_for_themselves() {
        let words = read(&[
            ("rules/words.csv", "key,text\nrule,Not words"),
            ("words-a.csv", "key,text\nyes,Yes\ngift,\"{1}, from {0}\\nEnjoy\""),
            ("words.csv", "key,text\nyes,Aye"),
        ]);
        assert_eq!(["yes", "rule", "100%"].map(|key| words.say(key)), ["Aye", "rule", "100%"]);
        assert_eq!(words.fill("gift", &["Ann", "Tea"]), "Tea, from Ann\nEnjoy");
        assert!(words.error().is_none());
    }

    #[test]
    fn braces_in_a_part_and_slots_with_no_part_stay_as_they_are() {
        assert_eq!(Words::default().fill("{0}, {{1}}, {2}, {x} {", &["{1}", "b"]), "{1}, {b}, {2}, {x} {");
    }

    #[test]
    fn a_bad_file_is_named_and_the_others_are_read() {
        let words = read(&[("words-a.csv", "key,text\n\nhello,Well, hello"), ("words.csv", "key,text\nyes,Aye")]);
        let error = words.error().unwrap().to_string();
        assert!(error.contains("words-a.csv") && error.contains("line 3"), "{error}");
        assert_eq!(words.say("yes"), "Aye");
    }

    #[test]
    fn a_translated_page_keeps_its_names_and_bound_controls() {
        let page = |label: &str| {
            let page = Page::new(label).button("k", label).choice("c", label, &[label], 0);
            page.binding("b", label, "k", label).status(label).hint(crate::ui::Hint::Back, label)
        };
        let translated = page("k").translated(&read(&[("words.csv", "key,text\nk,Text")]));
        assert_eq!(format!("{translated:?}"), format!("{:?}", page("Text")));
    }
}
