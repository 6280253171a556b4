//! Plays the sample without a host.

use once_cell::sync::Lazy;
use rushlight_api::Request;
use rushlight_api::files::File;
use rushlight_api::pack::Pack;
use rushlight_api::prelude::*;
use rushlight_api::sound::SoundRequest;
use rushlight_commands::raw::GroupStore;
use rushlight_kit::{Camera, Projection};
use rushlight_sample::Sample;
use serde_json::Value;

pub static PACK: Lazy<Pack> = Lazy::new(|| {
    let baked = rushlight_bake::bake(concat!(env!("CARGO_MANIFEST_DIR"), "/../../data").as_ref());
    baked.unwrap_or_else(|errors| panic!("{errors}")).into_pack()
});

/// What a game is started with on its first run.
pub fn host_without_files(assets: Assets) -> Host {
    Host::new(assets).with_file(File::Settings, Ok(None)).with_file(File::Progress, Ok(None))
}

pub struct Play {
    pub game: Sample,
    pub input: Input,
    /// What the last tick asked for.
    pub sounds: Vec<SoundRequest>,
    pub locks_cursor: bool,
}

impl Play {
    pub fn new(tick_rate: u32) -> Self {
        Self::start("camp", "", tick_rate)
    }

    pub fn start(scene: &str, character: &str, tick_rate: u32) -> Self {
        let (mut game, mut input) = (Sample::default(), Input::new(tick_rate, 1));
        game.start(scene, &mut host_without_files(PACK.assets()).with_character(character));
        input.set_screen(Vec2::new(640.0, 360.0));
        Self { game, input, sounds: Vec::new(), locks_cursor: false }
    }

    /// A game at 60 ticks a second, with the hero moved to `place`.
    pub fn at(place: Vec2) -> Self {
        Self::above(place, 0.0)
    }

    pub fn above(place: Vec2, height: f32) -> Self {
        let mut play = Self::new(60);
        play.edit(|state| {
            state["camp"]["hero"]["x"] = place.x.into();
            state["camp"]["hero"]["y"] = place.y.into();
            state["camp"]["hero"]["height"] = height.into();
            let feet = projection().to_pixels(place) - Vec2::new(0.0, height + 4.0);
            state["camp"]["camera"]["target"] = serde_json::to_value(feet).unwrap();
        });
        play
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Value)) {
        let mut state = self.state();
        change(&mut state);
        self.game = serde_json::from_value(state).unwrap();
    }

    pub fn run(&mut self, keys: &[Key], ticks: u32) {
        keys.iter().for_each(|&key| self.input.set(key, true));
        for _ in 0..ticks {
            let mut host = Host::new(PACK.assets());
            self.game.update(&self.input, &mut host);
            let sound =
                |request: &Request| if let Request::Sound(sound) = request { Some(sound.clone()) } else { None };
            self.sounds = host.requests().iter().filter_map(sound).collect();
            self.locks_cursor = host.requests().contains(&Request::LockCursor);
            self.input.advance();
        }
        keys.iter().for_each(|&key| self.input.set(key, false));
    }

    /// Presses each key in turn, after a tick with none.
    pub fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.run(&[], 1);
            self.run(&[key], 1);
        }
    }

    /// Clicks `lift` pixels above a place on the camp's map.
    pub fn click(&mut self, place: Vec2, lift: f32) {
        let camera: Camera = serde_json::from_value(self.camp()["camera"].take()).unwrap();
        let pixel = projection().to_pixels(place) - Vec2::new(0.0, lift);
        self.input.set_pointer(camera.to_screen(pixel, self.input.screen()));
        for is_down in [true, false] {
            self.input.set(MouseButton::Left, is_down);
            self.run(&[], 1);
        }
    }

    /// Lets time pass until the state passes `test`, which it must within half a minute.
    #[track_caller]
    pub fn until(&mut self, test: impl Fn(&Value) -> bool) {
        for _ in 0..180 {
            self.run(&[], 10);
            if test(&self.state()) {
                return;
            }
        }
        panic!("waited in vain, with {} and {}", self.state()["events"], self.camp()["hero"]);
    }

    pub fn state(&self) -> Value {
        serde_json::to_value(&self.game).unwrap()
    }

    pub fn camp(&self) -> Value {
        self.state()["camp"].take()
    }

    /// How far the hero is from the middle of the view.
    pub fn lead(&self) -> Vec2 {
        serde_json::from_value(self.camp()["camera"]["lead"].take()).unwrap()
    }

    pub fn hero(&self) -> Vec2 {
        serde_json::from_value(self.camp()["hero"].take()).unwrap()
    }

    pub fn height(&self) -> f64 {
        self.camp()["hero"]["height"].as_f64().unwrap()
    }

    /// The playing scenery of one kind.
    pub fn scenery(&self, kind: &str) -> Vec<Value> {
        self.camp()["scenery"]["playing"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|each| each["kind"] == kind)
            .cloned()
            .collect()
    }

    /// Draws a frame, which must raise no problem.
    pub fn draw(&self) -> GroupStore {
        let mut store = GroupStore::default();
        let mut frame = Frame::new(&mut store, PACK.assets(), 640, 360);
        self.game.draw(&mut frame);
        frame.finish();
        assert_eq!(store.take_problems(), [""; 0]);
        store
    }

    /// The first and the last place in the drawing order of any frame of the sprites whose names start with `prefix`,
    /// among those that overlap the hero's chest.
    pub fn order(&self, prefix: &str) -> (usize, usize) {
        let art = PACK.assets().art();
        let sheets = art.sheets.iter().filter(|sheet| art.text(sheet.name).starts_with(prefix));
        let frames = sheets
            .flat_map(|sheet| &art.frames[sheet.first_frame as usize..][..(sheet.frames * sheet.directions) as usize]);
        let images: OrderedSet<u32> = frames.map(|frame| frame.image).collect();
        let (x, y) = (self.lead().x as i32, self.lead().y as i32);
        let around_hero = rushlight_commands::raw::Bounds::new(312 + x, 144 + y, 328 + x, 184 + y);
        let store = self.draw();
        let commands = store.buffer().commands.iter().enumerate();
        let found: Vec<usize> = commands
            .filter(|(_, command)| images.contains(&command.image) && !command.bounds.intersect(around_hero).is_empty())
            .map(|(at, _)| at)
            .collect();
        (*found.first().unwrap_or_else(|| panic!("no {prefix} overlaps the hero")), found[found.len() - 1])
    }
}

fn projection() -> Projection {
    Projection::of(PACK.assets().map("camp").unwrap())
}

/// The first object of this class on the map.
pub fn find(class: &str) -> Rect {
    PACK.assets().map("camp").unwrap().objects().find(|object| object.class() == class).unwrap().rect()
}
