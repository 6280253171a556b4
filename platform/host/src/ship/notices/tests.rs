use super::*;
use std::fs;

/// The groups that the crates in `folders` give, among `files`.
fn groups(files: &[(&str, &str)], folders: &[&str], is_local: bool) -> Vec<(String, String)> {
    let desk = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = desk.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut notices = Notices::new("Copyright us\n\nMIT terms", "Apache terms", desk.path().join("standard"));
    for folder in folders {
        notices.add_package(&Package::read(&desk.path().join(folder).join("Cargo.toml"), !is_local), is_local);
    }
    notices
        .groups
        .into_iter()
        .map(|(names, text)| (Vec::from_iter(names).join(" + ").replace('\\', "/"), text))
        .collect()
}

#[track_caller]
fn expect(found: &[(String, String)], expected: &[(&str, &str)]) {
    assert_eq!(found.iter().map(|(names, text)| (names.as_str(), text.as_str())).collect::<Vec<_>>(), expected);
}

#[test]
fn equal_texts_are_given_once_and_a_part_keeps_its_own() {
    let files = [
        ("a/Cargo.toml", "package = { name = 'a', version = '1.0.0', license = 'MIT' }"),
        ("a/LICENSE.MIT", "Some\nterms\n"),
        ("a/fonts/OFL.txt", "Font terms"),
        ("a/src/license.rs", "code"),
        ("a/tests/LICENSE", "unbuilt"),
        ("b/Cargo.toml", "package = { name = 'b', license-file = 'terms' }"),
        ("b/terms", "Some terms\r\n"),
    ];
    let expected = [("a 1.0.0 (MIT) + b", "Some\nterms"), ("a 1.0.0 (MIT), for its fonts/OFL.txt", "Font terms")];
    expect(&groups(&files, &["a", "b"], false), &expected);
}

#[test]
fn a_crate_without_a_file_gets_its_authors_and_the_standard_texts() {
    let manifest = "package = { name = 'a', license = '(MIT/Apache-2.0) AND ISC', authors = ['One', 'Two'] }";
    let found = groups(&[("a/Cargo.toml", manifest), ("standard/ISC.txt", "ISC terms")], &["a"], false);
    let heading = "a ((MIT/Apache-2.0) AND ISC)\n    Copyright (c) One, Two";
    expect(&found, &[(heading, "MIT terms"), (heading, "Apache terms"), (heading, "ISC terms")]);
}

#[test]
fn a_local_crate_has_the_nearest_notices_of_its_workspace() {
    let files = [
        ("LICENSE", "outside"),
        ("game/Cargo.toml", "package.name = 'game'\nworkspace.package.license = 'MIT'"),
        ("game/engine/LICENSE-MIT", "Engine terms"),
        ("game/engine/api/Cargo.toml", "package = { name = 'api', license.workspace = true }"),
    ];
    expect(&groups(&files, &["game", "game/engine/api"], true), &[("api (MIT)", "Engine terms")]);
}
