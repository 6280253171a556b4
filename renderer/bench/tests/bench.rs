//! The scenes are what the manual says, and the checking can be trusted. None of this needs a peer's C library.

use rushlight_bench::check::{Expected, Tolerance};
use rushlight_bench::timing::{Job, race};
use rushlight_bench::{Contender, FRAMES, Kind, Lineup, Scene};
use rushlight_commands::raw::{GroupStore, OPAQUE, kind, paint};
use rushlight_commands::{Handle, Sort};
use rushlight_cpu::reference;
use std::process::{Command, Output};
use std::time::Duration;

#[test]
fn sprites_are_trimmed_and_about_53_percent_opaque() {
    let scene = Scene::new(Kind::Sparse);
    let art = scene.art();
    for (name, area) in [("actor", 48 * 64), ("mote", 32 * 32), ("glow", 96 * 96)] {
        let sheet = art.sheet(Handle::new(name)).unwrap();
        assert_eq!(sheet.frames, 64);
        let mut opaque = 0;
        for frame in 0..sheet.frames {
            let image = art.atlas.view(art.frame(sheet, 0, frame).unwrap().image).unwrap();
            let (columns, rows) = (0..image.width, 0..image.height);
            let in_row = |y| image.row(y).iter().filter(|&&index| index != 0).count();
            assert!([0, rows.end - 1].iter().all(|&y| in_row(y) > 0));
            assert!([0, columns.end - 1].iter().all(|&x| rows.clone().any(|y| image.get(x, y) != 0)));
            opaque += rows.map(in_row).sum::<usize>();
        }
        let share = opaque as f64 / f64::from(64 * area);
        assert!((0.52..0.545).contains(&share), "{name} is {share} opaque");
    }
}

#[test]
fn scenes_hold_the_stated_sprites_and_push_without_problems() {
    let stated = [(1_000, 0), (20_000, 0), (1_200, 200), (1_000, 0), (100, 0), (1_000, 0), (1_000, 0)];
    for (scene, (sprites, translucent)) in Kind::ALL.map(Scene::new).iter().zip(stated) {
        let mut store = GroupStore::default();
        for (number, frame) in scene.frames().iter().enumerate() {
            // The first 64 images are the floor's.
            let found: Vec<_> = frame.commands.iter().filter(|command| command.image >= 64).collect();
            assert_eq!(found.len(), sprites);
            assert_eq!(found.iter().filter(|command| command.opacity == 128).count(), translucent);
            assert!(found.iter().all(|command| (command.kind == kind::WARP) == (scene.kind() == Kind::Spin)));
            assert_eq!(frame.light().is_some(), scene.kind() == Kind::Lightmap);
            assert_ne!(frame.commands, scene.frames()[(number + 1) % FRAMES].commands);
            scene.push(&mut store, number, Sort::Y).finish();
            assert_eq!(store.buffer().commands, frame.commands);
            assert_eq!(store.take_problems(), [""; 0]);
        }
    }
}

#[test]
fn the_street_has_the_stated_triangles_and_overdraw() {
    let (scene, mut store) = (Scene::new(Kind::Street), GroupStore::default());
    for (number, frame) in scene.frames().iter().enumerate() {
        assert!((4_800..5_400).contains(&frame.triangles.len()), "{} triangles", frame.triangles.len());
        assert!(frame.triangles.iter().all(|triangle| triangle.paint.has(paint::MIPPED)));
        assert!(frame.triangles.iter().all(|triangle| triangle.paint.has(paint::DITHER)));
        assert!(frame.triangles.iter().any(|triangle| triangle.paint.has(paint::CUT_OUT)));
        scene.push(&mut store, number, Sort::Y).finish();
        assert_eq!(store.take_problems(), [""; 0]);
    }
    assert!(scene.frames().iter().map(|frame| frame.triangles.len()).sum::<usize>() >= 5_000 * FRAMES);
    assert!((2.0..3.0).contains(&scene.overdraw()), "{}", scene.overdraw());
}

#[test]
fn two_percent_of_still_moves() {
    let scene = Scene::new(Kind::Still);
    let [first, second, ..] = scene.frames();
    assert_eq!(first.commands.iter().filter(|command| !second.commands.contains(command)).count(), 20);
}

#[test]
fn the_floor_covers_the_screen_so_nobody_needs_to_clear() {
    let scene = Scene::with_sprites(Kind::Lightmap, 0);
    for frame in scene.frames() {
        let mut pixels = vec![0; 1280 * 720];
        reference::draw_over(frame, scene.art().atlas, &mut pixels);
        assert!(pixels.iter().all(|&pixel| pixel >= OPAQUE));
    }
}

#[test]
fn the_light_map_follows_its_formula() {
    let scene = Scene::new(Kind::Lightmap);
    let map = scene.frames()[0].light().unwrap();
    assert_eq!([(640, 360), (960, 360), (640, 40), (256, 104)].map(|(x, y)| map[y * 1280 + x]), [31, 21, 11, 11]);
}

#[test]
fn expected_pixels_are_the_plain_reference() {
    let scene = Scene::with_sprites(Kind::Swarm, 200);
    assert!(Expected::new(&scene).frame(1) == reference::draw(&scene.frames()[1], scene.art().atlas));
}

#[test]
fn the_classic_blitter_equals_the_reference() {
    let lineup = Lineup::load();
    for kind in [Kind::Swarm, Kind::Glow, Kind::Lightmap, Kind::Spin] {
        let scene = Scene::with_sprites(kind, 150);
        let mut entries = lineup.enter(&scene, |name| name == "classic");
        let verdict = Expected::new(&scene).judge(&mut *entries[0].contender);
        assert!(if kind == Kind::Glow { verdict.largest <= 2 } else { verdict.differing == 0 }, "{kind:?}: {verdict}");
    }
}

/// Gives the right pixels, but for three steps of green in one pixel of the last frame.
struct Flawed<'a> {
    expected: &'a Expected,
    pixels: Vec<u32>,
    tolerance: Tolerance,
}

impl Contender for Flawed<'_> {
    fn draw(&mut self, frame: usize) {
        self.pixels = self.expected.frame(frame).to_vec();
        let pixel = &mut self.pixels[1_000];
        if frame == FRAMES - 1 {
            *pixel = if *pixel & 0x8000 == 0 { *pixel + 0x300 } else { *pixel - 0x300 };
        }
    }

    fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    fn tolerance(&self) -> Tolerance {
        self.tolerance
    }
}

#[test]
fn one_wrong_pixel_is_found() {
    use Tolerance::{Edges, Exact, Likeness, Rounding};
    let expected = Expected::new(&Scene::with_sprites(Kind::Swarm, 10));
    let cases = [(Exact, false), (Rounding(2), false), (Rounding(3), true), (Edges(1e-6), false), (Edges(2e-6), true)];
    for (tolerance, passes) in cases.into_iter().chain([(Likeness(1e-6), false), (Likeness(2e-6), true)]) {
        let verdict = expected.judge(&mut Flawed { expected: &expected, pixels: Vec::new(), tolerance });
        assert_eq!((verdict.differing, verdict.largest, verdict.passes()), (1, 3, passes), "{tolerance:?}");
    }
}

#[test]
fn the_cheapest_frame_does_not_stand_for_the_rest() {
    let mut calls = 0;
    let job: Job = Box::new(|frame| {
        calls += 1;
        Duration::from_millis([1, 2, 3, 10][frame] + if calls <= FRAMES { 50 } else { 0 })
    });
    assert_eq!(race(&mut [job], Duration::ZERO), [4.0]);
}

fn bench(arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_rushlight-bench")).args(arguments.split(' ')).output().unwrap()
}

#[test]
fn json_maps_scenes_to_contenders_to_milliseconds() {
    let output = bench("--json --scene sparse --only rushlight$ --only floor --seconds 0");
    assert!(output.status.success(), "{output:?}");
    let report: serde_json::Map<_, _> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(Vec::from_iter(report.keys()), ["sparse"]);
    let times = report["sparse"].as_object().unwrap();
    assert_eq!(Vec::from_iter(times.keys()), ["floor-copy", "floor-fill", "rushlight"]);
    assert!(times.values().all(|time| time.as_f64().unwrap() > 0.0));
}

#[test]
fn bad_options_are_refused() {
    for (arguments, hint) in [("--scene cmap", "camp"), ("--seconds NaN", "0 to 3600"), ("--only nobody", "--only")] {
        let output = bench(arguments);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(hint), "{output:?}");
    }
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn the_opengl_race_checks_pixels() {
    let output = bench("--gl --scene sparse --seconds 0");
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{output:?}");
    assert!(report.lines().any(|line| line.contains("rushlight-gl") && line.ends_with("exact")), "{report}");
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn opengl_draws_the_street_as_the_reference_does() {
    let output = bench("--gl --scene street --seconds 0");
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("rushlight-gl"), "{output:?}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Mesa"]
fn llvmpipe_draws_the_same_street() {
    let output = bench("--json --scene street --only llvmpipe --seconds 0");
    assert!(output.status.success(), "{output:?}");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["street"]["llvmpipe-multiply"].as_f64().unwrap() > 0.0);
}

#[test]
#[ignore = "needs Mesa, which can pose as an old driver"]
fn a_missing_or_old_driver_is_reported_in_one_line() {
    let missing = [("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")];
    let old = [("MESA_GL_VERSION_OVERRIDE", "2.1"), ("MESA_GLES_VERSION_OVERRIDE", "2.0")];
    for (settings, hint) in [(&missing[..], "no OpenGL driver"), (&old, "OpenGL ES 3.0")] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rushlight-bench"));
        let output = command.arg("--gl").envs(settings.iter().copied()).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2));
        assert!(errors.lines().last().is_some_and(|line| line.starts_with("rushlight-bench: ") && line.contains(hint)));
    }
}
