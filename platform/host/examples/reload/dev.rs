//! A running `rushlight dev`, seen from outside.
//!
//! To tell the host's share from Cargo's without taking the host's word for it, this program puts a copy of itself
//! on the `PATH` as `cargo`, which runs the real one and writes down how long it took.

use crate::Result;
use serde_json::Value;
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Tell the stand-in where to write, and the `PATH` that leads to the real Cargo.
const TIMES: &str = "RELOAD_BENCHMARK_TIMES";
const REAL_PATH: &str = "RELOAD_BENCHMARK_PATH";

const PATIENCE: Duration = Duration::from_secs(900);

/// If this process was started as `cargo`, runs and times the real one.
pub fn stand_in_for_cargo() -> Option<ExitCode> {
    let (times, path) = (std::env::var_os(TIMES)?, std::env::var_os(REAL_PATH)?);
    let began = Instant::now();
    let status = Command::new("cargo").args(std::env::args_os().skip(1)).env("PATH", path).status();
    if std::env::args_os().nth(1).is_some_and(|command| command == "build") {
        let line = format!("{}\n", began.elapsed().as_secs_f64() * 1e3);
        let _ = File::options().append(true).open(times).and_then(|mut file| file.write_all(line.as_bytes()));
    }
    Some(if status.is_ok_and(|status| status.success()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub struct Dev {
    child: Child,
    log: BufReader<File>,
    /// The part of a line that has been read so far.
    line: String,
    headless: bool,
    saves: u64,
    scratch: TempDir,
}

impl Dev {
    pub fn start(program: &Path, game: &Path, headless: bool) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        let [log, times, stderr] = ["log.jsonl", "times.txt", "stderr.txt"].map(|name| scratch.path().join(name));
        fs::write(&log, "")?;
        fs::write(&times, "")?;
        fs::copy(std::env::current_exe()?, scratch.path().join(format!("cargo{EXE_SUFFIX}")))?;
        let real_path = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths([scratch.path().into()].into_iter().chain(std::env::split_paths(&real_path)))?;

        let mut command = Command::new(program);
        command.arg("dev").arg("--log").arg(&log).args(headless.then_some("--headless")).current_dir(game);
        command.env("PATH", path).env(REAL_PATH, real_path).env(TIMES, times);
        command.env("CARGO_TARGET_DIR", game.join("target")).stdout(Stdio::null()).stderr(File::create(stderr)?);
        let log = BufReader::new(File::open(log)?);
        Ok(Self { child: command.spawn()?, log, line: String::new(), headless, saves: 0, scratch })
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.scratch.path().join(name)).unwrap_or_default()
    }

    pub fn surroundings(&self) -> &'static str {
        if self.headless || self.read("stderr.txt").contains("no display") { "with no window" } else { "in a window" }
    }

    /// The milliseconds that each of Cargo's builds has taken.
    pub fn builds(&self) -> Vec<f64> {
        self.read("times.txt").lines().filter_map(|line| line.parse().ok()).collect()
    }

    pub fn resident_mb(&self) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
        Some(kilobytes.parse::<f64>().ok()? * 1024.0 / 1e6)
    }

    /// The next event that has been logged, if there is one. Any failure is an error, but to have no sound device.
    fn event(&mut self) -> Result<Option<Value>> {
        let has_ended = self.child.try_wait()?.is_some();
        self.log.read_line(&mut self.line)?;
        let event: Option<Value> = match self.line.ends_with('\n') {
            true => Some(serde_json::from_str(&std::mem::take(&mut self.line))?),
            false => None,
        };
        let name = event.as_ref().and_then(|event| event["event"].as_str());
        if name.map_or(has_ended, |name| name.ends_with("_failed") && name != "sound_failed" || name == "panicked") {
            return Err(format!("`rushlight dev` failed:\n{}", self.read("stderr.txt")).into());
        }
        Ok(event)
    }

    pub fn wait_for(&mut self, name: &str) -> Result<Value> {
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            match self.event()? {
                Some(event) if event["event"] == name => return Ok(event),
                Some(_) => {}
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        }
        Err(format!("`rushlight dev` never logged `{name}`:\n{}", self.read("stderr.txt")).into())
    }

    /// Waits for the first build, which a game that is linked in does not, and for whatever follows from it.
    pub fn wait_until_built(&mut self) -> Result<()> {
        let mut built = 0;
        while built == 0 || built < self.builds().len() {
            built = self.builds().len();
            std::thread::sleep(Duration::from_secs(2));
            while self.event()?.is_some() {}
        }
        Ok(())
    }

    /// Saves a file, and returns the milliseconds until the event `name`.
    pub fn time_save(&mut self, path: &Path, contents: &[u8], name: &str) -> Result<f64> {
        // The last version gets some ticks, and the saves fall at every point between two.
        self.saves += 1;
        std::thread::sleep(Duration::from_millis(60 + self.saves * 37 % 100));
        while self.event()?.is_some() {}
        let began = Instant::now();
        fs::write(path, contents)?;
        self.wait_for(name)?;
        Ok(began.elapsed().as_secs_f64() * 1e3)
    }

    /// Ends the run as Ctrl+C would, on a system that can, and returns its `stopped` event.
    pub fn stop(mut self) -> Result<Option<Value>> {
        if !cfg!(unix) {
            return Ok(None);
        }
        Command::new("sh").arg("-c").arg(format!("kill {}", self.child.id())).status()?;
        let stopped = self.wait_for("stopped")?;
        self.child.wait()?;
        Ok(Some(stopped))
    }
}

impl Drop for Dev {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
