//! The skirmish, played by ordinary input. `captures/victory.json` wins it, through the host.

use crate::play::{PACK, host_without_files};
use rushlight_api::pack::Pack;
use rushlight_api::prelude::*;
use rushlight_api::{Control, Request};
use rushlight_commands::raw::GroupStore;
use rushlight_sample::Sample;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

struct Fight<'a> {
    game: Sample,
    input: Input,
    pack: &'a Pack,
    /// Those of the last tick.
    requests: Vec<Request>,
}

impl<'a> Fight<'a> {
    /// At the first of the player's turns. `seed` is the host's.
    fn new(pack: &'a Pack, seed: u64) -> Self {
        let mut fight = Self { game: Sample::default(), input: Input::new(60, seed), pack, requests: Vec::new() };
        fight.game.start("skirmish", &mut host_without_files(pack.assets()));
        fight.input.set_screen(Vec2::new(640.0, 360.0));
        fight.wait();
        fight
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let mut host = Host::new(self.pack.assets());
            self.game.update(&self.input, &mut host);
            self.requests = host.requests().to_vec();
            self.input.advance();
        }
    }

    fn tap(&mut self, controls: &[impl Into<Control> + Copy]) {
        for &control in controls {
            for is_down in [true, false] {
                self.input.set(control, is_down);
                self.run(1);
            }
        }
    }

    /// Hurries on until the player is asked something, or the battle is over.
    fn wait(&mut self) {
        self.input.set(Key::Shift, true);
        for _ in 0..100 {
            if !["wait", "show"].contains(&self.get("/skirmish/phase").as_str().unwrap()) {
                return self.input.set(Key::Shift, false);
            }
            self.run(12);
        }
        panic!("the battle is stuck");
    }

    /// Stays put, and takes the last slot of the bar.
    fn rest(&mut self) {
        self.tap(&[Key::Enter]);
        let slot = self.get("/skirmish/slot").as_u64().unwrap();
        self.tap(&vec![Key::Left; slot as usize + 1]);
        self.tap(&[Key::Enter]);
        self.wait();
    }

    fn get(&self, path: &str) -> Value {
        serde_json::to_value(&self.game).unwrap().pointer(path).unwrap_or_else(|| panic!("no {path}")).clone()
    }

    fn set(&mut self, path: &str, value: Value) {
        let mut state = self.get("");
        *state.pointer_mut(path).unwrap() = value;
        self.game = serde_json::from_value(state).unwrap();
    }

    fn actor(&self) -> Value {
        self.get(&format!("/skirmish/battle/units/{}", self.get("/skirmish/actor")))
    }

    fn draw(&self) -> GroupStore {
        let mut store = GroupStore::default();
        let mut frame = Frame::new(&mut store, self.pack.assets(), 640, 360);
        self.game.draw(&mut frame);
        frame.finish();
        assert_eq!(store.take_problems(), [""; 0]);
        store
    }
}

#[test]
fn a_party_that_only_rests_is_defeated_and_can_try_again() {
    let mut fight = Fight::new(&PACK, 1);
    let start = fight.get("/skirmish/battle");
    for _ in 0..200 {
        if fight.get("/skirmish/phase") != "over" {
            fight.rest();
            fight.draw();
        }
    }
    assert_eq!([fight.get("/skirmish/outcome"), fight.get("/menu/screen")], ["defeat", "defeat"]);
    fight.tap(&[Key::Enter]);
    fight.wait();
    assert_eq!(fight.get("/skirmish/battle"), start);
}

#[test]
fn the_same_orders_give_the_same_battle_whatever_the_seed_and_however_long_they_take() {
    let [quick, slow] = [(1, 0), (2, 37)].map(|(seed, delay)| {
        let mut fight = Fight::new(&PACK, seed);
        for _ in 0..7 {
            fight.run(delay);
            fight.rest();
        }
        fight.get("/skirmish/battle/units")
    });
    assert_eq!(quick, slow);
    assert!(quick.as_array().unwrap().iter().any(|unit| unit["health"] != unit["max_health"]));
}

#[test]
fn a_move_is_taken_back_whole_and_one_too_far_is_refused() {
    let mut fight = Fight::new(&PACK, 1);
    let (start, from) = (fight.get("/skirmish/battle"), fight.actor()["cell"].take());
    fight.tap(&[Key::Up; 6]);
    fight.tap(&[Key::Left; 6]);
    fight.tap(&[Key::Enter]);
    assert_eq!([fight.get("/skirmish/phase"), fight.get("/skirmish/refusal")], ["move", "skirmish.too_far"]);

    fight.tap(&[Key::Backspace, Key::Up, Key::Enter]);
    fight.wait();
    assert_eq!(fight.actor()["cell"], json!([from[0], from[1].as_i64().unwrap() - 1]));
    fight.tap(&[Key::Backspace]);
    assert_eq!(fight.get("/skirmish/battle"), start);
}

#[test]
fn a_pause_holds_the_battle_and_the_key_that_ends_it_gives_no_order() {
    let mut fight = Fight::new(&PACK, 1);
    fight.tap(&[Key::Escape]);
    let held = fight.get("/skirmish");
    fight.run(30);
    assert_eq!(fight.get("/skirmish"), held);
    fight.input.set(Key::Enter, true);
    fight.run(30);
    assert_eq!([fight.get("/menu/screen"), fight.get("/skirmish/phase")], ["", "move"]);
}

#[test]
fn the_settings_slow_the_camera_and_leave_out_lights() {
    let [fast, slow] = [100, 65].map(|speed| {
        let mut fight = Fight::new(&PACK, 1);
        fight.set("/settings/value/camera_speed", json!(speed));
        fight.run(300);
        let left = |fight: &Fight| {
            let camera: rushlight_kit::Camera = serde_json::from_value(fight.get("/skirmish/camera")).unwrap();
            camera.corner(Vec2::ZERO).x
        };
        let before = left(&fight);
        fight.tap(&[Key::Down; 6]);
        before - left(&fight)
    });
    assert!(0.0 < slow && slow < fast, "{slow}, {fast}");

    let [low, medium, high] = ["low", "medium", "high"].map(|quality| {
        let mut fight = Fight::new(&PACK, 1);
        fight.set("/settings/value/light", json!(quality));
        let store = fight.draw();
        let map = &store.buffer().light_map;
        let darkest = map.iter().min().copied();
        map.iter().filter(|&&level| Some(level) > darkest).count()
    });
    assert!(low == 0 && 0 < medium && medium < high, "{low}, {medium}, {high}");
}

/// The map and the tables alone, which bake quickly, with `knight` for the start of the knight's row.
fn with_knight(folder: &str, knight: &str) -> Pack {
    let data = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../data"));
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    let tiles = ["palette.gpl", "skirmish.tmx", "tiles/shrine.tsx", "tiles/shrine.png"];
    for file in tiles.into_iter().chain(["rules/skills.csv", "rules/items.csv", "rules/units.csv"]) {
        fs::create_dir_all(copy.join(file).parent().unwrap()).unwrap();
        fs::copy(data.join(file), copy.join(file)).unwrap();
    }
    let units = fs::read_to_string(copy.join("rules/units.csv")).unwrap();
    let (before, rest) = units.split_once("knight,unit.knight,").unwrap();
    fs::write(copy.join("rules/units.csv"), [before, knight, &rest[rest.find(',').unwrap()..]].concat()).unwrap();
    rushlight_bake::bake(&copy).unwrap_or_else(|errors| panic!("{errors}")).into_pack()
}

#[test]
fn an_edited_table_takes_effect_in_mid_battle_and_a_bad_one_holds_it_and_says_why() {
    let bad = with_knight("skirmish-bad", "knight,unit.knight,lots");
    let strong = with_knight("skirmish-strong", "knight,unit.knight,500");
    let mut fight = Fight::new(&PACK, 1);
    (0..6).for_each(|_| fight.rest());
    let before = fight.get("/skirmish/battle/units");

    fight.pack = &bad;
    fight.tap(&[Key::Enter]);
    let trouble = fight.get("/skirmish/trouble").to_string();
    assert!(trouble.contains("rules/units.csv, line ") && trouble.contains("(health)"), "{trouble}");
    assert_eq!(fight.get("/skirmish/phase"), "move");

    fight.pack = &strong;
    fight.run(1);
    assert_eq!(fight.get("/skirmish/trouble"), "");
    let wounds = |unit: &Value| unit["max_health"].as_i64().unwrap() - unit["health"].as_i64().unwrap();
    for (old, new) in before.as_array().unwrap().iter().zip(fight.get("/skirmish/battle/units").as_array().unwrap()) {
        assert_eq!(new["max_health"], if new["id"] == "knight" { json!(500) } else { old["max_health"].clone() });
        assert_eq!((&new["cell"], wounds(new)), (&old["cell"], wounds(old)));
    }
    // These packs have no pictures of the units, which must not stop the battle.
    fight.wait();
    (0..3).for_each(|_| fight.rest());
}

#[test]
fn a_blow_is_heard_as_it_is_dealt_and_as_it_lands() {
    let mut fight = Fight::new(&PACK, 1);
    (0..5).for_each(|_| fight.rest());
    fight.tap(&[Key::Enter]);
    fight.tap(&[Key::Enter]);
    fight.tap(&[Key::Enter]);
    let mut heard = 0;
    for _ in 0..120 {
        fight.run(1);
        let is_effect = |request: &&Request| {
            use rushlight_api::sound::{Group, SoundRequest};
            matches!(request, Request::Sound(SoundRequest::Once(cue)) if cue.group == Group::Effects)
        };
        heard += fight.requests.iter().filter(is_effect).count();
    }
    assert!(heard >= 2, "{heard}");
}
