//! The expected values are worked from the formulas of Alien Breed 3D II's maintained source.

use super::*;
use rushlight_api::prelude::*;

#[test]
fn point_words_blend_and_scale_as_in_the_worked_examples() {
    // The word, its pattern's value, the blended level, and the result.
    for (word, pattern, level, value) in [
        (0x0000, None, 0, 300),
        (0x0014, None, 20, 331),
        (0x00ff, None, -1, -302),
        (0xf1f6, Some(20), -10, -316),
        (0xf105, Some(20), 20, 331),
        (0x7104, Some(17), 10, 315),
        (0x0114, Some(1), 18, 327),
        (0x3702, Some(-10), -1, -302),
    ] {
        let named = Pattern::numbered((word >> 8) as u8 & 15);
        let step = (0..58).find(|&step| named.map(|named| named.value(step)) == pattern).unwrap();
        let point = Point::from_word(word);
        assert_eq!((point.level(step), point.value(step)), (level, value), "{word:04x}");
        assert_eq!(point.darkness(step), value.abs() - 300);
    }
}

#[test]
fn a_strength_runs_from_none_of_the_pattern_to_all_of_it() {
    let level = |strength| Point::new(4).pattern(Pattern::FailingLamp, strength).level(0);
    assert_eq!([0, 1, 8, 16, 200].map(level), [4, 5, 12, 20, 20]);
}

#[test]
fn zones_scale_their_word_or_their_pattern() {
    let darkness = |word, step| Zone::from_word(word).darkness(step);
    assert_eq!([darkness(10, 0), darkness(-5, 0)], [16, -9]);
    // The pattern replaces the low byte, and a negative word names none.
    assert_eq!([darkness(0x0105, 9), darkness(0x0705, 5), darkness(-256, 0)], [16, -9, -410]);
}

#[test]
fn the_pulses_are_one_triangle_eight_steps_apart() {
    let triangle: Vec<i32> = (1..=20).chain((1..=20).rev()).collect();
    for number in 1..=5 {
        let values = (0..90).map(|step| Pattern::numbered(number).unwrap().value(step));
        assert!(values.eq(triangle.iter().copied().cycle().skip(8 * usize::from(number - 1)).take(90)));
    }
    assert_eq!([0, 8].map(Pattern::numbered), [None, None]);
}

#[test]
fn the_failing_lamp_flashes_three_times_a_loop() {
    let lit = (0..116).map(|step| (step, Pattern::FailingLamp.value(step))).filter(|&(_, value)| value != 20);
    assert!(lit.eq([20, 51, 57, 78, 109, 115].map(|step| (step, 1))));
}

#[test]
fn the_flame_loops_in_37_steps() {
    let flame = [&[10, 9, 6, 10, 6, 5, 5, 7, 5, 10, 9, 8, 7][..], &[5; 8], &[6, 7, 8, 9, 5, 10, 9, 10, 6], &[5; 7]];
    assert!((0..74).map(|step| -Pattern::Flame.value(step)).eq(flame.concat().repeat(2)));
}

#[test]
fn patterns_step_ten_times_a_second() {
    assert_eq!([0, 99, 100, 1000].map(|milliseconds| Lighting::at(milliseconds).step()), [0, 0, 1, 10]);
}

#[test]
fn walls_take_the_rows_of_the_worked_examples() {
    for (value, offset, depth, half_rows, dithered) in
        [(315, 0, 128, 31, [15, 16]), (-316, -4, 640, 29, [14, 15]), (300, -5, 256, -8, [0, 0])]
    {
        assert_eq!(rows::wall_half_rows(value, offset, depth), half_rows);
        assert_eq!((rows::dithered_wall(half_rows), rows::wall(half_rows)), (dithered, dithered[0]));
    }
    assert_eq!((rows::dithered_wall(99), rows::wall(99)), ([31, 31], 31));
    assert_eq!([0, 1, 2, 4, 9].map(|step| rows::along_wall(40, 0, step, 4)), [40, 30, 20, 0, 0]);
}

#[test]
fn floors_and_sprites_darken_with_distance() {
    assert_eq!([(315, 511), (-315, 1024), (331, 0)].map(|(value, far)| rows::floor(value, far)), [15, 17, 30]);
    assert_eq!([(10, 63), (10, 64), (-9, 64), (60, 640)].map(|(own, far)| rows::sprite(own, far)), [5, 6, 0, 31]);
}

#[test]
fn flashes_brighten_as_in_the_worked_examples() {
    let examples = [(331, 20, 100), (-315, 30, 64), (320, 10, 320)];
    assert_eq!(examples.map(|(value, power, far)| Flash::brighten(value, power, far)), [314, 300, 320]);
}

#[test]
fn flashes_add_up_to_full_light_and_no_more() {
    // 100 units away along the axes.
    let flash = Flash::new(Vec3::new(1.0, -0.5, 0.0625), 20);
    let once = Lighting::at(0).flash(flash);
    assert_eq!(once.level(0.0, Vec3::ZERO, 0.0), 17.0);
    assert_eq!(once.flash(flash).level(0.0, Vec3::ZERO, 0.0), 31.0);
    assert_eq!(flash.rows_at(Vec3::splat(f32::NAN)), 0);
}

#[test]
fn fog_ends_at_the_darkest_level() {
    let lighting = Lighting::at(0).dimming(f32::INFINITY).fog(10.0, 20.0).darkest(0.25);
    assert_eq!([5.0, 15.0, 25.0, f32::NAN].map(|far| lighting.level(30.0, Vec3::ZERO, far)), [30.0, 15.0, 7.0, 7.0]);
    assert_eq!([0, 20, 31].map(|row| lighting.row(row)), [31, 11, 7].map(Light::Level));
}
