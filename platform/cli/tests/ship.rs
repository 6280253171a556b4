//! What `ship` refuses, and how a shipped folder is checked. `.ci/check-ship` builds a real player.

use crate::fixture::desk_with_game;
use crate::program::Desk;
use serde_json::json;
use std::env::consts::DLL_SUFFIX;
use std::fs;

/// Expects a refusal that has `cause`, before anything is built.
#[track_caller]
fn refuse(desk: &Desk, arguments: &str, cause: &str) {
    let said = desk.run(&format!("ship {arguments}"), 2);
    assert!(said.contains(cause) && !said.contains("building"), "{said}");
}

/// A stamp for files that all hold `123456789`, whose CRC-32 is the algorithm's published check value.
fn stamp(version: u32, names: &[&str]) -> String {
    let sum = json!({ "bytes": 9, "crc32": 0xcbf4_3926_u32 });
    let files: serde_json::Map<_, _> = names.iter().map(|&name| (name.into(), sum.clone())).collect();
    json!({ "format": "rushlight-ship", "version": version, "engine": "0.1.0", "target": "a-system", "files": files })
        .to_string()
}

#[test]
fn nothing_that_ship_did_not_make_is_overwritten() {
    let desk = desk_with_game();
    let (escaping, newer) = (stamp(1, &["../file"]), stamp(2, &[]));
    let theirs = [
        ("file", "mine"),
        ("used/game.pack", "mine"),
        ("taken.zip", "mine"),
        ("alike/shipped.json", "{}"),
        ("escaping/shipped.json", &escaping),
        ("newer/shipped.json", &newer),
    ];
    theirs.iter().for_each(|(name, text)| desk.write(name, text));
    for out in ["used", "used/", ".", "game", "game/src/..", "alike", "escaping"] {
        refuse(&desk, &format!("game --out {out}"), "`ship` did not make it");
    }
    refuse(&desk, "game --out taken", "taken.zip: `ship` did not write this");
    refuse(&desk, "game --out newer", "a newer Rushlight");
    refuse(&desk, "game --out file", "this is a file");
    refuse(&desk, "game --out file/below", "cannot write it");
    refuse(&desk, "game --out game.zip", "named after the folder");
    refuse(&desk, "game --out game/data/dist", "in the game's data");
    theirs.iter().for_each(|(name, text)| assert_eq!(fs::read_to_string(desk.path(name)).unwrap(), *text));
    assert!(!desk.path("taken").exists() && !desk.path("game/data/dist").exists());
}

#[cfg(unix)]
#[test]
fn links_are_seen_through() {
    let desk = desk_with_game();
    for (link, target) in [("art", "game/data"), ("code", "game/src"), ("lost", "nowhere"), ("dist.zip", "nowhere")] {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
    }
    refuse(&desk, "game --out art/dist", "in the game's data");
    refuse(&desk, "game --out code", "`ship` did not make it");
    refuse(&desk, "game --out lost", "this link leads nowhere");
    refuse(&desk, "game --out dist", "dist.zip: `ship` did not write this");
    refuse(&desk, "game --out missing/../game", "`..` follows");
}

#[test]
fn a_broken_game_writes_nothing() {
    let desk = desk_with_game();
    refuse(&desk, "--out dist", "there is no Cargo.toml here");
    desk.write("game/data/hero.png", "not a picture");
    refuse(&desk, "game --out dist", "hero.png");
    desk.write("game/Cargo.toml", "[package");
    refuse(&desk, "game --out dist", "does not build");
    assert!(!desk.path("dist").exists() && !desk.path("dist.zip").exists());
}

/// A wrapper stops the compiler at its first call with our flags, and says what they were.
#[cfg(unix)]
#[test]
fn the_developers_flags_are_kept_beside_ours() {
    use std::os::unix::fs::PermissionsExt;
    let desk = desk_with_game();
    desk.write("wrapper", "#!/bin/sh\ncase \"$*\" in *--remap*) echo \"error: $*\" >&2; exit 1;; esac\nexec \"$@\"\n");
    fs::set_permissions(desk.path("wrapper"), fs::Permissions::from_mode(0o755)).unwrap();
    let remap = format!("--remap-path-prefix={}=game", desk.path("game").canonicalize().unwrap().display());
    for (key, flag) in [("build", "--cfg=first"), ("target.'cfg(unix)'", "--cfg=second")] {
        desk.write("game/.cargo/config.toml", format!("{key}.rustflags = '{flag}'"));
        let mut command = desk.command("ship game --out dist");
        command
            .env("RUSTC_WRAPPER", desk.path("wrapper"))
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_ENCODED_RUSTFLAGS");
        let said = crate::program::expect_status(command.output().unwrap(), 2);
        assert!(said.contains(flag) && said.contains(&remap), "{said}");
    }
    assert!(!desk.path("dist").exists());
}

#[test]
fn a_missing_or_damaged_file_is_named_before_anything_is_loaded() {
    let desk = Desk::new();
    let library = format!("game{DLL_SUFFIX}");
    let names = [library.as_str(), "game.pack"];
    desk.write("dist/shipped.json", stamp(1, &names));
    for (name, other) in [(names[0], names[1]), (names[1], names[0])] {
        desk.write(&format!("dist/{other}"), "123456789");
        for (text, cause) in [(Some("1234"), "4 bytes, not 9"), (Some("123456788"), "checksum"), (None, "missing")] {
            let path = desk.path(&format!("dist/{name}"));
            text.map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text)).unwrap();
            let said = desk.run("play dist --headless", 2);
            assert!(
                [name, cause, "download"].iter().all(|part| said.contains(part)) && !said.contains(other),
                "{said}"
            );
        }
    }
    desk.write("other/shipped.json", stamp(1, &["game.other"]));
    assert!(desk.run("play other --headless", 2).contains("the game is for a-system"));
}
