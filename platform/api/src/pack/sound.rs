//! Sounds: short ones as samples, and long ones still compressed.

use super::layout::{SoundRecord, Tables, encoding};

/// A sound, at the rate and with the channels of its file.
#[derive(Clone, Copy)]
pub struct Sound<'a> {
    name: &'a str,
    record: &'a SoundRecord,
    data: SoundData<'a>,
}

/// How the pack holds a [`Sound`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundData<'a> {
    /// Samples, with the channels interleaved.
    Pcm(&'a [i16]),
    /// A whole Ogg Vorbis file, to be decoded as it plays.
    Vorbis(&'a [u8]),
}

impl<'a> Sound<'a> {
    pub(super) fn new(tables: &Tables<'a>, record: &'a SoundRecord) -> Self {
        let data = match record.encoding {
            encoding::VORBIS => SoundData::Vorbis(record.data.of(tables.streams)),
            _ => SoundData::Pcm(record.data.of(tables.samples)),
        };
        Self { name: tables.art.text(record.name), record, data }
    }

    /// Its path in the data folder, without the extension.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Its frames in a second.
    pub fn rate(self) -> u32 {
        self.record.rate
    }

    /// The number of channels.
    pub fn channels(self) -> u16 {
        self.record.channels
    }

    /// Its length. A frame is one sample for each channel.
    pub fn frames(self) -> u64 {
        self.record.frames
    }

    /// The seconds that it lasts, at its own pitch.
    pub fn duration(self) -> f32 {
        (self.frames() as f64 / f64::from(self.rate().max(1))) as f32
    }

    /// Its contents, for the mixer.
    #[doc(hidden)]
    pub fn data(self) -> SoundData<'a> {
        self.data
    }
}
