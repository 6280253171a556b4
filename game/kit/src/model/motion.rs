//! Plays a model's clips.

use rushlight_api::pack::{Model, Pose};
use serde::{Deserialize, Serialize};

const FADE_SECONDS: f32 = 0.15;
/// A figure that changes its mind faster than this drops its faintest clip.
const MOST_FADING: usize = 3;

/// Which clip a figure is playing, and where in it. It holds no part of the model, which may be reloaded under it.
///
/// ```
/// # use rushlight_kit::model::Motion;
/// let mut motion = Motion::default();
/// motion.play("Walk");
/// motion.set_rate(2.0);
/// motion.update(0.25);
/// motion.play("Walk");
/// assert_eq!((motion.clip(), motion.time()), ("Walk", 0.5));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    #[serde(flatten)]
    now: Playing,
    /// The clips that are still fading out, the oldest first.
    fading: Vec<Playing>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Playing {
    clip: String,
    /// Double precision, because it is not wrapped, and a figure may stand idle for hours.
    time: f64,
    rate: f32,
    loops: bool,
    /// How far it has taken over from the clips before it, from 0 to 1.
    weight: f32,
}

impl Default for Playing {
    fn default() -> Self {
        Self { clip: String::new(), time: 0.0, rate: 1.0, loops: true, weight: 1.0 }
    }
}

impl Motion {
    /// Fades to `clip`, which loops. If that is already playing, it goes on.
    pub fn play(&mut self, clip: &str) {
        self.start(clip, true);
    }

    /// Fades to `clip`, which plays once and holds its last pose. If that is already playing, it goes on.
    pub fn once(&mut self, clip: &str) {
        self.start(clip, false);
    }

    /// Fades to the start of the clip that is playing.
    pub fn restart(&mut self) {
        self.push(Playing { time: 0.0, ..self.now.clone() });
    }

    /// Sets the speed of the clip that is playing. Each starts at 1, and a loop can run backward.
    pub fn set_rate(&mut self, rate: f32) {
        self.now.rate = if rate.is_finite() { rate } else { 0.0 };
    }

    /// Advances by `dt` seconds.
    pub fn update(&mut self, dt: f32) {
        if !dt.is_finite() || dt <= 0.0 {
            return;
        }
        for playing in self.fading.iter_mut().chain([&mut self.now]) {
            playing.time += f64::from(dt) * f64::from(playing.rate);
            playing.weight = (playing.weight + dt / FADE_SECONDS).min(1.0);
        }
        if self.now.weight == 1.0 {
            self.fading.clear();
        }
    }

    /// The name of the clip that is playing.
    pub fn clip(&self) -> &str {
        &self.now.clip
    }

    /// The seconds of the clip that have been played, counting every loop.
    pub fn time(&self) -> f32 {
        self.now.time as f32
    }

    /// The speed of the clip that is playing.
    pub fn rate(&self) -> f32 {
        self.now.rate
    }

    /// Whether a clip that plays once has reached its end.
    pub fn is_finished(&self, model: Model) -> bool {
        !self.now.loops && model.clip(self.clip()).is_none_or(|clip| self.time() >= clip.duration())
    }

    /// The pose of `model` now. For a clip that it lacks, that is its pose at rest.
    pub fn pose(&self, model: Model) -> Pose {
        let mut pose = self.fading.first().unwrap_or(&self.now).pose(model);
        for playing in self.fading.iter().chain([&self.now]).skip(1) {
            pose.blend(&playing.pose(model), playing.weight);
        }
        pose
    }

    fn start(&mut self, clip: &str, loops: bool) {
        if self.now.clip != clip || self.now.loops != loops {
            self.push(Playing { clip: clip.to_owned(), loops, ..Playing::default() });
        }
    }

    fn push(&mut self, next: Playing) {
        let last = std::mem::replace(&mut self.now, next);
        if !last.clip.is_empty() {
            self.now.weight = 0.0;
            if self.fading.len() == MOST_FADING {
                self.fading.remove(0);
            }
            self.fading.push(last);
        }
    }
}

impl Playing {
    fn pose(&self, model: Model) -> Pose {
        let Some(clip) = model.clip(&self.clip) else { return Pose::rest(model) };
        let duration = f64::from(clip.duration());
        Pose::at(clip, if self.loops && duration > 0.0 { self.time.rem_euclid(duration) } else { self.time } as f32)
    }
}
