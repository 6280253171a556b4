//! The whole boundary between a host and a game. It is public for the host and for `export_game!`, and is no part of
//! what later releases promise a game.
//!
//! The two sides may come from different compilers, so only `repr(C)` data and `extern "C"` functions cross. A
//! library exports one function, [`ENTRY`], which gives a table of seven more, [`Exports`]. A game answers by lending
//! bytes to the host's [`Reply`], which copies them, so neither side frees or keeps what the other allocated.
//!
//! Each struct starts with its size and grows only at the end. Any other change here, in the command buffer or in
//! the pack's layout needs a new [`VERSION`].
#![allow(unsafe_code)]

use crate::debug::{Clock, probe};
use crate::guard::guard;
use crate::instance::{Erased, Instance};
use crate::{Config, Game, Input};
use bytemuck::Zeroable;
use serde::{Deserialize, Serialize};
use std::ffi::c_void;
use std::marker::PhantomData;

/// The name of the function that a game's library exports, of type [`Entry`].
pub const ENTRY: &str = "rushlight_game";

/// The function that [`export_game!`](crate::export_game) writes.
pub type Entry = extern "C" fn() -> &'static Exports;

/// Marks a table as Rushlight's.
pub const MAGIC: [u8; 8] = *b"RUSHGAME";

/// The seam's version. A host runs only games with the same one.
pub const VERSION: u32 = 4;

/// The start of [`Exports`], which is the same in every version.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Handshake {
    /// The size of the whole table.
    pub size: u32,
    /// [`VERSION`], as the game was built.
    pub version: u32,
    /// [`MAGIC`].
    pub magic: [u8; 8],
}

/// A game's functions. All calls on one game come from one thread, and any of them may send a [`Topic::FAULT`].
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Exports {
    /// Check this before reading further.
    pub handshake: Handshake,
    /// Sends [`Topic::CONFIG`].
    pub describe: extern "C" fn(&Reply),
    /// Makes a game, or returns null after a fault. The pack must outlive the game.
    pub create: unsafe extern "C" fn(&Setup, &Reply) -> *mut c_void,
    /// Runs one tick on a live game. The input is as long as its first field says.
    pub update: unsafe extern "C" fn(*mut c_void, *const Input, &Reply),
    /// Draws a live game at a width and height, and sends [`Topic::COMMANDS`].
    pub draw: unsafe extern "C" fn(*mut c_void, u32, u32, &Reply),
    /// Sends a live game's [`Topic::STATE`].
    pub save: unsafe extern "C" fn(*mut c_void, &Reply),
    /// Frees a live game.
    pub destroy: unsafe extern "C" fn(*mut c_void, &Reply),
    /// Gives a live game the debugger's [`Settings`](crate::debug::Settings) as CBOR, and a clock for its scopes.
    pub debug: unsafe extern "C" fn(*mut c_void, Bytes, Clock, &Reply),
}

/// A borrowed `[u8]`, whose own layout Rust does not promise.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Bytes<'a> {
    start: *const u8,
    length: usize,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> Bytes<'a> {
    /// Borrows `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { start: bytes.as_ptr(), length: bytes.len(), borrow: PhantomData }
    }

    fn get(self) -> &'a [u8] {
        // SAFETY: the fields are private, and `new` took them from a slice that lives for `'a`.
        unsafe { std::slice::from_raw_parts(self.start, self.length) }
    }
}

/// What a game is made from.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Setup<'a> {
    /// The size of this struct.
    pub size: u32,
    /// The baked data, aligned to 8 bytes, or nothing.
    pub pack: Bytes<'a>,
    /// A saved state to go on from, or nothing for a new game.
    pub state: Bytes<'a>,
    /// The scene in which a new game starts, in UTF-8.
    pub scene: Bytes<'a>,
    /// For a new game, a map from each [`File`](crate::files::File) to what was [`Found`](crate::files::Found) of it,
    /// as CBOR. A file that is left out does not exist.
    pub files: Bytes<'a>,
    /// The character with which a new game starts, in UTF-8.
    pub character: Bytes<'a>,
}

impl<'a> Setup<'a> {
    /// A new game with this pack, and with no scene, files or character.
    pub fn new(pack: Bytes<'a>) -> Self {
        let none = Bytes::new(&[]);
        Self { size: size_of::<Self>() as u32, pack, state: none, scene: none, files: none, character: none }
    }
}

/// What some bytes sent to a [`Reply`] are. A host ignores topics that it does not know.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic(u32);

impl Topic {
    /// A [`Fault`] as CBOR. The call has failed.
    pub const FAULT: Self = Self(0);
    /// The game's [`Config`] as CBOR.
    pub const CONFIG: Self = Self(1);
    /// The game's state as CBOR.
    pub const STATE: Self = Self(2);
    /// The next part of the command buffer.
    pub const COMMANDS: Self = Self(3);
    /// One line about a mistake that the game survived, such as an unknown sprite.
    pub const PROBLEM: Self = Self(4);
    /// A [`Request`](crate::Request) as CBOR.
    pub const REQUEST: Self = Self(5);
    /// One line about how a restored state was changed to fit the game's types, such as a field that was dropped.
    pub const MIGRATION: Self = Self(6);

    // The rest are for `Report::receive`.
    pub(crate) const TWEAKS: Self = Self(7);
    pub(crate) const SCOPE_NAME: Self = Self(8);
    pub(crate) const SCOPES: Self = Self(9);
    pub(crate) const LINE: Self = Self(10);
    pub(crate) const SHAPES: Self = Self(11);
    pub(crate) const INSIGHT: Self = Self(12);
}

/// Why a call failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fault {
    /// The game panicked. After a panic in `update`, its state may be half changed.
    Panic {
        /// The panic's message.
        message: String,
        /// Its `file:line:column`.
        place: Option<String>,
    },
    /// The state could not be saved, or does not fit the game's types.
    State(String),
    /// The game cannot read the pack.
    Pack(String),
}

/// Where a game sends its answers during one call.
#[repr(C)]
pub struct Reply<'a> {
    size: u32,
    context: *mut c_void,
    receive: unsafe extern "C" fn(*mut c_void, Topic, Bytes),
    borrow: PhantomData<&'a mut ()>,
}

impl<'a> Reply<'a> {
    /// A reply that hands each answer to `receiver`, which must not panic.
    pub fn new<F: FnMut(Topic, &[u8])>(receiver: &'a mut F) -> Self {
        unsafe extern "C" fn receive<F: FnMut(Topic, &[u8])>(context: *mut c_void, topic: Topic, bytes: Bytes) {
            // SAFETY: `context` is the `&mut F` that the reply borrows, and a reply stays on one thread.
            unsafe { (*context.cast::<F>())(topic, bytes.get()) }
        }
        let context = std::ptr::from_mut(receiver).cast();
        Self { size: size_of::<Self>() as u32, context, receive: receive::<F>, borrow: PhantomData }
    }

    pub(crate) fn send(&self, topic: Topic, bytes: &[u8]) {
        // SAFETY: `new` paired this function with this context.
        unsafe { (self.receive)(self.context, topic, Bytes::new(bytes)) }
    }

    pub(crate) fn send_value(&self, topic: Topic, value: &impl Serialize) {
        let mut bytes = Vec::new();
        ciborium::into_writer(value, &mut bytes).expect("the seam's own types always serialize");
        self.send(topic, &bytes);
    }

    /// Runs `body`, and sends its fault or its panic.
    pub(crate) fn run(&self, mut body: impl FnMut() -> Result<(), Fault>) {
        if let Err(fault) = guard(&mut body) {
            self.send_value(Topic::FAULT, &fault);
        }
    }
}

impl Exports {
    /// The table for the game `G`, as if its package were called `game`.
    pub const fn of<G: Game>() -> Self {
        extern "C" fn describe<G: Game>(reply: &Reply) {
            describe_with(G::config, "game", reply);
        }
        extern "C" fn create<G: Game>(setup: &Setup, reply: &Reply) -> *mut c_void {
            create_with(|| Box::new(G::default()), setup, reply)
        }
        let handshake = Handshake { size: size_of::<Self>() as u32, version: VERSION, magic: MAGIC };
        Self { handshake, describe: describe::<G>, create: create::<G>, update, draw, save, destroy, debug }
    }
}

/// Sends a game's [`Config`], with the name of its package for a title or identity that it leaves empty.
pub fn describe_with(config: fn() -> Config, package: &str, reply: &Reply) {
    reply.run(|| {
        let mut config = config();
        for name in [&mut config.title, &mut config.identity].into_iter().filter(|name| name.is_empty()) {
            name.push_str(package);
        }
        reply.send_value(Topic::CONFIG, &config);
        Ok(())
    });
}

fn create_with(default: fn() -> Box<dyn Erased>, setup: &Setup, reply: &Reply) -> *mut c_void {
    let mut game = std::ptr::null_mut();
    let mut create = || {
        let mut instance = Instance::new(default(), setup.pack.get())?;
        match setup.state.get() {
            [] => {
                let [scene, character] = [setup.scene, setup.character].map(|name| String::from_utf8_lossy(name.get()));
                instance.start(&scene, &character, setup.files.get(), reply);
            }
            state => instance.restore(state, reply)?,
        }
        game = Box::into_raw(Box::new(instance)).cast();
        Ok(())
    };
    probe::lend(Box::default(), reply, &mut || reply.run(&mut create));
    game
}

unsafe extern "C" fn update(game: *mut c_void, sent: *const Input, reply: &Reply) {
    // A host with a shorter `Input` leaves the newer fields zero, and one with a longer has its extras ignored.
    let mut input = Input::zeroed();
    // SAFETY: an input starts with its size as a `u32`, and that many bytes are readable.
    let sent = unsafe { std::slice::from_raw_parts(sent.cast::<u8>(), sent.cast::<u32>().read() as usize) };
    let shared = sent.len().min(size_of::<Input>());
    bytemuck::bytes_of_mut(&mut input)[..shared].copy_from_slice(&sent[..shared]);

    // SAFETY: the host passes a live game from `create`, and makes one call on it at a time.
    let instance = unsafe { &mut *game.cast::<Instance>() };
    instance.run(reply, |instance| {
        instance.update(&input, reply);
        Ok(())
    });
}

unsafe extern "C" fn draw(game: *mut c_void, width: u32, height: u32, reply: &Reply) {
    // SAFETY: as in `update`.
    let instance = unsafe { &mut *game.cast::<Instance>() };
    instance.run(reply, |instance| {
        instance.draw(width, height, reply);
        Ok(())
    });
}

unsafe extern "C" fn save(game: *mut c_void, reply: &Reply) {
    // SAFETY: as in `update`.
    let instance = unsafe { &*game.cast::<Instance>() };
    reply.run(|| instance.save(reply));
}

unsafe extern "C" fn debug(game: *mut c_void, settings: Bytes, clock: Clock, reply: &Reply) {
    // SAFETY: as in `update`.
    let instance = unsafe { &mut *game.cast::<Instance>() };
    instance.run(reply, |instance| {
        instance.debug(ciborium::from_reader(settings.get()).unwrap_or_default(), clock, reply);
        Ok(())
    });
}

unsafe extern "C" fn destroy(game: *mut c_void, reply: &Reply) {
    // SAFETY: `create` made this box, and the host never uses the game again.
    let mut instance = Some(unsafe { Box::from_raw(game.cast::<Instance>()) });
    reply.run(|| {
        drop(instance.take());
        Ok(())
    });
}
