//! A running game, on its own side of the seam.
//!
//! Only [`Erased`]'s few lines are generic. The rest is compiled once and optimised, rather than again with the
//! game's crate on every edit.

use crate::debug::probe::{self, Probe};
use crate::debug::{Clock, Settings};
use crate::files::File;
use crate::migrate::{self, State};
use crate::raw::GroupStore;
use crate::seam::{Fault, Reply, Topic};
use crate::{Assets, Frame, Game, Host, Input};

/// A [`Game`] without its type.
pub(crate) trait Erased: State {
    fn start(&mut self, scene: &str, host: &mut Host);
    fn update(&mut self, input: &Input, host: &mut Host);
    fn draw(&self, frame: &mut Frame);
}

impl<G: Game> Erased for G {
    fn start(&mut self, scene: &str, host: &mut Host) {
        Game::start(self, scene, host);
    }

    fn update(&mut self, input: &Input, host: &mut Host) {
        Game::update(self, input, host);
    }

    fn draw(&self, frame: &mut Frame) {
        Game::draw(self, frame);
    }
}

/// A game's state, with what it needs to tick and draw.
pub(crate) struct Instance<'a> {
    game: Box<dyn Erased>,
    assets: Assets<'a>,
    store: GroupStore,
    /// The thread has it during a call.
    probe: Option<Box<Probe>>,
}

impl<'a> Instance<'a> {
    /// Wraps a game in its default state. An empty `pack` means that it has no data.
    pub(crate) fn new(game: Box<dyn Erased>, pack: &'a [u8]) -> Result<Self, Fault> {
        let assets = match pack {
            [] => Assets::default(),
            _ => Assets::open(pack).map_err(|error| Fault::Pack(error.to_string()))?,
        };
        Ok(Self { game, assets, store: GroupStore::default(), probe: None })
    }

    /// Runs `call` where the game's debugging calls can be heard, and sends its fault or its panic.
    pub(crate) fn run(&mut self, reply: &Reply, mut call: impl FnMut(&mut Self) -> Result<(), Fault>) {
        let probe = self.probe.take().unwrap_or_default();
        self.probe = Some(probe::lend(probe, reply, &mut || reply.run(|| call(self))));
    }

    pub(crate) fn debug(&mut self, settings: Settings, clock: Clock, reply: &Reply) {
        probe::configure(settings, clock, &mut self.store, reply);
    }

    pub(crate) fn start(&mut self, scene: &str, character: &str, files: &[u8], reply: &Reply) {
        let mut host = Host::new(self.assets).with_character(character);
        host.found = ciborium::from_reader(files).unwrap_or_default();
        File::ALL.iter().for_each(|&file| _ = host.found.entry(file).or_insert(Ok(None)));
        self.game.start(scene, &mut host);
        send_requests(&host, reply);
    }

    pub(crate) fn update(&mut self, input: &Input, reply: &Reply) {
        let mut host = Host::new(self.assets);
        probe::around_update(|| self.game.update(input, &mut host));
        send_requests(&host, reply);
    }

    pub(crate) fn draw(&mut self, width: u32, height: u32, reply: &Reply) {
        probe::around_draw(&mut self.store, reply, |store| {
            let mut frame = Frame::new(store, self.assets, width, height);
            self.game.draw(&mut frame);
            frame.finish();
        });
        for part in self.store.buffer().parts() {
            reply.send(Topic::COMMANDS, part);
        }
        for problem in self.store.take_problems() {
            reply.send(Topic::PROBLEM, problem.as_bytes());
        }
    }

    pub(crate) fn save(&self, reply: &Reply) -> Result<(), Fault> {
        reply.send(Topic::STATE, &migrate::save(&*self.game).map_err(Fault::State)?);
        Ok(())
    }

    pub(crate) fn restore(&mut self, bytes: &[u8], reply: &Reply) -> Result<(), Fault> {
        for note in migrate::restore(&mut *self.game, bytes).map_err(Fault::State)? {
            reply.send(Topic::MIGRATION, note.as_bytes());
        }
        Ok(())
    }
}

fn send_requests(host: &Host, reply: &Reply) {
    for request in host.requests() {
        reply.send_value(Topic::REQUEST, request);
    }
}
