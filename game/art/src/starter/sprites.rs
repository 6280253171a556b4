//! A flame with a face, and a star. Each loops as `time` goes from 0 to 1.

use crate::canvas::{Canvas, Pixel, positions};
use crate::math::smooth;
use crate::palette::{FIRE, FIRE_GLOW, RUNE, RUNE_GLOW, SHADOW};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const PUPIL: u8 = 48;
const GLINT: u8 = 255;

/// How deep a point is within the flame: 1 at its heart, and 0 at its edge. It is round below, with three tongues.
fn depth(x: f32, y: f32, turn: f32) -> f32 {
    const RADIUS: f32 = 11.5;
    if y >= 0. {
        return 1. - (x / RADIUS).hypot(y / 10.5);
    }
    let tongue = |root: f32, height: f32, width: f32, phase: f32| {
        let t = -y / height;
        if t >= 1. {
            return -1.;
        }
        let middle = root * (1. + 0.45 * t) + 3.6 * t.powf(1.5) * (t * 4.5 - turn + phase).sin();
        (width * (t * FRAC_PI_2).cos().powf(1.1) * (1. - 0.45 * t * t) - (x - middle).abs()) / RADIUS
    };
    tongue(0., 29., RADIUS, 0.).max(tongue(-5.5, 17. + 2.5 * (turn + 1.).sin(), 6., 2.)).max(tongue(
        5.5,
        19. + 2.5 * (turn + 4.).sin(),
        6.,
        4.,
    ))
}

/// The eyes, mouth and cheeks, at `side` pixels to either side of the middle.
fn face(side: f32, y: f32) -> Option<u8> {
    match (side as i32, y.floor() as i32) {
        (4, -2) => Some(GLINT),
        (0, 4) | (1, 3) => Some(FIRE.first + 1),
        (6..=8, 3) => Some(FIRE.first + 5),
        _ => (((side - 4.5) / 1.7).hypot((y + 0.5) / 2.9) < 1.).then_some(PUPIL),
    }
}

pub fn hero(time: f32) -> Canvas {
    let (mut canvas, turn) = (Canvas::new([-24, -36, 24, 24]), time * TAU);
    for (column, row) in positions(canvas.bounds) {
        let (x, y) = (column as f32 + 0.5, row as f32 + 0.5 - (1.2 * turn.sin()).round());
        let (inside, shadow) = (depth(x, y, turn), 1. - (x / 12.).hypot((row - 18) as f32 / 3.6));
        if inside > 0. {
            let is_edge =
                [(1., 0.), (-1., 0.), (0., 1.), (0., -1.)].iter().any(|(i, j)| depth(x + i, y + j, turn) <= 0.);
            let heat = 5. + 10.5 * smooth(-0.15, 0.62, inside) * (1. - 0.6 * smooth(-4., -26., y));
            let fire = FIRE.first + if is_edge { 3 } else { heat.min(14.) as u8 };
            canvas.set(column, row, Pixel::Index(face(x.abs(), y).unwrap_or(fire)));
        } else if shadow > 0. {
            canvas.veil(column, row, SHADOW, 0.25 + shadow * 0.6);
        } else {
            canvas.veil(column, row, FIRE_GLOW, smooth(22., 7., x.hypot((y + 4.) * 0.85)) * 0.8);
        }
    }
    for (side, delay) in [(9., 0.), (-9., 0.5)] {
        let life = (time + delay).fract();
        let (x, y) = (side + 2. * (life * 6.).sin(), -18. - life * 16.);
        canvas.set(x.round() as i32, y.round() as i32, Pixel::Index(FIRE.first + 12 - (life * 8.) as u8));
    }
    canvas
}

pub fn star(time: f32) -> Canvas {
    const TIP: f32 = 11.5;
    let (mut canvas, turn) = (Canvas::new([-20, -20, 20, 20]), time * TAU);
    let (notch_across, notch_along) = (5.4 * (PI / 5.).sin(), 5.4 * (PI / 5.).cos());
    for (column, row) in positions(canvas.bounds) {
        let (x, y) = (column as f32 + 0.5, row as f32 + 0.5 - (1.5 * turn.sin()).round());
        // The angle from the nearest of the five points, and the distance inside that point's edge.
        let (radius, angle) = (x.hypot(y), (x.atan2(-y) - 0.16 * turn.cos() + PI / 5.).rem_euclid(TAU / 5.) - PI / 5.);
        let inside = ((TIP - radius * angle.cos()) * notch_across - radius * angle.sin().abs() * (TIP - notch_along))
            / notch_across.hypot(TIP - notch_along);
        if inside > 0. {
            let facet = 7 + 2 * u8::from(angle < 0.) + (3. * smooth(6., 1., radius)) as u8;
            canvas.set(column, row, Pixel::Index(RUNE.first + if inside < 0.9 { 4 } else { facet.min(RUNE.len - 1) }));
        } else {
            canvas.veil(column, row, RUNE_GLOW, smooth(18., 3., radius) * (0.8 + 0.1 * turn.sin()));
        }
    }
    for (x, y, delay) in [(-12, -11, 0.), (12, -7, 0.375), (9, 11, 0.75)] {
        let reach = (2. - ((time + delay).fract() * 8. - 2.).abs()) as i32;
        for arm in -reach..=reach {
            let sparkle = Pixel::Index(RUNE.first + RUNE.len - 1 - 2 * arm.unsigned_abs() as u8);
            canvas.set(x + arm, y, sparkle);
            canvas.set(x, y + arm, sparkle);
        }
    }
    canvas
}
