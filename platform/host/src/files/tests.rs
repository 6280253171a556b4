//! Files on a real disk, with processes that are killed and disks that refuse.

use super::*;
use crate::Options;
use rushlight_api::files::fingerprint;
use rushlight_api::{Assets, Host, Request};
use std::fs;
use std::path::Path;

fn config() -> Config {
    Config::new().file(File::Progress, 100_000)
}

fn open(folder: &Path) -> Files {
    Files::new(Folders::named(&Options { progress_dir: Some(folder.into()), ..Options::default() }))
}

/// Asks as a game does that takes the file to hold `old`.
fn ask(files: &mut Files, ticket: u64, text: &str, old: Option<&str>) {
    let mut host = Host::new(Assets::default());
    host.write(File::Progress, text.into(), ticket, old.map(fingerprint));
    let [Request::Write(write)] = host.requests() else { panic!("one write was asked for") };
    files.write(write.clone(), &config());
}

fn save(files: &mut Files, ticket: u64, text: &str, old: Option<&str>) -> Outcome {
    ask(files, ticket, text, old);
    files.wait();
    let mut input = Input::new(60, 0);
    files.tell(&mut input);
    input.written(File::Progress, ticket).unwrap()
}

/// Each file in `folder` as `name=text`.
fn listing(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let line =
        |path: PathBuf| format!("{}={}", path.file_name().unwrap().display(), fs::read_to_string(&path).unwrap());
    paths.map(line).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn quitting_waits_for_the_newest_value_and_keeps_the_file_before() {
    let desk = tempfile::tempdir().unwrap();
    let folder = desk.path().join("a/b");
    let mut files = open(&folder);
    (0..=500).for_each(|ticket| ask(&mut files, ticket, &ticket.to_string(), None));
    drop(files);
    assert_eq!(save(&mut open(&folder), 1, "new", Some("500")), Outcome::Written);
    assert_eq!(listing(&folder), ["progress.json.bak=500", "progress.json=new"]);
}

#[test]
fn what_the_game_has_not_seen_is_never_replaced() {
    let desk = tempfile::tempdir().unwrap();
    let (path, mut files) = (desk.path().join("progress.json"), open(desk.path()));
    assert_eq!(save(&mut files, 1, "ours", None), Outcome::Written);
    fs::write(&path, "edited").unwrap();
    assert_eq!(save(&mut files, 2, "new", Some("ours")), Outcome::Failed(Trouble::Changed));
    assert_eq!(save(&mut files, 3, &"x".repeat(100_001), Some("edited")), Outcome::Failed(Trouble::TooLarge));
    assert_eq!(listing(desk.path()), ["progress.json=edited"]);
}

#[test]
fn a_failed_write_is_tried_again_only_for_a_new_ticket() {
    let desk = tempfile::tempdir().unwrap();
    let folder = desk.path().join("in the way");
    fs::write(&folder, "").unwrap();
    let mut files = open(&folder);
    assert_eq!(save(&mut files, 1, "new", None), Outcome::Failed(Trouble::NoFolder));
    fs::remove_file(&folder).unwrap();
    assert_eq!(save(&mut files, 1, "new", None), Outcome::Failed(Trouble::NoFolder));
    assert!(!folder.exists());
    assert_eq!(save(&mut files, 2, "new", None), Outcome::Written);
}

#[test]
fn a_restarted_game_may_use_the_same_ticket_again() {
    let desk = tempfile::tempdir().unwrap();
    let mut files = open(desk.path());
    assert_eq!(save(&mut files, 1, "new", None), Outcome::Written);
    fs::remove_file(desk.path().join("progress.json")).unwrap();
    files.read(&config());
    assert_eq!(save(&mut files, 1, "new", None), Outcome::Written);
    assert_eq!(listing(desk.path()), ["progress.json=new"]);
}

#[test]
fn with_no_folder_a_write_is_done_at_once_and_a_restart_finds_it() {
    let mut files = Files::new(Folders::live(&Options { headless: true, ..Options::default() }));
    assert_eq!(files.locate(File::Progress, &config()), Ok((None, 100_000)));
    assert_eq!(save(&mut files, 1, "new", None), Outcome::Written);
    assert_eq!(files.find(File::Progress, &config()), Ok(Some("new".into())));
    assert_eq!(files.find(File::Settings, &config()), Err(Trouble::Undeclared));
}

#[cfg(target_os = "linux")]
mod in_another_process {
    use super::*;
    use rushlight_api::Random;
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::process::{Command, Stdio};
    use std::time::Duration;

    /// Many pages long, and different all through for each number, so that a mixture would show.
    fn text(number: u64) -> String {
        format!("{number:09}\n").repeat(5000 + number as usize % 7)
    }

    /// The number of a file that is whole.
    #[track_caller]
    fn number(path: &Path) -> u64 {
        let found = fs::read_to_string(path).unwrap();
        let number = found[..9].parse().unwrap();
        assert!(found == text(number), "{} is torn", path.display());
        number
    }

    /// The test that becomes the saver when it is started with `SAVER_FOLDER` set.
    const SAVER: &str = "files::tests::in_another_process::two_hundred_kills_leave_the_old_or_the_new_file_whole";

    /// Saves ever higher numbers in `folder`, printing each outcome, until one fails.
    fn saver(folder: &Path) {
        let (mut files, first) = (open(folder), number(&folder.join("progress.json")));
        eprintln!("Ready");
        for next in first + 1.. {
            let outcome = save(&mut files, next, &text(next), Some(&text(first)));
            eprintln!("{outcome:?}");
            if outcome != Outcome::Written || next > first + 1000 {
                break;
            }
        }
    }

    /// The saver in a folder that holds number 0, started by the shell with the words `before`.
    fn saver_command(before: &str) -> (tempfile::TempDir, Command) {
        let (desk, mut command) = (tempfile::tempdir().unwrap(), Command::new("sh"));
        fs::write(desk.path().join("progress.json"), text(0)).unwrap();
        let script = format!("{before} \"$0\" --nocapture --exact {SAVER}");
        command.arg("-c").arg(script).arg(std::env::current_exe().unwrap()).env("SAVER_FOLDER", desk.path());
        command.stdout(Stdio::null()).stderr(Stdio::piped());
        (desk, command)
    }

    #[test]
    fn two_hundred_kills_leave_the_old_or_the_new_file_whole() {
        if let Some(folder) = std::env::var_os("SAVER_FOLDER") {
            return saver(folder.as_ref());
        }
        let ((desk, mut command), mut random) = (saver_command("exec"), Random::new(8));
        let (path, mut saved) = (desk.path().join("progress.json"), 0);
        for kill in 0..200 {
            let mut child = command.spawn().unwrap();
            let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
            assert_eq!(lines.next().unwrap(), "Ready");
            // Timed by a whole save, so that the kills fall all over the next one on a disk of any speed.
            let began = std::time::Instant::now();
            assert_eq!(lines.next().unwrap(), "Written");
            std::thread::sleep(began.elapsed().min(Duration::from_millis(50)) * random.below(1500) / 1000);
            child.kill().unwrap();
            child.wait().unwrap();
            let old = saved + 1 + lines.filter(|line| line == "Written").count() as u64;
            saved = number(&path);
            assert!((old..=old + 1).contains(&saved), "kill {kill}: {saved} after {old}");
            assert!((saved - 1..=saved).contains(&number(&path.with_extension("json.bak"))));
        }
        assert!(fs::read_dir(desk.path()).unwrap().count() > 2, "no kill came in the middle of a write");
        [path.with_extension("json.bak"), path].iter().for_each(|path| sweep(path, Duration::ZERO));
        assert_eq!(listing(desk.path()).len(), 2);
    }

    #[track_caller]
    fn expect_failure(folder: &Path, command: &mut Command, trouble: &str) {
        let said = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert_eq!(said, format!("Ready\nFailed({trouble})\n"));
        assert!(listing(folder) == [format!("progress.json={}", text(0))]);
    }

    #[test]
    fn a_disk_that_fills_half_way_leaves_the_old_file() {
        let (desk, mut command) = saver_command("trap '' XFSZ; ulimit -f 16; exec");
        expect_failure(desk.path(), &mut command, "DiskFull");
        let full = fs::write("/dev/full", "x").unwrap_err();
        assert_eq!(disk::trouble(desk.path(), &full, Trouble::ReadOnly), Trouble::DiskFull);
    }

    #[test]
    fn a_read_only_folder_leaves_the_old_file() {
        // Root may write anywhere, unless it gives that power up.
        let is_root = tempfile::tempfile().unwrap().metadata().unwrap().uid() == 0;
        let (desk, mut command) = saver_command(if is_root { "setpriv --bounding-set -dac_override" } else { "" });
        fs::set_permissions(desk.path(), fs::Permissions::from_mode(0o555)).unwrap();
        expect_failure(desk.path(), &mut command, "ReadOnly");
        fs::set_permissions(desk.path(), fs::Permissions::from_mode(0o755)).unwrap();
    }

    #[test]
    fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
        let desk = tempfile::tempdir().unwrap();
        symlink("real", desk.path().join("progress.json")).unwrap();
        assert_eq!(save(&mut open(desk.path()), 1, "new", None), Outcome::Written);
        assert_eq!(listing(desk.path()), ["progress.json=new", "real=new"]);
    }

    #[test]
    fn a_link_stays_a_link_and_a_read_only_file_stays_as_it_is() {
        let desk = tempfile::tempdir().unwrap();
        let (real, mut files) = (desk.path().join("real"), open(desk.path()));
        fs::write(&real, "old").unwrap();
        symlink(&real, desk.path().join("progress.json")).unwrap();
        assert_eq!(save(&mut files, 1, "new", Some("old")), Outcome::Written);
        fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
        assert_eq!(save(&mut files, 2, "newer", Some("new")), Outcome::Failed(Trouble::ReadOnly));
        assert_eq!(listing(desk.path()), ["progress.json.bak=old", "progress.json=new", "real=new"]);
    }
}
