//! Windows, macOS and the rest: `cpal`, at the device's own rate and with its own buffer.

use super::{PATIENCE, Shared, absent, gone, lock};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BuildStreamError, Device, FromSample, OutputCallbackInfo, SampleFormat, SizedSample, Stream, StreamConfig};
use std::sync::mpsc::{self, Sender};

/// How the stream has ended.
type Outcome = Result<(), String>;

pub(super) fn play(feed: &Shared) -> Outcome {
    let device = cpal::default_host().default_output_device().ok_or_else(|| absent("there is none"))?;
    let supported = device.default_output_config().map_err(absent)?;
    let (config, (ended, end)) = (supported.config(), mpsc::channel());
    let stream = match supported.sample_format() {
        SampleFormat::I16 => build::<i16>(&device, &config, feed.clone(), ended),
        SampleFormat::U16 => build::<u16>(&device, &config, feed.clone(), ended),
        SampleFormat::I32 => build::<i32>(&device, &config, feed.clone(), ended),
        _ => build::<f32>(&device, &config, feed.clone(), ended),
    };
    let stream = stream.map_err(absent)?;
    stream.play().map_err(absent)?;

    // Some systems just stop calling when a device goes.
    let mut calls = 0;
    loop {
        if let Ok(outcome) = end.recv_timeout(PATIENCE) {
            return outcome;
        }
        let now = lock(feed).delays.1;
        if std::mem::replace(&mut calls, now) == now {
            return Err(gone("it takes no more sound"));
        }
    }
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: &StreamConfig,
    feed: Shared,
    ended: Sender<Outcome>,
) -> Result<Stream, BuildStreamError> {
    let (channels, rate) = (usize::from(config.channels).max(1), config.sample_rate.0);
    let (mut frames, failed) = (Vec::new(), ended.clone());
    let fill = move |out: &mut [T], info: &OutputCallbackInfo| {
        let (mut feed, time) = (lock(&feed), info.timestamp());
        frames.resize(out.len() / channels, [0.0; 2]);
        if !feed.fill(&mut frames, rate) {
            let _ = ended.send(Ok(()));
        }
        feed.note_delay(time.playback.duration_since(&time.callback).unwrap_or_default());
        out.fill(T::EQUILIBRIUM);
        for (out, &[left, right]) in out.chunks_exact_mut(channels).zip(&frames) {
            let sides = if channels == 1 { [(left + right) / 2.0; 2] } else { [left, right] };
            out.iter_mut().zip(sides).for_each(|(out, sample)| *out = T::from_sample(sample));
        }
    };
    device.build_output_stream(config, fill, move |error| _ = failed.send(Err(gone(error))), None)
}
