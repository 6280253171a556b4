//! Reads a clip as stereo frames, once or round and round.

use super::Frame;
use super::clip::Clip;
use super::vorbis::Stream;

const FULL_SCALE: f32 = 32_768.0;

pub(super) struct Source {
    clip: Clip,
    is_loop: bool,
    /// The frames read since the start, or since the last time round.
    position: u64,
    /// Opened at the first read, so that the work falls to the mixer's thread.
    stream: Option<Box<Stream>>,
}

impl Source {
    pub(super) fn new(clip: Clip, is_loop: bool) -> Self {
        Self { clip, is_loop, position: 0, stream: None }
    }

    pub(super) fn rate(&self) -> u32 {
        self.clip.rate
    }

    /// Appends `count` frames, or as many as are left. A loop's first frame follows its last like any other.
    pub(super) fn read(&mut self, count: usize, out: &mut Vec<Frame>) {
        let end = out.len() + count;
        while out.len() < end {
            let before = out.len();
            self.read_part((self.clip.frames - self.position).min((end - before) as u64) as usize, out);
            self.position += (out.len() - before) as u64;
            if out.len() == before {
                // A clip that gives nothing from its start would go round for ever.
                if !self.is_loop || self.position == 0 {
                    return;
                }
                self.position = 0;
                self.stream.iter_mut().for_each(|stream| stream.rewind());
            }
        }
    }

    fn read_part(&mut self, count: usize, out: &mut Vec<Frame>) {
        let (bytes, channels) = (&self.clip.bytes, self.clip.channels);
        if self.clip.is_vorbis {
            let stream = self.stream.get_or_insert_with(|| Box::new(Stream::open(bytes.clone())));
            append(stream.take(count * channels), channels, |sample| sample, out);
        } else {
            let samples: &[i16] = bytemuck::try_cast_slice(bytes.as_ref()).unwrap_or_default();
            let first = self.position as usize * channels;
            let samples = samples.get(first..first + count * channels).unwrap_or_default();
            append(samples, channels, |sample| f32::from(sample) / FULL_SCALE, out);
        }
    }
}

fn append<T: Copy>(samples: &[T], channels: usize, float: impl Fn(T) -> f32, out: &mut Vec<Frame>) {
    match channels {
        1 => out.extend(samples.iter().map(|&sample| [float(sample); 2])),
        2 => out.extend(samples.as_chunks().0.iter().map(|&[left, right]| [float(left), float(right)])),
        // WAV and Vorbis order further channels differently, and the pack does not say which it was.
        _ => {
            let mean = |frame: &[T]| frame.iter().map(|&sample| float(sample)).sum::<f32>() / channels as f32;
            out.extend(samples.chunks_exact(channels).map(|frame| [mean(frame); 2]));
        }
    }
}
