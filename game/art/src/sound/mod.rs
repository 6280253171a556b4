//! The sample's sounds and music, from a small synthesizer.
//!
//! Their levels are set against each other, so that a game can play them all at full volume.

mod battle;
mod effects;
mod encode;
mod instruments;
mod reverb;
mod score;
mod signal;
mod town;
mod tunes;

use crate::output::Output;
use signal::Signal;
use std::io;

fn write_wav(out: &Output, name: &str, sound: Signal) -> io::Result<()> {
    out.file(&format!("sounds/{name}.wav"), encode::wav(&[sound])?)
}

pub fn write_effects(out: &Output) -> io::Result<()> {
    for number in 1..=4 {
        write_wav(out, &format!("step-{number}"), effects::step(number))?;
    }
    write_wav(out, "fire", effects::fire())?;
    write_wav(out, "menu-move", effects::menu_move())?;
    write_wav(out, "menu-accept", effects::menu_accept())?;
    write_wav(out, "menu-back", effects::menu_back())?;
    write_wav(out, "waypoint", effects::waypoint())
}

pub fn write_battle_effects(out: &Output) -> io::Result<()> {
    battle::ALL.iter().try_for_each(|(name, sound)| write_wav(out, name, sound()))
}

pub fn write_battle_music(out: &Output) -> io::Result<()> {
    out.file("music/skirmish.ogg", encode::ogg(&tunes::skirmish())?)
}

pub fn write_music(out: &Output) -> io::Result<()> {
    out.file("music/camp.ogg", encode::ogg(&tunes::camp())?)?;
    out.file("music/title.ogg", encode::ogg(&tunes::title())?)
}

pub fn write_town_effects(out: &Output) -> io::Result<()> {
    town::effects().into_iter().try_for_each(|(name, sound)| write_wav(out, &name, sound))
}

pub fn write_town_music(out: &Output) -> io::Result<()> {
    out.file("music/town.ogg", encode::ogg(&town::tune())?)
}
