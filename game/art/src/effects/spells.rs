//! Each effect at a time `t` from 0 to 1. All are at their height by about a third of the way.

use super::{FLAME, ICE, Ink, from_line, glow, shine, star};
use crate::canvas::Canvas;
use crate::math::{Dice, V3, fractal, noise, smooth, v};
use std::f32::consts::{PI, TAU};

/// The middle of the target's body.
const CHEST: V3 = v(0., -26., 0.);

/// Sparks thrown out from `from`, which fall as they fade.
fn sparks(canvas: &mut Canvas, ink: Ink, from: V3, reach: f32, t: f32) {
    if t <= 0. {
        return;
    }
    let mut dice = Dice::new(7);
    let trails: [[V3; 2]; 14] = std::array::from_fn(|_| {
        let way = dice.direction() * v(reach, reach, 0.);
        [t, t * 0.8].map(|t| from + way * t.sqrt() + v(0., 12. * t * t, 0.))
    });
    let nearest = |p| trails.iter().map(|&[a, b]| from_line(p, a, b)).fold(f32::MAX, f32::min);
    shine(canvas, ink, |p| if nearest(p) < 0.7 { 1.05 - 0.6 * t } else { 0. });
}

/// A ring on the ground.
fn ripple(p: V3, radius: f32) -> f32 {
    glow((p.x.hypot(p.y * 2.) - radius).abs(), 1.8)
}

pub fn slash(canvas: &mut Canvas, t: f32) {
    let (head, tail) = (smooth(-0.15, 0.4, t), smooth(0.3, 1.1, t));
    shine(canvas, ICE, |p| {
        let from_pivot = p - CHEST - v(-22., -18., 0.);
        let along = (from_pivot.angle() + 0.4) / 2.2;
        let width = 4.2 * (PI * ((along - tail) / (head - tail)).clamp(0., 1.)).sin();
        if width < 0.2 { 0. } else { glow((from_pivot.length() - 31. + width * 0.5).abs(), width) }
    });
    sparks(canvas, FLAME, CHEST, 30., (t - 0.3) / 0.7);
}

/// A burst with no direction of its own, since a thrust may come from any side.
pub fn thrust(canvas: &mut Canvas, t: f32) {
    let size = 31. * smooth(-0.2, 0.35, t) * smooth(1.05, 0.4, t);
    shine(canvas, FLAME, |p| {
        let q = p - CHEST;
        let slanted = v(q.x + q.y, q.x - q.y, 0.) * 0.7;
        let wave = glow((q.length() - 26. * t).abs(), 1.2) * smooth(1.1, 0.4, t) * smooth(0.2, 0.4, t);
        star(q * v(1., 1.3, 0.), size).max(star(slanted, size * 0.6)).max(wave)
    });
    sparks(canvas, FLAME, CHEST, 34., (t - 0.3) / 0.7);
}

pub fn fire(canvas: &mut Canvas, t: f32) {
    let (height, lift) = (14. + 62. * smooth(0., 0.45, t), 46. * smooth(0.5, 1.1, t));
    shine(canvas, FLAME, |p| {
        let up = (6. - p.y - lift) / (height - lift * 0.6);
        let licks = fractal(v(p.x * 0.16, (p.y + t * 110.) * 0.075, t * 2.));
        let width = 23. * (up * 4. + 0.3).clamp(0., 1.).sqrt() * (1.05 - 0.7 * up).max(0.) + 0.1;
        let body = (1. - (p.x / width).powi(2)).min(1.5 * (1.1 - up)).min(up * 12. + 0.6)
            + licks * (0.45 + up.clamp(0., 1.) * 0.6);
        let halo = 0.24 * smooth(44., 8., ((p - CHEST) * v(1., 0.8, 0.)).length());
        let wave = ripple(p, 12. + 30. * t) * smooth(0.8, 0.1, t);
        ((body * 0.8).max(halo) * smooth(1.25, 0.5, t)).max(wave)
    });
    sparks(canvas, FLAME, v(0., -44., 0.), 42., (t - 0.25) / 0.75);
}

/// Spikes of ice grow around the target, and shatter.
pub fn frost(canvas: &mut Canvas, t: f32) {
    shine(canvas, ICE, |p| {
        let rime = 0.3 * smooth(36., 10., p.x.hypot(p.y * 2.));
        rime.max(ripple(p, 32. * smooth(-0.2, 0.4, t)) * 0.7) * smooth(1.1, 0.6, t)
    });
    let spikes = [(-7., -4., 48.), (8., -4., 56.), (-17., 0., 32.), (18., 1., 35.), (-8., 6., 24.), (7., 8., 19.)];
    for (i, (x, y, length)) in spikes.into_iter().enumerate() {
        let length = length * smooth(-0.1, 0.24, t - i as f32 * 0.02);
        let way = v(x * 0.025, -1., 0.).unit();
        shine(canvas, ICE, |p| {
            let q = p - v(x, y, 0.);
            let (along, across) = (q.dot(way) / length.max(0.1), q.cross(way).z);
            let half = 5.5 * (along * 3. + 0.5).min((1. - along) * 1.5).min(1.);
            let whole = noise(p * 0.3) * 0.5 + 0.5 > smooth(0.6, 0.95, t);
            let facet = if across.abs() < 0.7 { 1. } else { 0.55 + 0.2 * across.signum() + 0.25 * along };
            if along > 0. && across.abs() < half && whole { facet } else { 0. }
        });
    }
    sparks(canvas, ICE, CHEST, 42., (t - 0.55) / 0.45);
}

pub fn lightning(canvas: &mut Canvas, t: f32) {
    // The bolt takes a new path every other frame.
    let mut dice = Dice::new((t * 5.) as i32);
    let mut strokes = Vec::new();
    let mut at = v(dice.range(-12., 12.), -126., 0.);
    for step in 1..=(10. * smooth(-0.15, 0.2, t)) as i32 {
        let next = v(dice.range(-13., 13.) * (1.1 - step as f32 / 10.), -126. + step as f32 * 12.4, 0.);
        strokes.push((at, next, 0.8 + step as f32 * 0.2));
        if step % 2 == 0 && step < 9 {
            let fork = next + v(dice.range(-16., 16.), 9., 0.);
            strokes.extend([(next, fork, 0.8), (fork, fork + v(dice.range(-12., 12.), 13., 0.), 0.6)]);
        }
        at = next;
    }
    let power = smooth(0.85, 0.55, t) * if ((t * 10.) as i32) % 2 == 0 { 1. } else { 0.75 };
    shine(canvas, ICE, |p| {
        let bolt = strokes.iter().map(|&(a, b, width)| glow(from_line(p, a, b), width)).fold(0., f32::max);
        let ground = ripple(p, 36. * t).max(star(p * v(1., 1.6, 0.), 32. * power)) * smooth(0.1, 0.25, t);
        (bolt * power * smooth(-130., -112., p.y)).max(ground * smooth(1.1, 0.5, t))
    });
    sparks(canvas, FLAME, v(0., -14., 0.), 40., (t - 0.2) / 0.8);
}

pub fn heal(canvas: &mut Canvas, t: f32) {
    const LEAF: Ink = Ink::Mixed([0x2c5842, 0x6cb064, 0xecffe0]);
    let fade = smooth(-0.1, 0.2, t) * smooth(1.15, 0.65, t);
    let rings = |p: V3| ripple(p, 22.).max(ripple(p + v(0., 54. * t, 0.), 21. - 8. * t));
    shine(canvas, LEAF, |p| smooth(0.25, 1., rings(p)) * fade * 0.85);
    let mut dice = Dice::new(3);
    for i in 0..11 {
        let life = (t - dice.range(-0.15, 0.35)) / 0.7;
        let at = v(
            ((i as f32 * 2.4 + t * 2.).cos() * 19.).round() + 0.5,
            (-dice.range(0., 22.) - life * 42.).round() + 0.5,
            0.,
        );
        let size = dice.range(6., 11.) * (PI * life.clamp(0., 1.)).sin();
        shine(canvas, LEAF, |p| star(p - at, size));
    }
}

pub fn poison(canvas: &mut Canvas, t: f32) {
    let fade = smooth(-0.15, 0.25, t) * smooth(1.25, 0.5, t);
    // Three wisps wind up around the target, and leave it in sight between them.
    shine(canvas, Ink::Mixed([0x54305c, 0x9c64a0, 0xdcd2dc]), |p| {
        let wisp = |turn: f32| {
            let angle = p.y * 0.11 + t * 7. + turn * TAU;
            let width = 5.5 + 3. * angle.cos();
            smooth(width, 0., (p.x - angle.sin() * (13. + 8. * t)).abs()) * (0.62 + 0.2 * angle.cos())
        };
        let billows = 1. + 0.5 * fractal(v(p.x * 0.2, (p.y + t * 34.) * 0.2, t));
        let span = smooth(5. - 26. * t * t, -3. - 26. * t * t, p.y) * smooth(-28. - 46. * t, -12. - 46. * t, p.y);
        (wisp(0.).max(wisp(0.33)).max(wisp(0.67)) * billows * span).max(ripple(p, 20.) * 0.65) * fade
    });
    let mut dice = Dice::new(6);
    for _ in 0..10 {
        let life = (t - dice.range(-0.2, 0.4)) / 0.6;
        let at = v(dice.range(-20., 20.) + (life * TAU).sin() * 2., -dice.range(4., 24.) - life * 34., 0.);
        let radius = dice.range(2., 4.) * (0.6 + life * 0.6);
        if (0.0..1.).contains(&life) {
            shine(canvas, Ink::Mixed([0x4a5c26, 0x9ca440, 0xffec94]), |p| {
                let q = (p - at) * (1. / radius);
                if q.length() < 1. { 1. - 0.42 * (q + v(0.4, 0.4, 0.)).length() } else { 0. }
            });
        }
    }
}
