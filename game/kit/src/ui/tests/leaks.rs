//! Pausing, and what passes between screens.

use super::*;
use rushlight_api::{OrderedSet, PadState};

#[test]
fn each_cause_pauses_on_its_own_tick_and_only_the_player_resumes() {
    type Cause = fn(&mut Input);
    let causes: [(Cause, &str); 5] = [
        (|input| input.set(Key::Escape, true), "Asked"),
        (|input| input.set(Key::Tab, true), "Asked"),
        (|input| input.set(PadButton::Start, true), "Asked"),
        (|input| input.set_focus(false), "LostFocus"),
        (|input| input.set_pad(0, None), "PadUnplugged"),
    ];
    for screen in ["", "talk"] {
        for (cause, name) in causes {
            let mut play = Play::new(screen);
            play.input.set_pad(0, Some(PadState::default()));
            play.set(Key::D, true);
            cause(&mut play.input);
            play.tick();
            assert!(play.menu.is_paused() && !play.scene.held(Key::D));
            play.wait(60);
            play.input.set_focus(true);
            play.set(Key::Space, name == "LostFocus");
            play.wait(60);
            assert_eq!(play.events, [format!("Paused({name})")]);
            play.tap(Key::Enter);
            assert_eq!((play.menu.is_paused(), play.menu.screen()), (false, screen));
        }
    }
}

#[test]
fn a_panel_closes_without_pausing_and_comes_back_as_it_was_after_a_pause() {
    let mut play = Play::new("book");
    play.tap(Key::PageDown);
    let scroll = play.menu.scroll;
    play.tap(Key::Tab);
    assert_eq!((play.menu.screen(), play.menu.scroll), (PAUSE, 0.0));
    play.set(Key::LeftAlt, true);
    play.tap(Key::Tab);
    assert!(play.menu.is_paused(), "Alt+Tab is for the desktop");
    play.set(Key::LeftAlt, false);
    play.tap(Key::Tab);
    assert_eq!((play.menu.screen(), play.menu.scroll), ("book", scroll));
    play.set(Key::Escape, true);
    play.wait(60);
    assert!(scroll > 0.0 && !play.menu.is_open());
}

#[test]
fn opposing_keys_and_sticks_must_each_be_let_go() {
    let pushed = |x| {
        let mut state = PadState::default();
        state.set_position(Stick::Left, Vec2::new(x, 0.0));
        Some(state)
    };
    let mut play = Play::new(PAUSE);
    play.input.set(Key::A, true);
    play.input.set(Key::D, true);
    play.input.set_pad(0, pushed(1.0));
    play.input.set_pad(1, pushed(-1.0));
    play.tap(Key::Escape);
    let changes: [&dyn Fn(&mut Input); 5] = [
        &|input| input.set(Key::A, false),
        &|input| input.set_pad(1, pushed(0.0)),
        &|input| input.set_pad(0, pushed(-1.0)),
        &|input| input.set_pad(1, pushed(-0.5)),
        &|input| input.set_pad(0, pushed(0.3)),
    ];
    for change in changes {
        change(&mut play.input);
        play.tick();
        assert_eq!((play.menu.is_open(), play.scene.movement()), (false, Vec2::ZERO));
    }
    (0..2).for_each(|pad| play.input.set_pad(pad, pushed(0.0)));
    play.tick();
    play.set((Stick::Left, Tilt::Up), true);
    assert_eq!(play.scene.movement(), Vec2::new(0.0, -1.0), "D is still hidden");
}

fn mash(play: &mut Play, random: &mut Random) {
    use PadButton::*;
    let keys = [Key::Escape, Key::Tab, Key::Enter, Key::Space, Key::Up, Key::Down, Key::A, Key::D].map(Control::Key);
    let pad = [South, East, Start, DpadDown].map(Control::Pad);
    let controls = [&keys[..], &pad, &[MouseButton::Left.into()]].concat();
    let input = &mut play.input;
    match random.below(40) {
        0 => input.set_focus(false),
        1..=8 => input.set_focus(true),
        9 => input.set_pad(0, None),
        10 | 11 => input.set_stick(Stick::Left, Vec2::new(random.range(-1.0..1.0), random.range(-1.0..1.0))),
        12 | 13 => input.set_stick(Stick::Left, Vec2::ZERO),
        14..=16 => input.set_pointer(Vec2::new(random.range(200.0..440.0), random.range(110.0..250.0))),
        _ => input.set(controls[random.below(controls.len() as u32) as usize], random.chance(0.45)),
    }
}

/// The reference keeps the set of controls that have gone down since the screen last changed.
#[test]
fn whatever_is_mashed_only_presses_made_on_a_screen_count_there() {
    let (mut presses, mut seen_by_scene) = (0, 0);
    for seed in 0..12 {
        let (mut play, mut random, mut fresh) = (Play::new(""), Random::new(seed), OrderedSet::new());
        let mut click_began_here = false;
        for _ in 0..1000 {
            (0..random.below(3)).for_each(|_| mash(&mut play, &mut random));
            let (input, before, known) = (play.input, play.menu.screen().to_owned(), play.events.len());
            fresh.extend(input.pressed_controls());
            click_began_here |= input.pressed(MouseButton::Left);
            play.tick();
            if play.events[known..].iter().any(|event| event.starts_with("Pressed")) {
                let is_click = click_began_here && input.released(MouseButton::Left);
                assert!(is_click || controls::ACCEPT.iter().any(|&control| input.pressed(control)), "seed {seed}");
                presses += 1;
            }
            if play.menu.screen() != before || play.menu.is_open() {
                fresh.clear();
                click_began_here &= play.menu.screen() == before;
            }
            for control in Control::all().filter(|&it| play.scene.held(it) || play.scene.released(it)) {
                assert!(fresh.contains(&control), "seed {seed}: {control:?} leaked");
                seen_by_scene += 1;
            }
            assert!(input.focused() && !input.pad_unplugged() || play.menu.is_paused(), "seed {seed}");
        }
    }
    assert!(presses > 100 && seen_by_scene > 100, "{presses} {seen_by_scene}");
}

#[test]
fn a_menu_that_is_saved_and_restored_on_every_tick_plays_the_same() {
    let mut plays = [Play::new("settings"), Play::new("settings")].map(|play| (play, Random::new(7)));
    for _ in 0..600 {
        for (play, random) in &mut plays {
            mash(play, random);
            play.tick();
        }
        let [kept, restored] = [0, 1].map(|at| serde_json::to_string(&plays[at].0.menu).unwrap());
        assert_eq!(kept, restored);
        plays[1].0.menu = serde_json::from_str(&restored).unwrap();
    }
    assert!(plays[0].0.events.len() > 10 && plays[0].0.events == plays[1].0.events);
}
