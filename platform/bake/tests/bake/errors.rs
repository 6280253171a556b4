//! Broken files.

use crate::folder::{Folder, PALETTE, rgba};
use crate::maps::{csv, map};
use rushlight_api::Random;
use rushlight_bake::bake;
use std::fs;

#[test]
fn one_run_names_every_broken_file_once() {
    let png = rgba(2, &PALETTE);
    let folder = map("", &csv("1,2"))
        .file("art/tiles.png", &png[..png.len() / 2])
        .file("b.png", "<html>")
        .file("c.gpl", "GIMP Palette\n1 2 3\n1 2 300\n")
        .picture("d.png", "111")
        .file("d.toml", "frame = [2, 1]")
        .file("e.toml", "")
        .file("f.toml", "version = 1\n\nfarmes = 2")
        .file("g.toml", "colour = 1\nversion = 2")
        .file("h.tmx", "<map>\n<layer>\n</map>");
    let expected = [
        "art/tiles.png: the PNG is cut short; ",
        "b.png: it is not a PNG image",
        "c.gpl:3: \"1 2 300\" is not a colour; ",
        "d.toml: the 3x1 image does not divide into 2x1 frames; ",
        "e.toml: there is no image called e; ",
        "f.toml:3: cannot use \"farmes = 2\"; the settings are",
        "g.toml:2: cannot use \"version = 2\"; ",
        "h.tmx:3: this is not valid XML",
    ];
    let errors = folder.errors();
    assert!(
        errors.len() == expected.len() && errors.iter().zip(expected).all(|(a, b)| a.starts_with(b)),
        "{errors:#?}"
    );
}

#[test]
fn a_missing_folder_is_an_error() {
    let errors = bake(&Folder::empty().0.path().join("gone")).unwrap_err().to_string();
    assert!(errors.contains("gone: cannot list the folder"), "{errors}");
}

#[test]
fn huge_and_deep_files_are_refused_from_their_headers() {
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 16_000, 16_000).write_header().unwrap());
    Folder::new().file("a.png", header).fails_with("a.png: it is too large, at 16000x16000");

    let huge = r#"<map width="16000" height="16000" tilewidth="1" tileheight="1"><layer><data encoding="csv">0</data></layer></map>"#;
    Folder::new().file("a.tmx", huge).fails_with("a.tmx:1: the map's layers have more than");
    map("", &"<group name=\"/>\">".repeat(100_000)).fails_with("maps/field.tmx: elements nest more than 64 deep");
}

#[test]
fn no_damage_to_any_file_causes_a_panic() {
    let folder = map("orientation=\"isometric\"", &csv("1,536870914"))
        .picture("objects/a-nu.png", "1234 1234")
        .file("objects/a-nu.toml", "version = 1\nframe = [2, 1]\nframes = 2\ndirections = 2\nanchor = [1, 1]")
        .file("objects.txt", "Name\tFrameCnt0\tFrameDelta0\tRadius\na\t2\t256\t0.5\n");
    let mut random = Random::new(11);
    for file in ["maps/field.tmx", "art/tiles.png", "palette.gpl", "objects/a-nu.toml", "objects.txt"] {
        let path = folder.0.path().join(file);
        let sound = fs::read(&path).unwrap();
        let mut refused = 0;
        for _ in 0..200 {
            let (mut bytes, at) = (sound.clone(), random.below(sound.len() as u32) as usize);
            match random.below(4) {
                0 => bytes.truncate(at),
                1 => bytes[at] = random.bits() as u8,
                2 => bytes[at] = b'0',
                _ => drop(bytes.splice(at..at, *b"9999")),
            }
            fs::write(&path, bytes).unwrap();
            refused += usize::from(bake(folder.0.path()).is_err());
        }
        assert!(refused > 20, "{file}");
        fs::write(&path, sound).unwrap();
    }
}
