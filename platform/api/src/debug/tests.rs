//! The debugging calls, as a host sees them through the seam.
#![allow(unsafe_code)]

use super::{Report, Settings, Tweak, Value};
use crate::prelude::*;
use crate::seam::{Bytes, Exports, Reply, Setup, Topic};
use std::cell::Cell;
use std::ffi::c_void;

thread_local! {
    static UPDATE: Cell<fn()> = const { Cell::new(|| {}) };
    static DRAW: Cell<fn(&mut Frame)> = const { Cell::new(|_| {}) };
    static TIME: Cell<u64> = const { Cell::new(0) };
}

#[derive(Default, Serialize, Deserialize)]
struct Puppet {}

impl Game for Puppet {
    fn update(&mut self, _: &Input, _: &mut Host) {
        UPDATE.get()();
    }

    fn draw(&self, frame: &mut Frame) {
        DRAW.get()(frame);
    }
}

export_game!(Puppet);

extern "C" fn clock() -> u64 {
    TIME.replace(TIME.get() + 1)
}

/// What a call reports, and the bytes of its commands.
fn ask(call: impl FnOnce(&Exports, &Reply)) -> (Report, Vec<u8>) {
    let (mut report, mut commands) = (Report::default(), Vec::new());
    let mut receive = |topic, bytes: &[u8]| match topic {
        Topic::COMMANDS => commands.extend(bytes),
        _ => report.receive(topic, bytes),
    };
    call(rushlight_game(), &Reply::new(&mut receive));
    (report, commands)
}

struct Live(*mut c_void);

impl Live {
    fn new(settings: &Settings) -> Self {
        let (none, mut game) = (Bytes::new(&[]), std::ptr::null_mut());
        let setup = Setup::new(none);
        // SAFETY: there is no pack to outlive.
        ask(|exports, reply| game = unsafe { (exports.create)(&setup, reply) });
        let live = Self(game);
        live.set(settings);
        live
    }

    fn set(&self, settings: &Settings) -> Report {
        // SAFETY: the game is live.
        ask(|exports, reply| unsafe { (exports.debug)(self.0, Bytes::new(&settings.to_bytes()), clock, reply) }).0
    }

    fn update(&self, body: fn()) -> Report {
        UPDATE.set(body);
        // SAFETY: the game is live, and the input is whole.
        ask(|exports, reply| unsafe { (exports.update)(self.0, &Input::new(60, 0), reply) }).0
    }

    fn draw(&self, body: fn(&mut Frame)) -> (Report, Vec<u8>) {
        DRAW.set(body);
        // SAFETY: the game is live.
        ask(|exports, reply| unsafe { (exports.draw)(self.0, 64, 64, reply) })
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        // SAFETY: the game is live, and is not used again.
        ask(|exports, reply| unsafe { (exports.destroy)(self.0, reply) });
    }
}

fn tweaks_of(function: &str) -> Vec<Tweak> {
    let all = Live::new(&Settings::default()).set(&Settings { tweaks: true, ..Settings::default() }).tweaks.unwrap();
    all.into_iter().filter(|tweak| tweak.function == format!("tests::{function}")).collect()
}

fn overriding(function: &str, values: &[Value]) -> Settings {
    let overrides = tweaks_of(function).iter().map(|tweak| tweak.id).zip(values.iter().copied()).collect();
    Settings { overrides, ..Settings::default() }
}

#[test]
fn the_package_names_a_game_that_does_not_name_itself() {
    let mut config = Config::new();
    (rushlight_game().describe)(&Reply::new(&mut |_, bytes: &[u8]| config = ciborium::from_reader(bytes).unwrap()));
    assert_eq!([config.title, config.identity], ["rushlight-api"; 2]);
}

#[test]
fn an_override_reaches_one_site_of_one_game_and_fits_its_type() {
    fn say() {
        let values: (f32, u8, i16, bool, f32) = (tweak!(1.5), tweak!(7), tweak!(-2i16), tweak!(true), tweak!(1.5));
        console!("{values:?}");
    }
    let values = [Value::Float(0.1), Value::Int(300), Value::Float(-8.6), Value::Bool(false)];
    let (tweaked, plain) = (Live::new(&overriding("say", &values)), Live::new(&Settings::default()));
    assert_eq!(tweaked.update(say).lines[0].text, "(0.1, 255, -9, false, 1.5)");
    assert_eq!(plain.update(say).lines[0].text, "(1.5, 7, -2, true, 1.5)");

    let listed = tweaked.set(&Settings { tweaks: true, ..overriding("say", &values) }).tweaks.unwrap();
    let listed = listed.iter().filter(|tweak| tweak.function == "tests::say");
    let listed: Vec<_> = listed.map(|tweak| format!("{} {}", tweak.value, tweak.type_name)).collect();
    assert_eq!(listed, ["0.1 f32", "255 u8", "-9 i16", "false bool", "1.5 f32"]);

    tweaked.set(&overriding("say", &[Value::Float(1e300)]));
    assert_eq!(tweaked.update(say).lines[0].text, "(1.5, 7, -2, true, 1.5)");
}

#[test]
fn a_site_is_listed_before_it_runs_with_its_column_in_characters_and_an_id_without_one() {
    #[rustfmt::skip]
    #[allow(dead_code)]
    fn unrun() -> impl Sized { (	"é世🔥", || tweak!(1.0), format!("{}", tweak!(- 1.0))) }

    let tweaks = tweaks_of("unrun");
    let names = ["rushlight_api::debug::tests unrun 0 1.0", "rushlight_api::debug::tests unrun 1 -1.0"];
    assert_eq!(tweaks.iter().map(|tweak| tweak.id.0).collect::<Vec<_>>(), names.map(|name| Handle::new(name).bits()));
    for tweak in tweaks {
        let line = include_str!("tests.rs").lines().nth(tweak.line as usize - 1).unwrap();
        assert_eq!(line.chars().skip(tweak.column as usize - 1).take(6).collect::<String>(), "tweak!");
        assert_eq!(tweak.file, file!());
    }
}

#[test]
fn a_new_literal_keeps_the_type_base_and_suffix() {
    #[allow(dead_code)]
    fn spellings() -> impl Sized {
        let floats = (tweak!(1f32), tweak!(2e3), tweak!(-1_000.5_f64));
        (floats, tweak!(0x00FF_u16), tweak!(0x1f32), tweak!(0b0101u8), tweak!(-0o7), tweak!(9usize), tweak!(false))
    }
    let tweaks = tweaks_of("spellings");
    let written: Vec<_> = tweaks.iter().map(|tweak| tweak.written.to_string()).collect();
    assert_eq!(written, ["1.0", "2000.0", "-1000.5", "255", "7986", "5", "-7", "9", "false"]);
    let spelt = |value| tweaks.iter().map(|tweak| tweak.literal_for(value)).collect::<Vec<_>>().join(" ");
    assert_eq!(spelt(Value::Int(10)), "10.0f32 10.0 10.0_f64 0x000A_u16 0x000a 0b1010u8 0o12 10usize true");
    assert_eq!(spelt(Value::Float(-2.1)), "-2.1f32 -2.1 -2.1_f64 0x0000_u16 -0x0002 0b0000u8 -0o2 0usize true");
}

#[test]
fn a_tweak_inside_a_cached_surface_takes_effect() {
    fn gauge(frame: &mut Frame) {
        let surface = frame.surface((), (8, 8), |group| drop(group.rect((0, 0, tweak!(2), 8), 1)));
        frame.draw_surface(surface, (0, 0));
    }
    let (game, wider) = (Live::new(&Settings::default()), overriding("gauge", &[Value::Int(6)]));
    let before = game.draw(gauge).1;
    game.set(&wider);
    assert!(game.draw(gauge).1 != before);
}

#[test]
fn scopes_nest_and_survive_a_panic_and_read_no_clock_when_off() {
    fn work() {
        scope!("outer");
        for _ in 0..2 {
            scope!("inner");
        }
        console!("about to fail");
        panic!("planted");
    }
    let game = Live::new(&Settings::default());
    assert_eq!((game.update(work).scopes.len(), TIME.get()), (0, 0));
    game.set(&Settings { profile: true, ..Settings::default() });
    let report = game.update(work);
    let scopes: Vec<_> = report.scopes.iter().map(|scope| (scope.name, scope.start, scope.end, scope.depth)).collect();
    assert_eq!(scopes, [("outer", 0, 5, 0), ("inner", 1, 2, 1), ("inner", 3, 4, 1)]);
    assert_eq!(report.lines[0].text, "about to fail");
}

#[test]
fn a_flood_is_cut_at_the_limits() {
    let game = Live::new(&Settings { profile: true, shapes: true, ..Settings::default() });
    let report = game.update(|| {
        for _ in 0..20_000 {
            scope!("flood");
            console!("{:é>500}", "");
            debug::point((1, 1));
        }
    });
    assert_eq!((report.scopes.len(), report.lines.len(), game.draw(|_| {}).0.shapes.len()), (16_384, 65, 4_096));
    assert_eq!(report.lines[0].text, "é".repeat(400) + "...");
    assert!(report.lines[64].text.contains("dropped"));
}

#[test]
fn shapes_follow_the_frames_cameras_and_never_touch_its_commands() {
    fn mark() {
        debug::line((10, 10), (20, 10)).layer(3).color(0x12_3456);
        debug::point((1, 2)).ground();
        debug::point((f32::NAN, 0.0));
        debug::circle((0, 0), 1.0).collision();
    }
    fn scene(frame: &mut Frame) {
        frame.layer(Layer::new(3).scroll((5, 0)).zoom(2.0));
        debug::set_ground(frame, [Vec2::new(4.0, 2.0), Vec2::new(-4.0, 2.0)]);
        frame.rect((8, 8, 4, 4), 1);
        debug::label("here", (7, 7));
    }
    let game = Live::new(&Settings { shapes: true, insight: true, ..Settings::default() });
    game.update(mark);
    for _ in 0..2 {
        let (report, commands) = game.draw(scene);
        let points: Vec<_> = report.shapes.iter().flat_map(|shape| &shape.points).map(|at| (at.x, at.y)).collect();
        assert_eq!(points, [(7.0, 7.0), (10.0, 20.0), (30.0, 20.0), (-18.0, 12.0)]);
        assert_eq!((&*report.shapes[0].label, report.shapes[1].color), ("here", 0x12_3456));
        assert_eq!(report.insight.unwrap().commands[0].layer, 3);
        assert_eq!(Live::new(&Settings::default()).draw(scene), (Report::default(), commands));
    }
    game.update(|| {});
    assert_eq!(game.draw(scene).0.shapes.len(), 1);
}

#[test]
fn shapes_in_a_view_are_projected_and_cut_at_its_near_plane() {
    let game = Live::new(&Settings { shapes: true, ..Settings::default() });
    game.update(|| {
        debug::label_3d("here", (1, 1, -2));
        debug::point_3d((0, 0, 5));
        debug::line_3d((0, -1, -4), (0, -1, 9));
    });
    let (report, _) = game.draw(|frame| {
        frame.view(Perspective::new(Vec3::ZERO, -Vec3::Z).fov(std::f32::consts::FRAC_PI_2).near(0.5));
        debug::box_3d((-1, -1, -3), (1, 1, -2)).color(1);
    });
    let (edges, others): (Vec<_>, Vec<_>) = report.shapes.iter().partition(|shape| shape.color == 1);
    let points: Vec<_> = others.iter().flat_map(|shape| &shape.points).map(|at| at.round()).collect();
    assert_eq!((edges.len(), points), (12, [(48, 16), (32, 40), (32, 96)].map(Vec2::from).to_vec()));
}
