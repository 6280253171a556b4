//! A list of points for a script to walk through.

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a route such as {\"x\": \"hero.x\", \"y\": \"hero.y\", \"points\": [[3, 4]]}"
)]
pub(crate) struct Route {
    /// Paths to the walker's place on the ground.
    pub x: String,
    pub y: String,
    pub points: Vec<[f32; 2]>,
    /// How near is near enough.
    #[serde(default = "usual_reach")]
    pub within: f32,
    #[serde(default)]
    pub axes: Axes,
    /// A path to the angle by which the view is turned.
    pub heading: Option<String>,
}

/// How the ground lies on the screen.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Axes {
    #[default]
    Screen,
    Isometric,
    /// World space from above, where a heading of 0 looks along +z and turns towards +x.
    World,
}

fn usual_reach() -> f32 {
    0.25
}

impl Route {
    pub(super) fn check(&self) -> Result<(), String> {
        if self.points.is_empty() {
            Err("the route has no `points`; add some, as [[x, y], [x, y]]".into())
        } else if !self.points.iter().flatten().all(|number| number.is_finite()) {
            Err("a number in the route's `points` is too large".into())
        } else if self.within <= 0.0 {
            Err(format!("the route's `within` is {}; use a distance above 0", self.within))
        } else {
            Ok(())
        }
    }
}
