//! States that change shape between two real builds.

use crate::fixture::{block, write_crate};
use crate::program::{Desk, Running};
use serde_json::{Value, json};

/// It sets its state once, so whatever is left at the end has been through every reload.
const SOURCE: &str = r#"
use rushlight_api::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct World { hero: Foe, foes: Vec<Foe>, chests: OrderedMap<(i8, i8), Foe>, pet: Option<Foe>, slots: [u8; 2] }

#[derive(Serialize, Deserialize)]
struct Foe { name: String, hp: u8, gold: i16, mood: Mood }

#[derive(Serialize, Deserialize)]
enum Mood { Calm, Angry { ticks: u8 } }

impl Default for Foe {
    fn default() -> Self { Self { name: Default::default(), hp: 100 as _, gold: 100 as _, mood: Mood::Calm } }
}

impl Game for World {
    fn start(&mut self, _: &str, _: &mut Host) {
        //START
    }
    fn update(&mut self, _: &Input, _host: &mut Host) { /*UPDATE*/ }
    fn draw(&self, _: &mut Frame) {}
}

export_game!(World);
"#;

const START: &str = r#"
    let foe = |name: &str, hp| Foe { name: name.into(), hp, gold: -300, mood: Mood::Angry { ticks: hp + 10 } };
    let chests = [((1, -1), foe("chest", 3))].into();
    *self = World { hero: foe("hero", 1), foes: vec![foe("foe", 2)], chests, pet: Some(foe("pet", 4)), slots: [5, 6] };
"#;

struct Editor {
    dev: Running,
    desk: Desk,
    source: String,
}

impl Editor {
    fn open(name: &str) -> Self {
        let desk = Desk::new();
        write_crate(&desk, name, &SOURCE.replace("//START", START));
        let mut dev = desk.spawn("dev game --headless");
        dev.wait_for("first_frame");
        Self { dev, desk, source: SOURCE.into() }
    }

    fn save(&self, edits: &[(&str, &str)]) -> String {
        let source = edits.iter().fold(self.source.clone(), |source, (from, to)| {
            assert!(source.contains(from), "{from}");
            source.replace(from, to)
        });
        self.desk.write("game/src/lib.rs", &source);
        source
    }

    /// Makes edits that are carried over, and returns the notes.
    fn edit(&mut self, edits: &[(&str, &str)]) -> Value {
        self.source = self.save(edits);
        self.dev.wait_for("reloaded")["notes"].take()
    }

    /// Tries edits that are refused, and returns the message.
    fn misfit(&mut self, edits: &[(&str, &str)]) -> String {
        self.save(edits);
        self.dev.wait_for("reload_failed")["message"].as_str().unwrap().into()
    }

    fn finish(mut self) -> Value {
        self.save(&[("/*UPDATE*/", "_host.quit()")]);
        self.dev.finish()["state"].take()
    }
}

#[test]
fn a_state_lives_through_every_kind_of_change() {
    let mut editor = Editor::open("migrating");

    let added =
        editor.edit(&[("mood: Mood }", "mood: Mood, speed: f32 }"), ("Mood::Calm }", "Mood::Calm, speed: 1.5 }")]);
    let speeds = ["chests[].speed = 0.0", "foes[].speed = 0.0", "hero.speed = 1.5", "pet.speed = 0.0"];
    assert_eq!(added, json!(speeds.map(|note| format!("added {note}"))));

    let reordered_and_widened = editor.edit(&[
        ("name: String, hp: u8, gold: i16", "gold: i64, hp: f32, name: Option<String>"),
        ("Calm, Angry { ticks: u8 }", "Afraid, Angry { ticks: u32 }, Calm"),
    ]);
    assert_eq!(reordered_and_widened, json!([]));

    let removed = editor.edit(&[("gold: i64, ", ""), ("gold: 100 as _, ", ""), ("[u8; 2]", "[u8; 3]")]);
    assert_eq!(removed[1], "dropped foes[].gold");
    assert_eq!(removed[4], "lengthened slots from 2 to 3 items");

    let renamed = editor.edit(&[
        ("hp: f32", "#[serde(alias = \"hp\")] life: f32"),
        ("hp: 100", "life: 100"),
        ("Angry { ticks: u32 }", "#[serde(alias = \"Angry\")] Cross { at: Vec2, ticks: u32 }"),
    ]);
    assert!(renamed.as_array().unwrap().contains(&json!("renamed hero.hp to life")), "{renamed}");

    let foe = |name, life: u8, speed| {
        let mood = json!({ "Cross": { "at": { "x": 0.0, "y": 0.0 }, "ticks": life + 10 } });
        json!({ "name": name, "life": f32::from(life), "speed": speed, "mood": mood })
    };
    let expected = json!({
        "hero": foe("hero", 1, 1.5),
        "foes": [foe("foe", 2, 0.0)],
        "chests": { "[1,-1]": foe("chest", 3, 0.0) },
        "pet": foe("pet", 4, 0.0),
        "slots": [5, 6, 0],
    });
    assert_eq!(editor.finish(), expected);
}

#[test]
fn what_cannot_be_carried_is_named_and_stays_with_the_old_code() {
    let mut editor = Editor::open("misfitting");
    for (from, to, expected) in [
        ("name: String", "name: f32", "`hero.name` was a String or variant (\"hero\") and is now f32"),
        ("gold: i16", "gold: i8", "`hero.gold` holds -300 (an integer), which does not fit in i8"),
        (", Angry { ticks: u8 }", "", "`hero.mood` holds the variant `Angry`, which no longer exists"),
    ] {
        let message = editor.misfit(&[(from, to)]);
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(
        editor.finish()["hero"],
        json!({ "name": "hero", "hp": 1, "gold": -300, "mood": { "Angry": { "ticks": 11 } } })
    );
}

#[test]
fn a_handle_in_the_state_outlives_files_coming_and_going() {
    const SOURCE: &str = r#"
        use rushlight_api::prelude::*;

        #[derive(Default, Serialize, Deserialize)]
        struct Holder { held: Handle, widths: OrderedSet<u32> }

        impl Game for Holder {
            fn start(&mut self, _: &str, _: &mut Host) { self.held = Handle::new("block") }
            fn update(&mut self, _: &Input, host: &mut Host) {
                let assets = host.assets();
                self.widths.insert(assets.sprite(self.held).map_or(0, |sprite| sprite.bounds(0, 0).width as u32));
                if assets.sprite("acorn").is_none() && assets.sprite("axe").is_some() { host.quit() }
            }
            fn draw(&self, _: &mut Frame) {}
        }

        export_game!(Holder);
    "#;
    let desk = Desk::new();
    write_crate(&desk, "holding", SOURCE);
    desk.write("game/data/acorn.png", block(2));
    let mut dev = desk.spawn("dev game --headless");
    dev.wait_for("first_frame");
    for (name, side) in [("apple", 3), ("axe", 5), ("zebra", 7)] {
        desk.write(&format!("game/data/{name}.png"), block(side));
    }
    dev.wait_for("assets_reloaded");
    std::fs::remove_file(desk.path("game/data/acorn.png")).unwrap();
    assert_eq!(dev.finish()["state"]["widths"], json!([4]));
}
