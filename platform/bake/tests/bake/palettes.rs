//! Palette files of every kind.

use crate::classic::survives_mutation;
use crate::folder::Folder;
use rushlight_bake::{Baker, Kind};

const TWO: [u32; 2] = [0xff01_0203, 0xfffa_8040];
const GIMP: &str = "GIMP Palette\nName: Two\nColumns: 2\n#\n  1   2   3 Dark\n250 128  64 100\n";
const JASC: &str = "JASC-PAL\n0100\n2\n1 2 3\n250 128 64\n";
const HEX: &str = "010203\nfa8040\n";
const PAINT_NET: &str = "; paint.net Palette File\n; Two colours\nFF010203\nFFFA8040\n";
const RIFF: &[u8] = b"RIFF\x18\0\0\0PAL data\x0c\0\0\0\0\x03\x02\0\x01\x02\x03\0\xfa\x80\x40\x04";

/// The colours, and the number of warnings.
fn read(name: &str, contents: impl AsRef<[u8]>) -> (Vec<u32>, usize) {
    let folder = Folder::empty().file(name, contents);
    let baked = Baker::of_file(&folder.0.path().join(name), None).bake().unwrap_or_else(|errors| panic!("{errors}"));
    match &baked.subject().unwrap().kind {
        Kind::Palette(colors) => (colors.clone(), baked.warnings().len()),
        other => panic!("{name} is {other:?}"),
    }
}

fn padded(start: &[u8], length: usize) -> Vec<u8> {
    start.iter().copied().chain(std::iter::repeat(0)).take(length).collect()
}

#[test]
fn a_palette_is_known_by_its_content() {
    for contents in [GIMP, JASC, HEX, PAINT_NET].map(str::as_bytes).into_iter().chain([RIFF]) {
        for name in ["a.pal", "a.txt", "a.gpl", "a"] {
            assert_eq!(read(name, contents), (TWO.to_vec(), 0));
        }
    }
}

#[test]
fn text_reads_the_same_however_it_is_saved() {
    for text in [GIMP, JASC, HEX, PAINT_NET] {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            format!("\u{feff}\n{}", text.replace('\n', " \r\n\r\n")),
            text.replace(' ', "\t").replace('\n', "\r"),
            text.to_lowercase(),
            text.to_uppercase().trim_end().to_owned(),
        ];
        for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(read("a.txt", saved).0, TWO);
        }
    }
    assert_eq!(read("a.hex", "# Two\n#010203, 0xFA8040 // warm").0, TWO);
}

#[test]
fn alpha_is_kept() {
    for text in ["80010203", "#01020380", "JASC-PAL\n0100\n1\n1 2 3 128", "GIMP Palette\nChannels: RGBA\n1 2 3 128"] {
        assert_eq!(read("a.txt", text).0, [0x8001_0203]);
    }
}

#[test]
fn bare_triples_are_read_as_their_extension_says() {
    let (bright, dark) = (padded(&[1, 2, 200], 768), padded(&[1, 2, 63], 768));
    let cases = [
        ("a.act", &bright, 0xff01_02c8, 0),
        ("a.pal", &bright, 0xff01_02c8, 0),
        ("a.col", &bright, 0xff01_02c8, 0),
        ("PAL.DAT", &bright, 0xffc8_0201, 0),
        ("a.col", &dark, 0xff04_08fc, 0),
        ("a.pal", &dark, 0xff04_08fc, 1),
        ("a.act", &dark, 0xff01_023f, 0),
    ];
    for (name, bytes, first, warnings) in cases {
        let (colors, count) = read(name, bytes);
        assert_eq!((colors.len(), colors[0], count), (256, first, warnings), "{name}");
    }
}

#[test]
fn text_of_768_bytes_is_still_text() {
    assert_eq!(read("a.pal", "fa8040\r\n".repeat(96)).0, [TWO[1]; 96]);
}

#[test]
fn an_act_has_a_count_and_a_transparent_entry() {
    let act = |trailer: [u8; 4]| read("a.act", [padded(&[1, 2, 3, 250, 128, 64], 768), trailer.into()].concat()).0;
    assert_eq!(act([0, 2, 255, 255]), TWO);
    assert_eq!(act([0, 2, 0, 1]), [TWO[0], 0x00fa_8040]);
}

#[test]
fn a_pl2_begins_with_its_palette() {
    let (colors, _) = read("pal.pl2", padded(&[1, 2, 3, 0, 250, 128, 64, 0], 443_175));
    assert_eq!((colors.len(), &colors[..2]), (256, &TWO[..]));
}

#[test]
fn a_slip_is_refused_and_never_shifts_the_other_colours() {
    let fails = |name, contents: &[u8], start| Folder::empty().file(name, contents).fails_with(start);
    fails("a.hex", b"#010203\n#fa804\n#000000", "a.hex:2: \"#fa804\" is not a colour");
    fails("a.hex", b"#010203\n#fa8o40", "a.hex:2: \"#fa8o40\" is not a colour");
    fails("a.pal", JASC.replace("\n2\n", "\n3\n").as_bytes(), "a.pal:3: it promises 3 colours and has 2");
    fails("a.hex", "000000\n".repeat(257).as_bytes(), "a.hex:257: there are more than 256");
    fails("a.pal", &RIFF[..30], "a.pal: the RIFF palette is cut short");
    fails("a.act", &[0; 700], "a.act: it is not a palette that we know");
    fails("a.gpl", b"", "a.gpl: there are no colours");
}

#[test]
fn mutated_palettes_never_panic() {
    for bytes in [GIMP, JASC, PAINT_NET].map(str::as_bytes).into_iter().chain([RIFF, &[1; 772]]) {
        survives_mutation(Folder::empty(), "a.pal", bytes);
    }
}
