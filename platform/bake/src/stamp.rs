//! Tells that a file is unchanged without reading it.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// What the file system says of a file. While that stays the same, so do its bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    length: u64,
    modified: SystemTime,
    /// A rename or a copy can bring in another file of the same length and age, but cannot forge these.
    identity: (u64, SystemTime),
}

impl Stamp {
    /// To be taken before the file is read, so that a save during the read shows next time.
    ///
    /// `None` if the file is too young to tell: clocks move in steps, and a second save within the same step would
    /// leave the same stamp. Git treats its index in the same way.
    pub fn of(path: &Path) -> Option<Self> {
        let now = SystemTime::now();
        let metadata = fs::metadata(path).ok()?;
        let stamp =
            Self { length: metadata.len(), modified: metadata.modified().ok()?, identity: identity(&metadata)? };
        (is_settled(stamp.modified, now) && is_settled(stamp.identity.1, now)).then_some(stamp)
    }
}

fn is_settled(time: SystemTime, now: SystemTime) -> bool {
    // FAT counts in twos of seconds. Systems that keep fractions step by 16 ms at most.
    let has_fraction = time.duration_since(UNIX_EPOCH).is_ok_and(|since| since.subsec_nanos() != 0);
    let margin = Duration::from_millis(if has_fraction { 100 } else { 3000 });
    now.duration_since(time).is_ok_and(|age| age > margin)
}

#[cfg(unix)]
fn identity(metadata: &Metadata) -> Option<(u64, SystemTime)> {
    use std::os::unix::fs::MetadataExt;
    let changed = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    Some((metadata.ino(), UNIX_EPOCH.checked_add(changed)?))
}

/// The nearest that stable Rust offers here.
#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> Option<(u64, SystemTime)> {
    Some((0, metadata.created().ok()?))
}
