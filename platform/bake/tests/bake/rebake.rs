//! A baker that remembers must agree with one that does not, and do less.

use crate::folder::{Folder, PALETTE, indexed, rgba};
use png::BitDepth;
use rushlight_api::Random;
use rushlight_bake::{BakeErrors, Baked, Baker, Problem, Statistics, bake};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

const PATHS: [&str; 12] = [
    "a.png",
    "a.toml",
    "b.png",
    "objects/lamp-nu.png",
    "objects/lamp-nu.toml",
    "tiles.png",
    "set.tsx",
    "field.tmx",
    "objects.txt",
    "palette.gpl",
    "night.gpl",
    "sketch.psd",
];

/// Bakes, and checks the result against a fresh bake.
#[track_caller]
fn rebake(baker: &mut Baker, folder: &Folder) -> Option<Statistics> {
    fn outcome(result: &Result<Baked, BakeErrors>) -> (&[Problem], Option<&[u8]>) {
        match result {
            Ok(baked) => (baked.warnings(), Some(baked.bytes())),
            Err(errors) => (errors.problems(), None),
        }
    }
    let (again, fresh) = (baker.bake(), bake(folder.0.path()));
    assert_eq!(outcome(&again).0, outcome(&fresh).0);
    assert!(outcome(&again).1 == outcome(&fresh).1, "the packs differ");
    again.ok().map(|baked| baked.statistics())
}

/// The files decoded and the sheets cut.
#[track_caller]
fn work(baker: &mut Baker, folder: &Folder) -> (usize, usize) {
    let statistics = rebake(baker, folder).expect("the bake should succeed");
    (statistics.files_decoded, statistics.sheets_cut)
}

fn set_modified(path: &Path, time: SystemTime) {
    File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

/// Something sound to save as `path`.
fn invent(path: &str, random: &mut Random) -> Vec<u8> {
    let mut below = |bound| random.below(bound) as u8;
    let text = match path.rsplit('.').next().unwrap() {
        "png" => {
            return match below(5) {
                0 => rgba(20, &[(); 320].map(|()| [below(256), below(256), 9, 255])),
                1 | 2 => rgba(4, &[(); 8].map(|()| [below(2) * 255, below(2) * 200, 0, below(2) * 255])),
                _ => indexed([4, 2], BitDepth::Eight, &PALETTE, &[(); 8].map(|()| below(6))),
            };
        }
        "toml" => format!("frame = [{}, 2]\nframes = 1\nanchor = [{}, 0]", 1 << below(3), below(3)),
        "tsx" => {
            let (width, key) = (1 + below(2), ["", "trans=\"ff0000\""][usize::from(below(2))]);
            format!(r#"<tileset tilewidth="{width}" tileheight="1"><image source="tiles.png" {key}/></tileset>"#)
        }
        "tmx" => format!(
            r#"<map width="2" height="1" tilewidth="2" tileheight="1"><tileset firstgid="1" source="set.tsx"/>
            <layer><data encoding="csv">{},{}</data></layer></map>"#,
            below(4),
            1 + (u32::from(below(2)) << 29)
        ),
        "gpl" => {
            let rows = PALETTE.map(|[r, g, b, a]| format!("{} {g} {b} {a}\n", r ^ u8::from(below(8) == 0)));
            format!("GIMP Palette\nChannels: RGBA\n{}", rows.concat())
        }
        _ => format!("Name\tFrameCnt0\tYoffset\nlamp\t1\t{}\n", below(2)),
    };
    text.into_bytes()
}

/// The files of [`PATHS`] that exist.
fn snapshot(root: &Path) -> BTreeMap<&'static str, Vec<u8>> {
    PATHS.into_iter().filter_map(|path| Some((path, fs::read(root.join(path)).ok()?))).collect()
}

#[test]
fn any_sequence_of_changes_gives_the_result_of_a_fresh_bake() {
    let (mut succeeded, mut failed) = (0, 0);
    for seed in 0..8 {
        let mut random = Random::new(seed);
        let folder = PATHS.iter().fold(Folder::empty(), |folder, path| folder.file(path, invent(path, &mut random)));
        let root = folder.0.path();
        let (mut baker, mut before) = (Baker::new(root), BTreeMap::new());
        for step in 0..80 {
            let (result, after) = (rebake(&mut baker, &folder), snapshot(root));
            if let Some(statistics) = result {
                let changed = after.iter().filter(|&(path, bytes)| before.get(path) != Some(bytes)).count();
                assert_eq!(statistics.files_decoded, changed, "seed {seed}, step {step}");
                succeeded += 1;
            } else {
                failed += 1;
            }
            before = after;

            // Left to chance, a broken folder would hardly ever be sound again.
            if let Some(errors) = bake(root).err().filter(|_| random.chance(0.7)) {
                let blamed = |path: &str| errors.problems().iter().any(|problem| problem.path() == root.join(path));
                for path in PATHS.into_iter().filter(|path| blamed(path) || !root.join(path).exists()) {
                    fs::write(root.join(path), invent(path, &mut random)).unwrap();
                }
            }
            for _ in 0..random.below(3) {
                let [path, other] = [(); 2].map(|()| PATHS[random.below(PATHS.len() as u32) as usize]);
                let (place, bytes) = (root.join(path), invent(path, &mut random));
                match random.below(10) {
                    0 if place.exists() => fs::remove_file(place).unwrap(),
                    1 if place.exists() => fs::rename(place, root.join(other)).unwrap(),
                    2 => fs::write(place, &bytes[..bytes.len() / 2]).unwrap(),
                    3 if root.join("palette.gpl").exists() => fs::remove_file(root.join("palette.gpl")).unwrap(),
                    _ => fs::write(place, bytes).unwrap(),
                }
            }
        }
    }
    assert!(succeeded > 200 && failed > 50, "{succeeded} bakes succeeded and {failed} failed");
}

#[test]
fn only_what_a_change_touches_is_done_again() {
    let folder = Folder::new().picture("a.png", "12").picture("b.png", "14").picture("c.png", "44");
    let baker = &mut Baker::new(folder.0.path());
    assert_eq!(work(baker, &folder), (4, 3));
    let folder = folder.picture("a.png", "12");
    assert_eq!(work(baker, &folder), (0, 0), "saved unchanged");
    let folder = folder.picture("a.png", "21");
    assert_eq!(work(baker, &folder), (1, 1), "painted");
    let folder = folder.file("a.toml", "anchor = [1, 1]");
    assert_eq!(work(baker, &folder), (1, 0), "anchored");
    let folder = folder.file("a.toml", "frames = 2");
    assert_eq!(work(baker, &folder), (1, 1), "cut in two");

    let palette = fs::read(folder.0.path().join("palette.gpl")).unwrap();
    let folder = folder.file("palette.gpl", "");
    assert_eq!(rebake(baker, &folder), None);
    let folder = folder.file("palette.gpl", palette);
    assert_eq!(work(baker, &folder), (1, 0), "the palette was caught half saved");
    fs::remove_file(folder.0.path().join("palette.gpl")).unwrap();
    assert_eq!(work(baker, &folder), (0, 3), "the palette is derived");
    let folder = folder.picture("c.png", "11");
    assert_eq!(work(baker, &folder), (1, 1), "painted in colours that were in use");
}

#[test]
fn saves_of_one_size_within_one_step_of_the_clock_are_noticed() {
    let folder = Folder::new().picture("a.png", "1");
    let (path, baker) = (folder.0.path().join("a.toml"), &mut Baker::new(folder.0.path()));
    baker.bake().unwrap();
    for x in 0..10 {
        fs::write(&path, format!("anchor = [{x}, 0]")).unwrap();
        // As FAT would record it.
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
        set_modified(&path, UNIX_EPOCH + Duration::from_secs(now & !1));
        assert_eq!(work(baker, &folder), (1, 0));
    }
}

/// Waits until the baker trusts what it knows of all files but `young`.
fn settle(baker: &mut Baker, young: usize) {
    let settled = (0..500).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        baker.bake().unwrap().statistics().files_read == young
    });
    assert!(settled, "the number of files read never came to {young}");
}

#[test]
fn old_files_are_not_read_again_but_one_dated_ahead_is() {
    let folder = Folder::new().picture("a.png", "1").picture("b.png", "2");
    set_modified(&folder.0.path().join("b.png"), SystemTime::now() + Duration::from_secs(3600));
    let baker = &mut Baker::new(folder.0.path());
    settle(baker, 1);
    let folder = folder.picture("a.png", "4");
    assert_eq!(work(baker, &folder), (1, 1));
}

#[cfg(unix)]
#[test]
fn a_copy_that_keeps_the_old_size_and_date_is_noticed() {
    let long_ago = UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    let folder = Folder::new().picture("a.png", "1");
    let (path, baker) = (folder.0.path().join("a.toml"), &mut Baker::new(folder.0.path()));
    for x in 0..2 {
        fs::write(&path, format!("anchor = [{x}, 0]")).unwrap();
        set_modified(&path, long_ago);
        settle(baker, 0);
        assert_eq!(work(baker, &folder), (0, 0));
    }
}
