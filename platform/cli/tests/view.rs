//! `rushlight view` and `rushlight bake`, on files made here.

use crate::program::{Desk, expect_status};
use serde_json::json;
use std::fs;

type Pixel = [u8; 4];

const CLEAR: Pixel = [0; 4];
const RED: Pixel = [200, 30, 40, 255];
const BLACK: Pixel = [0, 0, 0, 255];
const WHITE: Pixel = [255; 4];

fn png(width: u32, pixels: &[Pixel]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, pixels.len() as u32 / width);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    bytes
}

/// A frame's width and pixels.
fn frame(desk: &Desk, number: u32) -> (u32, Vec<Pixel>) {
    let bytes = fs::read(desk.path(&format!("out/frame-{number:03}.png"))).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    assert_eq!(info.color_type, png::ColorType::Rgba);
    (info.width, pixels.as_chunks().0.to_vec())
}

fn listing(desk: &Desk) -> Vec<String> {
    let entries = fs::read_dir(desk.path("out")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn map(cells: &str) -> String {
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="3" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="2" columns="2">
        <image source="../art/tiles.png" width="2" height="1"/></tileset>
        <layer name="ground" width="3" height="1"><data encoding="csv">{cells}</data></layer></map>"#
    )
}

#[test]
fn an_image_comes_back_with_its_margins_and_its_straight_alpha() {
    let (desk, pixels) = (Desk::new(), [CLEAR, RED, BLACK, WHITE, CLEAR, [201, 7, 98, 3], [10, 250, 60, 128], CLEAR]);
    desk.write("a.png", png(4, &pixels));
    desk.run("view a.png --out out", 0);
    assert_eq!(frame(&desk, 0), (4, pixels.to_vec()));
}

#[test]
fn frames_come_direction_by_direction() {
    let (desk, pixels) = (Desk::new(), [RED, BLACK, WHITE, CLEAR]);
    desk.write("a.png", png(2, &pixels));
    desk.write("a.toml", "frame = [1, 1]\ndirections = 2\nanchor = [5, -7]");
    desk.run("view a.png --out out", 0);
    assert_eq!([0, 1, 2, 3].map(|number| frame(&desk, number)), pixels.map(|pixel| (1, vec![pixel])));
    assert_eq!(desk.json("out/info.json")["anchor"], json!([5, -7]));
}

#[test]
fn a_map_finds_its_tiles_in_another_folder() {
    let desk = Desk::new();
    desk.write("art/tiles.png", png(2, &[RED, WHITE]));
    desk.write("maps/a.tmx", map("2,0,1"));
    desk.run("view maps/a.tmx --out out", 0);
    assert_eq!(frame(&desk, 0), (3, vec![WHITE, CLEAR, RED]));
}

#[test]
fn a_palette_lists_its_colours_and_recolours_art() {
    let desk = Desk::new();
    desk.write("p.gpl", "GIMP Palette\n0 0 255\n210 20 30\n0 255 0\n0 255 0\n");
    desk.run("view p.gpl --out out", 0);
    assert_eq!(desk.json("out/info.json")["colors"], json!(["0000FF", "D2141E", "00FF00", "00FF00"]));
    desk.write("a.png", png(1, &[RED]));
    assert!(desk.run("view a.png --out out --palette p.gpl", 0).contains("warning"));
    assert_eq!(frame(&desk, 0).1, [[210, 20, 30, 255]]);
}

#[test]
fn a_sound_gives_its_rate_channels_and_frames() {
    let desk = Desk::new();
    let format = b"fmt \x10\0\0\0\x01\0\x02\0\x40\x1f\0\0\0\x7d\0\0\x04\0\x10\0";
    desk.write("a.wav", [&b"RIFF\x30\0\0\0WAVE"[..], format, b"data\x0c\0\0\0", &[1; 12]].concat());
    desk.run("view a.wav --out out", 0);
    let info = desk.json("out/info.json");
    assert_eq!([&info["rate"], &info["channels"], &info["frames"]], [8000, 2, 3]);
}

#[test]
fn only_an_earlier_runs_files_are_replaced() {
    let (desk, own) = (Desk::new(), png(1, &[WHITE]));
    desk.write("a.png", png(3, &[RED; 3]));
    desk.write("a.toml", "frames = 3");
    desk.write("out/frame-007.png", &own);
    desk.write("out/notes.txt", "mine");
    desk.run("view a.png --out out", 0);
    desk.write("a.toml", "frames = 1");
    desk.run("view a.png --out out", 0);
    let kept = ["frame-000.png", "frame-007.png", "info.json", "notes.txt"];
    assert_eq!(listing(&desk), kept);

    desk.write("broken.png", &own[..40]);
    assert!(desk.run("view broken.png --out out", 2).contains("broken.png"));
    assert!(desk.run("view out/frame-000.png --out out", 2).contains("another folder"));
    desk.write("out/frame-000.png", &own);
    assert!(desk.run("view a.png --out out", 2).contains("another folder"));
    assert_eq!(listing(&desk), kept);
    assert_eq!(fs::read(desk.path("out/frame-000.png")).unwrap(), own);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_remedy_is_named() {
    let desk = Desk::new();
    desk.write("a.png", png(1, &[RED]));
    let mut command = desk.command("view a.png");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("XDG_RUNTIME_DIR");
    let said = expect_status(command.output().unwrap(), 2);
    assert!(said.contains("no display") && said.contains("--out DIR"), "{said}");
}

#[test]
fn a_folder_is_refused_with_what_to_do_instead() {
    let desk = Desk::new();
    desk.write("art/a.png", png(1, &[RED]));
    assert!(desk.run("view art --out out", 2).contains("art: it is a folder; view one of its files"));
}

#[test]
fn a_bake_reports_duplicates_and_gives_the_same_bytes_anywhere() {
    let desk = Desk::new();
    for name in ["here/a.png", "here/b.png", "over/there/b.png", "over/there/a.png"] {
        desk.write(name, png(2, &[RED, WHITE, BLACK, RED]));
    }
    let said = desk.run("bake here --out 1.pack", 0);
    for part in ["baked 2 files", "2, with 2 frames", "1 frame, saving 4 bytes", "1 image on 1 page"] {
        assert!(said.contains(part), "{said}");
    }
    desk.run("bake over/there --out 2.pack", 0);
    assert_eq!(fs::read(desk.path("1.pack")).unwrap(), fs::read(desk.path("2.pack")).unwrap());
}

#[test]
fn a_mistyped_bake_loses_nothing() {
    let (desk, picture) = (Desk::new(), png(2, &[RED, WHITE]));
    desk.write("data/a.png", &picture);
    desk.write("empty/Thumbs.db", "");
    desk.run("bake data --out game.pack", 0);
    let pack = fs::read(desk.path("game.pack")).unwrap();

    assert!(desk.run("bake data --out data/a.png", 2).contains("not a pack"));
    assert_eq!(fs::read(desk.path("data/a.png")).unwrap(), picture);
    assert!(desk.run("bake empty --out game.pack", 2).contains("nothing to bake"));
    assert_eq!(fs::read(desk.path("game.pack")).unwrap(), pack);

    desk.write("game.pack", &pack[..3]);
    desk.run("bake data --out game.pack", 0);
    assert_eq!(fs::read(desk.path("game.pack")).unwrap(), pack);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a display"]
fn the_window_reloads_what_a_map_refers_to_and_outlives_a_broken_save() {
    use crate::window::{take_keyboard, xdotool};
    let (desk, _keyboard) = (Desk::new(), take_keyboard());
    desk.write("art/tiles.png", png(2, &[RED, WHITE]));
    desk.write("maps/a.tmx", map("2,0,1"));
    let mut viewer = desk.spawn("view maps/a.tmx");
    viewer.wait_for("started");
    desk.write("art/tiles.png", &png(2, &[RED, WHITE])[..40]);
    assert!(viewer.wait_for("bake_failed")["message"].as_str().unwrap().contains("tiles.png"));
    desk.write("art/tiles.png", png(2, &[BLACK, WHITE]));
    viewer.wait_for("assets_reloaded");
    let window = xdotool("search --sync --onlyvisible --name ^a.tmx...Rushlight$");
    xdotool(&format!("windowfocus --sync {window} sleep 0.2 key Escape"));
    viewer.finish();
}

#[test]
fn a_model_is_drawn_from_eight_sides_and_has_only_a_front() {
    let desk = Desk::new();
    let corners = [-1f32, -1.0, 0.0, 1.0, -1.0, 0.0, 0.0, 1.0, 0.0];
    desk.write("sail.bin", corners.map(f32::to_le_bytes).concat());
    let model = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "name": "door:sail", "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "emissiveFactor": [1, 0, 0] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "sail.bin", "byteLength": 36 }],
    });
    desk.write("sail.gltf", model.to_string());
    desk.run("view sail.gltf --out out", 0);
    let middle = |number| frame(&desk, number).1[256 * 512 + 256];
    assert_eq!([middle(0), middle(4), frame(&desk, 0).1[0]], [[255, 0, 0, 255], CLEAR, CLEAR]);
    let info: serde_json::Value = serde_json::from_slice(&fs::read(desk.path("out/info.json")).unwrap()).unwrap();
    assert_eq!(
        [&info["frames"], &info["triangles"], &info["roles"][0]["label"]],
        [&json!(8), &json!(1), &json!("sail")]
    );
}
