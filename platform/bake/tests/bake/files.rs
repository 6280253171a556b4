//! How files are told apart, found and counted.

use crate::folder::{Folder, PALETTE, rgba};
use crate::maps::{csv, map};
use rushlight_bake::{Baker, Kind, Stage};
use std::sync::Mutex;

#[test]
fn a_format_is_told_by_its_contents() {
    let png = rgba(1, &[PALETTE[1]]);
    let baked = Folder::new().file("a.gif", &png).file("b", &png).file("c.WAV", &png).bake();
    assert!(["a", "b", "c"].iter().all(|&name| baked.pack().assets().sprite(name).is_some()));
    assert!(baked.warnings().is_empty());
    Folder::new().file("a.png", "").fails_with("a.png: it is not a PNG image");
    Folder::new().file("a", &png[..30]).fails_with("a: the PNG is cut short");
    Folder::new().file("a.gif", &png).file("A.png", &png).fails_with("a.gif: it has the same name as A.png");
}

#[test]
fn one_file_is_baked_with_what_it_refers_to_and_nothing_else() {
    let folder = map("", &csv("1,2")).file("maps/broken.png", "junk").file("art/tiles.gif", "junk");
    let folder = folder.picture("maps/field.png", "1").file("maps/field.toml", "frames = 1");
    let root = folder.0.path();
    let mut baker = Baker::of_file(&root.join("art/../maps/field.tmx"), None);
    let baked = baker.bake().unwrap();
    let subject = baked.subject().unwrap();
    assert!(subject.kind == Kind::Map && baked.pack().assets().map(subject.name.as_str()).is_some());

    std::fs::remove_file(root.join("art/tiles.png")).unwrap();
    assert_eq!(baker.bake().unwrap_err().problems().len(), 1);
    assert!(baker.files().iter().any(|path| path.to_string_lossy().to_lowercase().ends_with("tiles.png")));

    let errors = Baker::of_file(&root.join("gone.xyz"), None).bake().unwrap_err().to_string();
    assert!(errors.contains("gone.xyz: cannot read it"), "{errors}");
}

#[test]
fn progress_and_duplicates_are_counted() {
    let folder = Folder::new().picture("a.png", "120").picture("b.png", "012").picture("c.png", "4");
    let seen = Mutex::new(Vec::new());
    let note = |progress: rushlight_bake::Progress| {
        seen.lock().unwrap().extend((progress.done == progress.total).then_some((progress.stage, progress.total)));
    };
    let statistics = Baker::new(folder.0.path()).bake_with_progress(&note).unwrap().statistics();
    assert_eq!(*seen.lock().unwrap(), [(Stage::Reading, 4), (Stage::Cutting, 3)]);
    assert_eq!((statistics.files, statistics.duplicates, statistics.duplicate_bytes), (4, 1, 2));
}

#[test]
fn a_tileset_stands_for_its_image_and_an_object_table_brings_its_folder() {
    let folder = Folder::new()
        .picture("objects/lamp-nu.png", "1")
        .file("objects.txt", "Name\tFrameCnt0\nlamp\t1\n")
        .file("set.tsx", r#"<tileset tilewidth="1" tileheight="1"><image source="Objects\Lamp-nu.png"/></tileset>"#);
    let bake = |file| Baker::of_file(&folder.0.path().join(file), None).bake().unwrap();
    assert!(bake("set.tsx").subject().unwrap().name.ends_with("/objects/lamp-nu"));
    let table = bake("objects.txt");
    assert!(table.subject().unwrap().kind == Kind::ObjectTable && table.pack().assets().object("lamp").is_some());
}
