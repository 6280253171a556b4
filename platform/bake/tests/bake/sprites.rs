//! Palettes, images, their settings and the atlas.

use crate::folder::{Folder, PALETTE, cell, clear_at, digits, indexed, rgba};
use png::BitDepth;
use rushlight_api::{Handle, Random, Rect};

const HERO: Handle = Handle::new("people/hero");

#[test]
fn frames_are_trimmed_around_one_anchor_and_stored_once() {
    let baked = Folder::new()
        .picture("people/hero.png", "00001200 00000000 00000000 00120000")
        .file("people/hero.toml", "version = 1\nframe = [4, 2]\nanchor = \"bottom-center\"")
        .picture("other.png", "12")
        .bake();
    assert_eq!([0, 1, 2].map(|frame| digits(cell(&baked, HERO, 0, frame))), ["0000 0000", "1200 0000", "0000 0012"]);
    let hero = baked.pack().assets().sprite(HERO).unwrap();
    assert_eq!([hero.bounds(0, 1), hero.bounds(0, 2)], [(-2, -2, 2, 1), (0, -1, 2, 1)].map(Rect::from));
    let statistics = baked.statistics();
    assert_eq!((hero.frames(), statistics.frames, statistics.images, statistics.page_pixels), (4, 5, 1, 2));
}

#[test]
fn each_direction_is_a_row_and_spare_pictures_are_reported() {
    let baked = Folder::new()
        .picture("people/hero.png", "120 345")
        .file("people/hero.toml", "frame = [1, 1]\nframes = 2\ndirections = 2\nanchor = [3, -1]")
        .bake();
    assert_eq!([(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, frame)| cell(&baked, HERO, row, frame)[0][0]), [1, 2, 3, 4]);
    assert_eq!(baked.pack().assets().sprite(HERO).unwrap().bounds(1, 1), (-3, 1, 1, 1).into());
    assert!(baked.warnings()[0].to_string().contains("pictures after frame 2"));
}

#[test]
fn only_a_file_in_the_projects_palette_keeps_its_indices() {
    let baked = Folder::new()
        .file("same.png", indexed([3, 1], BitDepth::Four, &clear_at(0), &[0x03, 0x50]))
        .file("other.png", indexed([3, 1], BitDepth::Two, &[PALETTE[4], [9, 9, 9, 0], PALETTE[3]], &[0b0001_1000]))
        .file("direct.png", rgba(3, &[PALETTE[5], [7, 7, 7, 0], PALETTE[1]]))
        .bake();
    assert_eq!(
        ["same", "other", "direct"].map(|name| digits(cell(&baked, Handle::new(name), 0, 0))),
        ["035", "402", "501"]
    );
    assert_eq!(baked.pack().assets().art().palettes[0].colors[4..6], [0xff00_00ff, 0x8000_0000]);
    assert!(baked.warnings().is_empty());
}

#[test]
fn a_colour_outside_the_palette_takes_the_nearest_with_a_warning() {
    let baked = Folder::new().file("people/hero.png", rgba(2, &[PALETTE[1], [10, 20, 230, 255]])).bake();
    assert_eq!(digits(cell(&baked, HERO, 0, 0)), "14");
    assert!(baked.warnings()[0].to_string().contains("#0a14e6ff at 1,0"), "{}", baked.warnings()[0]);
}

#[test]
fn a_derived_palette_is_exact_up_to_255_colours_and_close_beyond() {
    // Reduction goes by the eye, which hardly sees a little green beside much red.
    for (count, tolerance) in [(1, 0), (255, 0), (2048, 24)] {
        let colors: Vec<[u8; 4]> = (0..count).map(|at| [(at % 64 * 4) as u8, (at / 64 * 8) as u8, 0, 255]).collect();
        let baked = Folder::empty().file("people/hero.png", rgba(count, &colors)).bake();
        let palette = baked.pack().assets().art().palettes[0].colors;
        let mut total = 0;
        for (&index, color) in cell(&baked, HERO, 0, 0)[0].iter().zip(&colors) {
            let shown = palette[usize::from(index)].rotate_left(8).to_be_bytes();
            let error = shown.iter().zip(color).map(|(a, &b)| a.abs_diff(b)).max().unwrap();
            assert!(index != 0 && error <= tolerance, "{shown:?}");
            total += usize::from(error);
        }
        // An even grid of 16 by 16 colours, blind to the eye, would be off by 5 on average.
        assert!(total <= 7 * count, "{total}");
        assert_eq!(baked.warnings().len(), usize::from(tolerance > 0));
    }
}

#[test]
fn images_of_all_sizes_survive_packing_and_every_bake_is_the_same() {
    let mut random = Random::new(5);
    let mut sizes: Vec<[usize; 2]> = (0..120).map(|_| [(); 2].map(|()| 1 + random.below(220) as usize)).collect();
    sizes.extend([[1024, 3], [1025, 3], [2, 1500]]);
    let mut pixels = |[width, height]: [usize; 2]| (0..width * height).map(|_| 1 + random.below(5) as u8).collect();
    let images: Vec<([usize; 2], Vec<u8>)> = sizes.into_iter().map(|size| (size, pixels(size))).collect();
    let folder = images.iter().enumerate().fold(Folder::new(), |folder, (at, (size, pixels))| {
        folder.file(&format!("{at}.png"), indexed(*size, BitDepth::Eight, &PALETTE, pixels))
    });

    let baked = folder.bake();
    for (at, (_, pixels)) in images.iter().enumerate() {
        assert!(cell(&baked, Handle::new(&at.to_string()), 0, 0).concat() == *pixels, "image {at}");
    }
    let statistics = baked.statistics();
    assert!(statistics.pages >= 4 && statistics.image_pixels * 10 > statistics.page_pixels * 8, "{statistics}");
    assert!(baked.bytes() == folder.bake().bytes());
}

#[test]
fn other_palettes_are_named_and_stray_files_are_ignored() {
    let mut folder =
        Folder::new().file("moods/dawn.gpl", "\u{feff}GIMP Palette\r\nName: Dawn\r\nColumns: 4\r\n1 2 3\r\n");
    for stray in
        ["README.md", "Thumbs.db", ".DS_Store", "._hero.png", "hero.png~", "#map.tmx#", "a.tmx.bak", ".git/x.png"]
    {
        folder = folder.file(stray, "junk");
    }
    let baked = folder.file("song.mp3", "junk").bake();
    let dawn = baked.pack().assets().art().palettes[1];
    assert_eq!((dawn.handle, dawn.colors[0]), (Handle::new("moods/dawn"), 0xff01_0203));
    assert!(matches!(baked.warnings(), [only] if only.path().ends_with("song.mp3")));
}

#[test]
fn settings_give_durations_and_named_animations() {
    let settings = "frames = 4\nduration = [10, 20, 30, 40]\n[animations]\nwalk = [0, 2]\nrest = 3\n\
        wave = { frames = [1, 3], order = \"Ping-Pong\", repeat = 2 }";
    let baked = Folder::new().picture("people/hero.png", "1234").file("people/hero.toml", settings).bake();
    let hero = baked.pack().assets().sprite(HERO).unwrap();
    assert_eq!([0, 3].map(|frame| hero.duration(frame)), [Some(10), Some(40)]);
    assert_eq!(["walk", "rest", "wave"].map(|name| hero.clip(name).unwrap().frames()), [0..=2, 3..=3, 1..=3]);
    let wave = hero.clip("wave").unwrap();
    assert_eq!((wave.playback(), wave.repeats()), (rushlight_api::pack::Playback::PingPong, Some(2)));

    for (settings, error) in [
        ("duration = [1, 2]", "a.toml: there are 2 durations for 1 frames"),
        ("[animations]\nwalk = [0, 1]", "a.toml: the animation \"walk\" runs from frame 0 to 1"),
        ("[animations]\nanchor = [0, 0]", "a.toml:2: cannot use \"anchor = [0, 0]\"; move this line"),
        ("palette = \"dawn.gpl\"", "a.toml: there is no palette at dawn.gpl"),
    ] {
        Folder::new().picture("a.png", "1").file("a.toml", settings).fails_with(error);
    }
}

#[test]
fn the_camps_animated_objects_fit_one_page() {
    let data = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data");
    let mut folder = Folder::empty().file("palette.gpl", std::fs::read(data.join("palette.gpl")).unwrap());
    let camp = rushlight_bake::bake(&data).unwrap();
    let assets = camp.pack().assets();
    let animated = assets.sprites().filter(|sprite| sprite.frames() > 1);
    for name in animated.map(|sprite| sprite.name()).filter(|name| name.starts_with("objects/")) {
        for path in [format!("{name}.png"), format!("{name}.toml")] {
            folder = folder.file(&path, std::fs::read(data.join(&path)).unwrap());
        }
    }
    let baked = folder.bake();
    assert!(baked.statistics().sprites >= 5 && baked.statistics().pages == 1, "{}", baked.statistics());
    assert!(baked.statistics().page_pixels <= 1024 * 1024);
}
