use super::*;
use std::collections::BTreeMap;
use tempfile::TempDir;

/// Each file holds `text`, and the first is the program.
fn files(names: &[&str], text: &str) -> Vec<File> {
    let mut files: Vec<_> = names.iter().map(|name| File::new(name, text)).collect();
    files[0].is_program = true;
    let stamp = Stamp::new("a-system", files.iter().map(|file| (file.name.as_str(), file.bytes.as_slice())));
    files.push(File::new(stamp::FILE, stamp.to_json()));
    files
}

fn ship(output: &Output, names: &[&str], text: &str) -> Result<()> {
    let files = files(names, text);
    output.write(&files, &archive::pack("my-game", &files).unwrap())
}

fn shipped() -> (TempDir, Output) {
    let desk = tempfile::tempdir().unwrap();
    let output = Output::new(&desk.path().join("new/dist-1.0/")).unwrap();
    ship(&output, &["my-game", "game.pack"], "first").unwrap();
    (desk, output)
}

fn contents(output: &Output) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = output.entries().unwrap().into_iter().chain([output.archive.clone()]);
    paths.map(|path| (path.file_name().unwrap().into(), fs::read(&path).unwrap_or_default())).collect()
}

#[test]
fn shipping_again_replaces_its_own_files_and_keeps_the_rest() {
    let (_desk, output) = shipped();
    fs::write(output.folder.join("notes.txt"), "mine").unwrap();
    fs::create_dir(output.folder.join(format!("{STAGING}killed"))).unwrap();
    ship(&output, &["renamed", "game.pack"], "second").unwrap();

    let found = contents(&output);
    let names = ["dist-1.0.zip", "game.pack", "notes.txt", "renamed", "shipped.json"];
    assert_eq!(found.keys().collect::<Vec<_>>(), names.map(Path::new));
    assert_eq!([&found[Path::new("game.pack")][..], &found[Path::new("notes.txt")]], [&b"second"[..], b"mine"]);
    #[cfg(unix)]
    for (name, bit) in [("renamed", 0o100), ("game.pack", 0)] {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&output.folder.join(name).metadata().unwrap()) & 0o100, bit);
    }
}

#[test]
fn a_file_that_is_not_listed_is_never_replaced() {
    let (_desk, output) = shipped();
    fs::write(output.folder.join("NOTICES.txt"), "mine").unwrap();
    let before = contents(&output);
    let said = ship(&output, &["my-game", "NOTICES.txt"], "second").unwrap_err().to_string();
    assert!(said.contains("NOTICES.txt: `ship` did not write this"), "{said}");
    assert_eq!(contents(&output), before);
}

#[test]
fn a_listed_file_that_has_changed_stays_unless_it_is_replaced() {
    let (_desk, output) = shipped();
    for name in ["my-game", "game.pack"] {
        fs::write(output.folder.join(name), "mine!").unwrap();
    }
    ship(&output, &["renamed", "game.pack"], "second").unwrap();
    let texts = ["my-game", "game.pack"].map(|name| fs::read_to_string(output.folder.join(name)).unwrap());
    assert_eq!(texts, ["mine!", "second"]);
}

#[test]
fn a_failure_at_the_last_step_brings_the_earlier_files_back() {
    let (_desk, output) = shipped();
    fs::remove_file(&output.archive).unwrap();
    let earlier = output.check(&[]).unwrap();
    fs::create_dir_all(output.archive.join("in the way")).unwrap();
    let before = contents(&output);
    assert!(output.replace(&earlier, &files(&["renamed", "game.pack"], "second"), b"zip").is_err());
    assert_eq!(contents(&output), before);
}

#[test]
fn the_archive_has_one_folder_and_an_executable_program() {
    let (_desk, output) = shipped();
    let archive = rawzip::ZipArchive::from_slice(fs::read(&output.archive).unwrap()).unwrap();
    let describe = |entry: rawzip::ZipFileHeaderRecord| {
        format!("{} {:o}", String::from_utf8_lossy(entry.file_path().as_bytes()), entry.external_attributes() >> 16)
    };
    let entries: Vec<_> = archive.entries().map(|entry| describe(entry.unwrap())).collect();
    assert_eq!(entries, ["my-game/my-game 100755", "my-game/game.pack 100644", "my-game/shipped.json 100644"]);
}

#[test]
fn an_archive_that_has_been_changed_is_no_longer_ours() {
    let (_desk, output) = shipped();
    let mut bytes = fs::read(&output.archive).unwrap();
    let name = memchr::memmem::rfind(&bytes, b"game.pack").unwrap();
    bytes[name] = b'n';
    fs::write(&output.archive, &bytes).unwrap();
    assert!(ship(&output, &["my-game"], "second").unwrap_err().to_string().contains("dist-1.0.zip: `ship` did not"));
    assert_eq!(fs::read(&output.archive).unwrap(), bytes);
}
