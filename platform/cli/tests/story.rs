//! The story of `docs/debugging.md`, with real input. Each step waits until the window shows its result, and all that
//! the test learns from the debugger it reads off the screen.
#![cfg(target_os = "linux")]

use crate::fixture::{BLOCK_COLOR, block, write_crate};
use crate::program::{Desk, read_png};
use crate::window::{open, take_keyboard, xdotool};
use rushlight_commands::Rect;
use rushlight_commands::raw::Atlas;
use rushlight_cpu::{Rasterizer, Simd};
use rushlight_debug::{Canvas, Picture, theme};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

/// The star should jump up once the hero has caught it, but is drawn with `/` for `%`.
const SOURCE: &str = r#"use rushlight_api::prelude::*;

const STARS: [(i32, i32); 2] = [(240, 240), (240, 100)];

#[derive(Default, Serialize, Deserialize)]
struct Story {
    walked: f32,
    score: usize,
}

impl Game for Story {
    fn update(&mut self, input: &Input, _host: &mut Host) {
        self.walked = (self.walked + input.movement().x * 4.0).min(480.0);
        self.score += usize::from((self.hero() - STARS[self.score % STARS.len()].into()).length() < 20.0);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.sprite("hero", self.hero());
        frame.sprite("star", STARS[self.score / STARS.len()]);
    }
}

impl Story {
    fn hero(&self) -> Vec2 {
        Vec2::new(60.0 + self.walked, 240.0)
    }
}

export_game!(Story);
"#;

const SIDE: u32 = 32;
const HERO_COLOR: [u8; 3] = [40, 200, 80];

/// The side panel starts here, and may show the sprites too.
const PANEL_LEFT: usize = 880;

#[test]
#[ignore = "needs Xvfb"]
fn a_bug_is_rewound_to_picked_and_mended_in_a_loop() {
    let desk = Desk::new();
    write_crate(&desk, "story", SOURCE);
    desk.write("game/data/star.png", block(SIDE));
    desk.write("game/data/hero.png", hero());
    let _keyboard = take_keyboard();
    let (mut game, id) = open(&desk, "dev game");
    let window = Window { id, desk: &desk };

    // Play, and walk through the star. It stays where it was.
    xdotool("key F1");
    window.wait("a live game", |shot| shot.says("Live") && shot.scene() == Some(Scene::Approaching));
    xdotool("keydown d");
    window.wait("the bug", |shot| shot.scene() == Some(Scene::StarStayed));
    xdotool("keyup d key F2");
    window.wait("a pause", |shot| shot.says("Paused"));

    // Mark this moment, and rewind with the timeline's first button.
    xdotool("key bracketleft");
    window.wait("the mark", |shot| shot.says("End loop"));
    window.click([32, 648]);
    let past = window.wait("the past", |shot| shot.says("In the past") && shot.scene() == Some(Scene::Approaching));

    // Click the star, and read which line drew it.
    window.click(past.middle_of(BLOCK_COLOR).unwrap());
    let mut lines: Vec<String> = SOURCE.lines().map(Into::into).collect();
    let named = |shot: &Shot| -> Vec<usize> {
        (1..=lines.len()).filter(|line| shot.says(&format!("src/lib.rs:{line}"))).collect()
    };
    let picked = named(&window.wait("a line of the source", |shot| !named(shot).is_empty()));
    assert_eq!(picked, [1 + lines.iter().position(|line| line.contains(r#""star""#)).unwrap()]);

    // From here on nobody plays. The loop repeats the bug, and then the same input with the mended line.
    xdotool("key bracketright");
    window.wait("the bug in a loop", |shot| shot.says("Looping") && shot.scene() == Some(Scene::StarStayed));
    lines[picked[0] - 1] = lines[picked[0] - 1].replace('/', "%");
    desk.write("game/src/lib.rs", lines.join("\n"));
    game.wait_for("reloaded");
    for scene in [Scene::Approaching, Scene::StarJumped, Scene::Approaching, Scene::StarJumped] {
        window.wait(&format!("{scene:?} in the loop"), |shot| shot.says("Looping") && shot.scene() == Some(scene));
    }
}

fn hero() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIDE, SIDE);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&HERO_COLOR.repeat((SIDE * SIDE) as usize)).unwrap();
    bytes
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Scene {
    Approaching,
    StarStayed,
    StarJumped,
}

struct Window<'a> {
    id: String,
    desk: &'a Desk,
}

impl Window<'_> {
    fn click(&self, [x, y]: [usize; 2]) {
        xdotool(&format!("mousemove --window {} {x} {y} sleep 0.2 click 1", self.id));
    }

    /// Looks at the window until `is_shown`. A failure keeps the last picture.
    #[track_caller]
    fn wait(&self, what: &str, is_shown: impl Fn(&Shot) -> bool) -> Shot {
        let (began, path) = (Instant::now(), self.desk.path("window.png"));
        while began.elapsed() < Duration::from_secs(120) {
            // `import` waits for a click if the window has gone.
            let mut import = Command::new("timeout");
            import.args(["60", "import", "-silent", "-quality", "10", "-window", &self.id]);
            let status = import.arg(format!("PNG24:{}", path.display())).status().unwrap();
            assert!(status.success(), "ImageMagick's `import` saw no window while waiting for {what}");
            let (width, _, bytes) = read_png(&path);
            let shot = Shot { width: width as usize, pixels: bytes.as_chunks().0.to_vec() };
            if is_shown(&shot) {
                return shot;
            }
        }
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("story.png");
        std::fs::copy(&path, &kept).unwrap();
        panic!("the window never showed {what}; see {}", kept.display());
    }
}

struct Shot {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Shot {
    fn middle_of(&self, color: [u8; 3]) -> Option<[usize; 2]> {
        let all = (0..self.pixels.len()).filter(|&at| self.pixels[at] == color && at % self.width < PANEL_LEFT);
        let (x, y, count) =
            all.fold((0, 0, 0), |sum, at| (sum.0 + at % self.width, sum.1 + at / self.width, sum.2 + 1));
        (count > 0).then(|| [x / count, y / count])
    }

    /// `None` while the hero is near the star.
    fn scene(&self) -> Option<Scene> {
        let (hero, star) = (self.middle_of(HERO_COLOR)?, self.middle_of(BLOCK_COLOR)?);
        let (is_level, is_past) = (hero[1].abs_diff(star[1]) < 20, hero[0] > star[0] + 100);
        match () {
            _ if is_level && hero[0] + 60 < star[0] => Some(Scene::Approaching),
            _ if is_level && is_past => Some(Scene::StarStayed),
            _ if star[1] + 100 < hero[1] && is_past => Some(Scene::StarJumped),
            _ => None,
        }
    }

    /// Whether `text` stands anywhere in the debugger's letters, in any colour, with no further letter after it.
    fn says(&self, text: &str) -> bool {
        let (mut canvas, mut rasterizer) = (Canvas::default(), Rasterizer::new(Simd::best()));
        let (area, stride) = (Rect::new(0.0, 0.0, 400.0, 16.0), 1280);
        let picture = Picture { area, screen: area.max() };
        let width = canvas.paint([stride as u32, 720], picture, |ui| ui.label(area, text, theme::TEXT)) as usize + 5;
        rasterizer.draw(canvas.commands(), Atlas::default());
        let (drawn, ground) = (rasterizer.pixels(), rasterizer.pixels()[stride - 1]);

        let cells = (0..16).flat_map(|y| (0..width).map(move |x| (x, y)));
        let stencil: Vec<_> = cells.map(|(x, y)| (y * self.width + x, drawn[y * stride + x] != ground)).collect();
        let ink = stencil.iter().find(|cell| cell.1).unwrap().0;
        let mut places = self.pixels.windows(16 * self.width);
        places.any(|place| stencil.iter().all(|&(at, is_inked)| (place[at] == place[ink]) == is_inked))
    }
}
