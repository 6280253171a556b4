//! Builds the code and bakes the data in the background, at the start and after every save.

use super::cargo::{self, Failure, Running};
use super::project::Project;
use super::watch::Watcher;
use crate::data::Data;
use crate::error::Result;
use crate::game::library::Code;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::Instant;

/// What the builder has to tell the loop. Each `Instant` is when the work began.
pub(super) enum News {
    /// A build is under way, with this many crates done out of this many. The total is 0 until it is known.
    Building(u32, u32),
    Built(Result<Code, Failure>, Instant),
    Baked(Result<Data>, Instant),
}

pub(super) struct Builder {
    news: Receiver<News>,
    running: Arc<Running>,
    threads: Vec<JoinHandle<()>>,
}

impl Builder {
    pub(super) fn start(project: &Project) -> Self {
        let (sender, news) = channel();
        let running = Arc::new(Running::default());
        // Code and data have a thread each, so that an edited picture never waits for the compiler.
        let spawn = |roots, wanted, work: fn(&Project, &Running, &Sender<News>)| {
            let (project, running, sender) = (project.clone(), running.clone(), sender.clone());
            std::thread::spawn(move || {
                // Files are stamped before the work, so a save during it leads to another round.
                let mut watcher = Watcher::new(roots, wanted);
                work(&project, &running, &sender);
                while !running.is_cancelled() {
                    if watcher.wait() {
                        work(&project, &running, &sender);
                    }
                }
            })
        };
        let threads =
            vec![spawn(project.sources.clone(), is_source, build), spawn(vec![project.data.clone()], |_| true, bake)];
        Self { news, running, threads }
    }

    pub(super) fn news(&self) -> Option<News> {
        self.news.try_recv().ok()
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        self.running.cancel();
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs") || path.ends_with("Cargo.toml")
}

fn build(project: &Project, running: &Running, news: &Sender<News>) {
    let began = Instant::now();
    let progress = |done, total| drop(news.send(News::Building(done, total)));
    progress(0, 0);
    // Opened here, before the next build can overwrite the file, and off the thread that draws.
    let code = cargo::build(project, running, &progress)
        .and_then(|library| Code::open(&library).map_err(|error| Failure::plain(&error.to_string())));
    let _ = news.send(News::Built(code, began));
}

fn bake(project: &Project, _running: &Running, news: &Sender<News>) {
    let began = Instant::now();
    let _ = news.send(News::Baked(Data::of_game(&project.data), began));
}
