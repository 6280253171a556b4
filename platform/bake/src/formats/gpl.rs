//! GIMP palettes, with the alpha column that Aseprite adds.

use super::{Decoded, text};
use crate::report::Fault;

/// The colours, as `0xAARRGGBB`.
pub fn decode(bytes: &[u8]) -> Result<Decoded<Vec<u32>>, Fault> {
    let text = text::decode(bytes);
    let mut lines =
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    if !lines.next().is_some_and(|(_, line)| line.to_lowercase().split_whitespace().eq(["gimp", "palette"])) {
        return Err(Fault::new("it does not begin with \"GIMP Palette\"", "export it again as a GIMP palette").at(1));
    }

    let mut channels = 3;
    let mut colors = Vec::new();
    for (number, line) in lines {
        let lower = line.to_lowercase();
        match lower.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
            Some(("name" | "columns", _)) | Some(("channels", "rgb")) => {}
            Some(("channels", "rgba")) => channels = 4,
            _ if colors.len() == 256 => {
                return Err(Fault::new("there are more than 256 colours", "remove some").at(number));
            }
            _ => colors.push(color(line, channels).map_err(|fault| fault.at(number))?),
        }
    }
    if colors.is_empty() {
        return Err(Fault::new("there are no colours", "add a line such as \"255 128 0\" for each"));
    }
    Ok(colors.into())
}

fn color(line: &str, channels: usize) -> Result<u32, Fault> {
    let mut words = line.split_whitespace();
    let mut rgba = [255; 4];
    for channel in &mut rgba[..channels] {
        *channel = words.next().and_then(|word| word.parse().ok()).ok_or_else(|| {
            let remedy = format!("write {channels} whole numbers from 0 to 255, with spaces between them");
            Fault::new(format!("{} is not a colour", text::quote(line)), remedy)
        })?;
    }
    Ok(u32::from_be_bytes(rgba).rotate_right(8))
}
