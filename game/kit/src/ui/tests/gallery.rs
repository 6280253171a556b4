use super::*;
use rushlight_api::Frame;
use rushlight_commands::raw::GroupStore;

#[test]
#[ignore = "temporary"]
fn gallery() {
    let pack = rushlight_bake::bake(std::path::Path::new("/work/main/data")).unwrap().into_pack();
    let hints = |p: Page, z: bool| {
        if z {
            p.hint(Hint::Accept, "选择").hint(Hint::Adjust, "调整").hint(Hint::Scroll, "滚动").hint(Hint::Back, "返回")
        } else {
            p.hint(Hint::Accept, "Select")
                .hint(Hint::Adjust, "Change")
                .hint(Hint::Scroll, "Scroll")
                .hint(Hint::Back, "Back")
        }
    };
    let settings = hints(
        Page::new("Settings")
            .heading("Game")
            .choice("t", "Text size", &["100%", "125%"], 0)
            .choice("c", "Camera speed", &["100%", "65%"], 1)
            .heading("Sound")
            .slider("m", "Music", 70, 0..=100, 5, "%")
            .slider("e", "Effects", 100, 0..=100, 5, "%")
            .slider("a", "Ambience", 0, 0..=100, 5, "%")
            .heading("Controls")
            .binding("j", "Jump", "Space", "Press a key")
            .binding("r", "Run", "Shift", "Press a key")
            .button("reset", "Reset controls")
            .heading("Picture")
            .choice("b", "Back end", &["Software"], 0)
            .enabled(false)
            .choice("s", "Scaling", &["Whole pixels"], 0)
            .choice("f", "Fullscreen", &["Off"], 0)
            .status("Saved")
            .footer("back", "Back"),
        false,
    );
    let zh = hints(
        Page::new("设置")
            .heading("游戏")
            .choice("t", "文字大小以及其他一些非常非常长的说明文字", &["百分之一百二十五（较大的字体）"], 0)
            .slider("m", "音乐", 70, 0..=100, 5, "%")
            .binding("j", "跳跃", "空格", "请按下一个按键")
            .text(&CHINESE.repeat(4))
            .warning("无法保存 settings.json：磁盘已满。请清理一些空间，游戏将继续运行。")
            .footer("back", "返回")
            .footer("d", "恢复所有默认设置并返回"),
        true,
    );
    let pause = hints(
        Page::new("Paused")
            .button("a", "Resume")
            .button("b", "Settings")
            .button("c", "Save")
            .enabled(false)
            .button("d", "Return to the title"),
        false,
    );
    let confirm = hints(
        Page::confirm(
            "Restart?",
            "Your progress will be lost, and the stones will sleep again.",
            ("k", "Keep"),
            ("r", "Restart"),
        ),
        false,
    );
    let talk = Page::new("The Seer")
        .portrait("portraits/seer")
        .text("So the stones remember their light. Warm yourself. The night is long yet.")
        .button("a", "Tell me of the stones")
        .button("b", "Farewell")
        .at_bottom();
    let cases: Vec<(&Page, u32, (u32, u32), &str, bool)> = vec![
        (&settings, 100, (640, 360), "m", false),
        (&settings, 125, (640, 360), "j", true),
        (&pause, 100, (640, 360), "b", true),
        (&confirm, 125, (640, 360), "", false),
        (&talk, 100, (640, 360), "", false),
        (&zh, 125, (640, 360), "", true),
        (&zh, 100, (360, 640), "", false),
        (&zh, 125, (360, 640), "m", true),
        (&settings, 125, (360, 640), "t", false),
    ];
    for (n, (page, percent, (w, h), focus, pad)) in cases.into_iter().enumerate() {
        let page = page.clone().text_size(percent);
        let mut play = Play::new("x");
        play.input.set_screen(Vec2::new(w as f32, h as f32));
        if !focus.is_empty() {
            play.menu.set_focus(focus);
        }
        if pad {
            play.input.set(PadButton::North, true);
        }
        play.menu.update(&play.input, &page);
        if n == 1 {
            play.menu.start_listening();
            play.input.advance();
            for _ in 0..100 {
                play.menu.update(&play.input, &page);
            }
        }
        let mut store = GroupStore::default();
        let mut frame = Frame::new(&mut store, pack.assets(), w, h);
        frame.layer(rushlight_api::Layer::new(0).scroll((-300, 300)).shade(10));
        crate::draw_map(&mut frame, pack.assets().map("camp").unwrap(), 0);
        frame.layer(rushlight_api::Layer::new(10));
        let theme = if n == 3 { Theme::nearest(&frame) } else { Theme::gilded(&mut frame) };
        play.menu.draw(&mut frame, &page, &theme);
        frame.finish();
        let px = rushlight_cpu::reference::draw(store.buffer(), pack.assets().art().atlas);
        let mut e = png::Encoder::new(std::fs::File::create(format!("/tmp/ui-{n}.png")).unwrap(), w, h);
        e.set_color(png::ColorType::Rgb);
        e.write_header()
            .unwrap()
            .write_image_data(&px.iter().flat_map(|p| [(p >> 16) as u8, (p >> 8) as u8, *p as u8]).collect::<Vec<_>>())
            .unwrap();
    }
}
