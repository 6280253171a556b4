//! The mixer's benchmark: the share of one core that 64 voices take.
//!
//! Every voice is resampled, and moves on every tick. Give it an Ogg file of over ten seconds to make one of the 64
//! streamed music. The exit status is 0 if the target was met, 1 if it was missed, and 2 if it could not run.

use rushlight_api::{Host, Random};
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

const VOICES: usize = 64;
const SECONDS: u32 = 60;
const TARGET_PERCENT: f64 = 2.0;

/// Rates and channels, as a game's sounds tend to have them.
const LAYOUTS: [(u32, u16); 4] = [(22_050, 1), (44_100, 1), (44_100, 2), (48_000, 2)];

fn main() -> ExitCode {
    let share = measure().inspect_err(|error| eprintln!("{error}"));
    ExitCode::from(share.map_or(2, |percent| u8::from(percent >= TARGET_PERCENT)))
}

fn measure() -> Result<f64, Box<dyn Error>> {
    let (folder, music) = (tempfile::tempdir()?, std::env::args().nth(1));
    let names: Vec<_> = (usize::from(music.is_some())..VOICES).map(|at| format!("noise-{at}")).collect();
    for (name, layout) in names.iter().zip(LAYOUTS.into_iter().cycle()) {
        write_noise(&folder.path().join(format!("{name}.wav")), layout)?;
    }
    if let Some(music) = &music {
        std::fs::copy(music, folder.path().join("music.ogg")).map_err(|error| format!("{music}: {error}"))?;
    }

    let mut random = Random::new(1);
    let mut tick = |host: &mut Host| {
        for name in &names {
            let [x, pitch] = [(); 2].map(|()| random.below(100) as f32);
            host.loop_sound(name).at((x - 50.0, 40.0), 100.0).pitch(0.75 + pitch / 200.0);
        }
        if music.is_some() {
            host.play_music("music");
        }
    };
    let mut times = rushlight_host::measure::mixer(folder.path(), SECONDS, &mut tick)?;
    times.sort();
    let [least, median, most] = [0, times.len() / 2, times.len() - 1].map(|at| times[at].as_secs_f64() * 100.0);
    println!("{VOICES} voices take {median:.2}% of a core ({least:.2}% to {most:.2}% over {SECONDS} seconds of sound)");
    println!("The target is under {TARGET_PERCENT}%.");
    Ok(median)
}

fn write_noise(path: &Path, (sample_rate, channels): (u32, u16)) -> hound::Result<()> {
    let spec = hound::WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let (mut file, mut random) = (hound::WavWriter::create(path, spec)?, Random::new(sample_rate.into()));
    (0..2 * sample_rate * u32::from(channels)).try_for_each(|_| file.write_sample(random.bits() as i16))?;
    file.finalize()
}
