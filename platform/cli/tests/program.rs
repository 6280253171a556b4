//! Starts the program and reads what it leaves.

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Long enough for a first build on a slow machine. Nothing waits this long unless it is failing.
const PATIENCE: Duration = Duration::from_secs(600);

/// An empty folder in which the program runs.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("a desk ").tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies a folder and everything in it.
    pub fn copy(&self, from: &Path, to: &str) {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let to = format!("{to}/{}", entry.file_name().display());
            match entry.path().is_dir() {
                true => self.copy(&entry.path(), &to),
                false => self.write(&to, fs::read(entry.path()).unwrap()),
            }
        }
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    /// The program, with arguments split at spaces. Games that it builds share one target folder, and need no network.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rushlight"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("CARGO_TARGET_DIR", games_target()).env("CARGO_NET_OFFLINE", "true");
        // A run with a window would otherwise use the settings and progress of whoever runs the tests.
        command.env("XDG_CONFIG_HOME", self.path("config")).env("XDG_DATA_HOME", self.path("share"));
        command
    }

    /// Runs the program, expects this exit status, and returns its standard error.
    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> String {
        expect_status(self.command(arguments).output().unwrap(), status)
    }

    /// Starts the program with a log of its own.
    pub fn spawn(&self, arguments: &str) -> Running {
        self.spawn_command(self.command(arguments))
    }

    /// Starts a [`command`](Self::command) with a fresh log.
    pub fn spawn_command(&self, mut command: Command) -> Running {
        let [log, stderr] = ["log.jsonl", "stderr.txt"].map(|name| self.path(name));
        let _ = fs::remove_file(&log);
        let child = command.arg("--log").arg(&log).stderr(fs::File::create(&stderr).unwrap()).spawn().unwrap();
        Running { child, log, stderr, read: 0 }
    }
}

pub fn games_target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("games")
}

#[track_caller]
pub fn expect_status(output: Output, status: i32) -> String {
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{stderr}");
    stderr
}

/// The program, running. It is killed if the test fails.
pub struct Running {
    pub child: Child,
    log: PathBuf,
    stderr: PathBuf,
    /// The number of events already passed.
    read: usize,
}

impl Running {
    /// Waits for the next event called `name`.
    #[track_caller]
    pub fn wait_for(&mut self, name: &str) -> Value {
        let began = Instant::now();
        loop {
            let ended = self.child.try_wait().unwrap().is_some();
            let log = fs::read_to_string(&self.log).unwrap_or_default();
            for line in log.split_inclusive('\n').filter(|line| line.ends_with('\n')).skip(self.read) {
                self.read += 1;
                let event: Value = serde_json::from_str(line).unwrap();
                if event["event"] == name {
                    return event;
                }
            }
            assert!(!ended && began.elapsed() < PATIENCE, "no `{name}` in:\n{log}\n{}", self.stderr());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits for a successful end, and returns the `stopped` event.
    #[track_caller]
    pub fn finish(&mut self) -> Value {
        let stopped = self.wait_for("stopped");
        assert!(self.child.wait().unwrap().success(), "{}", self.stderr());
        stopped
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(&self.stderr).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A PNG file's width, height and RGB bytes.
pub fn read_png(path: &Path) -> (u32, u32, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    assert_eq!(info.color_type, png::ColorType::Rgb);
    (info.width, info.height, pixels)
}
