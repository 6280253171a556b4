//! Numbers and colours as the panels spell them.

/// `number` with commas between its thousands.
pub(crate) fn grouped(number: usize) -> String {
    if number < 1_000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1_000), number % 1_000) }
}

/// "1 tile", or "2 tiles".
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A colour as `#RRGGBB`.
pub(crate) fn hex(color: u32) -> String {
    format!("#{:06X}", color & 0xff_ffff)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1_000, 200_050, 1_002_003].map(grouped), ["0", "999", "1,000", "200,050", "1,002,003"]);
    }
}
