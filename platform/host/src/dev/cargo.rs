//! Runs Cargo to build a game's library, and reads its messages.

use super::project::Project;
use serde_json::Value;
use std::env::consts::DLL_SUFFIX;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A Cargo profile of our own, given on the command line so that a game's manifest needs none. Dependencies are
/// optimised, once.
const PROFILE: [&str; 8] = [
    r#"inherits="release""#,
    "opt-level=2",
    // Even the default, thin LTO within one crate, takes longer than compiling a small game does.
    r#"lto="off""#,
    "incremental=true",
    "codegen-units=256",
    r#"panic="unwind""#,
    "strip=false",
    "build-override.opt-level=0",
];

/// The game's own crate is rebuilt on every edit, which takes a third of the time without optimisation.
const GAME_PROFILE: [&str; 4] =
    ["opt-level=0", r#"debug="line-tables-only""#, "debug-assertions=true", "overflow-checks=true"];

/// Why a build failed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Failure {
    /// The first error's summary.
    pub message: String,
    /// The first error's `file:line:column`.
    pub place: Option<String>,
    /// Every error, as the compiler laid it out.
    pub text: String,
}

impl Failure {
    /// A failure that has no place in the source.
    pub(crate) fn plain(text: &str) -> Self {
        let message = text.lines().next().unwrap_or("Cargo failed without a message");
        Self { message: message.trim_start_matches("error: ").into(), place: None, text: text.trim_end().into() }
    }
}

/// The Cargo process of the build in progress, so that another thread can end it.
#[derive(Default)]
pub(crate) struct Running(Mutex<(Option<Child>, bool)>);

impl Running {
    fn lock(&self) -> MutexGuard<'_, (Option<Child>, bool)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends the build in progress, and any that starts later.
    pub(crate) fn cancel(&self) {
        let (child, cancelled) = &mut *self.lock();
        *cancelled = true;
        child.as_mut().map(Child::kill);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.lock().1
    }
}

/// Cargo, to be run in `folder`, where it finds the game's own configuration and toolchain.
pub(super) fn command(folder: &Path) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(folder).stdin(Stdio::null()).env("CARGO_TERM_COLOR", "never");
    command
}

pub(super) fn missing(error: &io::Error) -> String {
    format!("cannot run `cargo` to build the game ({error}); install Rust and put it on the PATH")
}

/// Builds the game and returns its library's path. `progress` hears the crates done and their total.
pub(crate) fn build(
    project: &Project,
    running: &Running,
    progress: &(dyn Fn(u32, u32) + Sync),
) -> Result<PathBuf, Failure> {
    let mut command = command(&project.folder);
    command.args(["build", "--lib", "--profile=reload", "--message-format=json"]);
    let for_game = GAME_PROFILE.map(|setting| format!("package.\"{}\".{setting}", project.name));
    for setting in PROFILE.into_iter().chain(for_game.iter().map(String::as_str)) {
        command.arg("--config").arg(format!("profile.reload.{setting}"));
    }
    // The progress bar is the only place where Cargo gives a total.
    command.env("CARGO_TERM_PROGRESS_WHEN", "always").env("CARGO_TERM_PROGRESS_WIDTH", "80");

    let spawned = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.map_err(|error| Failure::plain(&missing(&error)))?;
    let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).expect("both were piped");
    running.lock().0 = Some(child);
    if running.is_cancelled() {
        running.cancel();
    }
    let ((library, failure), said) = std::thread::scope(|scope| {
        let said = scope.spawn(|| read_status(stderr, progress));
        (read_messages(stdout, &project.id), said.join().unwrap_or_default())
    });
    let child = running.lock().0.take();
    let succeeded = child.is_some_and(|mut child| child.wait().is_ok_and(|status| status.success()));

    match (library, failure) {
        (Some(library), _) if succeeded => Ok(library),
        (None, _) if succeeded => Err(Failure::plain(r#"no library was built; keep `crate-type = ["cdylib"]`"#)),
        (_, Some(failure)) => Err(failure),
        (_, None) => Err(Failure::plain(&said)),
    }
}

/// Finds the game's library, and the compiler's errors, among Cargo's JSON messages.
fn read_messages(stdout: impl Read, id: &str) -> (Option<PathBuf>, Option<Failure>) {
    let (mut library, mut failure) = (None, None);
    for line in BufReader::new(stdout).split(b'\n').map_while(Result::ok) {
        let Ok(event) = serde_json::from_slice::<Value>(&line) else { continue };
        let diagnostic = &event["message"];
        if event["reason"] == "compiler-artifact" && event["package_id"] == id {
            let mut files = event["filenames"].as_array().into_iter().flatten().filter_map(Value::as_str);
            library = files.find(|file| file.ends_with(DLL_SUFFIX)).map(PathBuf::from).or(library);
        } else if diagnostic["level"] == "error" {
            let first = || Failure {
                message: text(&diagnostic["message"]).into(),
                place: place(diagnostic),
                ..Failure::default()
            };
            failure.get_or_insert_with(first).text += text(&diagnostic["rendered"]);
        }
    }
    (library, failure.map(|failure| Failure { text: failure.text.trim_end().into(), ..failure }))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn place(diagnostic: &Value) -> Option<String> {
    let span = diagnostic["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
    Some(format!("{}:{}:{}", text(&span["file_name"]), span["line_start"], span["column_start"]))
}

/// Reports the counts in Cargo's progress bar, and returns Cargo's own errors, such as a broken manifest.
fn read_status(stderr: impl Read, progress: &dyn Fn(u32, u32)) -> String {
    let mut said = String::new();
    for part in BufReader::new(stderr).split(b'\r').map_while(Result::ok) {
        for line in String::from_utf8_lossy(&part).replace("\x1b[K", "").lines() {
            if let Some((done, total)) = counts(line) {
                progress(done, total);
            } else if line.starts_with("error") || !said.is_empty() {
                said = said + line + "\n";
            }
        }
    }
    said
}

/// Reads a line such as `Building [===>   ] 12/45: serde`.
fn counts(line: &str) -> Option<(u32, u32)> {
    let (_bar, rest) = line.trim_start().strip_prefix("Building [")?.split_once("] ")?;
    let (done, total) = rest.split(':').next()?.trim().split_once('/')?;
    Some((done.parse().ok()?, total.parse().ok()?))
}
