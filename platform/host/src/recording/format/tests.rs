use super::*;
use crate::game::change::{Change, Scalar};
use crate::game::journal::Snapshot;
use rushlight_api::debug::{TweakId, Value};
use rushlight_api::{Input, Key, Random, Vec2};
use std::io::{Read, Seek};

/// The bytes of a file to which `write` has appended.
fn file(write: impl FnOnce(&mut Writer) -> std::io::Result<()>) -> Vec<u8> {
    let (mut file, mut bytes) = (tempfile::tempfile().unwrap(), Vec::new());
    let game =
        Game { identity: "walk".into(), scene: "camp".into(), character: Some("courier".into()), mods: Vec::new() };
    write(&mut Writer::new(file.try_clone().unwrap(), &game).unwrap()).unwrap();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
    bytes
}

fn inputs(seed: u64) -> Vec<Input> {
    let (mut random, mut input) = (Random::new(seed), Input::new(60, 1));
    input.set_screen(Vec2::new(64.0, 36.0));
    let next = |_| {
        input.advance();
        input.set(Key::D, random.below(3) == 0);
        input.set_pointer(Vec2::new(random.below(64) as f32, 3.0));
        input
    };
    (0..20).map(next).collect()
}

fn snapshot(input: Input) -> Snapshot {
    Snapshot { input, state: [input.tick() as u8].into() }
}

fn changes() -> [(u64, Change); 2] {
    let edit = Change::Edit { path: vec!["prices".into(), "1.5".into()], value: Scalar::Float(0.1) };
    [(1, Change::Tweak { id: TweakId(u64::MAX), value: Some(Value::Int(-2)) }), (9, edit)]
}

/// Ticks 1 to 20, with a chunk of every kind.
fn whole() -> Vec<u8> {
    let inputs = inputs(1);
    file(|writer| {
        writer.start(&snapshot(inputs[0]), true)?;
        writer.ticks(&inputs, &changes())?;
        writer.keyframe(&snapshot(inputs[10]), true)?;
        writer.output.state_checks(0, 3, &[7; 24])?;
        writer.output.picture_checks(0, 4, &[8; 5])?;
        writer.end()
    })
}

fn inputs_of(recording: &Recording) -> Vec<Input> {
    let input = |(_, step)| if let Step::Tick { input, .. } = step { Some(input) } else { None };
    recording.steps(0).filter_map(input).collect()
}

fn refusal(bytes: &[u8]) -> String {
    Recording::parse(bytes).err().expect("the file should be refused")
}

#[test]
fn everything_comes_back_in_order() {
    let recording = Recording::parse(&whole()).unwrap();
    assert_eq!((recording.ticks(), recording.is_cut_short, inputs_of(&recording)), (1..21, false, inputs(1)));
    let told = recording.steps(0).filter_map(|(tick, step)| match step {
        Step::Start { state, .. } | Step::Keyframe(state) => Some(format!("{tick} {:?}", inflate(state).unwrap())),
        Step::Change(change) => Some(format!("{tick} {}", changes().contains(&(tick, change.clone())))),
        Step::Tick { state, picture, .. } => state.map(|state| format!("{tick} {} {picture:?}", state[0])),
    });
    let expected = ["1 [1]", "1 true", "3 7 None", "4 7 Some([8, 8, 8, 8, 8])", "9 true", "11 [11]"];
    assert_eq!(told.collect::<Vec<_>>(), expected);
}

#[test]
fn a_new_start_replaces_the_future() {
    let (old, new) = (inputs(1), inputs(2));
    let bytes = file(|writer| {
        writer.start(&snapshot(old[0]), true)?;
        writer.ticks(&old, &changes())?;
        writer.start(&snapshot(new[5]), false)?;
        writer.ticks(&new[5..9], &[])?;
        writer.output.state_checks(0, 6, &[7; 24])
    });
    let recording = Recording::parse(&bytes).unwrap();
    assert_eq!(inputs_of(&recording), [&old[..5], &new[5..9]].concat());
    let is_stale = |(tick, step)| tick > 1 && matches!(step, Step::Change(_) | Step::Tick { state: Some(_), .. });
    assert!(!recording.steps(0).any(is_stale));
}

#[test]
fn a_file_cut_anywhere_gives_its_whole_ticks() {
    let (bytes, mut counts) = (whole(), Vec::new());
    for length in 0..bytes.len() {
        let found = match Recording::parse(&bytes[..length]) {
            Ok(recording) => recording.is_cut_short.then(|| inputs_of(&recording)).unwrap(),
            Err(cause) => cause.contains("cut short before its first tick").then(Vec::new).unwrap(),
        };
        assert!(inputs(1).starts_with(&found), "{length}");
        counts.push(found.len());
    }
    counts.dedup();
    assert_eq!(counts, Vec::from_iter(0..=20));
}

#[test]
fn damage_to_any_byte_is_refused() {
    let bytes = whole();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        let expected = match at {
            0..8 => "not a recording",
            8..12 => "newer Rushlight",
            _ => "damaged",
        };
        assert!(refusal(&changed).contains(expected), "{at}");
    }
}

#[test]
fn only_an_unknown_chunk_that_matters_is_refused() {
    let with = |kind| [whole(), file(|writer| writer.output.chunk(kind, &[], b"?"))[file(|_| Ok(())).len()..].into()];
    assert_eq!(Recording::parse(&with(b'x').concat()).unwrap().ticks(), 1..21);
    assert!(refusal(&with(b'X').concat()).contains("newer Rushlight"));
}

#[test]
fn an_input_that_no_host_would_make_is_refused() {
    let spoilers: [fn(&mut Input); 3] = [
        |input| input.set_tick_rate(0),
        |input| input.set_screen(Vec2::new(1e9, 1e9)),
        |input| input.set_screen(Vec2::new(f32::NAN, 1.0)),
    ];
    for spoil in spoilers {
        let mut inputs = inputs(1);
        spoil(&mut inputs[4]);
        let bytes = file(|writer| writer.start(&snapshot(inputs[0]), true).and_then(|_| writer.ticks(&inputs, &[])));
        assert!(refusal(&bytes).contains("damaged"));
    }
}

#[test]
fn a_state_that_unpacks_past_the_limit_is_refused() {
    assert_eq!(inflate(&bytes::deflate(&vec![0; bytes::MAX_STATE + 1])), None);
}

/// The sums are mended after each mutation, or they would stop nearly all of them at the door.
#[test]
fn mutated_chunks_never_panic_the_reader() {
    let (whole, mut chunks, mut at) = (whole(), Vec::new(), 12);
    while at < whole.len() {
        let length = u32::from_le_bytes(whole[at + 1..at + 5].try_into().unwrap()) as usize;
        chunks.push((whole[at], whole[at + 9..][..length].to_vec()));
        at += length + 13;
    }
    let rounds = std::env::var("RUSHLIGHT_FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
    let (mut random, mut accepted) = (Random::new(6), 0);
    for _ in 0..rounds {
        let mut chunks = chunks.clone();
        for _ in 0..=random.below(3) {
            let [one, other] = [(); 2].map(|()| random.below(chunks.len() as u32) as usize);
            let at = random.below(chunks[one].1.len() as u32 + 1) as usize;
            match random.below(7) {
                0 => chunks.swap(one, other),
                1 => chunks.insert(one, chunks[other].clone()),
                2 => chunks[one].0 = chunks[other].0,
                3 => chunks[one].1.truncate(at),
                4 => drop(chunks[one].1.splice(at..at, vec![0xff; random.below(10) as usize])),
                _ => chunks[one].1.iter_mut().skip(at).take(1).for_each(|byte| *byte = random.bits() as u8),
            }
        }
        let mut bytes = whole[..12].to_vec();
        for (kind, body) in chunks {
            for piece in [[&[kind][..], &(body.len() as u32).to_le_bytes()].concat(), body] {
                bytes.extend(piece.iter().chain(&crc32fast::hash(&piece).to_le_bytes()));
            }
        }
        if let Ok(recording) = Recording::parse(&bytes) {
            assert!(inputs_of(&recording).iter().map(Input::tick).eq(recording.ticks()));
            accepted += 1;
        }
    }
    assert!(accepted > rounds / 10 && accepted < rounds * 9 / 10, "{accepted}");
}
