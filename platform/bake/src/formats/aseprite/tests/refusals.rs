use super::*;

#[track_caller]
fn refused(file: Ase, cause: &str) {
    let fault = format!("{:?}", decode(&file.bytes).err().expect("it should be refused"));
    assert!(fault.contains(cause), "{fault}");
}

fn one_layer() -> Ase {
    Ase::new([2, 2], 32).plain_layer()
}

fn every_feature(bits: u16) -> Ase {
    let pixels: Vec<u8> = (0..bits as u8).map(|byte| byte % 5 * if bits == 8 { 1 } else { 60 }).collect();
    Ase::new([4, 3], bits)
        .flags(7)
        .old_palette(4, &PALETTE)
        .palette(&PALETTE)
        .tileset(6, 2, [2, 2], &pixels)
        .layer(VISIBLE | BACKGROUND, IMAGE, 0, 0, 255)
        .layer(VISIBLE, GROUP, 0, 0, 255)
        .layer(VISIBLE, TILEMAP, 1, bits / 16 * 6, 255)
        .tags(&[("walk", [0, 1, 2, 1])])
        .slice("feet", 2, &[&[0, 1, 1, 2, 2, 1, 1]])
        .any_cel(0, [1, -1, 1], 255, 0, &[&words(&[4, 2]), &pixels])
        .tiles(2, [-1, 0, 0], &[1, 0xa000_0001])
        .frame(50)
        .cel(0, &pixels)
        .link(2, 0)
}

#[test]
fn damage_is_named_and_placed() {
    let cel = |size: &[u16], data: &[u8]| one_layer().any_cel(0, [0; 3], 255, 2, &[&words(size), data]);
    refused(cel(&[2, 2], &zlib(&[0; 15])), "the cel at byte 173 has damaged or missing pixels");
    refused(cel(&[1, 1], &[&zlib(&[0; 4])[..zlib(&[0; 4]).len() - 4], &[9; 4]].concat()), "damaged or missing pixels");
    refused(cel(&[1, 1], &zlib(&[0; 1 << 20])), "holds more pixels than its size says");
    refused(one_layer().cel(1, &[0; 4]), "is on layer 2, which does not exist");
    refused(one_layer().link(0, 0), "is linked to frame 1, which has no earlier cel");
    refused(one_layer().link(0, 1).frame(1).link(0, 0), "is linked to frame 2");
    refused(one_layer().layer(VISIBLE, IMAGE, 0, 19, 255), "unknown blend mode 19");
    refused(one_layer().patch(144, &[0; 4]), "the chunk at byte 144 is cut short");
    refused(one_layer().patch(0, b"ASEF"), "Adobe swatches");
    refused(Ase::new([1, 1], 8), "has no palette");
    let map = Ase::new([2, 2], 32).layer(VISIBLE, TILEMAP, 0, 0, 255).tiles(0, [0; 3], &[1]);
    refused(map.clone(), "a tileset that does not exist");
    refused(map.clone().tileset(5, 2, [2, 2], &[]), "a tileset in another file");
    refused(map.tileset(6, 2, [0, 2], &[]), "tiles of no size");
}

#[test]
fn huge_claims_are_refused_before_anything_is_unpacked() {
    refused(Ase::new([65_535; 2], 32), "too large, at 65535x65535");
    refused(Ase::new([4096; 2], 32).frame(1).frame(1), "in each of 3 frames");
    refused(one_layer().tileset(6, u32::MAX, [65_535; 2], &[]), "pixels of tiles");
    refused(one_layer().chunk(0x2019, &[&dwords(&[u32::MAX, 0, u32::MAX, 0, 0])]), "the palette at byte 173 is cut");
    let large = one_layer().any_cel(0, [0; 3], 255, 2, &[&words(&[8192; 2])]);
    refused((0..4).fold(large, |file, _| file.frame(1).link(0, 0)), "pixels in its visible cels");
    let nest =
        |size, depth| (0..depth).fold(Ase::new(size, 32).flags(3), |file, at| file.layer(VISIBLE, GROUP, at, 0, 255));
    refused(nest([1, 1], 66), "inside more than 64 groups");
    refused(nest([2048; 2], 5).layer(VISIBLE, IMAGE, 5, 0, 255).cel(5, &[0; 4]), "groups that are inside one another");
    let layers = |count| (0..count).fold(Ase::new([1, 1], 32), |file, _| file.plain_layer());
    refused(layers(4097), "limit of 4096 layers");
    refused((0..1024).fold(layers(4096), |file, _| file.frame(1)), "layers times frames");
}

#[test]
fn every_truncation_is_refused() {
    let whole = every_feature(32).bytes;
    assert!((0..whole.len()).all(|length| decode(&whole[..length]).is_err()));
}

#[test]
fn mutated_files_are_read_whole_or_refused() {
    let files = [8, 16, 32].map(every_feature);
    assert!(files.iter().all(|file| file.sprite().frames.len() == 2));
    crate::formats::mutations::read_whole_or_refuse(&files.map(|file| file.bytes), 5000, decode);
}
