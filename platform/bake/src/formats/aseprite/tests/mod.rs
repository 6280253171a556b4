mod blending;
mod refusals;
mod writer;

use super::*;
use writer::*;

const RED: u32 = 0xffff_0000;
const GREEN: u32 = 0xff00_ff00;
const BLUE: u32 = 0xff00_00ff;
const PALETTE: [u32; 5] = [0xff00_0000, RED, GREEN, GREEN, BLUE];

impl Ase {
    fn indexed(size: [u16; 2]) -> Self {
        Self::new(size, 8).palette(&PALETTE)
    }

    fn sprite(&self) -> Sprite {
        assert!(recognize(&self.bytes));
        decode(&self.bytes).unwrap().value
    }

    /// The palette and indices of a frame.
    fn entries(&self, frame: usize) -> (Vec<u32>, Vec<u8>) {
        let Pixels::Indexed { palette, indices } = self.sprite().frames.remove(frame).picture.pixels else { panic!() };
        (palette, indices)
    }

    fn indices(&self) -> Vec<u8> {
        self.entries(0).1
    }

    fn colors(&self) -> Vec<u32> {
        let Pixels::Direct(colors) = self.sprite().frames.remove(0).picture.pixels else { panic!("it is indexed") };
        colors
    }
}

#[test]
fn the_old_palette_chunk_is_enough() {
    let colors: Vec<u32> = (0..256).map(|index| 0xff00_0000 | index).collect();
    for count in [3, 256] {
        let (palette, indices) =
            Ase::new([2, 1], 8).old_palette(4, &colors[..count]).plain_layer().cel(0, &[2, 1]).entries(0);
        assert_eq!((&palette[1..], indices), (&colors[1..count], vec![2, 1]));
    }
    assert_eq!(Ase::new([1, 1], 8).old_palette(0x11, &[0, 0x3f_2000]).entries(0).0[1], 0xffff_8200);
}

#[test]
fn the_new_palette_chunk_wins_and_keeps_its_last_colour() {
    let (old, new) = ([RED; 3], [0, BLUE, 0x8000_ff00]);
    assert_eq!(Ase::new([1, 1], 8).palette(&new).old_palette(4, &old).entries(0).0, new);
    assert_eq!(Ase::new([1, 1], 8).old_palette(4, &old).palette(&new).entries(0).0, new);
}

#[test]
fn a_later_frame_may_change_the_palette() {
    let file = Ase::indexed([1, 1]).frame(1).chunk(0x2019, &[&dwords(&[5, 1, 1, 0, 0]), &[0, 0, 0, 0, 255, 255]]);
    assert_eq!([0, 1].map(|frame| file.entries(frame).0[1..3].to_vec()), [[RED, GREEN], [BLUE, GREEN]]);
}

#[test]
fn the_transparent_index_is_clear_except_on_the_background() {
    let file = |flags| {
        let layers = Ase::indexed([4, 1]).transparent(1).layer(flags, IMAGE, 0, 0, 255).plain_layer();
        layers.cel(0, &[1, 3, 3, 2]).cel(1, &[1, 1, 0, 200]).entries(0)
    };
    assert_eq!(file(VISIBLE), (vec![0xff00_0000, 0x00ff_0000, GREEN, GREEN, BLUE], vec![1, 3, 0, 2]));
    assert_eq!(file(VISIBLE | BACKGROUND), (PALETTE.to_vec(), vec![1, 3, 0, 2]));
    assert_eq!(file(BACKGROUND).0[1] >> 24, 0);
}

#[test]
fn grey_has_a_level_and_an_alpha() {
    assert_eq!(
        Ase::new([2, 1], 16).plain_layer().cel(0, &[0x40, 255, 0x10, 0x80]).colors(),
        [0xff40_4040, 0x8010_1010]
    );
}

#[test]
fn hidden_layers_their_members_and_references_are_not_drawn() {
    let layers = Ase::indexed([5, 1])
        .layer(VISIBLE, GROUP, 0, 0, 0)
        .layer(0, GROUP, 1, 0, 0)
        .layer(VISIBLE, IMAGE, 2, 0, 255)
        .layer(VISIBLE, IMAGE, 1, 0, 255)
        .layer(0, IMAGE, 0, 1, 9)
        .layer(VISIBLE | REFERENCE, IMAGE, 0, 0, 255)
        .plain_layer();
    let file = (2..7).fold(layers, |file, layer| file.moved_cel(layer, [layer as i16 - 2, 0, 0], 255, &[3]));
    assert_eq!(file.indices(), [0, 3, 0, 0, 3]);
}

#[test]
fn raw_cels_are_clipped_and_links_are_followed() {
    let raw =
        |x, y| Ase::indexed([2, 2]).plain_layer().any_cel(0, [x, y, 0], 255, 0, &[&words(&[2, 2]), &[1, 2, 3, 4]]);
    assert_eq!(raw(-1, -1).indices(), [4, 0, 0, 0]);
    assert_eq!(raw(1, 1).indices(), [0, 0, 0, 1]);
    assert_eq!(raw(i16::MIN, i16::MAX).indices(), [0; 4]);
    let file = raw(0, 0).frame(1).frame(1).link(0, 0).frame(1).link(0, 2);
    assert_eq!([1, 2, 3].map(|frame| file.entries(frame).1), [[0; 4], [1, 2, 3, 4], [1, 2, 3, 4]]);
}

#[test]
fn a_z_index_moves_a_cel_among_the_layers() {
    let front = |low, high| {
        let layers = Ase::indexed([1, 1]).plain_layer().plain_layer().plain_layer();
        layers.moved_cel(0, [0, 0, low], 255, &[1]).moved_cel(2, [0, 0, high], 255, &[2]).indices()[0]
    };
    assert_eq!([front(0, 0), front(1, 0), front(2, 0), front(0, -1), front(0, -2), front(1, -1)], [2, 2, 1, 2, 1, 1]);
}

#[test]
fn tiles_are_flipped_diagonally_first() {
    let map = |x, tiles: &[u32]| {
        let file = Ase::indexed([2, 2]).flags(5).tileset(7, 2, [2, 2], &[4, 4, 4, 4, 1, 2, 3, 4]);
        file.layer(VISIBLE, TILEMAP, 0, 0, 255).tiles(0, [x, 0, 0], tiles).indices()
    };
    let turned = [
        [1, 2, 3, 4],
        [1, 3, 2, 4],
        [3, 4, 1, 2],
        [2, 4, 1, 3],
        [2, 1, 4, 3],
        [3, 1, 4, 2],
        [4, 3, 2, 1],
        [4, 2, 3, 1],
    ];
    for (flips, expected) in (0..).zip(turned) {
        assert_eq!(map(0, &[flips << 29 | 1]), expected);
    }
    assert_eq!(map(-1, &[1, 0, 1]), [2, 0, 4, 0]);
    assert_eq!(map(-1, &[u32::MAX, 1]), [0, 1, 0, 3]);
}

#[test]
fn tags_and_durations_are_kept() {
    let tags = [("idle", [0, 0, 0, 0]), ("fall", [1, 2, 1, 1]), ("sway", [0, 2, 2, 3]), ("bob", [1, 9, 3, 0])];
    let file =
        Ase::new([1, 1], 32).tags(&tags).tags(&[("idle", [1, 1, 0, 0]), ("gone", [3, 4, 0, 0])]).frame(20).frame(900);
    let Decoded { value: sprite, warnings } = decode(&file.bytes).unwrap();
    assert_eq!(sprite.frames.iter().map(|frame| frame.duration_ms).collect::<Vec<_>>(), [70, 20, 900]);
    let animation =
        |name: &str, first, last, order, repeat| Animation { name: name.into(), first, last, order, repeat };
    let expected = [
        animation("idle", 0, 0, Order::Forward, 0),
        animation("fall", 1, 2, Order::Reverse, 1),
        animation("sway", 0, 2, Order::PingPong, 3),
        animation("bob", 1, 2, Order::PingPongReverse, 0),
    ];
    assert_eq!((sprite.animations, warnings.len()), (expected.to_vec(), 2));
}

#[test]
fn a_slice_gives_each_frame_its_anchor() {
    let offsets =
        |file: Ase| file.frame(1).frame(1).sprite().frames.iter().map(|frame| frame.offset).collect::<Vec<_>>();
    let boxed = Ase::new([9, 9], 32).slice("hitbox", 0, &[&[0, 1, 1, 4, 4]]);
    let pivoted =
        boxed.clone().slice("body", 3, &[&[1, 2, 3, 4, 4, 9, 9, 9, 9, 1, 4], &[2, -2, 0, 4, 4, 9, 9, 9, 9, 1, 1]]);
    assert_eq!(offsets(boxed), [[0, 0]; 3]);
    assert_eq!(offsets(pivoted.clone()), [[-3, -7], [-3, -7], [1, -1]]);
    assert_eq!(offsets(pivoted.slice("Anchor", 0, &[&[0, 4, 8, 3, 1], &[1, 0, 0, 0, 0]])), [[-5, -8]; 3]);
}

#[test]
fn profiles_unknown_chunks_and_wide_pixels_are_tolerated() {
    let profile =
        Ase::indexed([1, 1]).patch(34, &[2, 1]).chunk(0x2007, &[&words(&[2, 0]), &[0; 12], &dwords(&[3]), b"icc"]);
    let file = profile.chunk(0x7777, &[b"later"]).plain_layer().chunk(0x2020, &[&[0; 4]]).cel(0, &[4]);
    assert_eq!(file.indices(), [4]);
    assert!(format!("{:?}", decode(&file.bytes).unwrap().warnings).contains("its 2:1 pixels are drawn square"));
}

#[test]
fn a_file_of_any_colour_mode_gives_its_saved_palette() {
    for bits in [8, 16, 32] {
        assert_eq!(Ase::new([1, 1], bits).transparent(2).palette(&PALETTE).sprite().to_palette().unwrap(), PALETTE);
    }
}

#[test]
fn files_are_told_by_content_and_baked_with_an_aseprite_palette() {
    let folder = tempfile::TempDir::new().unwrap();
    let hero = Ase::indexed([2, 1]).plain_layer().cel(0, &[3, 2]).frame(40).cel(0, &[2, 3]);
    std::fs::write(folder.path().join("hero.png"), hero.bytes).unwrap();
    std::fs::write(folder.path().join("palette.aseprite"), Ase::new([1, 1], 32).palette(&PALETTE).bytes).unwrap();
    let baked = crate::bake(folder.path()).unwrap();
    let art = baked.pack().assets().art();
    let sheet = art.sheet(rushlight_api::Handle::new("hero")).unwrap();
    let views = [0, 1].map(|frame| art.atlas.view(art.frame(sheet, 0, frame).unwrap().image).unwrap());
    assert_eq!(views.map(|view| [view.get(0, 0), view.get(1, 0)]), [[3, 2], [2, 3]]);
}
