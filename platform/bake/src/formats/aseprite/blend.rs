//! Aseprite's blend modes, with its rounding, so that a baked pixel is the one that the artist saw.
//!
//! Colours are `0xAARRGGBB` with straight alpha.

/// How a layer's colour is mixed with what is behind it.
#[derive(Clone, Copy)]
pub enum Blend {
    Normal,
    /// Each channel alone, from the back's and the front's, out of 255.
    Channels(fn(i32, i32) -> i32),
    /// The three channels together, out of 1.
    Whole(fn(Rgb, Rgb) -> Rgb),
}

type Rgb = [f64; 3];

impl Blend {
    /// The mode with this number in the file.
    pub fn numbered(number: u16) -> Option<Self> {
        Some(match number {
            0 => Self::Normal,
            1 => Self::Channels(multiply),
            2 => Self::Channels(screen),
            3 => Self::Channels(|back, front| hard_light(front, back)),
            4 => Self::Channels(i32::min),
            5 => Self::Channels(i32::max),
            6 => Self::Channels(|back, front| divide(back, 255 - front)),
            7 => Self::Channels(|back, front| 255 - divide(255 - back, front)),
            8 => Self::Channels(hard_light),
            9 => Self::Channels(soft_light),
            10 => Self::Channels(|back, front| (back - front).abs()),
            11 => Self::Channels(|back, front| back + front - 2 * multiply(back, front)),
            12 => Self::Whole(|back, front| with_luminosity(with_saturation(front, back), back)),
            13 => Self::Whole(|back, front| with_luminosity(with_saturation(back, front), back)),
            14 => Self::Whole(|back, front| with_luminosity(front, back)),
            15 => Self::Whole(with_luminosity),
            16 => Self::Channels(|back, front| (back + front).min(255)),
            17 => Self::Channels(|back, front| (back - front).max(0)),
            18 => Self::Channels(divide),
            _ => return None,
        })
    }

    pub fn apply(self, back: u32, front: u32, opacity: u8) -> u32 {
        let split = |color: u32| color.to_be_bytes().map(i32::from);
        let ([back_alpha, behind @ ..], [alpha, color @ ..]) = (split(back), split(front));
        let alpha = multiply(alpha, opacity.into());
        if alpha == 0 {
            return back;
        }
        let total = alpha + back_alpha - multiply(back_alpha, alpha);
        let over = |color: [i32; 3]| [0, 1, 2].map(|c| behind[c] + (color[c] - behind[c]) * alpha / total);
        // A mode counts for less where there is less behind it, and not at all over nothing.
        let fade = |mixed: [i32; 3]| {
            let (plain, mixed) = (over(color), over(mixed));
            let toward = |from: [i32; 3], share| [0, 1, 2].map(|c| from[c] + multiply(mixed[c] - from[c], share));
            toward(toward(plain, back_alpha), multiply(back_alpha, alpha))
        };
        let unit = |color: [i32; 3]| color.map(|channel| f64::from(channel) / 255.0);
        let [r, g, b] = match self {
            Self::Normal if alpha == total => color,
            Self::Normal => over(color),
            Self::Channels(mix) => fade([0, 1, 2].map(|c| mix(behind[c], color[c]))),
            Self::Whole(mix) => fade(mix(unit(behind), unit(color)).map(|channel| (255.0 * channel) as i32)),
        };
        u32::from_be_bytes([total, r, g, b].map(|channel| channel as u8))
    }
}

/// `a * b / 255`, to the nearest.
pub fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

fn divide(a: i32, b: i32) -> i32 {
    if a == 0 { 0 } else { (a * 255 + b / 2).checked_div(b).map_or(255, |ratio| ratio.min(255)) }
}

fn screen(back: i32, front: i32) -> i32 {
    back + front - multiply(back, front)
}

fn hard_light(back: i32, front: i32) -> i32 {
    if front < 128 { multiply(back, 2 * front) } else { screen(back, 2 * front - 255) }
}

fn soft_light(back: i32, front: i32) -> i32 {
    let (back, pull) = (f64::from(back) / 255.0, 2.0 * (f64::from(front) / 255.0) - 1.0);
    let lightest = if back > 0.25 { back.sqrt() } else { ((16.0 * back - 12.0) * back + 4.0) * back };
    let change = if pull > 0.0 { pull * (lightest - back) } else { pull * back * (1.0 - back) };
    ((back + change) * 255.0 + 0.5) as i32
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

/// `color`, as light as `model`, and drawn toward grey as far as it takes to stay in range.
fn with_luminosity(color: Rgb, model: Rgb) -> Rgb {
    let shift = luminosity(model) - luminosity(color);
    let color = color.map(|channel| channel + shift);
    let (grey, (low, high)) = (luminosity(color), extremes(color));
    let squeeze = |color: Rgb, room: f64, spread: f64| color.map(|channel| grey + (channel - grey) * room / spread);
    let color = if low < 0.0 { squeeze(color, grey, grey - low) } else { color };
    if high > 1.0 { squeeze(color, 1.0 - grey, high - grey) } else { color }
}

/// `color`, as saturated as `model`.
fn with_saturation(color: Rgb, model: Rgb) -> Rgb {
    let ((low, high), (model_low, model_high)) = (extremes(color), extremes(model));
    let saturation = model_high - model_low;
    let mut result = [0.0; 3];
    if let Some(top) = color.iter().rposition(|&channel| channel == high && high > low) {
        result = color.map(|channel| (channel - low) * saturation / (high - low));
        result[top] = saturation;
    }
    // Aseprite passes over a lowest channel that ties with the next one. That is a slip, but art was drawn to it.
    if let Some(tied) = (0..2).find(|&c| color[c] == low && color[c + 1] == low) {
        result[tied] = low;
    }
    result
}
