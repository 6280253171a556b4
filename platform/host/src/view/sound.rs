//! A sound's facts and its waveform.

use lewton::inside_ogg::OggStreamReader;
use rushlight_api::pack::{self, SoundData};
use rushlight_commands::Rect;
use rushlight_debug::theme::{DIM, RULE, SERIES, WELL};
use rushlight_debug::{Cut, Ui};

/// More columns than a window has pixels.
const MAX_COLUMNS: u64 = 4096;

pub(super) struct Sound {
    pub rate: u32,
    pub channels: u32,
    pub frames: u64,
    /// For each channel, the lowest and the highest sample in each column.
    peaks: Vec<Vec<[i16; 2]>>,
}

impl Sound {
    pub(super) fn of(sound: pack::Sound) -> Self {
        let samples: Box<dyn Iterator<Item = i16>> = match sound.data() {
            SoundData::Pcm(samples) => Box::new(samples.iter().copied()),
            SoundData::Vorbis(file) => {
                // The baker has checked the file, so an error can only cut the waveform short.
                let mut reader = OggStreamReader::new(std::io::Cursor::new(file)).ok();
                Box::new(std::iter::from_fn(move || reader.as_mut()?.read_dec_packet_itl().ok()?).flatten())
            }
            _ => Box::new(std::iter::empty()),
        };
        Self::new(sound.rate(), sound.channels().into(), sound.frames(), samples)
    }

    /// `samples` are interleaved.
    fn new(rate: u32, channels: u32, frames: u64, samples: impl Iterator<Item = i16>) -> Self {
        let columns = frames.min(MAX_COLUMNS);
        let mut peaks = vec![vec![[0, 0]; columns as usize]; channels as usize];
        for (at, sample) in (0..frames * u64::from(channels)).zip(samples) {
            let (frame, channel) = (at / u64::from(channels), at % u64::from(channels));
            let [low, high] = &mut peaks[channel as usize][(frame * columns / frames) as usize];
            (*low, *high) = (sample.min(*low), sample.max(*high));
        }
        Self { rate, channels, frames, peaks }
    }

    fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate.max(1))
    }

    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let peak = self.peaks.iter().flatten().flatten().map(|sample| sample.unsigned_abs()).max().unwrap_or(0);
        let decibels = 20.0 * (f64::from(peak) / 32_768.0).log10();
        vec![
            ("Length", format!("{:.3} s", self.seconds())),
            ("Rate", format!("{} Hz", self.rate)),
            ("Channels", self.channels.to_string()),
            ("Frames", self.frames.to_string()),
            ("Peak", if peak == 0 { "silent".into() } else { format!("{decibels:.1} dB") }),
        ]
    }

    /// A lane for each channel, over a scale of seconds.
    pub(super) fn draw(&self, ui: &mut Ui, stage: Rect) {
        let (em, lanes) = (ui.em, self.peaks.len().max(1) as f32);
        let mut area = stage.inset(1.5 * em);
        let height = ((area.height - 1.5 * em) / lanes).min(16.0 * em).floor();
        area.cut_top(((area.height - 1.5 * em - height * lanes) / 2.0).floor());
        for (peaks, color) in self.peaks.iter().zip(SERIES.into_iter().cycle()) {
            let lane = area.cut_top(height).inset(2.0);
            ui.plate(lane, WELL, RULE);
            let (lane, middle) = (lane.inset(3.0), lane.center().y.floor());
            let width = lane.width as usize;
            for x in 0..width {
                let [first, end] = [x, x + 1].map(|x| x * peaks.len() / width);
                let column = peaks.get(first..end.max(first + 1)).unwrap_or_default().iter();
                let extremes = column.fold([0, 0], |all, peak| [peak[0].min(all[0]), peak[1].max(all[1])]);
                let [low, high] = extremes.map(|sample| (f32::from(sample) / 65_536.0 * lane.height).round());
                ui.group.rect((lane.x + x as f32, middle - high, 1.0, high - low + 1.0), color);
            }
        }
        let scale = area.cut_top(1.5 * em);
        ui.label(scale, "0", DIM);
        ui.label_center(scale, &format!("{:.3} s", self.seconds() / 2.0), DIM);
        ui.label_right(scale, &format!("{:.3} s", self.seconds()), DIM);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_click_survives_in_its_own_channel_and_column() {
        let samples = (0..2 * 40_960).map(|at| if at == 2 * 12_345 + 1 { -16_384 } else { 0 });
        let sound = Sound::new(8000, 2, 40_960, samples);
        assert_eq!([sound.peaks[0][1234], sound.peaks[1][1234]], [[0, 0], [-16_384, 0]]);
        assert!(sound.facts().contains(&("Peak", "-6.0 dB".into())));
    }
}
