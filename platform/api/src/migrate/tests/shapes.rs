//! Changes to plain types, with no attributes.

use super::*;
use crate::{Handle, Key, OrderedMap, OrderedSet, Random, Vec2};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

#[test]
fn a_new_field_takes_the_default_at_its_path_or_else_zero() {
    types! {
        struct OldFoe { hp: u8, name: String }
        struct Old { hero: OldFoe, foes: Vec<OldFoe> }
        enum Mood { Calm { since: u32 }, Angry }
        struct Foe { name: String, at: Vec2, mood: Mood }
        struct New { foes: Vec<Foe>, hero: Foe }
    }
    impl Default for New {
        fn default() -> Self {
            Self { foes: vec![], hero: Foe { name: "unused".into(), at: Vec2::new(3.0, 4.0), mood: Mood::Angry } }
        }
    }
    let old = |name: &str| OldFoe { hp: 9, name: name.into() };
    let zero = |name: &str| Foe { name: name.into(), at: Vec2::ZERO, mood: Mood::Calm { since: 0 } };
    becomes(
        Old { hero: old("Ash"), foes: vec![old("a"), old("b")] },
        New { foes: vec![zero("a"), zero("b")], hero: Foe { name: "Ash".into(), ..New::default().hero } },
        &[
            "dropped foes[].hp",
            "dropped hero.hp",
            "added foes[].at = {x: 0.0, y: 0.0}",
            "added foes[].mood = {Calm: {since: 0}}",
            "added hero.at = {x: 3.0, y: 4.0}",
            "added hero.mood = \"Angry\"",
            "mood: zero or first variant; #[serde(default)] gives the Default",
        ],
    );
}

#[test]
fn numbers_change_type_when_they_fit() {
    becomes((200u8, -3i8, 7u32, 0.1f32, 2.0f64, 255u64), (200u64, -3i128, 7.0f32, f64::from(0.1f32), 2u8, 255u8), &[]);
    becomes([0.1f64], [0.1f32], &["rounded [] to f32"]);
    becomes([16_777_217], [16_777_216f32], &["changed [] from 16777217 to 16777216.0"]);
    let remedy = "Widen the type, or rename the field to start it afresh";
    assert_eq!(
        refusal::<[u8; 2]>([1, 256]),
        format!("`[1]` holds 256 (an integer), which does not fit in u8. {remedy}")
    );
    assert!(refusal::<u128>(-1).contains("does not fit in u128"));
    assert!(refusal::<i8>(-129).contains("does not fit in i8"));
    assert!(refusal::<i128>(u128::MAX).contains("does not fit in i128"));
    assert!(refusal::<i32>(1.5f32).contains("1.5 (f32), which does not fit in i32"));
    assert!(refusal::<i32>(f32::NAN).contains("does not fit"));
    assert!(refusal::<f32>(1e300).contains("does not fit in f32"));
}

#[test]
fn options_newtypes_and_tuples_come_and_go() {
    types! {
        #[derive(Default)] struct Metres(f32);
        #[derive(Default)] struct Pair(u8, u8);
    }
    becomes((5, Some(6), 7, Metres(8.0)), (Some(5), 6, Metres(7.0), 8), &[]);
    becomes(vec![Some(1), None], vec![1, 0], &["changed [] from None to 0"]);
    becomes([1, 2], [1, 2, 0], &["lengthened the state from 2 to 3 items"]);
    becomes((1, 2, "x"), Pair(1, 2), &["dropped 1 of 3 items from the state"]);
    becomes(Metres(1.0), Pair(1, 0), &["changed the state from 1.0 to [1, 0]"]);
    becomes(Pair(1, 2), Metres(1.0), &["changed the state from [1, 2] to 1.0"]);
    becomes([1, 2], vec![1, 2], &[]);
    becomes(
        vec![1, 1, 2],
        OrderedSet::from([1, 2]),
        &["dropped 1 of 3 items from the state", "changed [] from 1 to 2"],
    );
}

#[test]
fn variants_are_matched_by_name() {
    types! {
        enum Old { Idle, Walk { speed: u8, far: bool }, Hit(u8), Cast(u8, u8), Dead(u8), Gone }
        enum New { Dead, Fly, Cast(u8), Hit(u8, f32), Walk { speed: f32, to: Vec2 }, Idle { since: u8 } }
    }
    let old = vec![Old::Idle, Old::Walk { speed: 2, far: true }, Old::Hit(3), Old::Cast(4, 5), Old::Dead(6)];
    let walk = New::Walk { speed: 2.0, to: Vec2::ZERO };
    let (new, notes) = attempt::<Vec<New>>(&old).unwrap();
    assert_eq!(new, [New::Idle { since: 0 }, walk, New::Hit(3, 0.0), New::Cast(4), New::Dead]);
    let expected = [
        "dropped [].Dead.0",
        "dropped [].Walk.far",
        "changed [].Cast from [4, 5] to 4",
        "changed [].Hit from 3 to [3, 0.0]",
        "added [].Idle.since = 0",
        "added [].Walk.to = {x: 0.0, y: 0.0}",
    ];
    assert_eq!(notes, expected);
    assert_eq!(
        refusal::<Vec<New>>([Old::Idle, Old::Gone]),
        "`[1]` holds the variant `Gone`, which no longer exists. Put it back, or mark the one that replaces it \
         `#[serde(alias = \"Gone\")]`"
    );
}

#[test]
fn a_change_of_type_names_the_path_and_both_types() {
    types! {
        struct Old { name: String }
        struct New { name: f32 }
    }
    assert_eq!(
        refusal::<OrderedMap<(u8, u8), Vec<New>>>(OrderedMap::from([((1, 2), [Old { name: "Ash".into() }])])),
        "`[[1, 2]][0].name` was a String or variant (\"Ash\") and is now f32. Change it back, or rename the field to \
         start it afresh"
    );
    assert!(refusal::<Vec<Vec2>>(1).starts_with("the state was an integer (1) and is now Vec<Vec2>."));
    assert!(refusal::<Vec2>((1.0, 2.0)).contains("was a list ([1.0, 2.0]) and is now Vec2"));
}

#[test]
fn awkward_values_come_back_exactly() {
    fn same<T: Default + Serialize + DeserializeOwned + PartialEq + Clone + std::fmt::Debug + 'static>(value: T) {
        becomes(value.clone(), value, &[]);
    }
    same((i128::MIN, i128::MAX, u128::MAX, i64::MIN, -1 - i128::from(u64::MAX), 'é'));
    same(vec![None, Some(None), Some(Some(None)), Some(Some(Some(())))]);
    same((Handle::new("hero"), Random::new(u64::MAX), vec![Key::Space], Duration::from_millis(1500), 3..7));
    same(std::ffi::CString::from(c"bytes"));
    same((0..99).map(|n| ((n, -n), n.to_string())).collect::<HashMap<_, _>>());
    same((0..99).collect::<HashSet<_>>());
    becomes(c"ab", vec![97u16, 98], &[]);
    let bits = [0x7fa0_0001, 0xffc0_0000, 0x8000_0000];
    let (floats, notes) = attempt::<[f32; 3]>(&bits.map(f32::from_bits)).unwrap();
    assert_eq!((floats.map(f32::to_bits), notes), (bits, vec![]));
}

#[test]
fn a_state_is_cbor_to_another_reader() {
    types! {
        enum Shape { Dot, Line(i8, u64), Disc { radius: f32 }, Named(String) }
    }
    let shapes = vec![Shape::Dot, Shape::Line(-100, 1 << 40), Shape::Disc { radius: 0.1 }, Shape::Named("é".into())];
    let state = (shapes, i128::MIN, OrderedMap::from([((300u16, 70_000u32), Some(0.1f64))]));
    assert_eq!(Some(&state), ciborium::from_reader(&*bytes(&state)).ok().as_ref());
}

#[test]
fn a_recursive_type_has_a_zero() {
    types! {
        enum Sum { Add(Box<Sum>, Box<Sum>), Number(u8) }
        struct Chain { next: Option<Box<Chain>>, branches: Vec<Chain> }
        #[derive(Default)] struct Endless(Option<Box<Endless>>);
    }
    let (items, _) = attempt::<Vec<(u8, Sum, Chain)>>(&[[1]]).unwrap();
    let number = || Box::new(Sum::Number(0));
    assert_eq!(items, [(1, Sum::Add(number(), number()), Chain { next: None, branches: vec![] })]);
    assert!(refusal::<Endless>(1).contains("more than 256 deep"));
}

#[test]
fn nesting_is_limited() {
    types! {
        #[derive(Default)] struct Link { next: Option<Box<Link>> }
    }
    let chain = |length| (1..length).fold(Link::default(), |next, _| Link { next: Some(Box::new(next)) });
    becomes(chain(250), chain(250), &[]);
    assert!(save(&chain(300)).unwrap_err().contains("more than 256 deep"));
    assert!(restore(&mut Link::default(), &[0x81; 100_000]).unwrap_err().contains("more than 256 deep"));
}

#[test]
fn damage_is_refused_or_read_without_a_panic() {
    type All = (Vec<Vec2>, OrderedMap<String, Option<i128>>, Vec<Key>);
    let good = bytes(&([Vec2::new(1.0, 2.0)], OrderedMap::from([("a", Some(i128::MIN))]), [Key::A]));
    for at in 0..good.len() {
        assert!(restore(&mut All::default(), &good[..at]).unwrap_err().contains("damaged"));
        for byte in 0..=255 {
            let mut bad = good.clone();
            bad[at] = byte;
            let mut state = All::default();
            let outcome = restore(&mut state, &bad);
            assert!(byte != good[at] || outcome == Ok(vec![]) && bytes(&state) == good);
        }
    }
}

#[test]
fn notes_are_capped() {
    let old: OrderedMap<_, _> = (0..30).map(|n| (format!("f{n:02}"), n)).collect();
    types! {
        struct Old { #[serde(flatten)] fields: OrderedMap<String, i32> }
    }
    let (_, notes) = attempt::<Vec2>(&Old { fields: old }).unwrap();
    assert_eq!((notes.len(), &*notes[0], &*notes[11]), (12, "dropped f00", "and 21 more changes"));
}
