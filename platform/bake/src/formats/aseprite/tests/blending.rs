use super::*;

fn blended(mode: u16, back: u32, front: u32) -> u32 {
    let layers = Ase::new([1, 1], 32).plain_layer().layer(VISIBLE, IMAGE, 0, mode, 255);
    layers.cel(0, &rgba(&[back])).cel(1, &rgba(&[front])).colors()[0]
}

/// The modes that take each channel alone, as the W3C's Compositing and Blending defines them, and the arithmetic ones.
fn reference(mode: u16, b: f64, s: f64) -> f64 {
    let ratio = |a: f64, b: f64| if a == 0.0 { 0.0 } else { (a / b).min(1.0) };
    match mode {
        0 => s,
        1 => b * s,
        2 => 1.0 - (1.0 - b) * (1.0 - s),
        3 => reference(8, s, b),
        4 => b.min(s),
        5 => b.max(s),
        6 => ratio(b, 1.0 - s),
        7 => 1.0 - ratio(1.0 - b, s),
        8 if s <= 0.5 => 2.0 * b * s,
        8 => 1.0 - 2.0 * (1.0 - b) * (1.0 - s),
        9 if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
        9 if b <= 0.25 => b + (2.0 * s - 1.0) * (16.0 * b.powi(3) - 12.0 * b * b + 3.0 * b),
        9 => b + (2.0 * s - 1.0) * (b.sqrt() - b),
        10 => (b - s).abs(),
        11 => b + s - 2.0 * b * s,
        16 => (b + s).min(1.0),
        17 => (b - s).max(0.0),
        _ => ratio(b, s),
    }
}

#[test]
fn channel_modes_follow_their_formulas() {
    for mode in (0..12).chain(16..19) {
        let blend = blend::Blend::numbered(mode).unwrap();
        for (back, front) in (0..256).flat_map(|back| (0..256).map(move |front| (back, front))) {
            let got = blend.apply(0xff00_0000 | back, 0xff00_0000 | front, 255) & 255;
            let exact = 255.0 * reference(mode, f64::from(back) / 255.0, f64::from(front) / 255.0);
            // Exclusion doubles a rounded product.
            assert!((f64::from(got) - exact).abs() < if mode == 11 { 1.0 } else { 0.501 }, "{mode}: {back} {front}");
        }
    }
}

#[test]
fn whole_colour_modes_follow_their_formulas() {
    // (200, 100, 50) has luminosity 124.5 and saturation 150, and (40, 80, 120) has 72.4 and 80.
    let results = [12, 13, 14, 15].map(|mode| blended(mode, 0xffc8_6432, 0xff28_5078).to_be_bytes());
    assert_eq!(results, [[255, 63, 138, 213], [255, 164, 111, 84], [255, 92, 132, 172], [255, 145, 48, 0]]);
    // Red ties with green as the lowest, and so keeps its 100: (100, 0, 80), raised to luminosity 111.
    assert_eq!(blended(13, 0xff64_64c8, 0xff28_5078).to_be_bytes(), [255, 172, 72, 152]);
}

#[test]
fn a_mode_counts_only_as_far_as_something_is_behind() {
    for mode in 0..19 {
        assert_eq!(blended(mode, 0, 0x8012_3456), 0x8012_3456);
    }
    // Red times blue is black. Half-clear red takes blue halfway there, twice.
    assert_eq!(blended(1, 0x80ff_0000, BLUE), 0xff00_003f);
}

#[test]
fn layer_and_cel_opacity_multiply_where_the_header_allows() {
    let file = Ase::new([1, 1], 32).layer(VISIBLE, IMAGE, 0, 0, 128).moved_cel(0, [0; 3], 128, &rgba(&[RED]));
    assert_eq!([file.colors(), file.flags(0).colors()], [[0x40ff_0000], [0x80ff_0000]]);
}

#[test]
fn an_indexed_file_that_mixes_colours_gives_colours() {
    let layers = Ase::indexed([3, 1]).plain_layer().layer(VISIBLE, IMAGE, 0, 0, 51);
    assert_eq!(layers.cel(0, &[1]).cel(1, &[4, 4, 0]).colors(), [0xffcc_0033, 0x3300_00ff, 0]);
}

#[test]
fn a_group_blends_as_one_where_the_header_says_so() {
    let file = |mode, opacity| {
        let group = Ase::new([1, 1], 32).plain_layer().layer(VISIBLE, GROUP, 0, mode, opacity);
        let layers = group.layer(VISIBLE, IMAGE, 1, 0, 255).layer(VISIBLE, IMAGE, 1, 0, 255);
        layers.cel(0, &rgba(&[RED])).cel(2, &rgba(&[GREEN])).cel(3, &rgba(&[BLUE]))
    };
    assert_eq!(file(16, 51).colors(), [BLUE]);
    assert_eq!(file(0, 51).flags(3).colors(), [0xffcc_0033]);
    assert_eq!(file(16, 255).flags(3).colors(), [RED | BLUE]);
}
