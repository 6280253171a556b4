//! The mod in `data/mods/chinese/` must keep up with the game that it translates.

use rushlight_api::OrderedMap;
use rushlight_kit::table::Table;
use std::fs;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data");

/// The name of each matching file in `folder`, with the game's text and the mod's.
fn pairs(folder: &str, is_wanted: fn(&str) -> bool) -> Vec<(String, [String; 2])> {
    let names = fs::read_dir(format!("{DATA}/{folder}")).unwrap();
    let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap()).filter(|name| is_wanted(name));
    let read = |path: String| fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let both = |name: &str| ["", "mods/chinese/"].map(|root| read(format!("{DATA}/{root}{folder}/{name}")));
    let pairs: Vec<_> = names.map(|name| (name.clone(), both(&name))).collect();
    assert!(pairs.len() >= 2);
    pairs
}

fn is_chinese(text: &str) -> bool {
    text.chars().any(|letter| ('\u{4e00}'..='\u{9fff}').contains(&letter))
}

#[test]
fn every_key_is_translated_and_keeps_its_blanks() {
    for (name, texts) in pairs(".", |name| name.starts_with("words")) {
        let [english, chinese] = texts.map(|text| -> OrderedMap<String, String> {
            let table = Table::parse(&name, &text).unwrap();
            table.rows().map(|row| (row.text("key").into(), row.text("text").into())).collect()
        });
        assert_eq!(Vec::from_iter(english.keys()), Vec::from_iter(chinese.keys()), "{name}");
        for ((key, english), chinese) in english.iter().zip(chinese.values()) {
            let has_words = english.chars().filter(char::is_ascii_alphabetic).count() > 1;
            assert!(is_chinese(chinese) || !has_words, "{name}: {key}");
            let blanks = |text: &str| ["{0}", "{1}", "{2}", "{3}", "{4}"].map(|blank| text.contains(blank));
            assert_eq!(blanks(english), blanks(chinese), "{name}: {key}");
        }
    }
}

#[test]
fn every_line_of_a_script_is_translated_and_its_code_is_the_same() {
    // The cast's names are keys.
    for (name, [english, chinese]) in pairs("scripts", |name| name != "cast.lua") {
        assert_eq!(english.split('"').count(), chinese.split('"').count(), "{name}");
        for (at, (english, chinese)) in english.split('"').zip(chinese.split('"')).enumerate() {
            let is_line = at % 2 == 1 && english.starts_with(char::is_uppercase);
            assert!(if is_line { is_chinese(chinese) } else { english == chinese }, "{name}: {english}");
        }
    }
}
