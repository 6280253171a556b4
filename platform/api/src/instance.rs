//! A running game, on its own side of the seam.
//!
//! Only [`Erased`]'s few lines are generic. The rest is compiled once and optimised, rather than again with the
//! game's crate on every edit.

use crate::raw::GroupStore;
use crate::seam::{Fault, Reply, Topic};
use crate::{Assets, Frame, Game, Host, Input};

/// A [`Game`] without its type.
pub(crate) trait Erased {
    fn start(&mut self, scene: &str, host: &mut Host);
    fn update(&mut self, input: &Input, host: &mut Host);
    fn draw(&self, frame: &mut Frame);
    fn save(&self, bytes: &mut Vec<u8>) -> Result<(), ciborium::ser::Error<std::io::Error>>;
    fn restore(&mut self, bytes: &[u8]) -> Result<(), ciborium::de::Error<std::io::Error>>;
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

    fn save(&self, bytes: &mut Vec<u8>) -> Result<(), ciborium::ser::Error<std::io::Error>> {
        ciborium::into_writer(self, bytes)
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), ciborium::de::Error<std::io::Error>> {
        ciborium::from_reader(bytes).map(|state| *self = state)
    }
}

/// A game's state, with what it needs to tick and draw.
pub(crate) struct Instance<'a> {
    game: Box<dyn Erased>,
    assets: Assets<'a>,
    store: GroupStore,
}

impl<'a> Instance<'a> {
    /// Wraps a game in its default state. An empty `pack` means that it has no data.
    pub(crate) fn new(game: Box<dyn Erased>, pack: &'a [u8]) -> Result<Self, Fault> {
        let assets = match pack {
            [] => Assets::default(),
            _ => Assets::open(pack).map_err(|error| Fault::Pack(error.to_string()))?,
        };
        Ok(Self { game, assets, store: GroupStore::default() })
    }

    pub(crate) fn start(&mut self, scene: &str, reply: &Reply) {
        let mut host = Host::new(self.assets);
        self.game.start(scene, &mut host);
        send_requests(&host, reply);
    }

    pub(crate) fn update(&mut self, input: &Input, reply: &Reply) {
        let mut host = Host::new(self.assets);
        self.game.update(input, &mut host);
        send_requests(&host, reply);
    }

    pub(crate) fn draw(&mut self, width: u32, height: u32, reply: &Reply) {
        let mut frame = Frame::new(&mut self.store, self.assets, width, height);
        self.game.draw(&mut frame);
        frame.finish();
        for part in self.store.buffer().parts() {
            reply.send(Topic::COMMANDS, part);
        }
        for problem in self.store.take_problems() {
            reply.send(Topic::PROBLEM, problem.as_bytes());
        }
    }

    pub(crate) fn save(&self, reply: &Reply) -> Result<(), Fault> {
        let mut bytes = Vec::new();
        self.game.save(&mut bytes).map_err(|error| match error {
            ciborium::ser::Error::Value(cause) => Fault::State(cause),
            ciborium::ser::Error::Io(cause) => Fault::State(cause.to_string()),
        })?;
        reply.send(Topic::STATE, &bytes);
        Ok(())
    }

    pub(crate) fn restore(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        use ciborium::de::Error;
        self.game.restore(bytes).map_err(|error| match error {
            Error::Semantic(_, cause) => Fault::State(cause),
            Error::RecursionLimitExceeded => Fault::State("it is nested more than 256 deep".into()),
            Error::Io(_) | Error::Syntax(_) => Fault::State("it is not valid CBOR".into()),
        })
    }
}

fn send_requests(host: &Host, reply: &Reply) {
    for request in host.requests() {
        reply.send_value(Topic::REQUEST, request);
    }
}
