//! Builds the code and bakes the data in the background, at the start and after every save.

mod code;

use super::cargo::{Failure, Running};
use super::project::Project;
use super::watch::{Save, Scope, Watcher};
use crate::data::{Data, Oven};
use crate::error::Result;
use crate::game::library::Code;
use code::CodeBuilder;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Instant, SystemTime};

/// What the builder has to tell the loop. Each `Instant` is the moment of the save, or of the start.
pub(super) enum News {
    /// A build begins, which will have every save before this time.
    Began(SystemTime),
    /// A build is under way, with this many crates done out of this many. The total is 0 until it is known.
    Building(u32, u32),
    Built(Result<Code, Failure>, Instant),
    /// The build gave the same library as the last.
    Unchanged,
    Baked(Result<Data>, Instant),
}

/// Code and data have a thread each, so that an edited picture never waits for the compiler.
pub(super) struct Builder {
    code: Worker,
    data: Worker,
}

impl Builder {
    pub(super) fn start(project: &Project, oven: Oven) -> Self {
        let own = project.clone();
        let code = Worker::spawn(move |running, news| repeat(CodeBuilder::new(own, running, news), running, news));
        Self { code, data: keep_baking(project, oven) }
    }

    /// Bakes with `oven` from now on. Nothing more is heard of the old one.
    pub(super) fn change_oven(&mut self, project: &Project, oven: Oven) {
        self.data = keep_baking(project, oven);
    }

    pub(super) fn news(&self) -> Option<News> {
        self.data.news.try_recv().or_else(|_| self.code.news.try_recv()).ok()
    }
}

struct Worker {
    news: Receiver<News>,
    running: Arc<Running>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    fn spawn(work: impl FnOnce(&Running, &Sender<News>) + Send + 'static) -> Self {
        let ((sender, news), running) = (channel(), Arc::new(Running::default()));
        let shared = running.clone();
        Self { news, running, thread: Some(std::thread::spawn(move || work(&shared, &sender))) }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.running.cancel();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Work to be done again after each save. Its files are stamped first, so a save during it leads to another round.
trait Job {
    fn watcher(&mut self) -> &mut Watcher;

    /// Does the work, and returns its outcome unless nothing came of it.
    fn run(&mut self, save: &Save) -> Option<News>;

    /// Waits a moment for a reason to run again.
    fn wait(&mut self) -> Option<Save> {
        self.watcher().wait()
    }
}

fn repeat(mut job: impl Job, running: &Running, news: &Sender<News>) {
    let mut next = Some(Save { at: Instant::now(), edited: Vec::new() });
    while !running.is_cancelled() {
        let Some(save) = next.take().or_else(|| job.wait()) else { continue };
        let Some(outcome) = job.run(&save) else { continue };
        // A failure among files that have changed since is old news, and was often just a save half done.
        if matches!(outcome, News::Built(Err(_), _) | News::Baked(Err(_), _)) {
            next = job.watcher().check();
        }
        if next.is_none() {
            let _ = news.send(outcome);
        }
    }
}

fn keep_baking(project: &Project, oven: Oven) -> Worker {
    let scope = Scope { folders: vec![project.data.clone()], confined: oven.mod_folders(), ..Scope::default() };
    Worker::spawn(move |running, news| repeat(DataBuilder { watcher: Watcher::new(scope), oven }, running, news))
}

struct DataBuilder {
    watcher: Watcher,
    oven: Oven,
}

impl Job for DataBuilder {
    fn watcher(&mut self) -> &mut Watcher {
        &mut self.watcher
    }

    fn run(&mut self, save: &Save) -> Option<News> {
        Some(News::Baked(self.oven.bake(), save.at))
    }
}
