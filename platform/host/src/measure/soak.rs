//! Plays a game with random input, as a window would play it, for the `soak` benchmark.

use super::monkey::Monkey;
use crate::display::Renderer;
use crate::error::{Error, Result};
use crate::files::Folders;
use crate::game::event::Event;
use crate::game::session::{Session, Start};
use crate::game::source::BuiltIn;
use crate::game::{state, timeline};
use crate::sound::measure::Muted;
use crate::{Options, system};
use rushlight_api::{Random, Vec2};

/// A frame has up to this many ticks, as on a machine that cannot keep up.
const MAX_TICKS: u32 = 8;

/// One session that outlasts every wish to quit. The same seed plays the same ticks.
pub struct Soak {
    /// How often the window has lost or regained the focus.
    pub focus_changes: u64,
    /// How often a pad has been unplugged.
    pub unplugs: u64,
    /// How often the game has asked to quit.
    pub quits: u64,
    session: Session,
    monkey: Monkey,
    random: Random,
    renderer: Renderer,
    sound: Muted,
}

impl Soak {
    /// Starts `game` in [`Options::scene`]. It saves into the folders that `options` name.
    ///
    /// # Errors
    /// If the game cannot be started.
    pub fn start(game: &BuiltIn, seed: u64, options: &Options) -> Result<Self> {
        let (code, data) = game.load()?;
        let start = Start { scene: options.scene.clone(), seed, folders: Folders::named(options), ..Start::default() };
        let (session, mut random) = (Session::start(&code, data, start)?, Random::new(seed));
        let [width, height] = session.config().resolution.size();
        let monkey = Monkey::new(random.bits(), Vec2::new(width as f32, height as f32));
        let (renderer, sound) = (Renderer::new(options)?, Muted::default());
        Ok(Self { focus_changes: 0, unplugs: 0, quits: 0, session, monkey, random, renderer, sound })
    }

    /// Runs a few ticks, but none from `end` on. Then it mixes their sound, draws and rasterizes.
    ///
    /// # Errors
    /// If the game panics, or has a problem to report, such as a missing sprite.
    pub fn frame(&mut self, end: u64, is_in_menu: bool) -> Result<()> {
        let session = &mut self.session;
        for event in self.monkey.act(is_in_menu) {
            self.focus_changes += u64::from(matches!(event, Event::Focus(_)));
            self.unplugs += u64::from(matches!(event, Event::Pad(_, None)));
            session.send(event);
        }
        // Or the tick on which the game hears of a save would depend on the disk.
        session.files().wait();
        let first = session.ticks();
        session.run(u64::from(1 + self.random.below(MAX_TICKS)).min(end - first))?;
        self.quits += u64::from(session.take_wish_to_quit());

        let seconds = (session.ticks() - first) as f64 / f64::from(session.tick_rate());
        let mut problems = self.sound.play(session.take_sounds(), session.data(), seconds);
        let (commands, atlas) = session.draw()?;
        self.renderer.draw(commands, atlas);
        problems.extend(session.take_problems());
        if problems.is_empty() { Ok(()) } else { Err(Error::Failed(problems.join("\n"))) }
    }

    /// The number of ticks so far.
    pub fn ticks(&self) -> u64 {
        self.session.ticks()
    }

    /// The game's state, as a capture writes it.
    ///
    /// # Errors
    /// If it cannot be saved.
    pub fn state(&mut self) -> Result<serde_json::Value> {
        state::to_json(&self.session.save()?)
    }

    /// The tick from which history forgets as fast as it grows.
    pub fn history_ticks(&self) -> u64 {
        timeline::SECONDS * u64::from(self.session.tick_rate())
    }

    /// The memory that history takes.
    pub fn history_bytes(&self) -> u64 {
        self.session.history_bytes() as u64
    }

    /// The memory that the process has resident, where the system says.
    pub fn resident_bytes(&self) -> Option<u64> {
        system::resident_kb().map(|kb| kb * 1024)
    }
}
