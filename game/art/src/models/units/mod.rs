//! The skirmish's six fighters, and the hero's kneeling.

mod outlaws;
mod stance;

use super::cycle;
use super::people::{Costume, Skeleton, herbalist, hero, seer};
use crate::canvas::Canvas;
use crate::model::Model;
use crate::output::Output;
use crate::render::render;
use stance::Stance;
use std::f32::consts::FRAC_PI_4;
use std::io;

fn posed(costume: Costume, robed: bool, stances: &[Stance], direction: i32) -> Vec<Canvas> {
    let draw = |stance: &Stance| {
        let mut m = Model::turned(direction as f32 * FRAC_PI_4);
        m.within(stance.pose(), |m| costume(m, &stance.skeleton(robed)));
        render(&m)
    };
    stances.iter().map(draw).collect()
}

fn walking(costume: Costume, direction: i32) -> Vec<Canvas> {
    cycle(8, |time| {
        let mut m = Model::turned(direction as f32 * FRAC_PI_4);
        costume(&mut m, &Skeleton::new(time, 1.));
        render(&m)
    })
}

pub fn write(out: &Output) -> io::Result<()> {
    /// The directions that run along the map's axes.
    const DIAGONALS: [i32; 4] = [1, 3, 5, 7];
    for (name, costume, robed, attack) in [
        ("knight", hero as Costume, false, stance::swing()),
        ("seer", seer, true, stance::cast()),
        ("herbalist", herbalist, true, stance::throw()),
        ("brigand", outlaws::brigand, false, stance::swing()),
        ("knifer", outlaws::knifer, false, stance::throw()),
        ("hexer", outlaws::hexer, true, stance::cast()),
    ] {
        for (clip, stances, duration) in [
            ("idle", cycle(4, stance::ready), 200),
            ("attack", attack, 90),
            ("hurt", stance::hurt(), 100),
            ("fall", stance::fall(robed), 110),
        ] {
            let frames = DIAGONALS.map(|direction| posed(costume, robed, &stances, direction)).concat();
            out.clip(&format!("units/{name}-{clip}"), &frames, 4, duration)?;
        }
        out.clip(&format!("units/{name}-walk"), &DIAGONALS.map(|d| walking(costume, d)).concat(), 4, 60)?;
    }
    Ok(())
}

pub fn write_kneeling(out: &Output) -> io::Result<()> {
    let frames: Vec<Canvas> = (0..8).flat_map(|direction| posed(hero, false, &stance::kneel(), direction)).collect();
    out.clip("people/hero-kneel", &frames, 8, 120)
}
