//! The benchmark's command line.

mod heap;
mod report;
mod stages;

use clap::Parser;
use report::Row;
use rushlight_bench::check::Expected;
use rushlight_bench::timing::{Job, race, time};
use rushlight_bench::{Entry, GlLineup, Kind, Lineup, Role, Scene};
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

/// The sprites in the second swarm of `--gl`.
const GREAT_SWARM: usize = 200_000;

/// Races Rushlight's rasterizer against its peers, and checks everyone's pixels.
#[derive(Parser)]
#[command(name = "rushlight-bench")]
struct Options {
    /// Print one JSON object that maps scenes to contenders to milliseconds a frame
    #[arg(long)]
    json: bool,
    /// Run only this scene; may be repeated
    #[arg(long, value_name = "NAME")]
    scene: Vec<Kind>,
    /// Run only contenders whose names start with this, or with a final $ the one of that name; may be repeated
    #[arg(long, value_name = "PREFIX")]
    only: Vec<String>,
    /// How long to time each scene
    #[arg(long, value_name = "N", default_value = "4", value_parser = seconds)]
    seconds: Duration,
    /// Do not check pixels
    #[arg(long)]
    no_check: bool,
    /// Race the OpenGL back end against SDL2's OpenGL renderer instead, on camp and swarm unless told otherwise
    #[arg(long)]
    gl: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number from 0 to 3600")
}

impl Options {
    /// The scenes that were asked for, or else the `usual` ones.
    fn scenes<'a>(&'a self, usual: &'a [Kind]) -> impl Iterator<Item = Kind> + 'a {
        let chosen = if self.scene.is_empty() { usual } else { &self.scene };
        Kind::ALL.into_iter().filter(|kind| chosen.contains(kind))
    }

    fn wants(&self, name: &str) -> bool {
        let matches = |only: &String| only.strip_suffix('$').map_or(name.starts_with(only), |whole| name == whole);
        self.only.is_empty() || self.only.iter().any(matches)
    }
}

fn main() -> ExitCode {
    let options = Options::parse();
    if !options.gl {
        // With 0, llvmpipe draws on the calling thread. With 1 it would set up on one thread and fill on another.
        #[allow(unsafe_code)]
        // SAFETY: no other thread has started.
        unsafe {
            std::env::set_var("LP_NUM_THREADS", "0");
        }
    }
    match run(&options, &mut io::stdout()) {
        Ok(code) => code,
        Err(error) => {
            eprintln!("rushlight-bench: cannot write the report: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(options: &Options, out: &mut impl Write) -> io::Result<ExitCode> {
    if cfg!(debug_assertions) {
        eprintln!("This is a debug build, so its times mean little; run it with --release.");
    }
    let (mut results, mut kinds) = (Vec::new(), Vec::new());
    let mut record = |name: String, scene: &Scene, entries: Vec<Entry>| {
        if entries.is_empty() {
            return Ok(());
        }
        let rows = run_scene(scene, entries, options);
        if !options.json {
            report::table(out, &name, &rows)?;
        }
        results.push((name, rows));
        kinds.push(scene.kind());
        io::Result::Ok(())
    };
    if options.gl {
        let lineup = match GlLineup::start() {
            Ok(lineup) => lineup,
            Err(error) => {
                eprintln!("rushlight-bench: {error}");
                return Ok(ExitCode::from(2));
            }
        };
        eprintln!("Driver: {}", lineup.driver());
        lineup.absent().iter().for_each(|line| eprintln!("{line}"));
        for kind in options.scenes(&[Kind::Camp, Kind::Swarm]) {
            let mut scenes = vec![(kind.name(), Scene::new(kind))];
            if kind == Kind::Swarm {
                scenes.push((format!("swarm-{GREAT_SWARM}"), Scene::with_sprites(kind, GREAT_SWARM)));
            }
            for (name, scene) in scenes {
                record(name, &scene, lineup.enter(&scene, |name| options.wants(name)))?;
            }
        }
    } else {
        let lineup = Lineup::load();
        lineup.absent().iter().for_each(|line| eprintln!("{line}"));
        for scene in options.scenes(&Kind::ALL).map(Scene::new) {
            record(scene.kind().name(), &scene, lineup.enter(&scene, |name| options.wants(name)))?;
        }
    }
    if results.is_empty() {
        eprintln!("rushlight-bench: --only matches no contender in these scenes; leave it out to see their names");
        return Ok(ExitCode::from(2));
    }
    if options.json {
        report::json(out, &results)?;
    } else if options.gl {
        report::summary(out, "rushlight-gl", &results)?;
    } else {
        if options.wants("rushlight") {
            stages::report(out, &kinds, options.seconds)?;
        }
        report::summary(out, "rushlight", &results)?;
    }
    let mut code = ExitCode::SUCCESS;
    for (scene, rows) in &results {
        for row in rows {
            if let Some(verdict) = row.verdict.filter(|verdict| !verdict.passes()) {
                eprintln!("rushlight-bench: {} on {scene}: {verdict}", row.name);
                code = ExitCode::FAILURE;
            }
        }
    }
    Ok(code)
}

fn run_scene(scene: &Scene, mut entries: Vec<Entry>, options: &Options) -> Vec<Row> {
    let mut expected = None;
    let (mut rows, mut jobs) = (Vec::new(), Vec::<Job>::new());
    for entry in &mut entries {
        let verdict = (!options.no_check && entry.role != Role::Floor)
            .then(|| expected.get_or_insert_with(|| Expected::new(scene)).judge(&mut *entry.contender));
        rows.push(Row { name: entry.name.clone(), role: entry.role, milliseconds: 0.0, verdict });
        jobs.push(Box::new(|frame| time(|| entry.contender.draw(frame))));
    }
    rows.iter_mut().zip(race(&mut jobs, options.seconds)).for_each(|(row, time)| row.milliseconds = time);
    rows
}
