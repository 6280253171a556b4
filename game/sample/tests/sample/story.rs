//! The scripts in `data/scripts/`, played from end to end.

use crate::play::{PACK, Play, find};
use rushlight_api::prelude::*;
use serde_json::{Value, json};

/// Clicks on someone, and returns the first thing said.
#[track_caller]
fn talk_to(play: &mut Play, name: &str) -> String {
    play.run(&[], 1);
    let camp = play.camp();
    let villager = camp["villagers"].as_array().unwrap().iter().find(|villager| villager["name"] == name).unwrap();
    play.click(serde_json::from_value(villager["walker"].clone()).unwrap(), 24.0);
    play.until(|state| state["events"]["line"].is_string());
    line(play)
}

fn line(play: &Play) -> String {
    play.state()["events"]["line"].as_str().unwrap_or_default().into()
}

/// Gives the reply with this number, from 1, and returns the next line, which is empty if the talk is over.
#[track_caller]
fn reply(play: &mut Play, number: usize) -> String {
    play.tap(&vec![Key::Down; number - 1]);
    play.tap(&[Key::Enter]);
    play.until(|state| state["events"]["line"].is_string() || is_idle(state));
    assert_eq!(play.state()["events"]["error"], Value::Null);
    play.draw();
    line(play)
}

#[track_caller]
fn replies(play: &mut Play, numbers: &[usize]) -> String {
    numbers.iter().fold(String::new(), |_, &number| reply(play, number))
}

fn is_idle(state: &Value) -> bool {
    let events: rushlight_kit::events::Events = serde_json::from_value(state["events"].clone()).unwrap();
    !events.is_running() || state["scene"] != "camp"
}

fn items(play: &Play) -> Value {
    play.state()["events"]["story"]["items"].take()
}

fn pixels(play: &Play) -> Vec<u32> {
    rushlight_cpu::reference::draw(play.draw().buffer(), PACK.assets().art().atlas)
}

#[test]
fn the_herbalists_tonic_buys_more_knives_and_all_of_it_is_saved_and_taken_to_the_battle() {
    let mut play = Play::new(60);
    assert!(talk_to(&mut play, "smith").starts_with("A sword"));
    assert_eq!(replies(&mut play, &[1, 1, 1]), "");
    assert_eq!(items(&play), json!({ "knife": 2 }));

    talk_to(&mut play, "herbalist");
    assert_eq!(replies(&mut play, &[1, 1, 1]), "");
    let herbalist: Vec2 = serde_json::from_value(play.camp()["villagers"][2]["walker"].take()).unwrap();
    assert!(herbalist.distance(find("cauldron").min()) < 1.0, "{herbalist:?}");
    talk_to(&mut play, "herbalist");
    replies(&mut play, &[1, 1]);
    assert!(talk_to(&mut play, "herbalist").starts_with("That was the last"));
    reply(&mut play, 1);

    talk_to(&mut play, "smith");
    assert_eq!(replies(&mut play, &[1, 1, 1]), "");
    assert_eq!(items(&play), json!({ "knife": 4, "tonic": 1 }));
    assert_eq!(play.state()["progress"]["value"]["events"]["story"]["items"], items(&play));

    play.click(find("waypoint").min() + Vec2::new(0.3, 0.3), 0.0);
    play.until(|state| state["menu"]["screen"] == "waypoint");
    play.tap(&[Key::Enter]);
    assert_eq!(play.state()["skirmish"]["bag"], items(&play));
}

#[test]
fn the_chests_list_of_commands_gives_its_flask_once() {
    let mut play = Play::at(find("stash").min() + Vec2::new(0.7, 0.0));
    for expected in ["stash.found", "stash.empty"] {
        play.tap(&[Key::E]);
        play.until(|state| state["events"]["line"] == expected);
        assert_eq!((reply(&mut play, 1), items(&play)), (String::new(), json!({ "ether": 1 })));
    }
}

#[test]
fn the_seer_waits_out_the_battle_and_knows_of_a_defeat_and_a_victory() {
    let mut play = Play::new(60);
    talk_to(&mut play, "seer");
    assert!(replies(&mut play, &[1, 1, 1, 2]).starts_with("Four of them"));
    replies(&mut play, &[1, 1]);
    assert_eq!(play.state()["scene"], "skirmish");

    // To the title, and from there to the camp.
    play.tap(&[Key::Escape, Key::Up, Key::Enter, Key::Down, Key::Down, Key::Enter]);
    play.until(|state| state["events"]["line"].is_string());
    assert!(line(&play).starts_with("The stones have dragged"));
    reply(&mut play, 1);

    play.edit(|state| state["events"]["story"]["flags"] = json!(["won"]));
    assert!(talk_to(&mut play, "seer").starts_with("Look how the fire"));
    assert!(reply(&mut play, 1).contains("the first try"));
    replies(&mut play, &[1, 1, 2]);
    assert_eq!(play.state()["scene"], "title");
    play.tap(&[Key::Enter]);
    play.until(|state| state["scene"] == "camp" && is_idle(state));
}

#[test]
fn a_rewind_lands_on_its_line_and_can_take_the_other_branch() {
    let mut play = Play::new(60);
    talk_to(&mut play, "seer");
    let question = replies(&mut play, &[1, 1, 1]);
    let (past, picture) = (play.state(), pixels(&play));
    assert!(reply(&mut play, 2).starts_with("Four of them"));

    // As the host does it: the old state, in the library that has already seen the future.
    play.edit(|state| *state = past);
    assert!(line(&play) == question && pixels(&play) == picture);
    assert!(reply(&mut play, 3).starts_with("Then see the smith"));
}

#[test]
fn a_reload_at_every_tick_of_a_cut_scene_changes_nothing() {
    let [mut steady, mut reloaded] = [(); 2].map(|()| Play::new(60));
    for play in [&mut steady, &mut reloaded] {
        talk_to(play, "smith");
        play.tap(&[Key::Enter]);
    }
    while !line(&steady).starts_with("You take") {
        steady.run(&[], 1);
        reloaded.run(&[], 1);
        reloaded.edit(|_| {});
        assert!(steady.state() == reloaded.state() && !is_idle(&steady.state()));
    }
    assert_eq!(items(&reloaded), json!({ "knife": 2 }));
}

#[test]
fn a_portrait_stays_still_while_the_stream_runs() {
    let mut play = Play::new(60);
    talk_to(&mut play, "seer");
    play.run(&[], 90);
    // The seer's gem has the stream's colours, and no other part of the panel does.
    let stream = &PACK.assets().art().palettes[0].colors[224..=231];
    let gem = |play: &Play| -> Vec<(usize, u32)> {
        let is_gem =
            |&(at, color): &(usize, u32)| at / 640 > 280 && (90..156).contains(&(at % 640)) && stream.contains(&color);
        pixels(play).into_iter().enumerate().filter(is_gem).collect()
    };
    let first = gem(&play);
    play.run(&[], 8);
    assert!(!first.is_empty() && gem(&play) == first);
}
