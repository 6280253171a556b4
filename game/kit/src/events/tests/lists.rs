use super::*;
use crate::ui::{Event, Menu, Page};
use rushlight_api::Key;
use rushlight_commands::raw::GroupStore;

#[test]
fn a_list_keeps_flags_variables_and_items_in_any_case() {
    let stage = Stage::list(
        "Give knife 3 # a gift\nTAKE knife\ntake knife 5\nwhen false set_flag poor\nWhen true set_flag rich\n\
         set name \"A \\\"B\\\"\"\nadd gold 0x10\nadd gold -1.5\ndouble 4\nwhen 8 stop\ngive never",
    );
    let expected = r#"{"flags":["poor"],"variables":{"gold":14.5,"name":"A \"B\""},"items":{"knife":2}}"#;
    assert_eq!(serde_json::to_string(&stage.events.story).unwrap(), expected);
    assert_eq!((stage.events.is_running(), stage.events.error()), (false, None));
}

#[test]
fn an_order_comes_once_a_tick_until_it_is_finished() {
    let mut stage = Stage::list("move hero 2 3.5\nscene town\nbattle ford\nwhen true say Won");
    let walk = Order::Move { actor: "hero".into(), to: Vec2::new(2.0, 3.5) };
    assert_eq!(stage.orders, std::slice::from_ref(&walk));
    stage.tick();
    assert_eq!(stage.orders, [walk.clone(), walk, Order::Scene("town".into()), Order::Battle("ford".into())]);
    stage.events.finish(());
    assert_eq!(stage.press("reply-1"), Some("Won"), "only its own button ends a page");
}

#[test]
fn waits_and_animations_take_their_time() {
    let mut stage = Stage::list("wait 0.2\nanimate hero kneel\npose well kneel\nwait_for go");
    let mut frames = Vec::new();
    for _ in 0..9 {
        let frame = |target| stage.events.sprite_of(&stage.pack.assets(), target).map_or(9, |shown| shown.1);
        frames.push(frame("hero") * 10 + frame("well"));
        stage.tick();
    }
    assert_eq!(frames, [99, 99, 9, 19, 29, 90, 91, 92, 90]);
    stage.events.story.set_flag("go", true);
    stage.tick();
    assert_eq!((stage.events.is_running(), stage.events.sprite_of(&stage.pack.assets(), "well")), (false, None));
}

#[test]
fn palette_writes_fades_boxes_and_text_reach_the_pixels() {
    let pixels = |stage: &Stage| {
        let (assets, mut store) = (stage.pack.assets(), GroupStore::default());
        let mut frame = Frame::new(&mut store, assets, 20, 20);
        frame.clear(1);
        stage.events.paint_palette(&mut frame);
        stage.events.draw(&mut frame);
        frame.finish();
        let pixels = rushlight_cpu::reference::draw(store.buffer(), assets.art().atlas);
        (pixels[0] & 0xff_ffff, pixels[1] & 0xff_ffff, pixels.iter().any(|pixel| pixel & 0xff_ffff == 0xff_ffff))
    };
    let mut stage =
        Stage::list("palette 1 0x0000c8\nbox 1 0 1 1 1\ntext H 4 4\nfade 1 0.2\nclear\nsay a\nmove nobody 0 0");
    assert_eq!(pixels(&stage), (200, 200, true));
    stage.tick();
    assert!(matches!(pixels(&stage), (99..=101, 200, true)), "{:?}", pixels(&stage));
    stage.tick();
    assert_eq!(pixels(&stage), (0, 0, false));
    stage.press("next");
    assert_eq!(stage.events.error(), Some("list:7: there is no such actor"));
    assert_eq!(pixels(&stage).0, 0x80_8080, "an error must not leave the screen black");
}

#[test]
fn keys_work_a_conversation_through_the_menu() {
    let (mut stage, mut menu) =
        (Stage::list("choose Ann nil Well? Yes No\nwhen 2 message Pity\nwait x"), Menu::default());
    stage.input.set_screen(Vec2::new(640.0, 360.0));
    stage.input.set_focus(true);
    let mut seen = Vec::new();
    for key in [Key::Down, Key::Enter, Key::Enter, Key::Enter] {
        for is_down in [false, true, false] {
            stage.input.set(key, is_down);
            let page = stage.events.page("Next").filter(|_| menu.screen() == SCREEN).unwrap_or_else(Page::scene);
            if let Some(Event::Pressed(button)) = menu.update(&stage.input, &page) {
                stage.events.press(button);
            }
            stage.tick();
            stage.events.show(&mut menu);
        }
        seen.push(format!("{} {} {}", menu.screen(), menu.focus(), stage.events.line().unwrap_or("-")));
    }
    assert_eq!(seen, ["talk reply-2 Well?", "talk next Pity", "talk next -", "  -"]);
}

#[test]
fn a_map_objects_list_follows_an_edit_to_the_map() {
    let map = |commands: &str| {
        format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2"><objectgroup>
            <object id="4" x="0" y="0"><properties><property name="commands">{commands}</property></properties></object>
            <object id="5" x="0" y="0"/></objectgroup></map>"#
        )
    };
    let mut stage = Stage::new(&[("camp.tmx", &map("sound ding\nsay One\nsay Two"))]);
    let assets = stage.pack.assets();
    let started = assets.map("camp").unwrap().objects().map(|object| stage.events.start_object("camp", object));
    assert!(started.eq([true, false]));
    stage.tick();
    assert_eq!(stage.press("next"), Some("Two"));
    stage.pack = bake(&[("camp.tmx", &map("sound ding\nsay One\nsay Deux\nsay 3 4"))]);
    stage.tick();
    assert_eq!((stage.events.line(), stage.sounds), (Some("Deux"), 1));
    stage.press("next");
    assert!(stage.events.error().unwrap().starts_with("camp, object 4:4: argument 1"));
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("sya Hello", "`sya` is no command"),
        ("say \"Hello", "a quote is not closed"),
        ("say Hello there my friend", "put text with spaces in quotes"),
        ("when 1", "a value and then a command"),
        ("choose a b c", "argument 4 of choose"),
        ("palette 256 0", "from 0 to 255"),
        ("wait -1", "from 0 to 86400"),
        ("sound dong", "no sound `dong`"),
        ("animate hero kneel up", "no clip `up`"),
        ("jump away", "no script `scripts/away.lua`"),
    ] {
        let stage = Stage::list(&format!("\u{feff}give a\r\n\r\n{line}"));
        let error = stage.events.error().unwrap();
        assert!(error.starts_with("list:3: ") && error.contains(cause), "{error}");
        assert!(!stage.events.is_running());
    }
}
