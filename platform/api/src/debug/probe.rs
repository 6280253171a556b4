//! Where the debugging calls leave what they gather.
//!
//! They take no context, so that one can be dropped into any function. A probe therefore belongs to one game, and is
//! lent to the thread for the length of each call across the seam.

use super::scope::{Clock, Stopwatch};
use super::shape::Sketches;
use super::tweak::Overrides;
use super::{Line, Settings};
use crate::raw::GroupStore;
use crate::seam::{Reply, Topic};
use std::cell::{Cell, RefCell};

thread_local! {
    static CURRENT: RefCell<Option<Box<Probe>>> = const { RefCell::new(None) };
    /// Copies of two facts about the current probe, so that an idle scope or tweak costs one test and no call.
    pub(super) static IS_TIMING: Cell<bool> = const { Cell::new(false) };
    pub(super) static HAS_OVERRIDES: Cell<bool> = const { Cell::new(false) };
}

#[derive(Default)]
pub(crate) struct Probe {
    pub(super) settings: Settings,
    pub(super) overrides: Overrides,
    /// There is one while the host is profiling.
    pub(super) stopwatch: Option<Stopwatch>,
    pub(super) lines: Vec<Line>,
    pub(super) sketches: Sketches,
}

/// Visits the running game's probe, if a game is running. `visit` must not call the game's own code.
#[inline]
pub(super) fn with<T>(visit: impl FnOnce(&mut Probe) -> T) -> Option<T> {
    CURRENT.try_with(|current| current.borrow_mut().as_deref_mut().map(visit)).ok().flatten()
}

/// Runs `call`, which must not unwind, with `probe` as the thread's. Then sends its lines and scopes, so that those
/// from just before a panic arrive too.
pub(crate) fn lend(probe: Box<Probe>, reply: &Reply, call: &mut dyn FnMut()) -> Box<Probe> {
    let outer = make_current(Some(probe));
    call();
    let mut probe = make_current(outer).unwrap_or_default();
    for line in probe.lines.drain(..) {
        reply.send_value(Topic::LINE, &line);
    }
    if let Some(stopwatch) = &mut probe.stopwatch {
        stopwatch.send(reply);
    }
    probe
}

fn make_current(probe: Option<Box<Probe>>) -> Option<Box<Probe>> {
    IS_TIMING.set(probe.as_ref().is_some_and(|probe| probe.settings.profile));
    HAS_OVERRIDES.set(probe.as_ref().is_some_and(|probe| !probe.settings.overrides.is_empty()));
    CURRENT.replace(probe)
}

/// Takes on the host's new settings.
pub(crate) fn configure(settings: Settings, clock: Clock, store: &mut GroupStore, reply: &Reply) {
    with(|probe| {
        if settings.overrides != probe.settings.overrides {
            probe.overrides = Overrides::new(&settings.overrides);
            // A surface's key does not cover the tweaks inside it.
            store.forget_surfaces();
        }
        probe.stopwatch = settings.profile.then(|| Stopwatch::new(clock));
        probe.settings = settings;
        probe.send_tweaks(reply);
    });
}

/// Runs `update`, and keeps its shapes for every frame until the next tick.
pub(crate) fn around_update(update: impl FnOnce()) {
    with(|probe| probe.sketches.begin());
    update();
    with(|probe| probe.sketches.keep_for_tick());
}

/// Runs `draw`, and sends what the host has asked to know about the frame.
pub(crate) fn around_draw(store: &mut GroupStore, reply: &Reply, draw: impl FnOnce(&mut GroupStore)) {
    let is_inspected = with(|probe| {
        probe.sketches.begin();
        // Shapes need the layers' cameras.
        probe.settings.insight || probe.settings.shapes || probe.settings.collisions
    });
    store.inspect(is_inspected == Some(true));
    draw(store);
    with(|probe| {
        if probe.settings.shapes || probe.settings.collisions {
            reply.send_value(Topic::SHAPES, &probe.sketches.on_screen(store));
        }
        if let Some(insight) = store.insight().filter(|_| probe.settings.insight) {
            reply.send_value(Topic::INSIGHT, insight);
        }
        probe.send_tweaks(reply);
    });
}

impl Probe {
    fn send_tweaks(&self, reply: &Reply) {
        if self.settings.tweaks {
            reply.send_value(Topic::TWEAKS, &self.overrides.tweaks());
        }
    }
}
