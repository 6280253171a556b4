//! Times the saving, restoring and migrating of 1 MB of state, through the seam, beside plain `ciborium`.
#![allow(unsafe_code)]

use rushlight_api::prelude::*;
use rushlight_api::seam::{Bytes, Exports, Reply, Setup, Topic};
use std::ffi::c_void;
use std::hint::black_box;
use std::time::Instant;

#[derive(Default, Serialize, Deserialize)]
struct World<T> {
    foes: Vec<T>,
}

#[derive(Default, Serialize, Deserialize)]
struct Foe {
    name: String,
    sprite: Handle,
    at: Vec2,
    speed: Vec2,
    health: u16,
    target: Option<u32>,
}

/// One field is dropped, one widened, one renamed and one added.
#[derive(Default, Serialize, Deserialize)]
struct Edited {
    name: String,
    sprite: Handle,
    #[serde(alias = "at")]
    place: Vec2,
    health: f32,
    target: Option<u32>,
    home: Vec2,
}

impl<T: Default + Serialize + serde::de::DeserializeOwned + 'static> Game for World<T> {
    fn start(&mut self, _scene: &str, _host: &mut Host) {
        self.foes.resize_with(13_500, T::default);
    }

    fn update(&mut self, _input: &Input, _host: &mut Host) {}
    fn draw(&self, _frame: &mut Frame) {}
}

/// Runs one call across the seam, and returns the state that it sent, if any.
fn call(body: impl FnOnce(&Reply)) -> Vec<u8> {
    let mut state = Vec::new();
    body(&Reply::new(&mut |topic, bytes: &[u8]| match topic {
        Topic::STATE => state = bytes.to_vec(),
        Topic::FAULT => eprintln!("{}", String::from_utf8_lossy(bytes)),
        _ => {}
    }));
    state
}

fn create(exports: &Exports, state: &[u8]) -> *mut c_void {
    let none = Bytes::new(&[]);
    let setup = Setup { state: Bytes::new(state), ..Setup::new(none) };
    let mut game = std::ptr::null_mut();
    // SAFETY: there is no pack to outlive the game.
    call(|reply| game = unsafe { (exports.create)(&setup, reply) });
    assert!(!game.is_null());
    game
}

fn restore(exports: &Exports, state: &[u8]) {
    let game = create(exports, state);
    // SAFETY: the game is live, and is not used again.
    call(|reply| unsafe { (exports.destroy)(game, reply) });
}

fn time(name: &str, mut body: impl FnMut()) {
    let mut times = [(); 21].map(|()| {
        let began = Instant::now();
        body();
        began.elapsed()
    });
    times.sort();
    println!("{name:20} {:5.1} ms", times[times.len() / 2].as_secs_f64() * 1e3);
}

fn main() {
    let (old, new) = (Exports::of::<World<Foe>>(), Exports::of::<World<Edited>>());
    let game = create(&old, &[]);
    // SAFETY: the game is never destroyed.
    let save = || call(|reply| unsafe { (old.save)(game, reply) });
    let state = save();
    println!("{} bytes", state.len());
    time("save", || drop(save()));
    time("restore", || restore(&old, &state));
    time("migrate", || restore(&new, &state));

    let read = |bytes: &[u8]| ciborium::from_reader::<World<Foe>, _>(bytes).unwrap();
    let (world, mut plain) = (read(&state), Vec::new());
    time("ciborium's save", || {
        plain.clear();
        ciborium::into_writer(&world, &mut plain).unwrap();
    });
    time("ciborium's restore", || drop(black_box(read(&plain))));
}
