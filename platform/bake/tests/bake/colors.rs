//! What becomes of an artist's colours.

use crate::folder::{Folder, PALETTE, cell, clear_at, digits, gif, indexed, rgba};
use png::{BitDepth, ColorType};
use rushlight_api::Handle;
use rushlight_bake::Baked;

/// The first frame's pixels, through the sprite's own palette.
fn shown(baked: &Baked, name: &str) -> Vec<[u8; 4]> {
    let (art, handle) = (baked.pack().assets().art(), Handle::new(name));
    let colors = art.palettes[art.sheet(handle).unwrap().palette as usize].colors;
    let color = |index: u8| if index == 0 { [0; 4] } else { colors[usize::from(index)].rotate_left(8).to_be_bytes() };
    cell(baked, handle, 0, 0).concat().into_iter().map(color).collect()
}

#[test]
fn files_that_fit_together_share_a_derived_palette_and_all_are_exact() {
    let ramp = |blue: u8, count: u8| (0..count).map(|at| [at, 0, blue, 255 - at % 2]).collect::<Vec<_>>();
    let art = [("a", ramp(0, 200)), ("b", ramp(1, 255)), ("c", ramp(2, 55)), ("d", ramp(1, 9)), ("e", ramp(3, 1))];
    let add = |folder: Folder, (name, pixels): &(&str, Vec<_>)| folder.file(&format!("{name}.png"), rgba(1, pixels));
    let baked = art.iter().fold(Folder::empty(), add).bake();
    for (name, pixels) in &art {
        assert_eq!(&shown(&baked, name), pixels, "{name}");
    }
    let sheet = |name| baked.pack().assets().art().sheet(Handle::new(name)).unwrap().palette;
    assert_eq!(["a", "b", "c", "d", "e"].map(sheet), [0, 1, 0, 1, 2]);
    assert!(baked.warnings().is_empty());
}

#[test]
fn any_index_may_be_the_transparent_one_and_index_0_may_be_opaque() {
    let baked = Folder::new().file("a.png", indexed([4, 1], BitDepth::Eight, &clear_at(4), &[0, 3, 4, 2])).bake();
    assert_eq!(digits(cell(&baked, Handle::new("a"), 0, 0)), "6302");
    assert_eq!(shown(&baked, "a"), [PALETTE[0], PALETTE[3], [0; 4], PALETTE[2]]);
    assert!(baked.warnings().is_empty());

    let greys: Vec<[u8; 4]> = (0..=255).map(|grey| [grey, grey, grey, 255]).collect();
    let image = indexed([3, 1], BitDepth::Eight, &greys, &[0, 7, 255]);
    let baked = Folder::empty().file("palette.png", rgba(16, &greys)).file("a.png", image).bake();
    assert_eq!(shown(&baked, "a"), [greys[0], greys[7], greys[255]]);
    assert_eq!(cell(&baked, Handle::new("a"), 0, 0)[0][1..], [7, 255]);
    assert!(baked.warnings().is_empty() && baked.statistics().sprites == 1);
}

#[test]
fn a_gif_in_another_order_takes_the_entries_of_the_projects_palette() {
    let own = [PALETTE[4], PALETTE[2], [250, 3, 0, 255], [9, 9, 9, 255]];
    let baked = Folder::new().file("a.gif", gif(4, &own, Some(3), &[0, 1, 3, 2])).bake();
    assert_eq!(digits(cell(&baked, Handle::new("a"), 0, 0)), "4201");
    assert!(matches!(baked.warnings(), [only] if only.to_string().contains("a.gif: 1 colour was lost")));
}

#[test]
fn matching_goes_by_the_eye() {
    // Each is 40 levels from the grey, but the eye hardly sees blue's share of lightness.
    let palette = [[0, 0, 0, 255], [128, 168, 128, 255], [128, 128, 168, 255]];
    let baked =
        Folder::empty().file("palette", rgba(3, &palette)).file("a.png", rgba(1, &[[128, 128, 128, 255]])).bake();
    assert_eq!(shown(&baked, "a"), [palette[2]]);
    let warning = baked.warnings()[0].to_string();
    assert!(warning.contains("a.png: 1 colour was lost: 1 of 1 pixels moved, by 40.0 of 255"), "{warning}");
}

#[test]
fn settings_may_choose_another_palette() {
    let baked = Folder::new()
        .file("moods/dawn.gpl", "GIMP Palette\n0 0 0\n9 8 7\n")
        .file("art/a.png", rgba(1, &[[9, 9, 9, 255]]))
        .file("art/a.toml", "palette = '..\\Moods\\dawn.gpl'")
        .bake();
    assert_eq!(shown(&baked, "art/a"), [[9, 8, 7, 255]]);
}

#[test]
fn rich_art_keeps_its_soft_edges_and_its_solid_parts() {
    let pixel = |at: u32| [(at % 64 * 4) as u8, 90, (at / 64 * 4) as u8, (at / 64 * 8).min(255) as u8];
    let pixels: Vec<[u8; 4]> = (0..4096).map(pixel).collect();
    let baked = Folder::empty().file("a.png", rgba(64, &pixels)).bake();
    let on_grey = |color: [u8; 4]| [0, 1, 2].map(|at| (i32::from(color[at]) - 128) * i32::from(color[3]) / 255);
    let mut total = 0;
    for (got, &wanted) in shown(&baked, "a").into_iter().zip(&pixels) {
        assert!(if wanted[3] == 255 { got[3] == 255 } else { got[3].abs_diff(wanted[3]) <= 32 }, "{got:?} {wanted:?}");
        total += on_grey(got).into_iter().zip(on_grey(wanted)).map(|(a, b)| a.abs_diff(b)).max().unwrap();
    }
    assert!(total < 8 * 4096, "{total}");
    assert!(matches!(baked.warnings(), [only] if only.to_string().contains("colours were lost")));
}

#[test]
fn png_of_every_colour_type_and_depth() {
    use {BitDepth::*, ColorType::*};
    let grey = |level| [level, level, level, 255];
    let check = |color, depth, clear: &[u8], samples: &[u8], expected: [[u8; 4]; 2]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == Indexed {
            encoder.set_palette(&[1, 2, 3, 4, 5, 6][..]);
        }
        if !clear.is_empty() {
            encoder.set_trns(clear.to_vec());
        }
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        assert_eq!(shown(&Folder::empty().file("a.png", bytes).bake(), "a"), expected, "{color:?} {depth:?}");
    };
    check(Grayscale, One, &[], &[0x40], [grey(0), grey(255)]);
    check(Grayscale, Two, &[], &[0x60], [grey(85), grey(170)]);
    check(Grayscale, Four, &[0, 2], &[0x12], [grey(17), [0; 4]]);
    check(Grayscale, Eight, &[], &[5, 6], [grey(5), grey(6)]);
    check(Grayscale, Sixteen, &[5, 1], &[5, 0, 5, 1], [grey(5), [0; 4]]);
    check(GrayscaleAlpha, Eight, &[], &[5, 9, 6, 0], [[5, 5, 5, 9], [0; 4]]);
    check(GrayscaleAlpha, Sixteen, &[], &[5, 5, 9, 9, 6, 6, 255, 255], [[5, 5, 5, 9], grey(6)]);
    check(Rgb, Eight, &[0, 4, 0, 5, 0, 6], &[1, 2, 3, 4, 5, 6], [[1, 2, 3, 255], [0; 4]]);
    check(Rgb, Sixteen, &[], &[1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4], [[1, 2, 3, 255], grey(4)]);
    check(Rgba, Eight, &[], &[1, 2, 3, 4, 5, 6, 7, 0], [[1, 2, 3, 4], [0; 4]]);
    check(Rgba, Sixteen, &[], &[1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8], [[1, 2, 3, 4], [5, 6, 7, 8]]);
    for (depth, samples) in [(One, &[0x40][..]), (Two, &[0x10]), (Four, &[0x01]), (Eight, &[0, 1])] {
        check(Indexed, depth, &[9], samples, [[1, 2, 3, 9], [4, 5, 6, 255]]);
    }
}
