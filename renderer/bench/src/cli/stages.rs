//! What a frame costs besides drawing, and how the whole grows with the number of sprites.

use crate::heap;
use rushlight_bench::timing::{Job, race, time};
use rushlight_bench::{FRAMES, HEIGHT, Kind, Scene, WIDTH};
use rushlight_commands::Sort;
use rushlight_commands::raw::GroupStore;
use rushlight_cpu::{Rasterizer, Simd};
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// Times pushing, sorting and drawing in each scene, with the graph sort on `camp` and the growth of `swarm`.
pub fn report(out: &mut impl Write, kinds: &[Kind], budget: Duration) -> io::Result<()> {
    writeln!(out, "{:<22} {:>9} {:>9} {:>9}", "ms/frame", "push", "y sort", "draw")?;
    for &kind in kinds {
        let scene = Scene::new(kind);
        let times = race(&mut [pushing(&scene), sorting(&scene, Sort::Y), drawing(&scene)], budget / 8);
        writeln!(out, "  {:<20} {:>9.3} {:>9.3} {:>9.3}", kind.name(), times[0], times[1], times[2])?;
    }
    writeln!(out)?;
    if kinds.contains(&Kind::Camp) {
        let scene = Scene::new(Kind::Camp);
        let times = race(&mut [sorting(&scene, Sort::Graph), drawing(&scene)], budget / 4);
        let (sort, draw) = (times[0], times[1]);
        writeln!(out, "The graph sorts camp in {sort:.3} ms, which is {:.2} of its {draw:.3} ms draw.\n", sort / draw)?;
    }
    if kinds.contains(&Kind::Street) {
        let scene = Scene::new(Kind::Street);
        let triangles = scene.frames().each_ref().map(|frame| frame.triangles.len());
        writeln!(out, "The frames of street have {triangles:?} triangles, and {:.2} to a pixel.", scene.overdraw())?;
        writeln!(out, "Its push is the transform, culling, clipping and setup, which no contender's time includes.\n")?;
    }
    if kinds.contains(&Kind::Swarm) {
        growth(out, budget / 2)?;
    }
    Ok(())
}

fn growth(out: &mut impl Write, budget: Duration) -> io::Result<()> {
    let scenes = [20_000, 200_000].map(|count| Scene::with_sprites(Kind::Swarm, count));
    let times = race(&mut scenes.each_ref().map(whole_frame), budget);
    let heap = scenes.each_ref().map(|scene| {
        heap::peak_of(|| {
            let mut job = whole_frame(scene);
            (0..2 * FRAMES).for_each(|frame| _ = job(frame % FRAMES));
        }) as f64
    });
    let screen = (4 * WIDTH * HEIGHT) as f64;
    writeln!(out, "{:<32} {:>9} {:>9} {:>9}", "swarm: push, sort and draw", "20,000", "200,000", "ratio")?;
    let rows = [
        ("ms/frame", [times[0], times[1]]),
        ("peak heap, MB", heap.map(|bytes| bytes / 1e6)),
        ("the same without the pixels", heap.map(|bytes| (bytes - screen) / 1e6)),
    ];
    for (name, [few, many]) in rows {
        writeln!(out, "  {name:<30} {few:>9.2} {many:>9.2} {:>9.2}", many / few)?;
    }
    writeln!(out)
}

fn rasterizer() -> Rasterizer {
    let mut rasterizer = Rasterizer::new(Simd::best());
    rasterizer.set_reuse(false);
    rasterizer
}

fn pushing(scene: &Scene) -> Job<'_> {
    let mut store = GroupStore::default();
    Box::new(move |frame| {
        let start = Instant::now();
        let group = scene.push(&mut store, frame, Sort::Y);
        let taken = start.elapsed();
        group.finish();
        taken
    })
}

/// All of `finish`, which also joins the layers and rounds the light map.
fn sorting(scene: &Scene, sort: Sort) -> Job<'_> {
    let mut store = GroupStore::default();
    Box::new(move |frame| {
        let group = scene.push(&mut store, frame, sort);
        time(|| group.finish())
    })
}

fn drawing(scene: &Scene) -> Job<'_> {
    let mut rasterizer = rasterizer();
    Box::new(move |frame| time(|| rasterizer.draw(&scene.frames()[frame], scene.art().atlas)))
}

fn whole_frame(scene: &Scene) -> Job<'_> {
    let (mut store, mut rasterizer) = (GroupStore::default(), rasterizer());
    Box::new(move |frame| {
        time(|| {
            scene.push(&mut store, frame, Sort::Y).finish();
            rasterizer.draw(store.buffer(), scene.art().atlas);
        })
    })
}
