//! Shortens the compiler's errors for the window, where every line hides some of the game.

use std::path::Path;

/// `text` without the helps and notes that only quote other people's crates. One can fill the card, and push out the
/// next error. Cargo gives the game's own files relative paths.
pub(super) fn abridge(text: &str) -> String {
    let is_aside = |line: &str| line.starts_with("help:") || line.starts_with("note:");
    let (mut lines, mut is_kept) = (text.lines().peekable(), true);
    let mut kept = Vec::new();
    while let Some(line) = lines.next() {
        if is_aside(line) {
            let place = lines.peek().and_then(|next| next.trim_start().strip_prefix("--> "));
            is_kept = !place.is_some_and(|place| Path::new(place).has_root());
        } else if line.is_empty() || line.starts_with("error") {
            is_kept = true;
        }
        kept.extend(is_kept.then_some(line));
    }
    kept.join("\n")
}

#[cfg(test)]
mod tests {
    use super::abridge;

    #[test]
    fn only_asides_about_other_crates_go() {
        let error = "error[E0277]: cannot add\n --> /shared/lib.rs:9:2\n  |\n9 | a += 1.5;\n";
        let foreign = "help: other types implement it\n --> /rustc/0/arith.rs:7:8\n  |\n  = note: in this macro\n";
        let own = "note: defined here\n --> src/lib.rs:2:1\nhelp: try this\n  |\n9 | a += 1;\n";
        let next = "\nerror[E0308]: mismatched types";
        assert_eq!(abridge(&[error, foreign, own, foreign, next].concat()), [error, own, next].concat());
    }
}
