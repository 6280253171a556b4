//! Blows, spells and the marks on the field's cells. They give off light, so they are painted, not rendered.

mod markers;
mod spells;

use crate::canvas::{Canvas, Pixel, positions};
use crate::math::{V3, rgb, smooth, v};
use crate::output::Output;
use crate::palette::{FIRE, FIRE_GLOW, RUNE, RUNE_GLOW, Ramp, bayer};
use std::io;

/// The bounds of every effect, around the ground at its target's feet.
const AREA: [i32; 4] = [-48, -130, 48, 24];

/// The colours that an effect burns in.
#[derive(Clone, Copy)]
enum Ink {
    /// A ramp for its body, and a translucent one for its halo.
    Glowing(Ramp, Ramp),
    /// Its dark, middle and bright colours. The palette has no halo for these, so their edges are stippled.
    Mixed([u32; 3]),
}

const FLAME: Ink = Ink::Glowing(FIRE, FIRE_GLOW);
const ICE: Ink = Ink::Glowing(RUNE, RUNE_GLOW);

/// Paints a field of brightness from 0 to 1, given at each point on screen.
fn shine(canvas: &mut Canvas, ink: Ink, field: impl Fn(V3) -> f32) {
    const BODY: f32 = 0.3;
    for (x, y) in positions(canvas.bounds) {
        let level = field(v(x as f32 + 0.5, y as f32 + 0.5, 0.));
        let heat = (level - BODY) / (1. - BODY);
        match ink {
            Ink::Glowing(body, halo) => match body.at(0.15 + heat * 0.85, x, y).filter(|_| level > BODY) {
                Some(index) => canvas.set(x, y, Pixel::Index(index)),
                None => canvas.veil(x, y, halo, level / BODY),
            },
            Ink::Mixed([dark, middle, bright]) if smooth(0.1, BODY + 0.1, level) > bayer(x, y) => {
                canvas.paint(x, y, rgb(dark).mix(rgb(middle), heat * 2.).mix(rgb(bright), heat * 2. - 1.));
            }
            Ink::Mixed(_) => {}
        }
    }
}

/// How far `p` is from the line between two points.
fn from_line(p: V3, a: V3, b: V3) -> f32 {
    (p - a.mix(b, (p - a).dot(b - a) / (b - a).dot(b - a).max(1e-6))).length()
}

/// A bright core `width` wide, in a faint halo.
fn glow(distance: f32, width: f32) -> f32 {
    smooth(width * 1.6, width * 0.3, distance).max(0.26 * smooth(width * 2. + 5., 0., distance))
}

/// A four-pointed star around the origin.
fn star(p: V3, size: f32) -> f32 {
    if size < 0.5 { 0. } else { smooth(1.25, 0.55, (p.x.abs() / size).sqrt() + (p.y.abs() / size).sqrt()) }
}

fn knife(time: f32) -> Canvas {
    let mut canvas = Canvas::new([-10, -10, 10, 10]);
    let (sin, cos) = (time * std::f32::consts::TAU + 0.5).sin_cos();
    for (x, y) in positions(canvas.bounds) {
        let p = v(x as f32 + 0.5, y as f32 + 0.5, 0.);
        let (along, across) = (p.dot(v(cos, sin, 0.)), p.dot(v(-sin, cos, 0.)));
        if (along + 2.5).abs() < 0.8 && across.abs() < 3. {
            canvas.paint(x, y, rgb(0xffdc68));
        } else if along > -2. && across.abs() < 2. * smooth(10., 2., along) {
            canvas.paint(x, y, rgb(if across < 0. { 0xecffff } else { 0x9ca4b4 }));
        } else if (-8.0..-2.).contains(&along) && across.abs() < 1.2 {
            canvas.paint(x, y, rgb(0x8a5228));
        }
    }
    canvas
}

pub fn write(out: &Output) -> io::Result<()> {
    for (name, draw, count, duration) in [
        ("slash", spells::slash as fn(&mut Canvas, f32), 6, 50),
        ("thrust", spells::thrust, 6, 50),
        ("fire", spells::fire, 10, 60),
        ("frost", spells::frost, 10, 60),
        ("lightning", spells::lightning, 10, 60),
        ("heal", spells::heal, 10, 60),
        ("poison", spells::poison, 10, 60),
    ] {
        let frame = |i: i32| {
            let mut canvas = Canvas::new(AREA);
            draw(&mut canvas, (i as f32 + 0.6) / count as f32);
            canvas
        };
        out.clip(&format!("effects/{name}"), &(0..count).map(frame).collect::<Vec<_>>(), 1, duration)?;
    }
    out.clip("effects/knife", &crate::models::cycle(4, knife), 1, 40)?;
    markers::write(out)
}
