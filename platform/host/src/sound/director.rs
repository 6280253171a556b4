//! Turns a game's requests into the mixer's orders, and finds the mistakes in them.

use super::clip::Clip;
use super::mixer::{Levels, Loop, MAX_EFFECTS, MAX_LOOPS, Order};
use crate::data::Data;
use crate::error::nearest;
use crate::game::session::Session;
use rushlight_api::Handle;
use rushlight_api::sound::{Cue, SoundRequest};
use rushlight_commands::raw::hash;
use std::collections::{BTreeMap, BTreeSet, HashMap};

const MAX_VOLUME: f32 = 4.0;
const MAX_PITCH: f32 = 8.0;
const MAX_FADE: f32 = 60.0;

/// A game that makes up a new name on every tick has been told enough after this many.
const MAX_PROBLEMS: usize = 64;
const NAN_REMEDY: &str = "look for a division of zero by zero";

#[derive(Default)]
pub(super) struct Director {
    /// What the mixer was last told. Steady ticks tell it nothing, so that its thread can sleep.
    loops: Vec<(u64, Cue)>,
    levels: Levels,
    /// The hashes of looped sounds, and the id of the pack that they are from.
    contents: HashMap<Handle, u64>,
    pack: u64,
    /// The subjects of the problems so far.
    reported: BTreeSet<String>,
    pub problems: Vec<String>,
}

impl Director {
    /// The orders for the ticks that `session` has run since the last call, of which there must be at least one.
    pub(super) fn follow(&mut self, session: &mut Session) -> Vec<Order> {
        let orders = self.orders(session.take_sounds(), session.data());
        self.problems.drain(..).for_each(|problem| session.add_problem(problem));
        orders
    }

    /// `requests` are those of one tick, or of the few in one frame. Where they disagree, the last counts.
    pub(super) fn orders(&mut self, requests: Vec<SoundRequest>, data: &Data) -> Vec<Order> {
        let (mut orders, mut levels, mut loops) = (Vec::new(), Levels::default(), BTreeMap::new());
        let (mut effects, mut music) = (Vec::new(), None);
        for request in requests {
            match request {
                SoundRequest::Once(cue) => effects.extend(self.check(cue, data)),
                SoundRequest::Loop(cue, index) => {
                    loops.extend(self.check(cue, data).map(|cue| ((cue.sound, index), cue)))
                }
                SoundRequest::Music(cue) => music = self.check(cue, data),
                SoundRequest::MasterVolume(volume) => levels.master = Some(self.check_volume(volume)),
                SoundRequest::Volume(group, volume) => _ = levels.volumes.insert(group, self.check_volume(volume)),
                SoundRequest::Pause(group) => _ = levels.paused.insert(group),
                SoundRequest::Stop(group) => {
                    effects.retain(|cue: &Cue| cue.group != group);
                    orders.push(Order::Stop(Some(group)));
                }
                SoundRequest::Missing { name, place } => self.report_missing(name, &place, data),
                _ => {}
            }
        }
        if levels != self.levels {
            self.levels = levels.clone();
            orders.push(Order::Levels(levels));
        }
        orders.extend(self.loop_order(loops, music, data));
        effects.retain(|cue| cue.volume > 0.0);
        let effects = loudest(effects, MAX_EFFECTS, |cue| cue.volume).into_iter();
        orders.extend(effects.filter_map(|cue| Some(Order::Play(Clip::find(data, cue.sound)?, cue))));
        orders
    }

    fn loop_order(&mut self, loops: BTreeMap<(Handle, u32), Cue>, music: Option<Cue>, data: &Data) -> Option<Order> {
        let loops = loops.into_iter().map(|((_, index), cue)| (Some(index), cue)).collect();
        let asked = loudest(loops, MAX_LOOPS, |(_, cue)| cue.volume).into_iter().chain(music.map(|cue| (None, cue)));
        let loops: Vec<_> = asked.filter_map(|(index, cue)| self.make_loop(index, cue, data)).collect();
        let summary: Vec<_> = loops.iter().map(|looped| (looped.id, looped.cue)).collect();
        (std::mem::replace(&mut self.loops, summary) != self.loops).then_some(Order::Loops(loops))
    }

    /// Music has no `index`. The content is part of the id, so after a reload of the data an edited sound cross-fades
    /// to its new self, and the others play on.
    fn make_loop(&mut self, index: Option<u32>, cue: Cue, data: &Data) -> Option<Loop> {
        let (clip, pack) = (Clip::find(data, cue.sound)?, data.assets().id());
        if std::mem::replace(&mut self.pack, pack) != pack {
            self.contents.clear();
        }
        let layout = hash::mix(clip.rate.into(), clip.channels as u64);
        let content = *self.contents.entry(cue.sound).or_insert_with(|| hash::bytes(layout, clip.bytes.as_ref()));
        let id = hash::mix(hash::mix(content, cue.sound.bits()), index.map_or(u64::MAX, u64::from));
        Some(Loop { id, clip, cue, is_music: index.is_none() })
    }

    /// The cue within its ranges, or `None` if it makes no sense.
    fn check(&mut self, mut cue: Cue, data: &Data) -> Option<Cue> {
        let numbers = [
            ("volume or place", &mut cue.volume, 0.0, MAX_VOLUME),
            ("pan or place", &mut cue.pan, -1.0, 1.0),
            ("pitch", &mut cue.pitch, 1.0 / MAX_PITCH, MAX_PITCH),
            ("fade", &mut cue.fade, 0.0, MAX_FADE),
        ];
        for (what, number, least, most) in numbers {
            if number.is_nan() {
                let name = data.assets().sound(cue.sound)?.name();
                self.report(name, || {
                    format!("the sound {name:?} is not played, since its {what} is NaN; {NAN_REMEDY}")
                });
                return None;
            }
            *number = number.clamp(least, most);
        }
        Some(cue)
    }

    fn check_volume(&mut self, volume: f32) -> f32 {
        if volume.is_nan() {
            self.report("", || format!("a master or group volume is NaN, and is taken as 0; {NAN_REMEDY}"));
            return 0.0;
        }
        volume.clamp(0.0, 1.0)
    }

    fn report_missing(&mut self, name: Option<String>, place: &str, data: &Data) {
        let Some(name) = name else {
            return self
                .report(place, || format!("{place}: no sound has this handle; was its file renamed or removed?"));
        };
        self.report(&format!("missing {name}"), || {
            let known = || data.assets().sounds().map(|sound| sound.name()).collect::<BTreeSet<_>>();
            // A forgotten folder is as common as a slip of the finger.
            match known().into_iter().find(|known| known.ends_with(&name)).or_else(|| nearest(&name, known())) {
                Some(nearest) => format!("{place}: there is no sound named {name:?}; did you mean {nearest:?}?"),
                None => format!("{place}: there is no sound named {name:?}; put one in the game's data folder"),
            }
        });
    }

    fn report(&mut self, subject: &str, problem: impl FnOnce() -> String) {
        if self.reported.len() < MAX_PROBLEMS && self.reported.insert(subject.into()) {
            self.problems.push(problem());
        }
    }
}

fn loudest<T>(mut all: Vec<T>, count: usize, volume: impl Fn(&T) -> f32) -> Vec<T> {
    if all.len() > count {
        all.sort_by(|a, b| volume(b).total_cmp(&volume(a)));
        all.truncate(count);
    }
    all
}
