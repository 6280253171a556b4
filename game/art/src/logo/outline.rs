//! Flat shapes, written as the points of their outlines.
//!
//! A point is `x,y`, with y up. The outline runs straight from one to the next, unless a point marked `~` lies between
//! and pulls it into a curve. `;` begins another outline, such as a hole.

use crate::math::{V3, v};

const STEPS_IN_A_CURVE: u8 = 12;

#[derive(Default)]
pub struct Shape {
    edges: Vec<[V3; 2]>,
}

impl Shape {
    /// Adds outlines, moved to the right by `left`.
    pub fn add(&mut self, left: f32, text: &str) {
        for outline in text.split(';') {
            let words: Vec<_> = outline.split_whitespace().collect();
            let point = |i: usize| parse(words[i % words.len()]) + v(left, 0., 0.);
            let mut corners = Vec::new();
            for (i, word) in words.iter().enumerate() {
                if word.starts_with('~') {
                    let along = |t| point(i - 1).mix(point(i), t).mix(point(i).mix(point(i + 1), t), t);
                    corners.extend((1..STEPS_IN_A_CURVE).map(|n| along(f32::from(n) / f32::from(STEPS_IN_A_CURVE))));
                } else {
                    corners.push(point(i));
                }
            }
            self.edges.extend((0..corners.len()).map(|i| [corners[i], corners[(i + 1) % corners.len()]]));
        }
    }

    /// How far inside the shape `p` is, which is negative outside it, and the direction to the nearest edge.
    pub fn depth(&self, p: V3) -> (f32, V3) {
        let (mut nearest, mut inside) = (v(1e6, 0., 0.), false);
        for &[a, b] in &self.edges {
            let to_edge = a.mix(b, (p - a).dot(b - a) / (b - a).dot(b - a)) - p;
            if to_edge.dot(to_edge) < nearest.dot(nearest) {
                nearest = to_edge;
            }
            inside ^= (a.y > p.y) != (b.y > p.y) && p.x < a.mix(b, (p.y - a.y) / (b.y - a.y)).x;
        }
        (if inside { nearest.length() } else { -nearest.length() }, nearest.unit())
    }
}

fn parse(word: &str) -> V3 {
    let numbers = word.trim_start_matches('~').split_once(',');
    let point = numbers.and_then(|(x, y)| Some(v(x.parse().ok()?, y.parse().ok()?, 0.)));
    point.unwrap_or_else(|| panic!("{word} is not a point"))
}
