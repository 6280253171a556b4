//! Times a level's shadows and its frames: `cargo run -p rushlight-kit --example level_speed`.
//!
//! It looks all around from the spawn point of the sample's town. Rasterizing is left out.

use rushlight_api::prelude::*;
use rushlight_commands::raw::GroupStore;
use rushlight_kit::light::Lighting;
use rushlight_kit::model::Level;
use std::f32::consts::TAU;
use std::time::Instant;

const VIEWS: u32 = 8;

fn main() {
    let baked = rushlight_bake::bake(concat!(env!("CARGO_MANIFEST_DIR"), "/../../data").as_ref());
    let pack = baked.unwrap_or_else(|errors| panic!("{errors}")).into_pack();
    let (assets, mut store, lighting) = (pack.assets(), GroupStore::default(), Lighting::at(0));
    let town = assets.model("town").expect("the sample has a town");
    let eye = town.node("spawn").expect("the town has a spawn point").position() + Vec3::Y * 2.0;

    let start = Instant::now();
    let _ = Level::new(town, &lighting);
    let triangles: usize = town.parts().map(|part| part.triangles().len()).sum();
    println!("{triangles} triangles in {} parts; shadows take {:.0?}", town.parts().count(), start.elapsed());

    for view in 0..VIEWS {
        let camera = Perspective::new(eye, Vec3::from_yaw_pitch(TAU * view as f32 / VIEWS as f32, 0.0));
        let times = (0..100).map(|_| {
            let start = Instant::now();
            let mut frame = Frame::new(&mut store, assets, 640, 360);
            frame.view(camera);
            Level::new(town, &lighting).draw(&mut frame);
            frame.finish();
            start.elapsed()
        });
        println!("facing {:3}°: {:.2?} a frame at least", 360 * view / VIEWS, times.min().unwrap_or_default());
    }
}
