//! A small game with every kind of screen, and a player for it.

mod fitting;
mod leaks;
mod widgets;

use super::*;
use rushlight_api::{Control, Input, Key, MouseButton, PadButton, Random, Rect, Stick, Tilt, Vec2};

const CHINESE: &str =
    "夜色笼罩着营地，篝火在风中摇曳。先知抬起头，望向远处沉睡的石阵：“旅人啊，站到它们中间去，它们便会认得你。”";

struct Play {
    menu: Menu,
    input: Input,
    volume: i32,
    quality: usize,
    /// What the scene saw on the last tick.
    scene: Input,
    events: Vec<String>,
}

impl Play {
    fn new(screen: &str) -> Self {
        let mut input = Input::new(60, 0);
        input.set_screen(Vec2::new(640.0, 360.0));
        let mut play = Self { menu: Menu::default(), input, volume: 50, quality: 0, scene: input, events: Vec::new() };
        play.menu.open(screen);
        play.tick();
        play
    }

    fn page(&self) -> Page {
        match self.menu.screen() {
            PAUSE => {
                let page = Page::new("Paused").button("resume", "Resume").closes();
                page.button("save", "Save").enabled(false).button("settings", "Settings").button("restart", "Restart")
            }
            "settings" => Page::new("Settings")
                .slider("volume", "Volume", self.volume, 0..=100, 5, "%")
                .choice("quality", "Quality", &["Low", "Fair", "High"], self.quality)
                .binding("jump", "Jump", "Space", "Press a key")
                .footer("back", "Back")
                .closes(),
            "restart" => Page::confirm("Restart?", "All is lost.", ("keep", "Keep"), ("erase", "Restart")),
            "list" => (0..60).fold(Page::new("List"), |page, row| page.button(&row.to_string(), "Row")),
            "book" => Page::new("Book").text(&CHINESE.repeat(20)).footer("back", "Back").closes().pausable(),
            "talk" => Page::new("Seer").text(&CHINESE.repeat(6)).button("yes", "Yes").at_bottom().stays().pausable(),
            _ => Page::scene(),
        }
    }

    fn tick(&mut self) {
        let page = self.page();
        let event = self.menu.update(&self.input, &page);
        match event {
            Some(Event::Pressed(screen @ ("settings" | "restart"))) => self.menu.open(screen),
            Some(Event::Slid(_, volume)) => self.volume = volume,
            Some(Event::Chose(_, quality)) => self.quality = quality,
            _ => {}
        }
        self.events.extend(event.map(|event| format!("{event:?}").replace('"', "")));
        self.scene = self.menu.scene_input(&self.input);
        self.input.advance();
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }

    fn set(&mut self, control: impl Into<Control>, down: bool) {
        self.input.set(control, down);
        self.tick();
    }

    fn tap(&mut self, control: impl Into<Control> + Copy) {
        self.set(control, true);
        self.set(control, false);
    }

    fn area(&self, name: &str) -> Option<Rect> {
        self.menu.area_of(&self.page(), self.input.screen(), name)
    }

    /// Moves the pointer `share` of the way across a widget.
    fn point_at(&mut self, name: &str, share: f32) {
        let area = self.area(name).unwrap();
        self.input.set_pointer(area.min() + Vec2::new(area.width * share, area.height / 2.0));
        self.tick();
    }

    fn place(&self) -> (&str, &str) {
        (self.menu.screen(), self.menu.focus())
    }
}
