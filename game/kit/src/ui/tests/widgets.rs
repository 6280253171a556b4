//! Each widget, by each device.

use super::*;

/// Up, down, left, right, accept and back.
fn devices() -> [[Control; 6]; 3] {
    use PadButton::*;
    let tilt = |tilt| Control::Tilt(Stick::Left, tilt);
    [
        [Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::Escape].map(Control::Key),
        [DpadUp, DpadDown, DpadLeft, DpadRight, South, East].map(Control::Pad),
        [tilt(Tilt::Up), tilt(Tilt::Down), tilt(Tilt::Left), tilt(Tilt::Right), South.into(), East.into()],
    ]
}

#[test]
fn keys_and_pads_work_every_widget_and_going_back_restores_the_focus() {
    for [up, down, left, right, accept, back] in devices() {
        let mut play = Play::new(PAUSE);
        play.set(down, true);
        assert_eq!((play.place(), play.menu.cue()), ((PAUSE, "settings"), Some(Cue::Move)), "save is disabled");
        play.set(down, false);
        [accept, right, right, left, down, left, accept].into_iter().for_each(|control| play.tap(control));
        assert_eq!(play.events[1..4], ["Slid(volume, 55)", "Slid(volume, 60)", "Slid(volume, 55)"]);
        assert_eq!(play.events[4..], ["Chose(quality, 2)", "Chose(quality, 0)"]);
        [up, up].into_iter().for_each(|control| play.tap(control));
        assert_eq!(play.place(), ("settings", "back"));
        play.set(back, true);
        assert_eq!((play.place(), play.menu.cue()), ((PAUSE, "settings"), Some(Cue::Back)));
    }
}

#[test]
fn a_confirmation_starts_on_the_safe_answer() {
    for [_, _, _, right, accept, _] in devices() {
        let mut play = Play::new("restart");
        play.tap(accept);
        play.menu.open("restart");
        [right, right, accept].into_iter().for_each(|control| play.tap(control));
        assert_eq!(play.events, ["Pressed(keep)", "Pressed(erase)"]);
        assert!(!play.menu.is_open());
    }
}

#[test]
fn holding_repeats_sliders_and_the_focus_but_not_choices() {
    for [_, down, _, right, ..] in devices() {
        let mut play = Play::new("settings");
        play.set(right, true);
        play.wait(23);
        assert_eq!(play.volume, 55, "no repeat within 0.4 s");
        play.wait(100);
        play.set(right, false);
        play.tap(down);
        play.set(right, true);
        play.wait(100);
        play.set(right, false);
        assert_eq!((play.volume, play.events.len()), (100, 11));
        play.set(down, true);
        play.wait(100);
        assert_eq!(play.menu.focus(), "back", "a held key stops at the end");
    }
}

#[test]
fn a_click_acts_when_it_ends_where_it_began() {
    let mut play = Play::new(PAUSE);
    play.point_at("restart", 0.5);
    assert_eq!(play.menu.focus(), "restart");
    play.tap(Key::Up);
    assert_eq!(play.menu.focus(), "settings", "a pointer at rest leaves the focus alone");
    play.set(MouseButton::Left, true);
    play.point_at("resume", 0.5);
    play.set(MouseButton::Left, false);
    play.set(MouseButton::Left, true);
    play.input.set_focus(false);
    play.tick();
    play.input.set_focus(true);
    play.point_at("save", 0.5);
    play.tap(MouseButton::Left);
    assert!(play.events.is_empty(), "{:?}", play.events);
    play.point_at("settings", 0.5);
    play.input.set(MouseButton::Left, true);
    play.set(MouseButton::Left, false);
    assert_eq!(play.events, ["Pressed(settings)"]);
}

#[test]
fn the_pointer_turns_choices_and_drags_sliders() {
    let mut play = Play::new("settings");
    for (share, quality) in [(0.53, 2), (0.97, 0), (0.1, 1)] {
        play.point_at("quality", share);
        play.tap(MouseButton::Left);
        assert_eq!(play.quality, quality);
    }
    play.point_at("volume", 0.1);
    play.tap(MouseButton::Left);
    assert_eq!(play.volume, 50, "the label is not the track");
    play.point_at("volume", 0.7);
    play.set(MouseButton::Left, true);
    for (share, volume) in [(0.0, 0), (2.0, 100)] {
        play.point_at("jump", share);
        assert_eq!((play.volume, play.menu.focus()), (volume, "volume"));
    }
}

#[test]
fn a_binding_takes_the_next_new_press_and_nothing_else_does() {
    let mut play = Play::new("settings");
    play.menu.set_focus("jump");
    play.set(Key::Enter, true);
    play.wait(10);
    play.set(Key::Enter, false);
    play.set(Key::Down, true);
    play.wait(60);
    assert_eq!(play.events, ["Bound(jump, Key(Down))"]);
    for cancel in [Control::Key(Key::Escape), Key::Tab.into(), PadButton::Start.into()] {
        play.tap(PadButton::South);
        assert!(play.menu.listening);
        play.tap(cancel);
        assert!(!play.menu.listening);
    }
    play.tap(Key::Enter);
    play.wait(301);
    assert_eq!((play.place(), play.menu.listening, play.events.len()), (("settings", "jump"), false, 1));
}

#[test]
fn a_list_follows_the_focus_and_the_focus_follows_the_wheel() {
    let mut play = Play::new("list");
    for row in 1..=60 {
        play.tap(Key::Down);
        assert_eq!(play.menu.focus(), (row % 60).to_string());
        assert!(play.area(play.menu.focus()).is_some());
    }
    play.input.turn_wheel(Vec2::new(0.0, -15.0));
    play.tick();
    assert!(play.area("0").is_none() && play.area(play.menu.focus()).is_some());
}

#[test]
fn text_scrolls_by_every_means_under_a_fixed_footer() {
    let means: [fn(&mut Play); 6] = [
        |play| play.input.turn_wheel(Vec2::new(0.0, -1.0)),
        |play| play.input.set(Key::PageDown, true),
        |play| play.input.set(Key::Down, true),
        |play| play.input.set(Key::End, true),
        |play| play.input.set(PadButton::RightShoulder, true),
        |play| play.input.set_stick(Stick::Right, Vec2::new(0.0, 1.0)),
    ];
    let ends = means.map(|scroll| {
        let mut play = Play::new("book");
        let footer = play.area("back");
        for _ in 0..150 {
            scroll(&mut play);
            play.tick();
        }
        assert_eq!(play.area("back"), footer);
        play.menu.scroll
    });
    assert!(ends[0] > 360.0 && ends == [ends[0]; 6], "{ends:?}");

    let mut play = Play::new("book");
    // The panel is 380 wide, and the bar lies inside its padding.
    play.input.set_pointer(Vec2::new(320.0 + 190.0 - 15.0, 60.0));
    play.set(MouseButton::Left, true);
    assert_eq!(play.menu.scroll, 0.0);
    play.input.set_pointer(Vec2::new(0.0, 360.0));
    play.tick();
    assert_eq!(play.menu.scroll, ends[0]);
}

#[test]
fn an_answer_under_a_long_speech_is_shown_before_it_can_be_given() {
    let mut play = Play::new("talk");
    assert_eq!((play.menu.scroll, play.area("yes")), (0.0, None));
    play.tap(Key::Enter);
    assert!(play.events.is_empty() && play.area("yes").is_some());
    play.tap(Key::Enter);
    assert_eq!(play.events, ["Pressed(yes)"]);
}

#[test]
fn the_focus_is_kept_by_name_when_labels_and_order_change() {
    let mut play = Play::new(PAUSE);
    play.tap(Key::Down);
    let translated = Page::new("暂停").button("restart", "重新开始").button("new", "新").button("settings", "设置");
    play.input.set(Key::Enter, true);
    assert_eq!(play.menu.update(&play.input, &translated), Some(Event::Pressed("settings")));
}
