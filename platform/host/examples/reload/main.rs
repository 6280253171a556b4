//! The reload benchmark. It edits temporary copies of games under the real `rushlight dev`, and reads its log.

mod dev;

use dev::Dev;
use std::env::consts::{DLL_SUFFIX, EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: reload [PART]... [--count N] [--headless] [--program FILE]

Parts (default: all)
  first    a new game's first build
  new      from a save to new code running, in a new game
  png      from a saved picture to the screen, in a new game
  memory   growth over many reloads of a game with a `thread_local!`
  sample   the same as `new` and `png`, in the sample

  --count N        edits in each part (default: 21, and 500 for `memory`)
  --headless       open no window
  --program FILE   the `rushlight` to measure (default: the one built with this profile)

Exit status: 0 if every target was met, 1 if one was missed, 2 if it could not run.";

const PARTS: [&str; 5] = ["first", "new", "png", "memory", "sample"];

/// New data is drawn by the next tick, which the log does not report, so a whole tick is added.
const TICK_MS: f64 = 1000.0 / 60.0;

struct Bench {
    parts: Vec<String>,
    count: Option<usize>,
    headless: bool,
    program: PathBuf,
    missed: bool,
}

fn main() -> ExitCode {
    if let Some(status) = dev::stand_in_for_cargo() {
        return status;
    }
    match Bench::from_arguments().and_then(|mut bench| bench.run().map(|()| bench.missed)) {
        Ok(missed) => ExitCode::from(u8::from(missed)),
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

impl Bench {
    fn from_arguments() -> Result<Self> {
        let examples = std::env::current_exe()?.parent().ok_or("this program is in no folder")?.to_owned();
        let program = examples.with_file_name(format!("rushlight{EXE_SUFFIX}"));
        let mut bench = Self { parts: Vec::new(), count: None, headless: false, program, missed: false };
        let mut arguments = std::env::args().skip(1);
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "--count" => {
                    bench.count = Some(arguments.next().and_then(|n| n.parse().ok()).filter(|&n| n > 0).ok_or(USAGE)?);
                }
                "--headless" => bench.headless = true,
                "--program" => bench.program = std::path::absolute(arguments.next().ok_or(USAGE)?)?,
                part if PARTS.contains(&part) => bench.parts.push(argument),
                _ => return Err(USAGE.into()),
            }
        }
        if !bench.program.is_file() {
            return Err(format!("{} is missing; run `cargo build` with this profile", bench.program.display()).into());
        }
        Ok(bench)
    }

    fn wants(&self, part: &str) -> bool {
        self.parts.is_empty() || self.parts.iter().any(|wanted| wanted == part)
    }

    fn run(&mut self) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        if PARTS.iter().any(|&part| part != "sample" && self.wants(part)) {
            self.new_game(&scratch.path().join("new"))?;
        }
        if self.wants("sample") {
            self.sample(&scratch.path().join("sample"))?;
        }
        Ok(())
    }

    fn new_game(&mut self, game: &Path) -> Result<()> {
        let made = Command::new(&self.program).arg("new").arg(game).output()?;
        if !made.status.success() {
            return Err(String::from_utf8_lossy(&made.stderr).into());
        }
        let began = Instant::now();
        let mut dev = Dev::start(&self.program, game, self.headless)?;
        dev.wait_for("first_frame")?;
        let first_build = began.elapsed();
        dev.wait_until_built()?;
        println!("A new game, {}", dev.surroundings());
        if self.wants("first") {
            self.report("first build", first_build.as_secs_f64(), 60.0, "s", "");
        }
        let source = game.join("src/lib.rs");
        if self.wants("new") {
            self.edit_code(&mut dev, &source, 1000.0)?;
        }
        if self.wants("png") {
            self.edit_picture(&mut dev, &game.join("data"))?;
        }
        if self.wants("memory") {
            self.reload_often(&mut dev, &source, game)?;
        }
        self.finish(dev, game)
    }

    fn sample(&mut self, checkout: &Path) -> Result<()> {
        copy_tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), checkout)?;
        let mut dev = Dev::start(&self.program, checkout, self.headless)?;
        dev.wait_for("first_frame")?;
        dev.wait_until_built()?;
        println!("The sample, {}", dev.surroundings());
        self.edit_code(&mut dev, &checkout.join("game/sample/src/camp/mod.rs"), 2000.0)?;
        self.edit_picture(&mut dev, &checkout.join("data"))?;
        self.finish(dev, checkout)
    }

    fn edit_code(&mut self, dev: &mut Dev, source: &Path, target: f64) -> Result<()> {
        let original = fs::read_to_string(source)?;
        let (mut totals, mut shares) = (Vec::new(), Vec::new());
        for round in 0..self.count.unwrap_or(21) {
            let edited = with_line(&original, &format!("std::hint::black_box({round});"))?;
            let built = dev.builds().len();
            let total = dev.time_save(source, edited.as_bytes(), "reloaded")?;
            totals.push(total);
            shares.push(total - dev.builds()[built..].iter().sum::<f64>());
        }
        self.report_median("save to new code running", totals, target);
        self.report_median("  of that, all but Cargo", shares, 50.0);
        Ok(())
    }

    /// Turns the largest picture upside down and back.
    fn edit_picture(&mut self, dev: &mut Dev, data: &Path) -> Result<()> {
        let (_, path) = largest_picture(data).ok_or("the game has no picture")?;
        let original = fs::read(&path)?;
        let versions = [upside_down(&original)?, original];
        let mut times = Vec::new();
        for version in versions.iter().cycle().take(self.count.unwrap_or(21)) {
            times.push(dev.time_save(&path, version, "assets_reloaded")? + TICK_MS);
        }
        self.report_median("saved picture to screen", times, 200.0);
        Ok(())
    }

    fn reload_often(&mut self, dev: &mut Dev, source: &Path, game: &Path) -> Result<()> {
        let (original, count) = (fs::read_to_string(source)?, self.count.unwrap_or(500));
        let before = dev.resident_mb();
        for round in 0..count {
            // Its destructor is what pins a library that is closed carelessly.
            let line = format!(
                "thread_local!(static KEPT: Vec<u64> = vec![{round}; 8192]); KEPT.with(|kept| std::hint::black_box(kept[0]));"
            );
            dev.time_save(source, with_line(&original, &line)?.as_bytes(), "reloaded")?;
        }
        std::thread::sleep(Duration::from_millis(200));
        match before.zip(dev.resident_mb()) {
            Some((before, after)) => {
                let range = format!("{before:.1} to {after:.1}");
                self.report(&format!("growth over {count} reloads"), after - before, 10.0, "MB", &range);
            }
            None => println!("  this system does not tell how much memory a process has"),
        }
        self.report_copies("stale copies while running", copies(game)?.saturating_sub(1));
        Ok(())
    }

    fn finish(&mut self, dev: Dev, game: &Path) -> Result<()> {
        if let Some(stopped) = dev.stop()? {
            self.report_copies("copies left at the end", copies(game)?);
            println!("  {:<28} {:>8}", "frames a second, throughout", stopped["fps"].to_string());
        }
        Ok(())
    }

    fn report_median(&mut self, what: &str, mut times: Vec<f64>, target: f64) {
        times.sort_by(f64::total_cmp);
        let range = format!("median of {}, from {:.0} to {:.0}", times.len(), times[0], times[times.len() - 1]);
        self.report(what, times[times.len() / 2], target, "ms", &range);
    }

    fn report(&mut self, what: &str, figure: f64, target: f64, unit: &str, detail: &str) {
        let verdict = self.judge(figure <= target);
        println!("  {what:<28} {figure:>8.1} {unit:<2}  {verdict} {target:>4} {unit:<2}  {detail}");
    }

    fn report_copies(&mut self, what: &str, count: usize) {
        println!("  {what:<28} {count:>8}     {}    0", self.judge(count == 0));
    }

    fn judge(&mut self, is_met: bool) -> &'static str {
        self.missed |= !is_met;
        if is_met { "within" } else { "MISSES" }
    }
}

/// `source` with `line` at the top of its first `update`.
fn with_line(source: &str, line: &str) -> Result<String> {
    let body = source.find("fn update(").and_then(|at| Some(at + source[at..].find('{')? + 1));
    let (head, tail) = source.split_at(body.ok_or("the game has no `update` to edit")?);
    Ok(format!("{head}\n{line}{tail}"))
}

fn upside_down(picture: &[u8]) -> Result<Vec<u8>> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(picture)).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().ok_or("the picture is too large")?];
    let row = reader.next_frame(&mut pixels)?.line_size;
    let flipped: Vec<u8> = pixels.rchunks(row).flatten().copied().collect();
    let mut bytes = Vec::new();
    png::Encoder::with_info(&mut bytes, reader.info().clone())?.write_header()?.write_image_data(&flipped)?;
    Ok(bytes)
}

fn largest_picture(path: &Path) -> Option<(u64, PathBuf)> {
    match path.read_dir() {
        Ok(entries) => entries.flatten().filter_map(|entry| largest_picture(&entry.path())).max(),
        Err(_) if path.extension()? == "png" => Some((path.metadata().ok()?.len(), path.into())),
        Err(_) => None,
    }
}

/// The number of libraries beside Cargo's own, which is the one that has a `.d` file.
fn copies(game: &Path) -> Result<usize> {
    let files = game.join("target/reload").read_dir()?.flatten().map(|entry| entry.path());
    Ok(files.filter(|file| file.to_string_lossy().ends_with(DLL_SUFFIX) && !file.with_extension("d").exists()).count())
}

/// Copies a checkout, without its hidden files and Cargo's output.
fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir(to)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        let (path, name, kind) = (entry.path(), entry.file_name(), entry.file_type()?);
        if name.as_encoded_bytes().starts_with(b".") || path.join("CACHEDIR.TAG").exists() {
            continue;
        } else if kind.is_dir() {
            copy_tree(&path, &to.join(name))?;
        } else if kind.is_file() {
            fs::copy(&path, to.join(name))?;
        }
    }
    Ok(())
}
