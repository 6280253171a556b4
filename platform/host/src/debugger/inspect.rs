//! Joins the state and tweaks panels to a session.

use super::News;
use super::write_back::{self, write_back};
use crate::error::{Error, Result};
use crate::game::change::{Change, Scalar};
use crate::game::session::Session;
use crate::game::state;
use rushlight_api::debug::Tweak;
use rushlight_debug::inspector::{Edit, Inspector, Step, Value};
use rushlight_debug::tweaks::{Action, Site, Tweaks};
use rushlight_debug::{Tab, Ui, theme};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Instant, SystemTime};

/// After reading the state, it is left alone for this many times as long as that took. A small one is still read in
/// every frame, and a large one slows only its own panel.
const REST_PER_WORK: u32 = 4;

#[derive(Default)]
pub(super) struct Inspect {
    inspector: Inspector,
    /// The [`Session::state_version`] that was last read, and when the next may be.
    read: Option<(u64, Instant)>,
    /// Why the state could not be read.
    trouble: Option<String>,
    tweaks: Tweaks,
    /// The files that have tweaks, by the compiler's names for them.
    sources: BTreeMap<String, Source>,
    /// The build for which those were read.
    built: Option<SystemTime>,
}

struct Source {
    shown: String,
    lines: Vec<String>,
}

impl Inspect {
    /// Draws the state or the tweaks, and does what is asked there. Returns any news.
    pub(super) fn panel(
        &mut self,
        ui: &mut Ui,
        tab: Tab,
        session: &mut Session,
        folder: Option<&Path>,
    ) -> Option<News> {
        if tab == Tab::Tweaks {
            return self.tweaks(ui, session, folder);
        }
        self.refresh(session);
        if let Some(trouble) = &self.trouble {
            ui.paragraph(trouble, theme::RED);
            return None;
        }
        let edit = self.inspector.panel(ui)?;
        match to_change(edit).and_then(|change| session.change(change)) {
            Ok(()) => self.read = None,
            Err(error) => self.inspector.refuse(&refusal(error)),
        }
        None
    }

    pub(super) fn has_plots(&self) -> bool {
        self.inspector.has_plots()
    }

    pub(super) fn plots(&mut self, ui: &mut Ui, session: &mut Session) {
        self.refresh(session);
        self.inspector.plots(ui);
    }

    fn refresh(&mut self, session: &mut Session) {
        let (version, began) = (session.state_version(), Instant::now());
        if self.read.is_some_and(|(read, next)| read == version || began < next) {
            return;
        }
        let shown = session.save().map(|state| self.inspector.show(state, session.ticks(), session.revision()));
        self.trouble = shown.err().map(|error| error.to_string());
        self.read = Some((version, Instant::now() + began.elapsed() * REST_PER_WORK));
    }

    fn tweaks(&mut self, ui: &mut Ui, session: &mut Session, folder: Option<&Path>) -> Option<News> {
        if self.built.replace(session.built()) != Some(session.built()) {
            self.sources.clear();
        }
        let tweaks = session.report().tweaks.as_deref().unwrap_or_default();
        for tweak in tweaks {
            self.sources.entry(tweak.file.clone()).or_insert_with(|| Source::read(folder, &tweak.file));
        }
        let sites: Vec<Site> = tweaks.iter().map(|tweak| self.sources[&tweak.file].site(tweak)).collect();
        match self.tweaks.panel(ui, &sites)? {
            Action::Set(id, value) => {
                session.change(Change::Tweak { id, value }).err().map(|error| Err(error.to_string()))
            }
            Action::Write(id) => {
                let tweak = tweaks.iter().find(|tweak| tweak.id == id)?;
                let Some(folder) = folder else {
                    return Some(Err("not written, because this game has no source here; use `rushlight dev`".into()));
                };
                Some(write_back(folder, session.built(), tweak, tweak.value))
            }
        }
    }
}

impl Source {
    fn read(folder: Option<&Path>, file: &str) -> Self {
        let folder = folder.and_then(|folder| folder.canonicalize().ok());
        let Some((path, folder)) = folder.and_then(|folder| Some((write_back::find(&folder, file)?, folder))) else {
            let shown =
                if Path::new(file).is_relative() { file } else { file.rsplit(['/', '\\']).next().unwrap_or(file) };
            return Self { shown: shown.into(), lines: Vec::new() };
        };
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        let lines = text.trim_start_matches('\u{feff}').lines().map(String::from).collect();
        Self { shown: write_back::shown(&folder, &path), lines }
    }

    fn site<'a>(&'a self, tweak: &'a Tweak) -> Site<'a> {
        // The file may have been edited since the build.
        let line = self.lines.get(tweak.line.saturating_sub(1) as usize).filter(|line| line.contains("tweak"));
        Site { tweak, file: &self.shown, source: line.map_or("", String::as_str) }
    }
}

/// A game refuses an edit as it would a migration, in words for someone who has changed its types.
fn refusal(error: Error) -> String {
    let Error::State(cause) = error else { return error.to_string() };
    let between = |start: &str, end: &str| cause.split_once(start)?.1.split(end).next();
    let variant = between("holds the variant ", ", which").map(|name| format!("its type has no variant {name}"));
    let range = between("does not fit in ", ". ").map(|kind| format!("that does not fit in {kind}"));
    let kind = between(" and is now ", ". ").map(|kind| format!("it must be {kind}"));
    let own = between(" was refused: ", ". Give new fields").map(String::from);
    variant.or(range).or(kind).or(own).unwrap_or(cause)
}

fn to_change(edit: Edit) -> Result<Change> {
    let name = |step| match step {
        Step::Index(index) => Ok(index.to_string()),
        Step::Key(key) => state::to_json(&key).map(|key| key.as_str().map_or_else(|| key.to_string(), String::from)),
    };
    let too_large = |_| Error::State("the debugger cannot set a number beyond i128".into());
    let value = match edit.value {
        Value::None => Scalar::None,
        Value::Bool(value) => Scalar::Bool(value),
        Value::Natural(number) => Scalar::Integer(number.try_into().map_err(too_large)?),
        Value::Negative(number) => Scalar::Integer(number),
        Value::F32(number) => Scalar::Float(number.into()),
        Value::F64(number) => Scalar::Float(number),
        Value::Text(text) => Scalar::Text(text),
    };
    Ok(Change::Edit { path: edit.path.into_iter().map(name).collect::<Result<_>>()?, value })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Data;
    use crate::game::library::Code;
    use crate::game::session::Start;
    use rushlight_api::prelude::*;
    use rushlight_api::seam::Exports;
    use rushlight_debug::{Canvas, Event, Picture};
    use serde_json::json;

    #[derive(Default, Serialize, Deserialize)]
    enum Mood {
        #[default]
        Calm,
        Angry {
            at: u8,
        },
    }

    #[derive(Default, Serialize, Deserialize)]
    struct Inn {
        gold: u8,
        mood: Mood,
        guest: Option<f32>,
        rooms: OrderedMap<(i8, i8), f32>,
    }

    impl Game for Inn {
        fn start(&mut self, _scene: &str, _host: &mut Host) {
            self.rooms.insert((1, -1), 0.5);
        }

        fn update(&mut self, _input: &Input, _host: &mut Host) {}
        fn draw(&self, _frame: &mut Frame) {}
    }

    extern "C" fn entry() -> &'static Exports {
        const { &Exports::of::<Inn>() }
    }

    #[test]
    fn edits_reach_the_game_unless_its_types_refuse_them() {
        let data = Data::Owned(Default::default());
        let mut session = Session::start(&Code::linked(entry), data, Start::default()).unwrap();
        let (mut inspect, mut canvas) = (Inspect::default(), Canvas::default());
        // Clicks the row's value, types `text` if there is any, and returns the state.
        let mut type_in = |row: u8, text: &str| {
            let click = [Event::Pointer(Vec2::new(160.0, f32::from(row) * 22.0 + 11.0)), Event::Button(true)];
            let keys = text.chars().map(Event::Text).chain([Event::Key(Key::Enter)]);
            click.into_iter().chain([Event::Button(false)]).chain(keys).for_each(|event| canvas.send(event));
            while canvas.is_behind() {
                canvas.paint([1280, 720], Picture::default(), |ui| inspect.panel(ui, Tab::State, &mut session, None));
            }
            state::to_json(&session.save().unwrap()).unwrap()
        };
        type_in(3, "");
        assert_eq!(type_in(4, "0.1")["rooms"], json!({ "[1,-1]": 0.1 }));
        assert_eq!(type_in(2, "2")["guest"], json!(2.0));
        assert_eq!(type_in(2, "None")["guest"], json!(null));
        assert_eq!(type_in(1, "Angry")["mood"], json!({ "Angry": { "at": 0 } }));
        assert_eq!(type_in(1, "Calm")["mood"], json!("Calm"));
        let before = type_in(0, "255");
        assert_eq!(before["gold"], json!(255));
        for (row, text) in [(1, "Sulky"), (0, "256"), (0, "-1"), (0, "None")] {
            assert_eq!(type_in(row, text), before, "{text}");
        }

        for (field, value, words) in [
            ("mood", Scalar::Text("Sulky".into()), "its type has no variant `Sulky`"),
            ("gold", Scalar::Integer(256), "that does not fit in u8"),
            ("guest", Scalar::Bool(true), "it must be f32"),
        ] {
            assert_eq!(refusal(session.change(Change::Edit { path: vec![field.into()], value }).unwrap_err()), words);
        }
    }
}
