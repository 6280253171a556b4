//! The `^` operator, without the C library's `pow`, whose last bits differ between systems.

use rushlight_api::math;

/// Turns each `a ^ b` into `a ^__power^ b`. The operator groups from the right, so the sandbox's `__power` gets both
/// sides through its metamethods, and no expression has to be parsed. Lines keep their numbers.
///
/// It also gives the length of the longest string or comment that it passed.
pub(super) fn reroute(code: &str) -> (String, usize) {
    let (mut out, mut rest, mut longest) = (String::with_capacity(code.len()), code, 0);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' | '\'' => quoted(rest, first),
            '[' => bracketed(rest).unwrap_or(1),
            '-' if rest.starts_with("--") => {
                bracketed(&rest[2..]).map_or_else(|| rest.find('\n').unwrap_or(rest.len()), |length| length + 2)
            }
            _ => first.len_utf8(),
        };
        out.push_str(if first == '^' { "^__power^" } else { &rest[..length] });
        (rest, longest) = (&rest[length..], longest.max(length));
    }
    (out, longest)
}

fn quoted(code: &str, quote: char) -> usize {
    let mut characters = code.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == quote {
            return at + 1;
        } else if character == '\\' {
            characters.next();
        }
    }
    code.len()
}

/// The length of the `[==[ ... ]==]` that `code` starts with, if any.
fn bracketed(code: &str) -> Option<usize> {
    let inside = code.strip_prefix('[')?;
    let level = inside.len() - inside.trim_start_matches('=').len();
    inside[level..].strip_prefix('[')?;
    let end = format!("]{}]", "=".repeat(level));
    Some(code.find(&end).map_or(code.len(), |at| at + end.len()))
}

/// Whole exponents keep double precision, so that `10^15` is exact.
pub(super) fn power(base: f64, exponent: f64) -> f64 {
    if exponent == 0.5 {
        return base.sqrt();
    } else if exponent.fract() != 0.0 || exponent.abs() > f64::from(u32::MAX) {
        return math::pow(base as f32, exponent as f32).into();
    }
    let (mut product, mut square, mut left) = (1.0, base, exponent.abs() as u32);
    while left > 0 {
        product *= if left % 2 == 1 { square } else { 1.0 };
        (square, left) = (square * square, left / 2);
    }
    if exponent < 0.0 { 1.0 / product } else { product }
}
