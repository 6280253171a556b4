//! The art of the example games.

pub fn write(_out: &crate::output::Output) -> std::io::Result<()> {
    Ok(())
}
