//! Runs Cargo to build a game's library.

mod output;
mod priority;

use super::project::Project;
use crate::error::Error;
use crate::terminal;
use output::Messages;
use serde_json::Value;
use std::io::{self, Read};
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

/// The game's own crate is rebuilt on every edit, which takes a third of the time without optimisation. That
/// also leaves every local variable for a debugger to show.
const GAME_PROFILE: [&str; 4] = ["opt-level=0", "debug=true", "debug-assertions=true", "overflow-checks=true"];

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
    /// A failure that did not come from the compiler. Cargo marks a place in a manifest with an arrow.
    pub(crate) fn plain(text: &str) -> Self {
        let message = text.lines().next().unwrap_or("Cargo failed without a message");
        let place = text.lines().find_map(|line| line.trim_start().strip_prefix("--> ")).map(String::from);
        Self { message: message.trim_start_matches("error: ").into(), place, text: text.trim_end().into() }
    }

    /// Prints it, and gives the error that ends a command which needed the package `name`.
    pub(crate) fn report(&self, name: &str) -> Error {
        terminal::print(&self.text);
        does_not_build(name)
    }
}

/// The error for the package `name`, once its failure has been printed.
pub(super) fn does_not_build(name: &str) -> Error {
    Error::Unusable(format!("{name} does not build; fix the errors above"))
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
pub(crate) fn command(folder: &Path) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(folder).stdin(Stdio::null()).env("CARGO_TERM_COLOR", "never");
    command.env("CARGO_TERM_QUIET", "false");
    command
}

pub(super) fn missing(error: &io::Error) -> String {
    format!("cannot run `cargo` to build the game ({error}); install Rust and put it on the PATH")
}

/// How a build went, and what it read.
pub(crate) struct Build {
    pub library: Result<PathBuf, Failure>,
    /// The folders of the crates that came from a path, as far as the build got.
    pub crates: Vec<PathBuf>,
    /// Every file that went into the library, or after a failure, those that the errors name.
    pub inputs: Vec<PathBuf>,
}

/// Builds the game. Once there is something to compile, `progress` hears the crates done and their total, which is 0
/// until it is known.
pub(crate) fn build(project: &Project, running: &Running, progress: &(dyn Fn(u32, u32) + Sync)) -> Build {
    let mut child = match start(project) {
        Ok(child) => child,
        Err(error) => {
            return Build { library: Err(Failure::plain(&missing(&error))), crates: Vec::new(), inputs: Vec::new() };
        }
    };
    let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).expect("both were piped");
    running.lock().0 = Some(child);
    if running.is_cancelled() {
        running.cancel();
    }
    let (Messages { library, failure, crates, blamed }, said) =
        output::read_status_during(stderr, progress, || Messages::read(stdout, &project.id));
    let child = running.lock().0.take();
    let succeeded = child.is_some_and(|mut child| child.wait().is_ok_and(|status| status.success()));

    let library = match (library, failure) {
        (Some(library), _) if succeeded => Ok(library),
        (None, _) if succeeded => Err(Failure::plain(r#"no library was built; keep `crate-type = ["cdylib"]`"#)),
        (_, Some(failure)) => Err(failure),
        (_, None) => Err(Failure::plain(&said)),
    };
    let inputs = match &library {
        Ok(library) => output::dep_info(&std::fs::read_to_string(library.with_extension("d")).unwrap_or_default()),
        Err(_) => {
            // Cargo does not say plainly whose script it was, and watching for a file that never comes does no harm.
            let asked = output::script_inputs(&said).flat_map(|file| crates.iter().map(move |home| home.join(file)));
            asked.chain(blamed).collect()
        }
    };
    Build { library, crates, inputs: inputs.iter().map(|input| project.root.join(input)).collect() }
}

fn start(project: &Project) -> io::Result<Child> {
    let mut command = command(&project.folder);
    command.args(["build", "--lib", "--profile=reload", "--message-format=json"]);
    let for_game = GAME_PROFILE.map(|setting| format!("package.\"{}\".{setting}", project.name));
    for setting in PROFILE.into_iter().chain(for_game.iter().map(String::as_str)) {
        command.arg("--config").arg(format!("profile.reload.{setting}"));
    }
    priority::spawn_low(listen_to(&mut command))
}

fn listen_to(command: &mut Command) -> &mut Command {
    // The progress bar is the only place where Cargo gives a total.
    command.env("CARGO_TERM_PROGRESS_WHEN", "always").env("CARGO_TERM_PROGRESS_WIDTH", "80");
    command.stdout(Stdio::piped()).stderr(Stdio::piped())
}

/// Runs any build that has `--message-format=json` to its end, and returns its messages.
pub(crate) fn run(mut command: Command, progress: &(dyn Fn(u32, u32) + Sync)) -> Result<Vec<Value>, Failure> {
    let mut child = listen_to(&mut command).spawn().map_err(|error| Failure::plain(&missing(&error)))?;
    let (mut stdout, stderr) = child.stdout.take().zip(child.stderr.take()).expect("both were piped");
    let mut lines = Vec::new();
    let (_, said) = output::read_status_during(stderr, progress, || stdout.read_to_end(&mut lines));
    match child.wait().is_ok_and(|status| status.success()) {
        true => Ok(lines.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()),
        false => Err(Messages::read(&lines[..], "").failure.unwrap_or_else(|| Failure::plain(&said))),
    }
}
