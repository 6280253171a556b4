//! Puts sounds into the pack.

use super::{Text, append};
use crate::formats::sound::Samples;
use crate::sources::Sources;
use rushlight_api::pack::layout::{SoundRecord, encoding};
use rushlight_commands::Handle;

#[derive(Default)]
pub struct Sounds {
    pub records: Vec<SoundRecord>,
    pub samples: Vec<i16>,
    pub streams: Vec<u8>,
}

pub fn assemble(sources: &Sources, text: &mut Text) -> Sounds {
    let mut all = Sounds::default();
    for file in sources.sounds.iter() {
        let (data, encoding) = match &file.value.samples {
            Samples::Pcm(samples) => (append(&mut all.samples, samples.iter().copied()), encoding::PCM),
            Samples::Vorbis(bytes) => (append(&mut all.streams, bytes.iter().copied()), encoding::VORBIS),
        };
        let (handle, name, sound) = (Handle::new(file.name), text.add(file.name), file.value);
        let (frames, rate, channels) = (sound.frames, sound.rate, sound.channels);
        all.records.push(SoundRecord { handle, name, data, frames, rate, channels, encoding });
    }
    all.records.sort_by_key(|sound| sound.handle);
    all
}
