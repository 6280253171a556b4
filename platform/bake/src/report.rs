//! Errors and warnings, each naming a file, a place in it, a cause and a remedy.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

/// Something wrong in a file. A reader does not know its file's path, so [`Report`] adds that.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fault {
    line: Option<u32>,
    cause: String,
    remedy: String,
}

impl Fault {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into(), remedy: remedy.into() }
    }

    /// Says which part of its file the fault is in.
    pub fn within(self, part: &str) -> Self {
        Self { cause: format!("in {part}: {}", self.cause), ..self }
    }

    /// Places the fault on a line, counted from 1.
    pub fn at(self, line: u32) -> Self {
        Self { line: Some(line), ..self }
    }
}

/// One error or warning. It displays as `path:line: cause; remedy`, on one line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    path: PathBuf,
    fault: Fault,
}

impl Problem {
    /// The file at fault.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line at fault, counted from 1, in a text file.
    pub fn line(&self) -> Option<u32> {
        self.fault.line
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { line, cause, remedy } = &self.fault;
        let place = line.map(|line| format!(":{line}")).unwrap_or_default();
        let text = format!("{}{place}: {cause}; {remedy}", self.path.display());
        // Causes quote people's files, whose line breaks would split a message and be taken for Cargo's directives.
        f.write_str(&text.replace(char::is_control, " "))
    }
}

/// Everything that made a bake fail. It displays as one line for each problem.
#[derive(Clone, Debug)]
pub struct BakeErrors(Vec<Problem>);

impl BakeErrors {
    /// The problems, sorted by file. There is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

impl fmt::Display for BakeErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for BakeErrors {}

/// Collects problems, so that one run finds every broken file.
pub(crate) struct Report<'a> {
    root: &'a Path,
    /// The files that are a mod's, and so not under `root`.
    elsewhere: HashMap<String, PathBuf>,
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl<'a> Report<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, elsewhere: HashMap::new(), errors: Vec::new(), warnings: Vec::new() }
    }

    /// Blames `own` under `root` for whatever is wrong with `file`.
    pub fn redirect(&mut self, file: &str, root: &Path, own: &str) {
        self.elsewhere.insert(file.into(), place(root, own));
    }

    pub fn is_in_a_mod(&self, file: &str) -> bool {
        self.elsewhere.contains_key(file)
    }

    /// Takes over the problems of another folder.
    pub fn absorb(&mut self, other: Report) {
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
    }

    pub fn warn_of_folder(&mut self, path: &Path, fault: Fault) {
        self.warnings.push(Problem { path: path.into(), fault });
    }

    pub fn error(&mut self, file: &str, fault: Fault) {
        self.errors.push(self.problem(file, fault));
    }

    pub fn warn(&mut self, file: &str, fault: Fault) {
        self.warnings.push(self.problem(file, fault));
    }

    /// The value, or `None` once its fault is recorded.
    pub fn check<T>(&mut self, file: &str, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.error(file, fault)).ok()
    }

    /// Makes warnings of the errors that `file` has so far.
    pub fn pardon(&mut self, file: &str) {
        let path = self.locate(file);
        self.warnings.extend(self.errors.extract_if(.., |error| error.path == path));
    }

    /// Ends the bake if there have been errors.
    pub fn stop_on_errors(&mut self) -> Result<(), BakeErrors> {
        if self.errors.is_empty() { Ok(()) } else { Err(BakeErrors(tidy(std::mem::take(&mut self.errors)))) }
    }

    pub fn into_warnings(self) -> Vec<Problem> {
        tidy(self.warnings)
    }

    fn problem(&self, file: &str, fault: Fault) -> Problem {
        Problem { path: self.locate(file), fault }
    }

    fn locate(&self, file: &str) -> PathBuf {
        self.elsewhere.get(file).cloned().unwrap_or_else(|| place(self.root, file))
    }
}

fn place(root: &Path, file: &str) -> PathBuf {
    let mut path = root.to_path_buf();
    path.extend(file.split_terminator('/'));
    path
}

fn tidy(mut problems: Vec<Problem>) -> Vec<Problem> {
    problems.sort();
    problems.dedup();
    problems
}
