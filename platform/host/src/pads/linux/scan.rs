//! Finds the event devices that are pads. It asks sysfs, which anyone may read, so no keyboard is ever opened.

use super::layout::{ABS_X, ABS_Y, BTN_DPAD_UP, BTN_JOYSTICK, BTN_SOUTH};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::{fs, io};

/// A new device belongs to root until udev has seen it, so a refusal counts only once it has lasted this many scans.
const PATIENCE: u32 = 3;

enum Node {
    NotAPad,
    Reading(JoinHandle<()>),
    /// How many times running it could not be opened.
    Closed(u32),
}

pub(super) struct Scanner {
    descriptions: PathBuf,
    devices: PathBuf,
    /// By name and by where that leads, since the kernel gives an unplugged device's name to the next.
    nodes: BTreeMap<(OsString, PathBuf), Node>,
}

impl Scanner {
    pub(super) fn new(descriptions: &Path, devices: &Path) -> Self {
        Self { descriptions: descriptions.into(), devices: devices.into(), nodes: BTreeMap::new() }
    }

    /// Has `open` start a thread for each pad that has none. Returns what to tell the player of one that will not open.
    pub(super) fn scan(&mut self, mut open: impl FnMut(&Path) -> io::Result<JoinHandle<()>>) -> Option<String> {
        let (mut old, mut trouble) = (std::mem::take(&mut self.nodes), None);
        let entries = fs::read_dir(&self.descriptions).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event")) {
            let key = (entry.file_name(), fs::read_link(entry.path()).unwrap_or_default());
            let mut node = match old.remove(&key) {
                Some(Node::Reading(thread)) if thread.is_finished() => Node::Closed(0),
                Some(node) => node,
                None if is_pad(&entry.path()) => Node::Closed(0),
                None => Node::NotAPad,
            };
            if let Node::Closed(failures) = node {
                let path = self.devices.join(&key.0);
                node = open(&path).map(Node::Reading).unwrap_or_else(|error| {
                    if failures + 1 == PATIENCE {
                        trouble = Some(complaint(&entry.path(), &path, &error));
                    }
                    Node::Closed(failures.saturating_add(1))
                });
            }
            self.nodes.insert(key, node);
        }
        trouble
    }
}

fn complaint(description: &Path, device: &Path, error: &io::Error) -> String {
    let name = fs::read_to_string(description.join("device/name")).unwrap_or_else(|_| "a gamepad".into());
    let (name, device) = (name.trim(), device.display());
    match error.kind() {
        io::ErrorKind::PermissionDenied => {
            format!("Playing without {name}: no permission to read {device}. Join the `input` group and log in again")
        }
        _ => format!("Playing without {name}: cannot open {device}: {error}"),
    }
}

/// A pad has a pad's or a joystick's first button, and a way to steer. Its touchpad and motion sensors have not.
fn is_pad(description: &Path) -> bool {
    let [keys, axes] = ["key", "abs"]
        .map(|kind| fs::read_to_string(description.join("device/capabilities").join(kind)).unwrap_or_default());
    (has_bit(&keys, BTN_SOUTH) || has_bit(&keys, BTN_JOYSTICK))
        && (has_bit(&axes, ABS_X) && has_bit(&axes, ABS_Y) || has_bit(&keys, BTN_DPAD_UP))
}

/// The kernel prints a set of bits as machine words in hexadecimal, the highest first.
fn has_bit(words: &str, bit: u16) -> bool {
    let word = words.split_whitespace().rev().nth(usize::from(bit) / usize::BITS as usize);
    let word = word.and_then(|word| usize::from_str_radix(word, 16).ok());
    word.is_some_and(|word| word >> (u32::from(bit) % usize::BITS) & 1 != 0)
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;
    use std::sync::mpsc::channel;

    const PAD: [&str; 2] = ["7cdb000000000000 0 0 0 0", "3003f"];
    const KEYBOARD: [&str; 2] = ["1000000000007 ff9f207ac14057ff febeffdfffefffff fffffffffffffffe", "0"];
    const TOUCHPAD: [&str; 2] = ["2420 10000 0 0 0 0", "260800000000003"];

    fn plug(folder: &Path, name: &str, [keys, axes]: [&str; 2]) {
        let device = folder.join(name).join("device");
        fs::create_dir_all(device.join("capabilities")).unwrap();
        for (file, text) in [("name", "Test Pad"), ("capabilities/key", keys), ("capabilities/abs", axes)] {
            fs::write(device.join(file), format!("{text}\n")).unwrap();
        }
    }

    #[test]
    fn only_pads_are_opened_and_each_once_for_each_plugging() {
        let folder = tempfile::tempdir().unwrap();
        let (mut scanner, mut cables) = (Scanner::new(folder.path(), Path::new("dev")), Vec::new());
        let mut scan = || {
            let mut opened = Vec::new();
            scanner.scan(|path| {
                let (cable, pulled) = channel::<()>();
                cables.push(cable);
                opened.push(path.display().to_string());
                Ok(std::thread::spawn(move || _ = pulled.recv()))
            });
            opened
        };
        for (name, device) in [("event0", KEYBOARD), ("event1", TOUCHPAD), ("event2", PAD), ("js0", PAD)] {
            plug(folder.path(), name, device);
        }
        assert_eq!([scan(), scan()].concat(), ["dev/event2"]);
        fs::remove_dir_all(folder.path().join("event1")).unwrap();
        assert!(scan().is_empty());
        plug(folder.path(), "event1", PAD);
        assert_eq!([scan(), scan()].concat(), ["dev/event1"]);
    }

    #[test]
    fn a_lasting_refusal_is_told_once_with_its_remedy() {
        let folder = tempfile::tempdir().unwrap();
        plug(folder.path(), "event7", PAD);
        let mut scanner = Scanner::new(folder.path(), Path::new("dev"));
        let told = [(); 5].map(|()| scanner.scan(|_| Err(io::ErrorKind::PermissionDenied.into())));
        let message =
            "Playing without Test Pad: no permission to read dev/event7. Join the `input` group and log in again";
        assert_eq!(told, [None, None, Some(message.into()), None, None]);
    }
}
