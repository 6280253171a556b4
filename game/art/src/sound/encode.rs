//! Turns channels of equal length into the bytes of a sound file.

use super::signal::{RATE, Signal};
use hound::{SampleFormat, WavSpec, WavWriter};
use std::io::{self, Cursor, Write};
use std::process::{Command, Stdio};
use std::thread;

pub fn wav(channels: &[Signal]) -> io::Result<Vec<u8>> {
    let spec = WavSpec {
        channels: channels.len() as u16,
        sample_rate: RATE as u32,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, spec).map_err(io::Error::other)?;
    for frame in 0..channels[0].len() {
        for channel in channels {
            writer.write_sample((channel[frame] * 32767.).round() as i16).map_err(io::Error::other)?;
        }
    }
    writer.finalize().map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}

/// Runs `oggenc`, because a Vorbis encoder as a dependency would put a C library into every build of the workspace.
pub fn ogg(channels: &[Signal]) -> io::Result<Vec<u8>> {
    let wav = wav(channels)?;
    // The stream's serial number would otherwise be random, and the file different every time.
    let mut encoder = Command::new("oggenc")
        .args(["--quiet", "--quality", "2", "--serial", "1", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|e| io::Error::other(format!("cannot run oggenc to encode the music: {e}; install vorbis-tools")))?;
    let mut input = encoder.stdin.take().expect("it was piped");
    // It writes while it reads, so feeding it from this thread would stall once a pipe is full.
    let feeder = thread::spawn(move || input.write_all(&wav));
    let result = encoder.wait_with_output()?;
    if !result.status.success() {
        return Err(io::Error::other(format!("oggenc could not encode the music ({})", result.status)));
    }
    feeder.join().expect("writing does not panic")?;
    Ok(result.stdout)
}
