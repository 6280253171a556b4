use super::*;
use DisposalMethod::{Background, Keep, Previous};

const PALETTE: [u8; 12] = [0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 3];

fn patch([left, top, width]: [u16; 3], indices: &[u8], dispose: DisposalMethod) -> gif::Frame<'static> {
    let (height, buffer) = (indices.len() as u16 / width, indices.to_vec().into());
    gif::Frame { left, top, width, height, buffer, dispose, ..Default::default() }
}

fn file([width, height]: [u16; 2], palette: &[u8], patches: &[gif::Frame]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette).unwrap();
    patches.iter().for_each(|patch| encoder.write_frame(patch).unwrap());
    encoder.into_inner().unwrap()
}

/// Each frame's levels of blue, with a dot where it is transparent.
fn shown(bytes: &[u8]) -> Vec<String> {
    let digit = |color: u32| if color >> 24 == 0 { '.' } else { char::from(b'0' + color as u8) };
    let frames = decode(bytes).unwrap().value.frames.into_iter().map(|frame| match frame.picture.pixels {
        Pixels::Indexed { palette, indices } => indices.iter().map(|&i| digit(palette[usize::from(i)])).collect(),
        Pixels::Direct(colors) => colors.into_iter().map(digit).collect(),
        _ => panic!("a GIF has its own colours"),
    });
    frames.collect()
}

fn fault(bytes: &[u8]) -> String {
    format!("{:?}", decode(bytes).err().expect("it should be refused"))
}

fn disposals() -> Vec<u8> {
    let patches = [
        patch([3, 0, 1], &[2], Previous),
        patch([0, 0, 3], &[0, 0, 0], Keep),
        gif::Frame { transparent: Some(0), ..patch([0, 0, 2], &[1, 0], Previous) },
        gif::Frame { transparent: Some(1), ..patch([1, 0, 2], &[2, 1], Background) },
        patch([3, 0, 1], &[1], Keep),
    ];
    file([4, 1], &PALETTE, &patches)
}

#[test]
fn frames_are_disposed_of_as_in_a_browser() {
    assert_eq!(shown(&disposals()), ["...3", "111.", "211.", "131.", "1..2"]);
}

#[test]
fn one_palette_keeps_its_indices_even_of_equal_colours() {
    let bytes = file([4, 1], &PALETTE, &[gif::Frame { transparent: Some(1), ..patch([0, 0, 4], &[3, 2, 1, 0], Keep) }]);
    let expected =
        Pixels::Indexed { palette: vec![0xff00_0001, 2, 0xff00_0003, 0xff00_0003], indices: vec![3, 2, 1, 0] };
    assert_eq!(decode(&bytes).unwrap().value.frames[0].picture.pixels, expected);
}

#[test]
fn a_full_palette_still_leaves_room_for_transparency() {
    let bytes = file([257, 1], &[0; 768], &[patch([0, 0, 256], &(0..=255).collect::<Vec<_>>(), Keep)]);
    assert_eq!(shown(&bytes), ["0".repeat(256) + "."]);
}

#[test]
fn a_local_palette_colours_only_its_own_frame() {
    let local = gif::Frame { palette: Some(vec![0, 0, 7, 0, 0, 8]), ..patch([1, 0, 2], &[0, 3], Keep) };
    let bytes = file([3, 1], &PALETTE, &[patch([0, 0, 1], &[0], Keep), local, patch([2, 0, 1], &[1], Keep)]);
    assert_eq!(shown(&bytes), ["1..", "17.", "172"]);
}

#[test]
fn interlaced_rows_are_put_in_order() {
    let palette: Vec<u8> = (0..10).flat_map(|blue| [0, 0, blue]).collect();
    let rows = gif::Frame { interlaced: true, ..patch([0, 0, 1], &[0, 8, 4, 2, 6, 1, 3, 5, 7, 9], Keep) };
    assert_eq!(shown(&file([1, 10], &palette, &[rows])), ["0123456789"]);
}

#[test]
fn the_first_frame_grows_the_canvas_and_later_ones_are_clipped() {
    let patches =
        [patch([0, 0, 2], &[0; 4], Keep), patch([1, 1, 2], &[1; 4], Background), patch([9, 0, 1], &[2], Keep)];
    let bytes = file([1, 1], &PALETTE, &patches);
    assert_eq!(shown(&bytes), ["1111", "1112", "111."]);
    assert!(format!("{:?}", decode(&bytes).unwrap().warnings).contains("outside its canvas"));
}

#[test]
fn delays_are_hundredths_and_the_shortest_mean_a_tenth() {
    let patches = [0, 1, 2, 65_535].map(|delay| gif::Frame { delay, ..patch([0, 0, 1], &[0], Keep) });
    let frames = decode(&file([1, 1], &PALETTE, &patches)).unwrap().value.frames;
    assert_eq!(frames.iter().map(|frame| frame.duration_ms).collect::<Vec<_>>(), [100, 100, 20, 655_350]);
}

#[test]
fn a_short_file_never_passes_in_silence() {
    let whole = disposals();
    assert!(decode(&[&whole[..], b"padding"].concat()).unwrap().warnings.is_empty());
    assert_eq!(shown(&whole[..whole.len() - 1]), shown(&whole));
    assert!(fault(&whole[..whole.len() - 3]).contains("cut short at frame 5"));
    for length in 0..whole.len() {
        assert!(decode(&whole[..length]).map_or(true, |decoded| decoded.warnings.len() == 1), "{length}");
    }
}

#[test]
fn huge_claims_are_refused_before_anything_is_unpacked() {
    let dot = patch([0, 0, 1], &[0], Keep);
    assert!(fault(&file([65_535; 2], &PALETTE, std::slice::from_ref(&dot))).contains("too large, at 65535x65535"));
    assert!(fault(&file([4096; 2], &PALETTE, &vec![dot.clone(); 9])).contains("in each of 3 frames"));
    let mut huge = dot.clone();
    huge.make_lzw_pre_encoded();
    (huge.width, huge.height) = (65_535, 65_535);
    let mut encoder = gif::Encoder::new(Vec::new(), 1, 1, &PALETTE).unwrap();
    encoder.write_frame(&dot).unwrap();
    encoder.write_lzw_pre_encoded_frame(&huge).unwrap();
    assert!(fault(&encoder.into_inner().unwrap()).contains("too large by frame 2"));
}

#[test]
fn mutated_files_are_read_whole_or_refused() {
    crate::formats::mutations::read_whole_or_refuse(&[disposals()], 2000, decode);
}
