//! A sound in a form that the mixer's thread can keep.

use crate::data::Data;
use rushlight_api::Handle;
use rushlight_api::pack::SoundData;
use std::ops::Range;
use std::sync::Arc;

/// Bytes that outlive a reload of the data they came from.
#[derive(Clone)]
pub(super) struct Bytes(pub Arc<dyn AsRef<[u8]> + Send + Sync>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

/// Part of a pack, which is shared rather than copied.
struct Part(Data, Range<usize>);

impl AsRef<[u8]> for Part {
    fn as_ref(&self) -> &[u8] {
        &self.0.bytes()[self.1.clone()]
    }
}

#[derive(Clone)]
pub(super) struct Clip {
    /// An Ogg file, or else 16-bit samples.
    pub bytes: Bytes,
    pub is_vorbis: bool,
    pub rate: u32,
    pub channels: usize,
    pub frames: u64,
}

impl Clip {
    /// `None` if there is no such sound, or it is empty.
    pub(super) fn find(data: &Data, handle: Handle) -> Option<Self> {
        let sound = data.assets().sound(handle)?;
        let (bytes, is_vorbis) = match sound.data() {
            SoundData::Pcm(samples) => (bytemuck::cast_slice(samples), false),
            SoundData::Vorbis(file) => (file, true),
            _ => return None,
        };
        let (rate, channels, frames) = (sound.rate(), usize::from(sound.channels()), sound.frames());
        if rate == 0 || channels == 0 || frames == 0 || bytes.is_empty() {
            return None;
        }
        let start = bytes.as_ptr().addr() - data.bytes().as_ptr().addr();
        let bytes = Bytes(Arc::new(Part(data.clone(), start..start + bytes.len())));
        Some(Self { bytes, is_vorbis, rate, channels, frames })
    }
}
