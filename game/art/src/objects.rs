//! The catalogue of objects, written as sheets and as the table that describes them.

use crate::canvas::{Canvas, shared_cell};
use crate::materials::{CRIMSON, LINEN};
use crate::model::Model;
use crate::models::{MAP_AXES, fires, plants, props, tents, waypoint};
use crate::output::Output;
use crate::render::render;
use std::f32::consts::FRAC_PI_2;
use std::io;

const MODES: [&str; 8] = ["nu", "op", "on", "s1", "s2", "s3", "s4", "s5"];
const NEUTRAL: usize = 0;
const OPERATING: usize = 1;
const ON: usize = 2;

#[derive(Default)]
struct Mode {
    frames: Vec<Canvas>,
    /// In 256ths of a frame a tick.
    speed: usize,
    looping: bool,
    /// The light's diameter in subtiles.
    light: usize,
}

struct Object {
    name: &'static str,
    radius: f32,
    synchronised: bool,
    modes: [Mode; 8],
}

impl Object {
    fn new(name: &'static str, radius: f32) -> Object {
        Object { name, radius, synchronised: false, modes: Default::default() }
    }

    fn mode(mut self, mode: usize, frames: Vec<Canvas>, speed: usize, light: usize) -> Object {
        self.modes[mode] = Mode { looping: frames.len() > 1 && mode != OPERATING, frames, speed, light };
        self
    }

    fn synchronised(self) -> Object {
        Object { synchronised: true, ..self }
    }
}

fn catalogue() -> Vec<Object> {
    let still = |name, radius, model: Model| Object::new(name, radius).mode(NEUTRAL, vec![render(&model)], 0, 0);
    let [asleep, waking, awake] = waypoint::modes();
    vec![
        Object::new("bonfire", 0.75).mode(ON, fires::bonfire(), 256, 18).synchronised(),
        Object::new("torch", 0.12).mode(ON, fires::torch(), 200, 7),
        Object::new("banner", 0.14).mode(NEUTRAL, tents::banner(CRIMSON), 256, 0),
        Object::new("banner-blue", 0.14).mode(NEUTRAL, tents::banner(0x305c9c), 256, 0),
        Object::new("waypoint", 0.)
            .mode(NEUTRAL, asleep, 0, 0)
            .mode(OPERATING, waking, 200, 5)
            .mode(ON, awake, 128, 7)
            .synchronised(),
        still("stash", 0.35, props::stash()),
        still("pavilion", 1.15, tents::pavilion(0x842c28, 1.3)),
        still("pavilion-blue", 1.15, tents::pavilion(0x34588c, 2.1)),
        still("tent-x", 0., tents::ridge_tent(LINEN, 0.)),
        still("tent-y", 0., tents::ridge_tent(0xb8a478, FRAC_PI_2)),
        still("pine", 0.25, plants::pine(1, 150.)),
        still("pine-tall", 0.25, plants::pine(2, 185.)),
        still("pine-young", 0.2, plants::pine(3, 100.)),
        still("oak", 0.3, plants::oak(4)),
        still("birch", 0.15, plants::birch()),
        still("bush", 0.3, plants::bush()),
        still("fern", 0., plants::fern()),
        still("boulder", 0.5, props::rocks(20, 20.)),
        still("rocks", 0.25, props::rocks(31, 10.)),
        still("barrels", 0.4, props::barrels()),
        still("crates", 0.45, props::crates()),
        still("bench-x", 0.3, props::bench(MAP_AXES)),
        still("bench-y", 0.3, props::bench(-MAP_AXES)),
        still("woodpile", 0.42, props::woodpile()),
        still("anvil", 0.22, props::anvil()),
        still("cauldron", 0.28, props::cauldron()),
        still("rack", 0.38, props::rack()),
        still("cart", 0.7, props::cart()),
        still("palisade-x", 0., props::palisade(MAP_AXES)),
        still("palisade-y", 0., props::palisade(-MAP_AXES)),
    ]
}

fn table(objects: &[Object]) -> String {
    type Column = (&'static str, fn(&Mode) -> usize);
    let columns: [Column; 5] = [
        ("FrameCnt", |m| m.frames.len()),
        ("FrameDelta", |m| m.speed),
        ("CycleAnim", |m| m.looping.into()),
        ("Start", |_| 0),
        ("Lit", |m| m.light),
    ];
    let mut text = String::from("Name");
    for (name, _) in columns {
        text.extend((0..MODES.len()).map(|i| format!("\t{name}{i}")));
    }
    text += "\tSync\tXoffset\tYoffset\tRadius\n";
    for object in objects {
        text += object.name;
        for (_, value) in columns {
            text.extend(object.modes.iter().map(|mode| format!("\t{}", value(mode))));
        }
        text += &format!("\t{}\t0\t0\t{}\n", u8::from(object.synchronised), object.radius);
    }
    text
}

pub fn write(out: &Output) -> io::Result<()> {
    let objects = catalogue();
    for object in &objects {
        let cell = shared_cell(object.modes.iter().flat_map(|mode| &mode.frames));
        for (mode, suffix) in object.modes.iter().zip(MODES).filter(|(mode, _)| !mode.frames.is_empty()) {
            // A script plays this mode as a plain sprite, without the table. The table's ticks are 40 ms.
            let timing = if suffix == MODES[OPERATING] {
                format!("duration = {}\n", 40 * 256 / mode.speed)
            } else {
                String::new()
            };
            out.sheet_with(&format!("objects/{}-{suffix}", object.name), &mode.frames, cell, 1, &timing)?;
        }
    }
    out.file("objects.txt", table(&objects))
}
