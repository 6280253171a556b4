//! Turns a folder's name into a title and a package name, and quotes it for each place where it is written.

/// Rust's keywords and own crates, the folders in Cargo's output, and the devices of Windows.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield \
    alloc core proc-macro std test build deps examples incremental aux con nul prn";

/// Cargo adds a prefix, a hash and an extension, and the result must still be a file's name.
const MAX_PACKAGE_LENGTH: usize = 48;

/// What a game is called.
pub(super) struct Name {
    title: String,
    /// Lower-case ASCII letters, digits and hyphens, which need quoting nowhere.
    pub package: String,
}

impl Name {
    /// `taken` are the packages that the game will depend on.
    pub(super) fn new<'a>(folder: &str, mut taken: impl Iterator<Item = &'a str>) -> Self {
        let mut ascii = deunicode::deunicode(folder).to_lowercase().replace('\'', "");
        ascii.truncate(MAX_PACKAGE_LENGTH);
        let words: Vec<_> = ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let plain = words.join("-");
        let is_port = matches!(plain.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
        let is_same = |name: &str| name.replace('_', "-") == plain;
        let is_taken = RESERVED.split(' ').any(is_same) || taken.any(is_same);
        let package = match plain.chars().next() {
            None => "game".into(),
            Some('0'..='9') => format!("game-{plain}"),
            _ if is_port || is_taken => format!("{plain}-game"),
            _ => plain,
        };
        Self { title: folder.into(), package }
    }

    /// The title as Markdown that shows just its characters.
    pub(super) fn markdown(&self) -> String {
        let escape = |c| r"\`*_[]<>&#~|$".contains(c).then_some('\\').into_iter().chain([c]);
        self.title.chars().flat_map(escape).collect()
    }
}

/// `path` as one argument of `cd`.
pub(super) fn shell_word(path: &str) -> String {
    let path = if path.starts_with(['-', '+']) { format!("./{path}") } else { path.into() };
    if path.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c)) {
        path
    } else if cfg!(windows) {
        format!("\"{path}\"")
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}
