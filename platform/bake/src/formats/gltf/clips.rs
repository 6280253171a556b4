//! Animations.

use super::data::{Data, valid};
use super::nodes::Tree;
use super::{Clip, Track, broken, extras, item};
use crate::formats::text::quote;
use crate::report::Fault;
use gltf_json::animation::{Animation, Channel, Interpolation, Property};
use gltf_json::validation::Checked;
use rushlight_api::pack::layout::{curve, target};

pub fn read(data: &Data, tree: &Tree) -> Result<Vec<Clip>, Fault> {
    let clip = |(at, animation): (usize, &Animation)| {
        let name = animation.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("clip{at}"));
        let mut clip = Clip { name, properties: extras::read([&animation.extras]), tracks: Vec::new(), duration: 0.0 };
        for channel in &animation.channels {
            let added = add(&mut clip, animation, channel, data, tree);
            added.map_err(|fault| fault.within(&format!("its clip {}", quote(&clip.name))))?;
        }
        Ok(clip)
    };
    data.root.animations.iter().enumerate().map(clip).collect()
}

fn add(clip: &mut Clip, animation: &Animation, channel: &Channel, data: &Data, tree: &Tree) -> Result<(), Fault> {
    let sampler = item(&animation.samplers, channel.sampler.value(), "sampler")?;
    let times = data.finite(sampler.input, 1)?;
    if !times.is_sorted() {
        return Err(broken("its times run backward".into()));
    }
    clip.duration = clip.duration.max(times.last().copied().unwrap_or_default());
    let (target, width) = match channel.target.path {
        Checked::Valid(Property::Translation) => (target::TRANSLATION, 3),
        Checked::Valid(Property::Rotation) => (target::ROTATION, 4),
        Checked::Valid(Property::Scale) => (target::SCALE, 3),
        // The mesh has warned of its morph targets, and any other path is an extension's.
        _ => return Ok(()),
    };
    let Some(node) = *item(&tree.places, channel.target.node.value(), "node")? else { return Ok(()) };
    let (curve, each) = match valid(&sampler.interpolation, "interpolation")? {
        Interpolation::Step => (curve::STEP, 1),
        Interpolation::Linear => (curve::LINEAR, 1),
        Interpolation::CubicSpline => (curve::CUBIC, 3),
    };
    let key = |key: &[f32]| [key[0], key[1], key[2], key.get(3).copied().unwrap_or_default()];
    let keys: Vec<_> = data.finite(sampler.output, width)?.chunks_exact(width).map(key).collect();
    if keys.len() != each * times.len() {
        return Err(broken(format!("it has {} values for {} times", keys.len(), times.len())));
    }
    clip.tracks.push(Track { node, target, curve, times, keys });
    Ok(())
}
