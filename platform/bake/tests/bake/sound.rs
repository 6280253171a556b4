//! WAV and Ogg Vorbis.

use crate::classic::survives_mutation;
use crate::folder::Folder;
use rushlight_api::pack::SoundData;
use std::f64::consts::TAU;

/// Encoded by libsndfile: 3,001 frames at 22,050 Hz, with 440 Hz at half scale left and 660 Hz at a quarter right.
const TONES: &[u8] = include_bytes!("sounds/tones.ogg");
/// Likewise: 88,001 frames of mono at 8,000 Hz.
const SILENCE: &[u8] = include_bytes!("sounds/silence.ogg");

fn chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

/// Stereo at 8,000 Hz, with a chunk of odd length before the samples.
fn wav(encoding: u16, bits: u16, extensible: bool, data: &[u8]) -> Vec<u8> {
    let align = 2 * bits.div_ceil(8);
    let mut format = vec![encoding, 2, 8000, 0, 8000u16.wrapping_mul(align), align / 16, align, bits];
    if extensible {
        format[0] = 0xfffe;
        format.extend([22, bits, 3, 0, encoding, 0, 0, 0x10, 0x80, 0xaa00, 0x3800, 0x719b]);
    }
    let format: Vec<u8> = format.into_iter().flat_map(u16::to_le_bytes).collect();
    chunk(b"RIFF", &[b"WAVE".into(), chunk(b"fmt ", &format), chunk(b"note", b"odd"), chunk(b"data", data)].concat())
}

fn read(bytes: &[u8]) -> (u32, u16, u64, Vec<i16>) {
    let baked = Folder::empty().file("a.sound", bytes).bake();
    let sound = baked.pack().assets().sound("a").unwrap();
    let SoundData::Pcm(samples) = sound.data() else { panic!("an effect should be decoded") };
    (sound.rate(), sound.channels(), sound.frames(), samples.to_vec())
}

#[test]
fn every_width_of_sample_becomes_16_bits() {
    let cases: [(u16, u16, &[u8]); 7] = [
        (1, 8, &[0xc0, 0]),
        (1, 12, &[0, 0x40, 0, 0x80]),
        (1, 16, &[0, 0x40, 0, 0x80]),
        (1, 24, &[0, 0, 0x40, 0, 0, 0x80]),
        (1, 32, &[0, 0, 0, 0x40, 0, 0, 0, 0x80]),
        (3, 32, &[0.5f32, -7.0].map(f32::to_le_bytes).concat()),
        (3, 64, &[0.5f64, -1.0].map(f64::to_le_bytes).concat()),
    ];
    for (encoding, bits, data) in cases {
        for extensible in [false, true] {
            assert_eq!(read(&wav(encoding, bits, extensible, data)), (8000, 2, 1, vec![16384, -32768]), "{bits}");
        }
    }
}

#[test]
fn a_wav_written_to_a_pipe_runs_to_its_end() {
    let mut bytes = wav(1, 16, false, &[1, 0, 2, 0]);
    let at = bytes.len() - 8;
    bytes[at..at + 4].fill(255);
    assert_eq!(read(&bytes), (8000, 2, 1, vec![1, 2]));
}

#[test]
fn a_short_ogg_is_decoded_to_its_exact_length() {
    let (rate, channels, frames, samples) = read(TONES);
    assert_eq!((rate, channels, frames, samples.len()), (22_050, 2, 3001, 6002));
    for (at, &sample) in samples.iter().enumerate().take(5600).skip(400) {
        let (level, pitch) = [(0.5, 440.0), (0.25, 660.0)][at % 2];
        let expected = level * (TAU * pitch * (at / 2) as f64 / 22_050.0).sin();
        assert!((f64::from(sample) / 32768.0 - expected).abs() < 0.04, "sample {at}");
    }
}

#[test]
fn a_long_ogg_stays_compressed() {
    let baked = Folder::empty().file("a.ogg", SILENCE).bake();
    let sound = baked.pack().assets().sound("a").unwrap();
    assert_eq!((sound.rate(), sound.channels(), sound.frames()), (8000, 1, 88_001));
    assert!((sound.duration() - 11.000_125).abs() < 1e-5);
    assert!(matches!(sound.data(), SoundData::Vorbis(bytes) if bytes == SILENCE));
}

#[test]
fn broken_sounds_say_why() {
    let fails = |name, bytes: &[u8], start| Folder::empty().file(name, bytes).fails_with(start);
    fails("a.wav", &wav(1, 16, false, &[0; 40])[..70], "a.wav: its data chunk is cut short");
    fails("a.wav", &wav(2, 4, false, &[0; 40]), "a.wav: its encoding, number 2");
    fails("a.wav", b"ID3", "a.wav: it is not a WAV");
    fails("a.ogg", &TONES[..TONES.len() - 9], "a.ogg: it is damaged or cut short");
    fails("a.ogg", &[TONES, SILENCE].concat(), "a.ogg: it is several sounds");
}

#[test]
fn a_huge_codebook_is_refused() {
    let mut bytes = TONES.to_vec();
    let book = bytes.windows(3).position(|window| window == b"BCV").unwrap();
    bytes[book + 3..book + 8].fill(255);
    // The page needs a true checksum, or it would be refused for that.
    let pages: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"OggS")).collect();
    let page = &mut bytes[pages[1]..pages[2]];
    page[22..26].fill(0);
    let shift = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
    let sum = page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ (u32::from(byte) << 24), shift));
    page[22..26].copy_from_slice(&sum.to_le_bytes());
    Folder::empty().file("a.ogg", bytes).fails_with("a.ogg: its codebooks are damaged or too large");
}

#[test]
fn a_packet_in_a_mode_that_does_not_exist_is_an_error_and_not_a_crash() {
    let mut reader = ogg::PacketReader::new(std::io::Cursor::new(TONES));
    let [ident, comments, mut setup] = [(); 3].map(|()| reader.read_packet_expected().unwrap().data);
    // The setup ends with a count of 6 bits, two modes of 41 and a set bit. A third mode lets a packet name a fourth.
    let end = 8 * (setup.len() - 1) + setup.last().unwrap().ilog2() as usize;
    setup.resize((end + 41) / 8 + 1, 0);
    for bit in [end - 88, end - 87, end, end + 41] {
        setup[bit / 8] ^= 1 << (bit % 8);
    }
    let mut writer = ogg::PacketWriter::new(Vec::new());
    for packet in [ident, comments, setup, vec![3 << 1]] {
        writer.write_packet(packet.into_boxed_slice(), 1, ogg::PacketWriteEndInfo::EndPage, 0).unwrap();
    }
    Folder::empty().file("a.ogg", writer.into_inner()).fails_with("a.ogg: its packets are malformed");
}

#[test]
fn mutated_sounds_never_panic() {
    survives_mutation(Folder::empty(), "a.wav", &wav(1, 24, true, &[7; 24]));
    survives_mutation(Folder::empty(), "a.ogg", TONES);
}
