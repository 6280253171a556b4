//! The history benchmark: seek time, memory and cost over ten minutes of play.
//!
//! It measures each game's folder that it is given, built as `dev` builds it, and then a game with 1 MB of state. The
//! exit status is 0 if every target was met, 1 if one was missed, and 2 if it could not run.

use rushlight_api::pack::Pack;
use rushlight_api::prelude::*;
use rushlight_host::{BuiltIn, measure};
use std::path::PathBuf;
use std::process::ExitCode;

/// Random numbers, so that it packs badly and must be thinned.
#[derive(Default, Serialize, Deserialize)]
struct Crowd {
    people: Vec<Person>,
}

#[derive(Serialize, Deserialize)]
struct Person {
    id: u64,
    place: Vec2,
    velocity: Vec2,
    health: u32,
}

impl Game for Crowd {
    fn start(&mut self, _scene: &str, _host: &mut Host) {
        let mut random = Random::new(1);
        let person = |_| {
            let [place, velocity] = [(); 2].map(|()| Vec2::new(random.bits() as f32, random.bits() as f32) * 1e-17);
            Person { id: random.bits(), place, velocity, health: random.below(1000) }
        };
        self.people = (0..14_500).map(person).collect();
    }

    fn update(&mut self, input: &Input, _host: &mut Host) {
        let dt = input.dt();
        self.people.iter_mut().for_each(|person| person.place += person.velocity * dt);
    }

    fn draw(&self, _frame: &mut Frame) {}
}

export_game!(Crowd);

fn main() -> ExitCode {
    let crowd = BuiltIn::new("crowd", rushlight_game, Box::leak(Box::<Pack>::default()).bytes());
    let mut status = 0;
    for folder in std::env::args_os().skip(1).map(|folder| Some(PathBuf::from(folder))).chain([None]) {
        println!("{}", folder.as_ref().map_or("1 MB of state".into(), |folder| folder.to_string_lossy()));
        let outcome = measure::history(folder.as_deref(), &crowd).inspect_err(|error| eprintln!("{error}"));
        status = status.max(outcome.map_or(2, |is_met| u8::from(!is_met)));
    }
    ExitCode::from(status)
}
