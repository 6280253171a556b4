//! Looping fire: rising blobs of heat, with a halo, sparks and smoke.
//!
//! Everything moves a whole number of cycles as `time` goes from 0 to 1, which closes the loop.

use crate::canvas::{Canvas, Pixel, positions};
use crate::math::{Dice, noise, smooth, v};
use crate::palette::{FIRE, FIRE_GLOW, SMOKE};
use std::f32::consts::TAU;

pub struct Flame {
    /// The screen y of its root.
    pub root: f32,
    pub half_width: f32,
    pub height: f32,
    pub tongues: i32,
    pub sparks: i32,
}

impl Flame {
    /// The heat at `x` across and `up` above the root. It is visible from about 0.2.
    fn heat(&self, x: f32, up: f32, time: f32) -> f32 {
        let level = up / self.height;
        let curl =
            (level * 9. - time * TAU * 2. + x * 0.2).sin() + 0.6 * (level * 17. - time * TAU * 3. - x * 0.3).sin();
        let x = x + curl * level.max(0.) * (1. + self.half_width * 0.14);
        let mut dice = Dice::new(5);
        let mut heat = 0.;
        for i in 0..self.tongues {
            let life = (time + i as f32 / self.tongues as f32).fract();
            let side = (i as f32 * 0.618).fract() * 2. - 1.;
            let top = self.height * (1. - 0.5 * side.abs()) * dice.range(0.55, 1.15);
            let width = (1.75 + self.half_width * 0.085) * (1.15 - 0.7 * life);
            let dx = (x - side * self.half_width * (1. - 0.68 * life)) / width;
            let dy = (up - life * top + (1. - side * side) * self.half_width * 0.2 - 1.5)
                / (self.height * (0.05 + 0.12 * life.sqrt()));
            heat += (-dx * dx - dy * dy).exp() * smooth(0., 0.12, life) * smooth(1., 0.55, life);
        }
        // Two scrolling copies of one noise, faded across the loop, tear the blobs into licks.
        let licks = |t: f32| noise(v(x * 0.38, (up - t * self.height * 1.3) * 0.13, 0.));
        let torn = licks(time) * (1. - time) + licks(time - 1.) * time;
        heat *= (1. + torn * (0.7 + level)).max(0.);
        1. - (-heat * (0.74 - self.half_width * 0.015)).exp()
    }

    pub fn over(&self, base: &Canvas, time: f32) -> Canvas {
        let reach = self.half_width as i32 * 2 + 14;
        let area = [-reach, (self.root - self.height * 1.9) as i32, reach, self.root as i32 + reach];
        let b = base.bounds;
        let mut canvas = base.reframed([b[0].min(area[0]), b[1].min(area[1]), b[2].max(area[2]), b[3].max(area[3])]);
        for (x, y) in positions(area) {
            let (across, up) = (x as f32 + 0.5, self.root - y as f32);
            let heat = self.heat(across, up, time);
            if let Some(index) = FIRE.at((heat - 0.08) * 1.08, x, y).filter(|_| heat > 0.2) {
                canvas.set(x, y, Pixel::Index(index));
                continue;
            }
            let halo =
                (across / (self.half_width * 1.5 + 9.)).hypot((up - self.height * 0.3) / (self.height * 0.55 + 6.));
            canvas.veil(x, y, FIRE_GLOW, smooth(1.1, 0., halo) * 0.65 + heat * 3.);
            canvas.veil(x, y, SMOKE, self.smoke(across, up, time));
        }
        let mut dice = Dice::new(9);
        for _ in 0..self.sparks {
            let life = (time + dice.range(0., 1.)).fract();
            let x = dice.range(-1., 1.) * self.half_width * (0.6 + life * 0.8)
                + (life * 7. + dice.range(0., TAU)).sin() * 2.5;
            let y = self.root - self.height * (dice.range(0.3, 0.8) + life * 0.8);
            canvas.set(x as i32, y as i32, Pixel::Index(FIRE.first + 13 - (life * 10.) as u8));
        }
        canvas
    }

    fn smoke(&self, x: f32, up: f32, time: f32) -> f32 {
        let level = up / self.height;
        let drift = (level - 0.7) * self.half_width * 0.6 + (level * 7. - time * TAU).sin() * self.half_width * 0.2;
        let billow = 0.7 + 0.3 * (level * 13. - time * TAU + x * 0.2).sin();
        smooth(self.half_width * 0.8, 0., (x - drift).abs())
            * smooth(0.7, 1.1, level)
            * smooth(1.9, 1.1, level)
            * billow
            * 0.7
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_step_that_closes_the_loop_is_like_any_other() {
        let flame = Flame { root: 0., half_width: 15., height: 55., tongues: 40, sparks: 0 };
        let change = |a: i32, b: i32| -> f32 {
            let heat = |x, y, frame| flame.heat(x as f32, y as f32, frame as f32 / 20.);
            positions([-20, 0, 20, 60]).map(|(x, y)| (heat(x, y, a) - heat(x, y, b)).abs()).sum()
        };
        let largest = (0..19).map(|f| change(f, f + 1)).fold(0., f32::max);
        assert!(largest > 10., "the flame should move");
        assert!(change(19, 0) < largest * 1.1);
        assert!(change(20, 0) < 0.1);
    }
}
