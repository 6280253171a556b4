//! Saved values, against a host that the test plays.

use super::*;
use rushlight_api::files::{Outcome, Trouble, Write, fingerprint};
use rushlight_api::{Assets, Backend, Request, Scaling, WindowSettings};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Sound {
    percent: u32,
    muted: bool,
}

impl Save for Sound {
    const FILE: File = File::Settings;
    /// Version 1 had a `volume` in tenths.
    const MIGRATIONS: &[Migration] = &[|fields| {
        let tenths = fields.remove("volume").and_then(|volume| volume.as_u64()).ok_or("it has no `volume`")?;
        fields.insert("percent".into(), tenths.saturating_mul(10).into());
        Ok(())
    }];

    fn check(&self) -> Result<(), String> {
        if self.percent > 100 { Err(format!("`percent` is {}; use 0 to 100", self.percent)) } else { Ok(()) }
    }
}

fn load(text: Option<&str>) -> Saved<Sound> {
    Saved::load(&mut Host::new(Assets::default()).with_file(File::Settings, Ok(text.map(String::from))))
}

/// Runs a tick in which the host tells of `last`. Returns the write that is asked for, if any.
fn tick(saved: &mut Saved<Sound>, last: Option<(u64, Outcome)>) -> Option<Write> {
    let (mut input, mut host) = (Input::new(60, 0), Host::new(Assets::default()));
    input.set_written(File::Settings, last);
    saved.update(&input, &mut host);
    host.requests()
        .iter()
        .find_map(|request| if let Request::Write(write) = request { Some(write.clone()) } else { None })
}

#[test]
fn version_1_is_migrated_and_written_as_version_2_at_the_first_change() {
    let old = r#"{"version": 1, "volume": 7}"#;
    let mut saved = load(Some(old));
    assert_eq!((&*saved, saved.status()), (&Sound { percent: 70, muted: false }, Status::Loaded));
    assert_eq!(tick(&mut saved, None), None);

    saved.muted = true;
    let write = tick(&mut saved, None).unwrap();
    assert_eq!(write.text, "{\n  \"version\": 2,\n  \"percent\": 70,\n  \"muted\": true\n}\n");
    assert_eq!((write.replaces, saved.status()), (Some(fingerprint(old)), Status::Saving));
    assert_eq!(tick(&mut saved, Some((write.ticket, Outcome::Written))), None);
    assert_eq!((saved.status(), &*load(Some(&write.text))), (Status::Saved, &*saved));
}

#[test]
fn a_refused_file_is_explained_and_never_written() {
    let deep = "[".repeat(4000);
    for (text, cause) in [
        (" ", "it is empty"),
        (r#"{"version": 2, "perc"#, "not JSON"),
        (&deep, "not JSON"),
        ("[]", "not a JSON object"),
        ("{}", "no `version`"),
        (r#"{"version": 0}"#, "`version` is 0"),
        (r#"{"version": 3}"#, "version 3, from a newer game"),
        (r#"{"version": 1}"#, "from version 1: it has no `volume`"),
        (r#"{"version": 1, "volume": 11}"#, "`percent` is 110"),
        (r#"{"version": 2, "volume": 1}"#, "unknown field, `volume`"),
        (r#"{"version": 2, "muted": "yes"}"#, "`muted` is wrong"),
    ] {
        let mut saved = load(Some(text));
        assert!(saved.message().contains(cause), "{}", saved.message());
        saved.percent += 5;
        saved.retry();
        assert_eq!((tick(&mut saved, None), saved.status(), saved.percent), (None, Status::Refused, 5));
    }
}

#[test]
fn a_failed_write_waits_for_a_change_or_a_retry() {
    let mut saved = load(None);
    saved.percent = 1;
    let first = tick(&mut saved, None).unwrap();
    assert_eq!(tick(&mut saved, None).as_ref(), Some(&first), "a request that was not heard is made again");
    let failure = Some((first.ticket, Outcome::Failed(Trouble::DiskFull)));
    assert!((0..100).all(|_| tick(&mut saved, failure).is_none()));
    assert_eq!((saved.status(), saved.why()), (Status::Failed, "the disk is full"));
    saved.retry();
    let second = tick(&mut saved, failure).unwrap();
    assert!(second.text == first.text && second.ticket != first.ticket);
}

#[test]
fn an_impossible_value_never_gets_into_a_file() {
    let mut saved = load(None);
    saved.percent = 101;
    assert_eq!((tick(&mut saved, None), saved.status()), (None, Status::Failed));
}

#[test]
fn a_flag_is_shown_but_only_later_changes_of_the_window_are_saved() {
    let (mut saved, mut input, mut host) = (WindowSettings::default(), Input::new(60, 0), Host::new(Assets::default()));
    let (mut control, mut real) = (WindowControl::start(saved, &mut host), saved);
    real.backend = Backend::Gl;
    input.set_window(Some((real, 1)));
    control.update(&mut saved, &input, &mut host);
    assert_eq!((control.shown, saved), (real, WindowSettings::default()));

    (real.scaling, control.shown.threads) = (Scaling::Fit, 2);
    input.set_window(Some((real, 2)));
    control.update(&mut saved, &input, &mut host);
    assert_eq!((saved.backend, saved.scaling, saved.threads), (Backend::Cpu, Scaling::Fit, 2));
    assert_eq!(host.requests()[1..], [Request::SetThreads(2)]);
}

#[test]
fn the_mod_line_outlives_a_save_with_or_without_other_settings() {
    for (text, line, percent) in [
        (r#"{"mod": "灯"}"#, r#""灯""#, 0),
        (r#"{"version": 1, "volume": 7, "mod": ["a", "C:\\b"]}"#, r#"["a","C:\\b"]"#, 70),
    ] {
        let mut saved = load(Some(text));
        assert_eq!(saved.status(), Status::Loaded, "{}", saved.why());
        saved.muted = true;
        let fields = format!("\"mod\": {line},\n  \"percent\": {percent},\n  \"muted\": true");
        assert_eq!(tick(&mut saved, None).unwrap().text, format!("{{\n  \"version\": 2,\n  {fields}\n}}\n"));
    }
    assert_eq!(load(Some(r#"{"mod": "a", "percent": 5}"#)).why(), "it has no `version`");
}
