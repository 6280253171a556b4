//! The records of the object table, of sprites' timing, of sounds and of texts.

use super::{Span, records};
use bytemuck::{Pod, Zeroable};
use rushlight_commands::Handle;
use rushlight_commands::raw::TextRange;

records! {
    /// A row of the object table. Sorted by handle.
    pub struct KindRecord {
        pub handle: Handle,
        pub name: TextRange,
        pub offset: [i16; 2],
        pub radius: f32,
        pub synchronized: u32,
        /// Its row in the table, from 0.
        pub id: u32,
        pub modes: [ModeRecord; 8],
    }

    /// One mode of an object, which does not exist if it has no frames.
    pub struct ModeRecord {
        pub sheet: Handle,
        pub frames: u16,
        pub speed: u16,
        pub start: u16,
        pub looping: u16,
        pub light: f32,
        pub reserved: u32,
    }

    /// A sheet's durations and named animations. Sorted by handle.
    pub struct TimingRecord {
        pub handle: Handle,
        /// Milliseconds for each frame of a direction, or none.
        pub durations: Span,
        pub clips: Span,
    }

    pub struct ClipRecord {
        pub name: TextRange,
        pub first: u32,
        pub last: u32,
        pub playback: u32,
        /// 0 is for ever.
        pub repeats: u32,
    }

    /// Sorted by handle.
    pub struct SoundRecord {
        pub handle: Handle,
        pub name: TextRange,
        /// Among the samples or the streams, as the encoding says.
        pub data: Span,
        pub frames: u64,
        pub rate: u32,
        pub channels: u16,
        pub encoding: u16,
    }

    /// A script or a table. Sorted by path.
    pub struct TextFileRecord {
        pub path: TextRange,
        pub text: TextRange,
    }
}

pub mod playback {
    pub const FORWARD: u32 = 0;
    pub const REVERSE: u32 = 1;
    pub const PING_PONG: u32 = 2;
    pub const PING_PONG_REVERSE: u32 = 3;
}

pub mod encoding {
    pub const PCM: u16 = 0;
    pub const VORBIS: u16 = 1;
}
