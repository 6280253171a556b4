//! DC6, DCC, DT1 and GRP.

use crate::folder::Folder;
use rushlight_api::Handle;
use rushlight_bake::{Baked, Baker};

/// One frame of 4×3, at an offset of (-2, 0).
const DC6: &str = "06000000 01000000 00000000 EEEEEEEE 01000000 01000000 1C000000
    00000000 04000000 03000000 FEFFFFFF 00000000 00000000 50000000 11000000
    010582010680 040102030480 8102070780 EEEEEE";
/// Three frames of 4×2: a new cell, an equal cell, and a cell that changes one colour.
const DCC: &str = "740601 03000000 01000000 00000000 13000000 00000000 C2CC0C00 89031207 240E0400 80000042 05
    00000000000000000000 00000000000000000000 00000000000000000000 8A0818C12A120D";
const IDX: &str = "15000000 22000000";
const GRP: &str = "0400030002000200 0401020707 00 06000105020106  0200010000000000 0400020009";

fn hex(text: &str) -> Vec<u8> {
    let digits: Vec<u8> = text.chars().filter_map(|c| c.to_digit(16)).map(|digit| digit as u8).collect();
    digits.chunks(2).map(|pair| pair[0] << 4 | pair[1]).collect()
}

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// Entry 255 repeats entry 0, for the formats in which that is opaque.
fn folder() -> Folder {
    Folder::empty().file("palette.act", (0..255).chain([0]).flat_map(|grey| [grey; 3]).collect::<Vec<u8>>())
}

/// A trimmed frame's offset from its anchor, and its rows, with a dot for a clear pixel.
fn frame(baked: &Baked, direction: u32, frame: u32) -> ([i32; 2], String) {
    let art = baked.pack().assets().art();
    let frame = art.frame(art.sheet(Handle::new("a")).unwrap(), direction, frame).unwrap();
    let Some(view) = art.atlas.view(frame.image) else { return ([0, 0], String::new()) };
    let pixel = |x, y| match view.get(x, y) {
        0 => '.',
        index => char::from(b'0' + index % 255),
    };
    let row = |y| (0..40).map(|x| pixel(x, y)).collect::<String>().trim_end_matches('.').to_owned();
    (frame.offset.map(i32::from), (0..20).map(row).collect::<Vec<_>>().join(" ").trim_end().to_owned())
}

/// Bakes seeded mutations of a file. Each must bake, or fail with an error that names a file.
pub fn survives_mutation(mut folder: Folder, name: &str, sound: &[u8]) {
    let rounds = std::env::var("RUSHLIGHT_FUZZ_ROUNDS").map_or(40, |rounds| rounds.parse().unwrap());
    let mut state = 0x9e37_79b9_7f4a_7c15u64;
    let mut random = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let mut baker = Baker::new(folder.0.path());
    for _ in 0..rounds {
        let mut bytes = sound.to_vec();
        for _ in 0..=random(3) {
            let at = random(bytes.len());
            match random(12) {
                0 => bytes.truncate(at + 1),
                1 => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 255),
                2..5 => bytes[at] = [0, 1, 127, 128, 255][random(5)],
                5..8 => bytes[at] = random(256) as u8,
                _ => bytes[at] ^= 1 << random(8),
            }
        }
        folder = folder.file(name, &bytes);
        if let Err(errors) = baker.bake() {
            assert!(errors.problems().iter().all(|problem| problem.path().is_file()), "{errors}");
        }
    }
}

#[test]
fn dc6_rows_run_upward_unless_flipped() {
    let mut bytes = hex(DC6);
    assert_eq!(frame(&folder().file("a.bin", &bytes).bake(), 0, 0), ([-2, -2], ".77 1234 5..6".into()));
    bytes[28] = 1;
    assert_eq!(frame(&folder().file("a.dc6", &bytes).bake(), 0, 0).1, "5..6 1234 .77");
}

#[test]
fn an_object_whose_file_has_its_own_anchor_needs_no_settings() {
    let folder = folder().file("objects/lamp-nu.dc6", hex(DC6)).file("objects.txt", "Name\tFrameCnt0\nlamp\t1\n");
    assert_eq!(folder.bake().warnings(), []);
}

#[test]
fn dcc_cells_are_new_equal_or_masked() {
    let baked = folder().file("a.dcc", hex(DCC)).bake();
    for (number, rows) in (0..).zip([".77 5555", ".77 5555", "95.9 ..59"]) {
        assert_eq!(frame(&baked, 0, number), ([-2, -1], rows.into()));
    }
}

#[test]
fn diablos_directions_come_clockwise_from_south() {
    for order in [&[4, 0, 5, 1, 6, 2, 7, 3][..], &[4, 8, 0, 9, 5, 10, 1, 11, 6, 12, 2, 13, 7, 14, 3, 15]] {
        let count = order.len() as i32;
        let mut bytes = words(&[6, 1, 0, 0, count, 1]);
        bytes.extend((0..count).flat_map(|direction| words(&[24 + 4 * count + 35 * direction])));
        // Each frame is one pixel, as far to the right as its place in the file.
        bytes.extend((0..count).flat_map(|x| [words(&[0, 1, 1, x, 0, 0, 0, 3]), vec![1, 1, 0x80]].concat()));
        let baked = folder().file("a.dc6", bytes).bake();
        assert_eq!((0..count as u32).map(|direction| frame(&baked, direction, 0).0[0]).collect::<Vec<_>>(), order);
    }
}

/// Two frames of an animated floor in the wrong order, with a wall between them.
fn dt1() -> Vec<u8> {
    let wall = vec![1, 2, 5, 6, 0, 0, 0, 1, 7, 1, 1, 8];
    let tiles = [(0x100, 0, 1, 0, 1, vec![2; 256]), (0, 1, 9, -32, 0x1001, wall), (0x100, 0, 0, 0, 1, vec![1; 256])];
    let mut bytes = [words(&[7, 6]), vec![0; 260], words(&[3, 276])].concat();
    let mut blocks = Vec::new();
    for (flags, kind, number, y, format, data) in tiles {
        let (table, length) = (276 + 3 * 96 + blocks.len() as i32, data.len() as i32);
        bytes.extend(words(&[0, flags << 16, -128, 160, 0, kind, 2, 3, number]));
        bytes.extend([vec![0; 36], words(&[table, 20 + length, 1, 0, 0, 0])].concat());
        blocks.extend([words(&[y << 16 | 64, 0, length << 16 | format, 0, 20]), data].concat());
    }
    [bytes, blocks].concat()
}

#[test]
fn dt1_has_diamonds_walls_and_animations() {
    let baked = folder().file("a.dt1", dt1()).bake();
    let widths = [4, 8, 12, 16, 20, 24, 28, 32, 28, 24, 20, 16, 12, 8, 4];
    let diamond = |digit: &str| widths.map(|width| ".".repeat(16 - width / 2) + &digit.repeat(width)).join(" ");
    assert_eq!(frame(&baked, 0, 0), ([64, 0], diamond("1")));
    assert_eq!(frame(&baked, 0, 1), ([64, 0], diamond("2")));
    assert_eq!(frame(&baked, 0, 2), ([64, -32], ".56 7.8".into()));
    let sprite = baked.pack().assets().sprite("a").unwrap();
    assert_eq!([127, 128, 256].map(|ms| sprite.frame_at("0-2-3", ms)), [0, 1, 0].map(Some));
    assert_eq!(sprite.frame_at("1-2-3", 500), Some(2));
}

#[test]
fn a_grp_has_anchors_and_an_opaque_index_0() {
    for (index, pack) in [("a.idx", "a.grp"), ("a.IDX", "a.GRP"), ("a.sdx", "a.smp")] {
        let baked = folder().file(index, hex(IDX)).file(pack, hex(GRP)).bake();
        assert_eq!(frame(&baked, 0, 0), ([-2, -2], ".77  5..6".into()));
        assert_eq!(frame(&baked, 0, 1), ([0, 0], "09".into()));
    }
}

#[test]
fn an_empty_grp_entry_keeps_its_number() {
    let baked = folder().file("a.idx", words(&[0x15, 0x15, 0x22])).file("a.grp", hex(GRP)).bake();
    assert_eq!([1, 2].map(|number| frame(&baked, 0, number).1), ["", "09"]);
}

#[test]
fn a_grp_needs_its_own_index() {
    folder().file("a.grp", hex(GRP)).fails_with("a.grp: its index is missing");
    folder().file("a.grp", hex(GRP)).file("a.idx", words(&[99])).fails_with("a.grp: its index puts entry 0 at");
}

#[test]
fn an_index_given_alone_stands_for_its_pack() {
    let folder = folder().file("a.idx", hex(IDX)).file("a.GRP", hex(GRP)).file("b.sdx", hex(IDX));
    let folder = folder.file("grey.act", [7; 768]);
    let root = folder.0.path();
    let bake = |file| rushlight_bake::Baker::of_file(&root.join(file), Some(&root.join("grey.act"))).bake();
    assert!(bake("a.idx").unwrap().bytes() == bake("a.GRP").unwrap().bytes());
    let errors = bake("b.sdx").unwrap_err().to_string();
    assert!(errors.contains("b.sdx: it is an index without its pack; put b.smp beside it"), "{errors}");
}

#[test]
fn huge_claims_are_refused() {
    let patched = |at: usize, values: &[i32]| {
        let mut bytes = hex(DC6);
        bytes[at..at + 4 * values.len()].copy_from_slice(&words(values));
        folder().file("a.dc6", bytes)
    };
    patched(16, &[65_536, 65_536]).fails_with("a.dc6: at byte 16, it claims");
    patched(32, &[100_000, 3]).fails_with("a.dc6: at byte 28, a frame is too large");
    patched(32, &[16_000, 16_000]).fails_with("a.dc6: at byte 28, the frames pass");
    patched(32, &[3, 3]).fails_with("a.dc6: at byte 63, a run of pixels leaves");
    folder().file("a.dcc", &hex(DCC)[..75]).fails_with("a.dcc: at byte");
}

#[test]
fn mutated_sprites_never_panic() {
    survives_mutation(folder(), "a.dc6", &hex(DC6));
    survives_mutation(folder(), "a.dcc", &hex(DCC));
    survives_mutation(folder(), "a.dt1", &dt1());
    survives_mutation(folder().file("a.idx", hex(IDX)), "a.grp", &hex(GRP));
    survives_mutation(folder().file("a.grp", hex(GRP)), "a.idx", &hex(IDX));
}
