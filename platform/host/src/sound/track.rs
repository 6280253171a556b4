//! A capture's sound, mixed by the tick and written as WAV.

use super::director::Director;
use super::mixer::Mixer;
use super::{Frame, RATE, to_16_bits};
use crate::error::{Error, Result};
use crate::game::session::Session;
use crate::terminal;
use hound::{SampleFormat, WavSpec, WavWriter};
use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;

/// Ten minutes take 115 MB. A script of a million ticks would otherwise write 3 GB.
const MAX_MINUTES: u64 = 10;
const MAX_FRAMES: u64 = MAX_MINUTES * 60 * RATE as u64;

const SPEC: WavSpec = WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };

pub(crate) struct Track {
    path: PathBuf,
    director: Director,
    mixer: Mixer,
    /// Made when the game first asks for anything, so that a game without sound leaves no file.
    file: Option<WavWriter<BufWriter<File>>>,
    /// The length of the ticks so far, in frames and a fraction of one.
    length: f64,
    written: u64,
    block: Vec<Frame>,
}

impl Track {
    pub(crate) fn new(path: PathBuf) -> Self {
        let (director, mixer) = Default::default();
        Self { path, director, mixer, file: None, length: 0.0, written: 0, block: Vec::new() }
    }

    /// Adds the tick that `session` has just run.
    pub(crate) fn tick(&mut self, session: &mut Session) -> Result<()> {
        let (orders, start) = (self.director.follow(session), self.frames());
        self.length += f64::from(RATE) / f64::from(session.tick_rate());
        if start == MAX_FRAMES || self.file.is_none() && orders.is_empty() {
            return Ok(());
        }
        self.write_until(start).map_err(|error| Error::write(&self.path, error))?;
        self.mixer.obey(orders);
        self.write_until(self.frames()).map_err(|error| Error::write(&self.path, error))
    }

    pub(crate) fn finish(self) -> Result<()> {
        let Some(file) = self.file else {
            // An earlier capture's must not pass for this one's.
            let _ = std::fs::remove_file(&self.path);
            return Ok(());
        };
        if self.length.round() as u64 > MAX_FRAMES {
            terminal::say(format_args!("{} holds only the first {MAX_MINUTES} minutes", self.path.display()));
        }
        file.finalize().map_err(|error| Error::write(&self.path, error))
    }

    fn frames(&self) -> u64 {
        MAX_FRAMES.min(self.length.round() as u64)
    }

    fn write_until(&mut self, end: u64) -> hound::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(WavWriter::create(&self.path, SPEC)?),
        };
        while self.written < end {
            self.block.resize((end - self.written).min(RATE.into()) as usize, [0.0; 2]);
            self.mixer.mix(&mut self.block, RATE);
            let mut samples = file.get_i16_writer(2 * self.block.len() as u32);
            self.block.as_flattened().iter().for_each(|&sample| samples.write_sample(to_16_bits(sample)));
            samples.flush()?;
            self.written += self.block.len() as u64;
        }
        Ok(())
    }
}
