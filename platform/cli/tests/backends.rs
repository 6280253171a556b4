//! The back ends and the ways to the window, on Mesa. Each test with a window has an X server of its own.
#![cfg(target_os = "linux")]

use crate::fixture::{BLOCK_COLOR, ready_made};
use crate::program::{Desk, Running, expect_status, read_png};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

struct Server {
    child: Child,
    display: String,
}

impl Server {
    fn start(flags: &str) -> Self {
        let flags = format!("-displayfd 1 -noreset -nolisten tcp -screen 0 1280x720x24 {flags}");
        let mut xvfb = Command::new("Xvfb");
        let xvfb = xvfb.args(flags.split_whitespace()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = xvfb.spawn().expect("these tests need Xvfb");
        let number = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, display: format!(":{number}") }
    }

    /// Runs a tool on this server, and returns what it prints.
    #[track_caller]
    fn run(&self, line: &str) -> Vec<u8> {
        let (tool, arguments) = line.split_once(' ').unwrap();
        let output = Command::new(tool).args(arguments.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    fn command(&self, desk: &Desk, arguments: &str) -> Command {
        let mut command = desk.command(arguments);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Starts the probe game with the keyboard. Returns its window's id too.
    fn open(&self, desk: &Desk, command: Command) -> (Running, String) {
        let mut game = desk.spawn_command(command);
        game.wait_for("first_frame");
        let window = String::from_utf8(self.run("xdotool search --sync --name ^Probe$")).unwrap().trim().to_owned();
        self.run(&format!("xdotool windowfocus --sync {window}"));
        (game, window)
    }

    /// Waits until the window's RGB bytes are `wanted`, and returns them.
    #[track_caller]
    fn wait_to_see(&self, window: &str, wanted: impl Fn(&[u8]) -> bool) -> Vec<u8> {
        let began = Instant::now();
        loop {
            let shot = self.run(&format!("import -silent -window {window} -depth 8 rgb:-"));
            if wanted(&shot) {
                return shot;
            }
            assert!(began.elapsed() < Duration::from_secs(30), "the window never showed what it should");
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    /// Ends the probe game, and returns the lines that it printed.
    fn quit(&self, mut game: Running) -> Vec<String> {
        self.run("xdotool key q");
        game.finish();
        our_lines(&game.stderr())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Not `Child::kill`, which would leave its socket behind.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status();
        let _ = self.child.wait();
    }
}

/// Drivers print warnings of their own.
fn our_lines(stderr: &str) -> Vec<String> {
    stderr.lines().filter_map(|line| line.strip_prefix("rushlight: ")).map(String::from).collect()
}

fn shows_the_block(shot: &[u8]) -> bool {
    shot.as_chunks().0.contains(&BLOCK_COLOR)
}

/// Plays `script` on both back ends, and returns the two sets of pixels of every tenth frame and the last.
fn frames_of_both(mut script: Value) -> Vec<[Vec<u8>; 2]> {
    let (desk, ticks) = (Desk::new(), script["ticks"].as_u64().unwrap());
    let shots: Vec<_> = (0..ticks).rev().step_by(10).collect();
    script["shots"] = shots.as_slice().into();
    desk.write("script.json", script.to_string());
    let capture = |backend: &str| {
        desk.run(&format!("capture script.json --out {backend} --backend {backend}"), 0);
        shots.iter().map(|tick| read_png(&desk.path(&format!("{backend}/tick-{tick:06}.png"))).2).collect::<Vec<_>>()
    };
    std::thread::scope(|scope| {
        let (cpu, gl) = (scope.spawn(|| capture("cpu")), capture("gl"));
        cpu.join().unwrap().into_iter().zip(gl).map(<[_; 2]>::from).collect()
    })
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn both_back_ends_draw_the_same_frames_of_the_camp() {
    // The walk to the waypoint and round the camp, in a sixth of the ticks: a software driver is slow.
    let mut script: Value = serde_json::from_str(include_str!("../../../game/sample/captures/camp.json")).unwrap();
    let thin = |tick: &mut Value| *tick = (tick.as_u64().unwrap() / 6).into();
    thin(&mut script["ticks"]);
    for input in script["input"].as_array_mut().unwrap() {
        ["from", "to"].into_iter().for_each(|end| thin(&mut input[end]));
    }
    script["tick_rate"] = 10.into();
    script["expect"] = json!([{ "from": 40, "to": 160, "path": "camp.waypoint_woken", "equals": true }]);
    let frames = frames_of_both(script);
    // A driver may round a translucent pixel the other way, as it does while the hint fades. Only that is allowed.
    assert!(frames.iter().all(|[cpu, gl]| cpu.iter().zip(gl).all(|(cpu, gl)| cpu.abs_diff(*gl) <= 1)));
    assert!(frames.iter().filter(|[cpu, gl]| cpu != gl).count() <= 1);
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn both_back_ends_agree_on_99_percent_of_the_town() {
    let script = serde_json::from_str(include_str!("../../../game/sample/captures/town-rooms.json")).unwrap();
    for [cpu, gl] in frames_of_both(script) {
        let pixel = cpu.len() / (640 * 360);
        let differing = cpu.chunks(pixel).zip(gl.chunks(pixel)).filter(|(cpu, gl)| cpu != gl).count();
        println!("{differing} pixels differ");
        assert!(differing * 100 <= 640 * 360);
    }
}

#[test]
#[ignore = "needs Xvfb and an OpenGL driver"]
fn one_window_shows_the_same_from_the_cpu_then_gl_then_the_cpu() {
    let (desk, server) = (ready_made(), Server::start(""));
    for way in ["shared", "gl"] {
        let (game, window) = server.open(&desk, server.command(&desk, &format!("game --present {way}")));
        let first = server.wait_to_see(&window, shows_the_block);
        for _ in 0..2 {
            server.run("xdotool key F9");
            // A notice comes and goes, which proves that the pixels are the new back end's.
            server.wait_to_see(&window, |shot| shot != first);
            server.wait_to_see(&window, |shot| shot == first);
        }
        let said = server.quit(game);
        assert!(said.len() == 2 && said[0].starts_with("Drawing with OpenGL ("), "{said:?}");
        assert_eq!(said[1], "Drawing with the CPU");
    }
}

#[test]
#[ignore = "needs Xvfb and an OpenGL driver"]
fn a_game_can_choose_its_scaling_and_back_end() {
    let (desk, server) = (ready_made(), Server::start(""));
    let (game, window) = server.open(&desk, server.command(&desk, "game"));
    let block_area = |shot: &[u8]| shot.as_chunks().0.iter().filter(|&&pixel| pixel == BLOCK_COLOR).count();
    // The block is 4x4, and the 64x36 screen fits this window 10 times across and 20 times down.
    server.run(&format!("xdotool windowsize --sync {window} 640 720"));
    server.wait_to_see(&window, |shot| block_area(shot) == 40 * 40);
    server.run("xdotool key t");
    server.wait_to_see(&window, |shot| block_area(shot) == 40 * 80);
    // Asking for the back end that is in use must not switch to the other.
    for (keys, news) in [("b sleep 0.2 key g sleep 0.2 key g", "with OpenGL"), ("b sleep 0.2 key b", "with the CPU")] {
        server.run(&format!("xdotool key {keys}"));
        server.wait_to_see(&window, |shot| game.stderr().contains(news) && block_area(shot) == 40 * 80);
    }
    let said = server.quit(game);
    assert!(said.len() == 2 && said[0].starts_with("Drawing with OpenGL ("), "{said:?}");
}

#[test]
#[ignore = "needs Xvfb and an OpenGL driver"]
fn every_scaling_maps_the_pointer_and_looks_the_same_by_every_way() {
    let (desk, server) = (ready_made(), Server::start(""));
    // The screen is 64x36 and the window 672x450, so the scales are 10, 10.5, and 10.5 by 12.5.
    for (scaling, [x, y]) in [("integer", [116, 245]), ("fit", [105, 246]), ("stretch", [105, 250])] {
        let mut first: Option<Vec<u8>> = None;
        for way in ["--present plain", "--present shared", "--present gl"] {
            let (mut game, window) =
                server.open(&desk, server.command(&desk, &format!("game --scaling {scaling} {way}")));
            server.run(&format!("xdotool windowsize --sync {window} 672 450 sleep 0.5"));
            let is_like = |shot: &[u8], first: &Vec<u8>| shot.iter().zip(first).all(|(a, b)| a.abs_diff(*b) <= 2);
            let shot = server.wait_to_see(&window, |shot| {
                shows_the_block(shot) && first.as_ref().is_none_or(|first| is_like(shot, first))
            });
            first.get_or_insert(shot);
            server.run(&format!("xdotool mousemove --window {window} {x} {y} sleep 0.2 click 1 sleep 0.2 key q"));
            assert_eq!(game.finish()["state"]["clicks"], json!([{ "x": 10.0, "y": 20.0 }]), "{scaling} {way}");
            assert_eq!(our_lines(&game.stderr()), [""; 0]);
        }
    }
}

#[test]
#[ignore = "needs Xvfb and an OpenGL driver"]
fn a_window_recovers_from_being_tiny_huge_and_hidden() {
    let (desk, server) = (ready_made(), Server::start(""));
    for way in ["plain", "shared", "gl"] {
        let (game, window) = server.open(&desk, server.command(&desk, &format!("game --scaling fit --present {way}")));
        let first = server.wait_to_see(&window, shows_the_block);
        for size in ["1 1", "20000 40", "1280 720"] {
            server.run(&format!("xdotool windowsize --sync {window} {size} sleep 0.3"));
        }
        server.wait_to_see(&window, |shot| shot == first);
        server.run(&format!("xdotool windowunmap --sync {window} windowmap --sync {window} windowfocus {window}"));
        server.wait_to_see(&window, |shot| shot == first);
        server.quit(game);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_server_without_shared_memory_gets_whole_frames() {
    let (desk, server) = (ready_made(), Server::start("-extension MIT-SHM"));
    let (game, window) = server.open(&desk, server.command(&desk, "game --present shared"));
    server.wait_to_see(&window, shows_the_block);
    assert_eq!(server.quit(game), ["Sending whole frames, because the display does not share memory"]);
}

/// A driver that resets after a while: it is the real one, except for what `glGetError` says.
const RESETTING_DRIVER: &str = r#"
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
static void *(*real)(const char *);
static unsigned calls;
static unsigned get_error(void) { return ++calls > 2 ? 0x0507 : 0; }
static void *address(const char *name) { return strcmp(name, "glGetError") ? real(name) : (void *)get_error; }
void *dlsym(void *library, const char *name) {
    void *(*lookup)(void *, const char *) = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
    if (strcmp(name, "eglGetProcAddress")) return lookup(library, name);
    real = lookup(library, name);
    return address;
}
"#;

#[test]
#[ignore = "needs Xvfb and Mesa"]
fn when_gl_fails_play_says_why_and_goes_on_but_a_capture_stops() {
    let (desk, server) = (ready_made(), Server::start(""));
    desk.write("script.json", json!({ "ticks": 20 }).to_string());
    ["libEGL.so", "libEGL.so.1"].into_iter().for_each(|name| desk.write(&format!("broken/{name}"), ""));
    desk.write("reset.c", RESETTING_DRIVER);
    let built =
        Command::new("cc").args(["-shared", "-fPIC", "reset.c", "-o", "reset.so"]).current_dir(desk.path("")).status();
    assert!(built.unwrap().success());

    let faults: [(&[(&str, &str)], &str); 4] = [
        (&[("LD_LIBRARY_PATH", "broken")], "no OpenGL driver could be loaded: its library is missing or damaged"),
        (&[("MESA_GL_VERSION_OVERRIDE", "2.1"), ("MESA_GLES_VERSION_OVERRIDE", "2.0")], "ES 3.0: it is too old"),
        (&[("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLSL_VERSION_OVERRIDE", "140")], "a shader"),
        (&[("LD_PRELOAD", "./reset.so")], "the OpenGL context was lost"),
    ];
    for (variables, cause) in faults {
        let command = |arguments| {
            let mut command = server.command(&desk, arguments);
            command.envs(variables.iter().copied());
            command
        };
        let (game, window) = server.open(&desk, command("game --backend gl"));
        server.wait_to_see(&window, |shot| game.stderr().contains(cause) && shows_the_block(shot));
        let mut said = server.quit(game);
        said.retain(|line| !line.starts_with("Drawing with OpenGL"));
        assert!(said.len() == 1 && said[0].starts_with("Going on with the CPU") && said[0].contains(cause), "{said:?}");

        let said = expect_status(command("capture script.json --out out --backend gl").output().unwrap(), 2);
        assert!(said.contains(cause) && !desk.path("out/report.json").exists(), "{said}");
    }
}
