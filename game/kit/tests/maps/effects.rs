//! The camera, tweens and particles.

use rushlight_api::prelude::*;
use rushlight_commands::raw::GroupStore;
use rushlight_kit::{Burst, Camera, Ease, Particles, Tween};

const SCREEN: Vec2 = Vec2::new(320.0, 180.0);
const DT: f32 = 1.0 / 60.0;

#[test]
fn at_any_speed_neither_the_hero_nor_the_ground_shivers() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let (mut camera, mut hero, speed) = (Camera::default(), Vec2::new(random.unit(), 0.0), random.range(0.05..4.0));
        camera.jump_to(hero);
        let look = |camera: &Camera, hero: Vec2| (camera.corner(SCREEN).x, camera.to_screen(hero.round(), SCREEN).x);
        for tick in 0..240 {
            let (before, is_walking) = (look(&camera, hero), tick < 120);
            hero.x += if is_walking { speed } else { 0.0 };
            camera.follow(hero, 8.0, DT);
            let after = look(&camera, hero);
            assert!(
                after.0 >= before.0 && if is_walking { after.1 >= before.1 } else { after.1 <= before.1 },
                "{speed}"
            );
            assert!(tick != 119 || (after.1 - 160.0 - speed * 60.0 / 8.0).abs() <= 1.0, "{speed}");
        }
        assert_eq!(look(&camera, hero).1, 160.0);
    }
}

#[test]
fn a_shake_stays_within_bounds_and_dies_away() {
    let mut camera = Camera::default();
    camera.set_bounds(Some(Rect::new(-40.0, 0.0, 1000.0, 100.0)));
    camera.shake(6.0, 0.5);
    camera.shake(1.0, 9.0);
    let corners = [(); 60].map(|()| {
        camera.follow(Vec2::new(-500.0, 0.0), f32::INFINITY, DT);
        camera.corner(SCREEN)
    });
    let rest = Vec2::new(-40.0, -40.0);
    assert!(corners.iter().all(|corner| corner.x >= -40.0 && corner.distance(rest) < 7.0 && *corner == corner.round()));
    assert!(corners[..10].iter().any(|corner| corner.x > -38.0) && corners[30..].iter().all(|&corner| corner == rest));
}

#[test]
fn every_ease_is_continuous_and_ends_on_time_and_on_target() {
    for ease in [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Back, Ease::Bounce] {
        assert!((0..1000).all(|at| (ease.at(at as f32 / 1000.0) - ease.at((at + 1) as f32 / 1000.0)).abs() < 0.006));
        let mut tween = Tween::new(0.1, 7.3, 1.0).ease(ease);
        assert_eq!((1..=90).filter(|_| tween.update(DT)).collect::<Vec<_>>(), [60]);
        assert_eq!(tween.value(), 7.3);
    }
    let mut tween = Tween::new(0.0, 8.0, 2.0);
    tween.update(1.0);
    tween.retarget(0.0);
    tween.update(1.0);
    assert_eq!(tween.value(), 2.0);
}

#[test]
fn particles_fall_on_a_parabola_change_colour_and_die() {
    let (mut particles, mut random) = (Particles::default(), Random::new(1));
    let burst = Burst::new(3).speed(4.0..4.0).aim(0.0, 0.0).life(1.5..1.5).gravity((0, 4));
    particles.emit(&burst, Vec2::new(0.5, 0.5), &mut random);
    (0..60).for_each(|_| particles.update(DT));
    assert_eq!(particles.iter().filter(|particle| particle.position.distance((4.5, 2.5).into()) < 0.05).count(), 3);

    let (pack, mut store) = (super::bake(&[]), GroupStore::default());
    let assets = pack.assets();
    let mut frame = Frame::new(&mut store, assets, 6, 4);
    particles.draw(&mut frame, 0, &[1, 2], 1.0);
    particles.draw(&mut frame, 1, &[3], 1.0);
    frame.finish();
    let pixels = rushlight_cpu::reference::draw(store.buffer(), assets.art().atlas);
    let lit = pixels.iter().map(|pixel| pixel & 255).enumerate().filter(|&(_, blue)| blue > 0);
    assert_eq!(lit.collect::<Vec<_>>(), [(2 * 6 + 4, 2)]);

    (0..31).for_each(|_| particles.update(DT));
    assert!(particles.is_empty());
    (0..2).for_each(|_| particles.emit(&Burst::new(u32::MAX), Vec2::ZERO, &mut random));
    assert_eq!(particles.len(), Particles::MAX);
}

#[test]
fn a_camera_outlives_numbers_that_are_not_finite() {
    let (mut camera, lost) = (Camera::default(), Vec2::new(f32::NAN, 0.0));
    camera.jump_to(lost);
    camera.shake(f32::INFINITY, 0.1);
    [Vec2::ZERO, lost, Vec2::ZERO].into_iter().for_each(|target| camera.follow(target, 8.0, DT));
    assert_eq!(camera.corner(SCREEN), Vec2::new(-160.0, -90.0));
}

#[test]
fn a_tween_of_no_seconds_still_reports_its_end_once() {
    let mut tween = Tween::new(1.0, 2.0, 0.0);
    assert_eq!((tween.value(), tween.update(DT), tween.update(DT)), (2.0, true, false));
    tween.retarget(3.0);
    assert_eq!((tween.update(DT), tween.update(DT), Tween::default().update(DT)), (true, false, false));
}
