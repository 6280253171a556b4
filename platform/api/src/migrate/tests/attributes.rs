//! Changes to types that use serde's attributes.

use super::*;
use crate::{OrderedMap, Vec2};
use std::num::NonZeroU8;

fn seven() -> u8 {
    7
}

#[test]
fn an_alias_renames_a_field_whichever_name_sorts_first() {
    types! {
        struct OldHero { hp: u8, zest: u8 }
        struct Old { hero: OldHero, foes: Vec<OldHero> }
        struct Hero { #[serde(alias = "hp", alias = "older")] life: u8, luck: u8, #[serde(alias = "zest")] mana: u8 }
        struct New { #[serde(alias = "hero")] player: Hero, foes: Vec<Hero> }
    }
    impl Default for New {
        fn default() -> Self {
            Self { player: Hero { life: 100, luck: 5, mana: 100 }, foes: vec![] }
        }
    }
    becomes(
        Old { hero: OldHero { hp: 1, zest: 2 }, foes: vec![OldHero { hp: 3, zest: 4 }] },
        New { player: Hero { life: 1, luck: 5, mana: 2 }, foes: vec![Hero { life: 3, luck: 0, mana: 4 }] },
        &[
            "added foes[].luck = 0",
            "added player.luck = 5",
            "renamed foes[].hp to life",
            "renamed foes[].zest to mana",
            "renamed hero to player",
            "renamed player.hp to life",
            "renamed player.zest to mana",
        ],
    );
}

#[test]
fn a_type_is_renamed_in_one_place_and_new_in_another() {
    types! {
        struct Old { hp: u8 }
        struct New { #[serde(alias = "hp")] life: u8 }
    }
    let (new, _) = attempt::<Vec<New>>(&[None, Some(Old { hp: 3 }), None]).unwrap();
    assert_eq!(new, [0, 3, 0].map(|life| New { life }));
}

#[test]
fn an_alias_renames_a_variant() {
    types! {
        enum Old { Walk { speed: u8 } }
        enum New { Idle, #[serde(alias = "Walk")] Run { speed: u8, far: bool } }
    }
    let notes = ["added [].Run.far = false", "changed [] from \"Walk\" to \"Run\""];
    becomes([Old::Walk { speed: 3 }], vec![New::Run { speed: 3, far: false }], &notes);
}

#[test]
fn serde_default_comes_after_the_games_default_and_before_zero() {
    types! {
        struct Old { gone: u8 }
        #[derive(Default)] #[serde(deny_unknown_fields)] struct New { #[serde(default = "seven")] a: u8, b: u8 }
    }
    becomes(
        (Old { gone: 1 }, [Old { gone: 1 }]),
        (New { a: 0, b: 0 }, vec![New { a: 7, b: 0 }]),
        &[
            "dropped [][].gone",
            "dropped [].gone",
            "added [][].a = 7",
            "added [][].b = 0",
            "added [].a = 0",
            "added [].b = 0",
        ],
    );
}

#[test]
fn a_types_own_default_needs_the_attribute_and_a_note_says_so() {
    types! {
        struct Old { id: u8 }
        #[derive(Default)] enum Mood { Angry, #[default] Calm }
        struct Legs { count: u8 }
        struct Plain { id: u8, mood: Mood, legs: Legs }
        struct Marked { id: u8, #[serde(default)] mood: Mood, #[serde(default)] legs: Legs }
    }
    impl Default for Legs {
        fn default() -> Self {
            Self { count: 2 }
        }
    }
    becomes(
        [Old { id: 1 }],
        vec![Plain { id: 1, mood: Mood::Angry, legs: Legs { count: 0 } }],
        &[
            "added [].legs = {count: 0}",
            "added [].mood = \"Angry\"",
            "legs, mood: zero or first variant; #[serde(default)] gives the Default",
        ],
    );
    becomes(
        [Old { id: 1 }],
        vec![Marked { id: 1, mood: Mood::Calm, legs: Legs { count: 2 } }],
        &["added [].legs = {count: 2}", "added [].mood = \"Calm\""],
    );
}

#[test]
fn a_skipped_field_is_not_mistaken_for_a_new_one() {
    types! {
        struct Bag {
            #[serde(default, skip_serializing_if = "Vec::is_empty")] items: Vec<u8>,
            #[serde(skip_serializing_if = "String::is_empty")] label: String,
            #[serde(skip_serializing_if = "Option::is_none")] owner: Option<u8>,
            #[serde(skip)] cache: u8,
        }
    }
    impl Default for Bag {
        fn default() -> Self {
            Self { items: vec![1], label: "full".into(), owner: Some(1), cache: 1 }
        }
    }
    let empty = Bag { items: vec![], label: String::new(), owner: None, cache: 0 };
    becomes(empty.clone(), empty, &[]);
}

#[test]
fn flattened_fields_are_added_and_dropped() {
    types! {
        struct Old { id: u8, hp: u8, gone: u8 }
        enum Side { Left, Right }
        struct Body { hp: f32, name: String, at: Vec2, side: Side, bag: Vec<u8>, seen: OrderedMap<u8, u8> }
        struct New { id: u8, alive: bool, #[serde(flatten)] body: Body }
    }
    let body =
        Body { hp: 2.0, name: "".into(), at: Vec2::ZERO, side: Side::Left, bag: vec![], seen: OrderedMap::new() };
    becomes(
        [Old { id: 1, hp: 2, gone: 3 }],
        vec![New { id: 1, alive: false, body }],
        &[
            "dropped [].gone",
            "added [].alive = false",
            "added [].at = {x: 0.0, y: 0.0}",
            "added [].bag = []",
            "added [].name = \"\"",
            "added [].seen = {}",
            "added [].side = \"Left\"",
        ],
    );
}

#[test]
fn tagged_enums_gain_and_lose_fields() {
    types! {
        #[serde(tag = "is")] enum Old { A { x: u8, gone: u8 }, B { x: u8 }, C }
        #[serde(tag = "is")] enum New { C, B { x: i64, y: bool }, A { x: f32, y: u8 } }
        #[serde(tag = "t", content = "c")] enum Adjacent { Unit, Full(u8) }
    }
    impl Default for Adjacent {
        fn default() -> Self {
            Self::Full(1)
        }
    }
    becomes(
        [Old::A { x: 1, gone: 2 }, Old::B { x: 3 }, Old::C],
        vec![New::A { x: 1.0, y: 0 }, New::B { x: 3, y: false }, New::C],
        &["dropped [].gone", "added [].y = 0"],
    );
    becomes((Adjacent::Unit, Adjacent::Full(4)), (Adjacent::Unit, Adjacent::Full(4)), &[]);
}

#[test]
fn an_untagged_enum_loses_nothing_silently() {
    types! {
        struct Old { x: u8, gone: u8 }
        #[serde(untagged)] enum Fewer { Number(u8), Point { x: u8 } }
        #[serde(untagged)] enum More { Point { x: u8, y: u8 } }
    }
    becomes([Old { x: 1, gone: 2 }], vec![Fewer::Point { x: 1 }], &["dropped [].gone"]);
    let message = refusal::<Vec<More>>([Old { x: 1, gone: 2 }]);
    assert!(
        message.starts_with("`[0]` was refused: data did not match") && message.contains("serde(default)"),
        "{message}"
    );
}

#[test]
fn a_type_without_a_zero_asks_for_a_default() {
    types! {
        struct Old {}
        struct New { sides: NonZeroU8 }
    }
    assert_eq!(
        refusal::<Vec<New>>([Old {}]),
        "`[0]` needs a value for the new field `sides`. Give that field `#[serde(default)]`"
    );
}
