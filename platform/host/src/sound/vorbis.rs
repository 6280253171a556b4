//! Decodes Ogg Vorbis a packet at a time.

use super::clip::Bytes;
use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;
use ogg::PacketReader;
use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The baker has checked the file's pages but not decoded them, so a packet may still be bad. The sound ends there.
pub(super) struct Stream {
    file: Bytes,
    packets: PacketReader<Cursor<Bytes>>,
    /// Kept for the next time round, since unpacking the codebooks costs as much as dozens of packets.
    headers: Option<Headers>,
    overlap: PreviousWindowRight,
    /// The last packet's samples, of which `taken` are gone.
    samples: Vec<f32>,
    taken: usize,
    has_ended: bool,
}

struct Headers {
    ident: IdentHeader,
    setup: SetupHeader,
    serial: u32,
}

impl Stream {
    pub(super) fn open(file: Bytes) -> Self {
        let mut packets = PacketReader::new(Cursor::new(file.clone()));
        let headers = guarded(|| read_headers(&mut packets));
        let overlap = PreviousWindowRight::new();
        Self { file, packets, headers, overlap, samples: Vec::new(), taken: 0, has_ended: false }
    }

    pub(super) fn rewind(&mut self) {
        self.packets = PacketReader::new(Cursor::new(self.file.clone()));
        self.has_ended = (0..3).any(|_| self.packets.read_packet_expected().is_err());
        (self.overlap, self.taken) = (PreviousWindowRight::new(), self.samples.len());
    }

    /// The next interleaved samples, up to `count`. There are none only at the end, or if none are asked for.
    pub(super) fn take(&mut self, count: usize) -> &[f32] {
        while count > 0 && self.taken == self.samples.len() && !self.has_ended {
            match guarded(|| self.decode()) {
                Some(samples) => (self.samples, self.taken) = (samples, 0),
                None => self.has_ended = true,
            }
        }
        let first = self.taken;
        self.taken = self.samples.len().min(first + count);
        &self.samples[first..self.taken]
    }

    fn decode(&mut self) -> Option<Vec<f32>> {
        let Headers { ident, setup, serial } = self.headers.as_ref()?;
        let packet = self.packets.read_packet().ok()??;
        if packet.stream_serial() != *serial || packet.data.is_empty() {
            return Some(Vec::new());
        }
        let block: InterleavedSamples<f32> =
            read_audio_packet_generic(ident, setup, &packet.data, &mut self.overlap).ok()?;
        // One NaN would stay in the limiter for good.
        block.samples.iter().all(|sample| sample.abs() < 1e3).then_some(block.samples)
    }
}

/// The comments are skipped, since `lewton` allocates whatever they claim.
fn read_headers(packets: &mut PacketReader<Cursor<Bytes>>) -> Option<Headers> {
    let mut next = || packets.read_packet_expected().ok();
    let (first, _comments, third) = (next()?, next()?, next()?);
    let ident = read_header_ident(&first.data).ok()?;
    let setup = read_header_setup(&third.data, ident.audio_channels, (ident.blocksize_0, ident.blocksize_1)).ok()?;
    Some(Headers { ident, setup, serial: first.stream_serial() })
}

/// `lewton` panics on a few malformed streams.
fn guarded<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()?
}
