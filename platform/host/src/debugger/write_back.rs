//! Writes a tweak's value into the game's source, in place of its literal. No other byte changes.

use crate::files::Replacement;
use rushlight_api::debug::{Tweak, Value};
use std::fs;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Makes `value` the literal of `tweak`, and returns a line that says so, or else why not.
///
/// `folder` holds the game's package, and `built` is when the build of the running code began. Messages may be seen
/// on a stream, so they never have a full path.
pub(crate) fn write_back(folder: &Path, built: SystemTime, tweak: &Tweak, value: Value) -> Result<String, String> {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let path = find(&folder, &tweak.file);
    let place = format!("{}:{}", shown(&folder, path.as_deref().unwrap_or(tweak.file.as_ref())), tweak.line);
    let refuse = |cause: &str| format!("{place}: not written, because {cause}");
    let failed = |error: io::Error| refuse(&format!("of an error ({}); edit it by hand", error.kind()));
    let changed = || refuse("the file has changed since the game was built; try again after the reload");

    let path = path.ok_or_else(|| refuse("the file is missing; run the game from its source, with `rushlight dev`"))?;
    let bytes = fs::read(&path).map_err(failed)?;
    let facts = fs::metadata(&path).map_err(failed)?;
    if facts.modified().map_err(failed)? > built {
        return Err(changed());
    }
    if facts.permissions().readonly() {
        return Err(refuse("the file is read-only; make it writable"));
    }
    let source = str::from_utf8(&bytes).map_err(|_| changed())?;
    let (old, new) = (&tweak.literal, tweak.literal_for(value));
    let range = literal_range(source, tweak).ok_or_else(|| {
        refuse(&format!("`tweak!({old})` is not there; if it is inside a macro of the game's, edit it by hand"))
    })?;
    if tweak.fit(value) == tweak.written {
        return Ok(format!("{place}: it is {old} already"));
    }

    let edited = [&source[..range.start], &new, &source[range.end..]].concat();
    let copy = Replacement::prepare(&path, edited.as_bytes()).map_err(failed)?;
    // An editor may have saved while the disk was busy.
    if fs::read(&path).map_err(failed)? != bytes {
        return Err(changed());
    }
    copy.commit().map_err(failed)?;
    Ok(format!("{place}: {old} is now {new}"))
}

/// The compiler names a file in full, or from the root of the workspace. Links are followed, so that they stay links.
pub(super) fn find(folder: &Path, file: &str) -> Option<PathBuf> {
    let mut roots = folder.ancestors().filter(|root| *root == folder || root.join("Cargo.toml").is_file());
    roots.find_map(|root| root.join(file).canonicalize().ok().filter(|path| path.is_file()))
}

pub(super) fn shown(folder: &Path, path: &Path) -> String {
    let short = path.strip_prefix(folder).ok().or(path.file_name().map(Path::new));
    short.unwrap_or(path).display().to_string()
}

/// The bytes of the literal, if `source` has this very tweak at its line and column.
fn literal_range(source: &str, tweak: &Tweak) -> Option<Range<usize>> {
    // The compiler skips a byte-order mark, ends lines at `\n`, and counts columns in characters.
    let mut rest = source.strip_prefix('\u{feff}').unwrap_or(source);
    for _ in 1..tweak.line {
        rest = rest.split_once('\n')?.1;
    }
    let (start, _) = rest.split('\n').next()?.char_indices().nth(tweak.column.checked_sub(1)? as usize)?;
    let (name, rest) = rest[start..].split_once('!')?;
    let is_path = name.trim_end().chars().all(|letter| letter.is_alphanumeric() || "_:".contains(letter));
    if !is_path || name.trim_end().rsplit(':').next() != Some("tweak") {
        return None;
    }
    let literal = skip_blanks(skip_blanks(rest)?.strip_prefix(['(', '[', '{'])?)?;
    let after = match tweak.literal.strip_prefix('-') {
        Some(digits) => literal.strip_prefix('-')?.trim_start().strip_prefix(digits)?,
        None => literal.strip_prefix(&tweak.literal)?,
    };
    skip_blanks(after)?.starts_with([')', ']', '}']).then(|| source.len() - literal.len()..source.len() - after.len())
}

/// What follows any spaces and comments.
fn skip_blanks(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_start();
        text = match text.get(..2) {
            Some("//") => text.split_once('\n')?.1,
            Some("/*") => text[2..].split_once("*/")?.1,
            _ => return Some(text),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_api::debug::TweakId;
    use std::time::Duration;
    use tempfile::TempDir;

    fn game(source: impl AsRef<[u8]>) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("lib.rs"), source).unwrap();
        folder
    }

    fn tweak(line: u32, column: u32, literal: &str, written: Value) -> Tweak {
        let (file, literal, function, type_name) = ("lib.rs".into(), literal.into(), String::new(), String::new());
        Tweak { id: TweakId(0), file, line, column, function, literal, type_name, written, value: written }
    }

    fn later() -> SystemTime {
        SystemTime::now() + Duration::from_secs(60)
    }

    fn read(game: &TempDir) -> String {
        fs::read_to_string(game.path().join("lib.rs")).unwrap()
    }

    #[test]
    fn only_the_literal_changes() {
        // `@` stands for the literal.
        for (source, line, column) in [
            ("tweak!(@)", 1, 1),
            ("\u{feff}f(tweak!(@))\r\n", 1, 3),
            ("// 1.5\r\n\r\n\tf(\"é世🔥\", tweak!(1.5), tweak!(@), tweak!(1.5));\r\n", 3, 24),
            ("a\n rushlight_api::tweak ! [ // 1.5\n /* 1.5 */ @\n ]", 2, 2),
        ] {
            let game = game(source.replace('@', "1.5"));
            let news =
                write_back(game.path(), later(), &tweak(line, column, "1.5", Value::Float(1.5)), Value::Int(-20));
            assert_eq!(news, Ok(format!("lib.rs:{line}: 1.5 is now -20.0")));
            assert_eq!(read(&game), source.replace('@', "-20.0"));
            assert_eq!(fs::read_dir(game.path()).unwrap().count(), 1);
        }
    }

    #[test]
    fn a_sign_is_replaced_and_a_suffix_is_kept() {
        let game = game("tweak!(- 3_i8)");
        let tweak = Tweak { type_name: "i8".into(), ..tweak(1, 1, "-3_i8", Value::Int(-3)) };
        write_back(game.path(), later(), &tweak, Value::Int(300)).unwrap();
        assert_eq!(read(&game), "tweak!(127_i8)");
    }

    #[test]
    fn a_file_saved_since_the_build_is_left_alone() {
        let (game, built) = (game("tweak!(1)"), SystemTime::now() - Duration::from_secs(60));
        let refusal = write_back(game.path(), built, &tweak(1, 1, "1", Value::Int(1)), Value::Int(2)).unwrap_err();
        assert!(refusal.starts_with("lib.rs:1: not written, because the file has changed"), "{refusal}");
        assert_eq!(read(&game), "tweak!(1)");
    }

    #[test]
    fn anything_else_at_the_place_is_left_alone_whatever_its_date() {
        for source in
            ["", "\ntweak!(1)", "tweak!(10)", "tweak!(1.0)", "tweak!(-1)", "mine!(1)", "x; tweak!(1)", "tweak!(/*"]
        {
            let game = game(source);
            let refusal =
                write_back(game.path(), later(), &tweak(1, 1, "1", Value::Int(1)), Value::Int(2)).unwrap_err();
            assert!(refusal.contains("`tweak!(1)` is not there"), "{refusal}");
            assert_eq!(read(&game), source);
        }
    }

    #[test]
    fn a_file_is_found_from_the_workspace_or_in_full_and_no_message_has_a_full_path() {
        let root = game("tweak!(1)");
        fs::write(root.path().join("Cargo.toml"), "").unwrap();
        let member = root.path().join("member");
        fs::create_dir(&member).unwrap();
        let news = write_back(&member, later(), &tweak(1, 1, "1", Value::Int(1)), Value::Int(2));
        assert_eq!(news.unwrap(), "lib.rs:1: 1 is now 2");

        let full =
            |name| Tweak { file: root.path().join(name).display().to_string(), ..tweak(1, 1, "2", Value::Int(2)) };
        assert_eq!(write_back(&member, later(), &full("lib.rs"), Value::Int(3)).unwrap(), "lib.rs:1: 2 is now 3");
        let refusal = write_back(&member, later(), &full("gone.rs"), Value::Int(3)).unwrap_err();
        assert!(refusal.starts_with("gone.rs:1: not written, because the file is missing"), "{refusal}");
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let game = game("tweak!(1)");
        let [file, link] = ["lib.rs", "link.rs"].map(|name| game.path().join(name));
        symlink(&file, &link).unwrap();
        let tweak = Tweak { file: "link.rs".into(), ..tweak(1, 1, "1", Value::Int(1)) };

        fs::set_permissions(&file, PermissionsExt::from_mode(0o444)).unwrap();
        assert!(write_back(game.path(), later(), &tweak, Value::Int(2)).unwrap_err().contains("read-only"));
        fs::set_permissions(&file, PermissionsExt::from_mode(0o664)).unwrap();
        write_back(game.path(), later(), &tweak, Value::Int(2)).unwrap();
        assert_eq!(read(&game), "tweak!(2)");
        assert!(link.is_symlink());
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o664);
    }
}
