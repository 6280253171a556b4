//! The bonfire and the torch.

use super::cycle;
use crate::canvas::Canvas;
use crate::flame::Flame;
use crate::materials::{IRON, ROPE, bark, plain, stone, timber};
use crate::math::{Dice, Pose, V3, noise, rgb, ring, smooth, v};
use crate::model::{Lamp, Model};
use crate::render::render;
use std::f32::consts::TAU;

pub fn embers(p: V3) -> V3 {
    rgb(0x241414).mix(rgb(0xff6414), smooth(0.05, 0.6, noise(p * 0.55)))
}

pub fn bonfire() -> Vec<Canvas> {
    let mut m = Model::new();
    let mut dice = Dice::new(3);
    m.lamp = Some(Lamp { at: v(0., 0., 16.), colour: v(3., 1.5, 0.2), reach: 56. });
    m.ball(v(0., 0., 0.), v(25., 25., 3.), |p| embers(p).mix(rgb(0x282022), smooth(14., 24., p.radius())));
    for i in 0..15 {
        let size = dice.range(6., 8.);
        m.rock(ring(i as f32 / 15. * TAU, 28., 2.), v(size, size, size * 0.9), i, |p| stone(p) * v(0.85, 0.7, 0.56));
    }
    for i in 0..9 {
        let angle = i as f32 / 9. * TAU + 0.35;
        let charred = |p: V3| (bark(p) * 0.7).mix(embers(p), smooth(-8., 4., p.z));
        m.rod(ring(angle, 20., 2.), ring(angle + 0.5, 4., dice.range(19., 27.)), [3., 2.], charred);
    }
    let base = render(&m);
    let flame = Flame { root: -5., half_width: 17., height: 68., tongues: 52, sparks: 22 };
    cycle(20, |time| flame.over(&base, time))
}

pub fn torch() -> Vec<Canvas> {
    let mut m = Model::new();
    m.lamp = Some(Lamp { at: v(0., 5., 50.), colour: v(1.6, 0.8, 0.2), reach: 30. });
    m.rod(v(0., 0., 0.), v(0., 0., 42.), [1.9, 1.5], timber(2));
    for i in 0..5 {
        let angle = i as f32 / 5. * TAU + 0.3;
        m.rock(ring(angle, 4., 1.), v(3.4, 3.4, 3.4), i, stone);
        m.rod(ring(angle, 1.5, 39.), ring(angle, 5., 48.), [0.7, 0.6], plain(IRON));
    }
    for z in [33., 35.] {
        m.hoop(Pose::at(v(0., 0., z)), 1.8, 0.8, plain(ROPE));
    }
    m.hoop(Pose::at(v(0., 0., 45.)), 4.1, 0.7, plain(IRON));
    m.ball(v(0., 0., 44.), v(3.3, 3.3, 3.), embers);
    let base = render(&m);
    let flame = Flame { root: -40., half_width: 3., height: 21., tongues: 13, sparks: 2 };
    cycle(20, |time| flame.over(&base, time))
}
