//! Times the game's side of a view: from meshes to the triangles that a back end is given.

use rushlight_commands::raw::{Art, Atlas, GroupStore, Image, Sheet, SheetFrame};
use rushlight_commands::{Handle, Mesh, Perspective, RenderGroup, Vec2, Vec3};
use std::time::Instant;

/// Each of the 25 patches of ground has this many squares a side, which makes 5,000 triangles.
const CELLS: u32 = 10;

fn main() {
    let images = [Image { id: 1, offset: 0, stride: 128, width: 128, height: 64 }];
    let sheets = [Sheet { handle: Handle::new("ground"), frames: 1, directions: 1, ..Sheet::default() }];
    let frames = [SheetFrame { offset: [-64, 0], cell_size: [64, 64], ..SheetFrame::default() }];
    let atlas = Atlas { images: &images, pixels: &[1; 128 * 64] };
    let art = Art { atlas, sheets: &sheets, frames: &frames, ..Art::default() };

    let uvs: Vec<Vec2> =
        (0..(CELLS + 1).pow(2)).map(|at| [at % (CELLS + 1), at / (CELLS + 1)].map(|n| n as f32).into()).collect();
    let positions: Vec<Vec3> = uvs.iter().map(|at| Vec3::new(at.x, 0.0, at.y)).collect();
    let levels: Vec<f32> = uvs.iter().map(|at| 10.0 + at.x + at.y).collect();
    let corners = (0..CELLS * CELLS).map(|cell| cell + cell / CELLS);
    let triangles: Vec<[u32; 3]> =
        corners.flat_map(|at| [[at, at + CELLS + 1, at + 1], [at + 1, at + CELLS + 1, at + CELLS + 2]]).collect();
    let patch = Mesh::new(&positions, &triangles).uvs(&uvs).levels(&levels);

    let views = [
        ("all in view", Perspective::look_at((25, 50, 60), (25, 0, 25))),
        ("standing among them", Perspective::new((25.0, 1.5, 25.0), (0.3, -0.2, 1.0))),
    ];
    let mut store = GroupStore::default();
    for (name, view) in views {
        let frame = |_| {
            let began = Instant::now();
            let mut group = RenderGroup::new(&mut store, art, 1280, 720);
            group.view(view);
            for at in 0..25 {
                group.mesh("ground", patch, Vec3::from((at % 5 * 10, 0, at / 5 * 10)));
            }
            group.finish();
            began.elapsed()
        };
        let least = (0..500).map(frame).min().unwrap_or_default().as_secs_f64() * 1e3;
        println!("5000 triangles, {name}: {least:.3} ms, {} kept", store.buffer().triangles.len());
    }
}
