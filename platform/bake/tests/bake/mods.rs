//! Mods, held against a plain bake of one folder with the files that should remain.

use crate::folder::{Folder, PALETTE, cell, digits, gif};
use rushlight_api::Handle;
use rushlight_bake::{BakeErrors, Baked, Baker, Layer, bundle};
use std::path::Path;

const TILESET: &str = r#"<tileset name="t" tilewidth="2" tileheight="1" tilecount="2" columns="2">
    <image source="ground.gif" width="4" height="1"/></tileset>"#;

fn map(tileset: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="1">
        <tileset firstgid="1" source="{tileset}"/>
        <layer name="floor" width="2" height="1"><data encoding="csv">2,1</data></layer></map>"#
    )
}

/// The game's files that no mod here replaces.
fn common() -> Folder {
    Folder::new().file("tiles/ground.tsx", TILESET).file("Hero.toml", "anchor = \"center\"").file("rules.csv", "a")
}

fn game() -> Folder {
    let picture = |indices: &[u8]| gif(indices.len() as u16, &PALETTE, Some(0), indices);
    common()
        .file("tiles/ground.gif", picture(&[1, 1, 2, 2]))
        .file("Hero.gif", picture(&[1, 1]))
        .file("Seer.lua", "old")
        .file("mods/shipped/seer.lua", "shipped")
}

fn bundled(game: &Folder) -> Layer {
    Layer::bundled(bundle(game.0.path()).unwrap().into(), Path::new("data")).unwrap()
}

fn bake(game: Layer, mods: &[&Folder]) -> Result<Baked, BakeErrors> {
    Baker::layered(game, mods.iter().map(|folder| Layer::confined(folder.0.path()))).bake()
}

#[track_caller]
fn refusal(folder: &Folder) -> String {
    bake(bundled(&game()), &[folder]).unwrap_err().to_string()
}

#[test]
fn mods_give_the_pack_of_the_merged_folder_from_a_folder_or_a_bundle() {
    let added =
        |folder: Folder| folder.picture("tiles/ground.png", "4411").file("maps/new.tmx", map("../tiles/ground.tsx"));
    let first = added(Folder::empty()).picture("hero.png", "22").file("seer.lua", "first");
    let second = Folder::empty().picture("HERO.png", "4 4").file("SEER.LUA", "second");
    let merged = added(common()).picture("Hero.png", "4 4").file("Seer.lua", "second").bake();
    assert_eq!(digits(cell(&merged, Handle::new("Hero"), 0, 0)), "4 4");

    let game = game();
    for layer in [Layer::folder(game.0.path()), bundled(&game)] {
        assert!(bake(layer.clone(), &[]).unwrap().pack() == game.bake().pack());
        let baked = bake(layer.clone(), &[&first, &second]).unwrap();
        assert!(baked.pack() == merged.pack() && baked.warnings().is_empty());
        let shipped = Baker::layered(layer.clone(), layer.mods().remove("shipped")).bake().unwrap();
        assert_eq!(shipped.pack().assets().text("Seer.lua"), Some("shipped"));
    }
}

#[test]
fn a_file_taken_out_of_a_mod_gives_the_games_back() {
    let (game, over) = (game(), Folder::empty().picture("Hero.png", "4"));
    let mut baker = Baker::layered(Layer::folder(game.0.path()), [Layer::confined(over.0.path())]);
    assert!(baker.bake().unwrap().pack() != game.bake().pack());
    std::fs::remove_file(over.0.path().join("Hero.png")).unwrap();
    let baked = baker.bake().unwrap();
    assert!(baked.pack() == game.bake().pack());
    assert!(baked.warnings()[0].to_string().contains("the mod is empty"));
}

#[test]
fn a_mistake_is_placed_in_the_mods_own_file() {
    let broken = Folder::empty().file("hero.png", "\u{89}PNG");
    assert!(refusal(&broken).starts_with(broken.0.path().join("hero.png").to_str().unwrap()));
    let nested = Folder::empty().file("unzipped/seer.lua", "new");
    let baked = bake(bundled(&game()), &[&nested]).unwrap();
    assert!(baked.warnings()[0].to_string().contains("replaces nothing, but its folder unzipped would"));
}

#[test]
fn no_reference_leaves_a_mod() {
    let outside = game();
    let name = outside.0.path().file_name().unwrap().to_str().unwrap();
    for root in [format!("../{name}"), outside.0.path().to_str().unwrap().replace('\\', "/")] {
        for (file, text, cause) in [
            ("new.tmx", map(&format!("{root}/tiles/ground.tsx")), "is outside the mod"),
            ("Hero.toml", format!("palette = '{root}/palette.gpl'"), "there is no palette at"),
        ] {
            let said = refusal(&Folder::empty().file(file, text));
            assert!(said.contains(cause), "{said}");
        }
        let tileset = TILESET.replace("ground.gif", &format!("{root}/tiles/ground.gif"));
        let said = refusal(&Folder::empty().file("new.tmx", map("own.tsx")).file("own.tsx", tileset));
        assert!(said.contains("is outside the mod"), "{said}");
    }
}

#[test]
#[cfg(unix)]
fn links_may_lead_only_within_a_mod() {
    let outside = Folder::empty().file("notes/mine.csv", "private");
    for (name, target) in [("a.csv", "notes/mine.csv"), ("folder", "notes"), ("pack.idx", "notes/mine.csv")] {
        let over = Folder::empty().file(if name == "pack.idx" { "pack.grp" } else { "b.csv" }, "");
        std::os::unix::fs::symlink(outside.0.path().join(target), over.0.path().join(name)).unwrap();
        let said = refusal(&over);
        assert!(said.contains("a link that leads outside the mod") && !said.contains("mine"), "{said}");
    }
    let over = Folder::empty().file("a.csv", "own");
    std::os::unix::fs::symlink("a.csv", over.0.path().join("rules.csv")).unwrap();
    assert_eq!(bake(bundled(&game()), &[&over]).unwrap().pack().assets().text("rules.csv"), Some("own"));
}

#[test]
fn a_damaged_bundle_is_refused() {
    let whole = bundle(Folder::empty().file("a.csv", "text").0.path()).unwrap();
    let opens = |bytes: Vec<u8>| Layer::bundled(bytes.into(), Path::new("data")).is_ok();
    assert!(opens(whole.clone()));
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 1;
        assert!(!opens(changed) && !opens(whole[..at].into()), "byte {at}");
    }
}
