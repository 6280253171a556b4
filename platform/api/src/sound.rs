//! Effects, loops and music.
//!
//! An effect is an event: ask once, and it plays to its end. Everything that lasts is asked for again on every tick
//! that wants it, so it follows the game's state through reloads and rewinds, and there is no handle to lose.
//!
//! ```
//! use rushlight_api::prelude::*;
//! use rushlight_api::sound::Group;
//!
//! fn sounds(host: &mut Host, hero: Vec2, fire: Vec2, has_stepped: bool) {
//!     host.set_volume(Group::Music, 0.5);
//!     host.play_music("music/camp");
//!     host.loop_sound("sounds/fire").at(fire - hero, 320.0);
//!     if has_stepped {
//!         host.play_sound("sounds/step-1").volume(0.8).pitch(1.1);
//!     }
//! }
//! ```

use crate::{Handle, Host, Name, Request, Vec2};
use serde::{Deserialize, Serialize};
use std::panic::Location;

/// Sounds that share a volume, and pause together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Group {
    /// Where [`Host::play_sound`] puts a sound.
    Effects,
    /// Where [`Host::loop_sound`] puts one.
    Ambience,
    /// Where [`Host::play_music`] puts one.
    Music,
    /// For speech.
    Voices,
    /// The one group that [`Host::pause_sounds`] leaves playing.
    Menus,
}

/// A sound, and how to play it. See [`Playing`] for the ranges.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cue {
    /// The asset.
    pub sound: Handle,
    /// Its group.
    pub group: Group,
    /// A factor on its samples.
    pub volume: f32,
    /// From left to right.
    pub pan: f32,
    /// A factor on its speed.
    pub pitch: f32,
    /// Seconds in which a loop or music comes and goes.
    pub fade: f32,
}

/// A request to the mixer, as the methods of [`Host`] make it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SoundRequest {
    /// [`Host::play_sound`].
    Once(Cue),
    /// [`Host::loop_sound`], and how many loops of the same sound came before it in the tick.
    Loop(Cue, u32),
    /// [`Host::play_music`].
    Music(Cue),
    /// [`Host::set_master_volume`].
    MasterVolume(f32),
    /// [`Host::set_volume`].
    Volume(Group, f32),
    /// [`Host::pause_group`].
    Pause(Group),
    /// [`Host::stop_group`].
    Stop(Group),
    /// A sound that the game's data lacks.
    Missing {
        /// Its name, unless only its handle was given.
        name: Option<String>,
        /// The file and line that asked for it.
        place: String,
    },
}

/// Sound. See the [`sound`](crate::sound) module.
impl<'a> Host<'a> {
    /// Plays a sound once.
    #[track_caller]
    pub fn play_sound<'n>(&mut self, name: impl Into<Name<'n>>) -> Playing<'_, 'a> {
        Playing::new(self, name.into(), Kind::Once)
    }

    /// Keeps a sound going round until the first tick that does not ask for it.
    ///
    /// Several loops of one sound are told apart by the order of the calls, so ask for them in a steady order.
    #[track_caller]
    pub fn loop_sound<'n>(&mut self, name: impl Into<Name<'n>>) -> Playing<'_, 'a> {
        Playing::new(self, name.into(), Kind::Loop)
    }

    /// Keeps this music going round. It cross-fades when a tick asks for another, and fades when one asks for none.
    ///
    /// Of several calls in a tick, the last counts.
    #[track_caller]
    pub fn play_music<'n>(&mut self, name: impl Into<Name<'n>>) -> Playing<'_, 'a> {
        Playing::new(self, name.into(), Kind::Music)
    }

    /// Scales all sound by a factor from 0 to 1, until the next tick.
    pub fn set_master_volume(&mut self, volume: f32) {
        self.push(Request::Sound(SoundRequest::MasterVolume(volume)));
    }

    /// Scales a group by a factor from 0 to 1, until the next tick.
    pub fn set_volume(&mut self, group: Group, volume: f32) {
        self.push(Request::Sound(SoundRequest::Volume(group, volume)));
    }

    /// Holds a group's sounds where they are, until the next tick. Its loops need not be asked for meanwhile.
    pub fn pause_group(&mut self, group: Group) {
        self.push(Request::Sound(SoundRequest::Pause(group)));
    }

    /// Pauses every group but [`Group::Menus`], until the next tick.
    pub fn pause_sounds(&mut self) {
        for group in [Group::Effects, Group::Ambience, Group::Music, Group::Voices] {
            self.pause_group(group);
        }
    }

    /// Cuts short what [`play_sound`](Self::play_sound) has started in a group.
    pub fn stop_group(&mut self, group: Group) {
        self.push(Request::Sound(SoundRequest::Stop(group)));
    }

    fn loops_of(&self, sound: Handle) -> u32 {
        let next = |request: &Request| match request {
            Request::Sound(SoundRequest::Loop(cue, before)) if cue.sound == sound => Some(before + 1),
            _ => None,
        };
        self.requests().iter().rev().find_map(next).unwrap_or(0)
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Once,
    Loop,
    Music,
}

/// A sound that is being asked for. The request is made when this is dropped, at the end of the statement.
pub struct Playing<'h, 'a> {
    host: &'h mut Host<'a>,
    /// `None` if there is no such sound.
    kind: Option<Kind>,
    cue: Cue,
}

impl<'h, 'a> Playing<'h, 'a> {
    #[track_caller]
    fn new(host: &'h mut Host<'a>, name: Name, kind: Kind) -> Self {
        let exists = host.assets().sound(name).is_some();
        if !exists {
            let place = format!("{}:{}", Location::caller().file(), Location::caller().line());
            host.push(Request::Sound(SoundRequest::Missing { name: name.text().map(String::from), place }));
        }
        let (group, fade) = match kind {
            Kind::Once => (Group::Effects, 0.0),
            Kind::Loop => (Group::Ambience, 0.1),
            Kind::Music => (Group::Music, 1.0),
        };
        let cue = Cue { sound: name.handle(), group, volume: 1.0, pan: 0.0, pitch: 1.0, fade };
        Self { host, kind: exists.then_some(kind), cue }
    }

    /// Scales its samples. The product of all such factors is kept within 0 to 4.
    pub fn volume(mut self, volume: f32) -> Self {
        self.cue.volume *= volume;
        self
    }

    /// Moves it to one side, from −1 for the left speaker alone to 1 for the right.
    pub fn pan(mut self, pan: f32) -> Self {
        self.cue.pan = pan;
        self
    }

    /// Scales its speed, and its pitch with it: 2 is an octave up. From 1/8 to 8.
    pub fn pitch(mut self, pitch: f32) -> Self {
        self.cue.pitch = pitch;
        self
    }

    /// Puts it in another group.
    pub fn group(mut self, group: Group) -> Self {
        self.cue.group = group;
        self
    }

    /// Sets the seconds, up to 60, in which a loop or music fades in and out. They are 0.1 and 1 otherwise.
    pub fn fade(mut self, seconds: f32) -> Self {
        self.cue.fade = seconds;
        self
    }

    /// Places it at `offset` from the listener, whose right is +x. It is silent from a distance of `reach`.
    ///
    /// The volume falls as (1 − distance / reach)², in any unit. In 3D, give the offset in the camera's own axes.
    pub fn at(self, offset: impl Into<Vec2>, reach: f32) -> Self {
        let offset = offset.into();
        let distance = offset.length();
        let nearness = (1.0 - distance / reach).clamp(0.0, 1.0);
        // By its direction alone, a sound would leap from ear to ear as the listener walked through it.
        self.volume(nearness * nearness).pan(offset.x / (distance + reach / 4.0))
    }
}

impl Drop for Playing<'_, '_> {
    fn drop(&mut self) {
        let request = match self.kind {
            Some(Kind::Once) => SoundRequest::Once(self.cue),
            Some(Kind::Loop) => SoundRequest::Loop(self.cue, self.host.loops_of(self.cue.sound)),
            Some(Kind::Music) => SoundRequest::Music(self.cue),
            None => return,
        };
        self.host.push(Request::Sound(request));
    }
}
