//! `view --out`: every frame as a PNG file, and the facts as `info.json`.

use super::clips::Clip;
use super::folder::Folder;
use super::matte::Matte;
use super::model;
use super::subject::{Kind, Pose, Subject};
use crate::error::{Error, Result};
use crate::terminal;
use rushlight_commands::raw::MAX_SIDE;
use rushlight_commands::{Layer, Rect};
use serde_json::{Value, json};
use std::path::Path;

const MAX_PIXELS: u64 = 1 << 25;
/// Frames that lie far apart make a large canvas out of a small file, and each is written at that size.
const MAX_PIXELS_IN_ALL: u64 = 1 << 30;

pub(super) fn write(subject: &Subject, file: &Path, out: &Path) -> Result<()> {
    let (poses, canvas) = (subject.poses(), subject.canvas());
    let size = [canvas.width, canvas.height].map(|side| (side.ceil() as u32).max(1));
    check_size(size, poses.len()).map_err(|cause| Error::file(file, cause))?;

    let folder = Folder::prepare(out, poses.len(), file)?;
    let mut matte = Matte::new(subject.assets().art());
    for (number, &pose) in poses.iter().enumerate() {
        terminal::progress("writing frames", number as u32, poses.len() as u32);
        let rgba = matte.draw(size, |group| subject.draw(group, Layer::new(0).scroll(canvas.min()), pose));
        folder.write_frame(number, size, &rgba).inspect_err(|_| terminal::clear_progress())?;
    }
    terminal::clear_progress();
    folder.write_info(&info(subject, &poses, canvas, size))?;
    terminal::say(match poses.len() {
        0 => format!("wrote info.json to {}", out.display()),
        count => {
            let (frames, [width, height]) = (terminal::count(count, "frame"), size);
            format!("wrote {frames} of {width}x{height} and info.json to {}", out.display())
        }
    });
    Ok(())
}

fn check_size([width, height]: [u32; 2], frames: usize) -> Result<(), String> {
    let pixels = u64::from(width) * u64::from(height);
    let excess = if width.max(height) > MAX_SIDE || pixels > MAX_PIXELS {
        format!(
            "its canvas is {width}x{height}, and --out writes at most {MAX_SIDE} pixels a side and {MAX_PIXELS} in all"
        )
    } else if pixels * frames as u64 > MAX_PIXELS_IN_ALL {
        format!("it has {frames} frames of {width}x{height}, and --out writes at most {MAX_PIXELS_IN_ALL} pixels")
    } else {
        return Ok(());
    };
    Err(format!("{excess}; leave --out off to see it in a window"))
}

fn info(subject: &Subject, poses: &[Pose], canvas: Rect, [width, height]: [u32; 2]) -> Value {
    let mut info = match &subject.kind {
        Kind::Sprites(clips) => {
            let animation = |clip: &Clip| {
                let (frames, durations): (Vec<u32>, Vec<u32>) = clip.steps.iter().copied().unzip();
                json!({ "name": clip.name, "frames": frames, "milliseconds": durations })
            };
            json!({
                "kind": "sprite",
                "width": width,
                "height": height,
                "anchor": [-canvas.x as i32, -canvas.y as i32],
                "frames": poses.len(),
                "directions": clips.iter().map(|clip| clip.sheet.directions).max(),
                "animations": clips.iter().map(animation).collect::<Vec<_>>(),
            })
        }
        Kind::Map(_) => json!({ "kind": "map", "width": width, "height": height, "frames": poses.len() }),
        Kind::Model(_) => {
            let mut info = subject.assets().model(&subject.name).map(model::info).unwrap_or_default();
            (info["width"], info["height"], info["frames"]) = (json!(width), json!(height), json!(poses.len()));
            info
        }
        Kind::Palette(colors) => {
            let colors: Vec<_> = colors.iter().map(|color| format!("{:06X}", color & 0xff_ffff)).collect();
            json!({ "kind": "palette", "colors": colors })
        }
        Kind::Sound(sound) => {
            json!({ "kind": "sound", "rate": sound.rate, "channels": sound.channels, "frames": sound.frames })
        }
    };
    info["warnings"] = json!(subject.warnings);
    info
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limits_are_those_of_the_manual() {
        assert_eq!(check_size([16_384, 2048], 32), Ok(()));
        for (size, frames) in [([16_385, 1], 1), ([16_384, 2049], 1), ([16_384, 2048], 33), ([u32::MAX; 2], 9)] {
            assert!(check_size(size, frames).unwrap_err().contains("leave --out off"));
        }
    }
}
