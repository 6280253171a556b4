//! Times the inspector on large states: taking in a new one, and drawing a frame.
//!
//! ```sh
//! cargo run --release -p rushlight-debug --example inspector_speed
//! ```

use rushlight_commands::{Rect, Vec2};
use rushlight_debug::inspector::Inspector;
use rushlight_debug::{Canvas, Event, Picture};
use std::time::{Duration, Instant};

/// `{ tick: 0, items: [..] }` as a game saves it.
fn state(count: u32, item: &[u8]) -> Vec<u8> {
    [&b"\xbf\x64tick\x00\x65items\x9a"[..], &count.to_be_bytes(), &item.repeat(count as usize), b"\xff"].concat()
}

fn median(mut work: impl FnMut(u64)) -> Duration {
    let time = |run| {
        let start = Instant::now();
        work(run);
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..51).map(time).collect();
    times.sort();
    times[25]
}

fn main() {
    let foe = b"\xbf\x68position\xbf\x61x\xfa\x3f\x80\0\0\x61y\xfa\x3f\x80\0\0\xff\x66health\x18\x64\x64mood\x64Calm\
        \x64name\x66goblin\x64path\x83\x01\x02\x03\x65awake\xf5\xff";
    let states = [("13,500 structs", state(13_500, foe)), ("100,000 numbers", state(100_000, b"\xfa\x3f\x80\0\0"))];
    for (name, state) in states {
        let (mut inspector, mut canvas) = (Inspector::default(), Canvas::default());
        let paint = |inspector: &mut Inspector, canvas: &mut Canvas| {
            let area = Rect::new(0.0, 0.0, 400.0, 600.0);
            canvas.paint([1280, 720], Picture::default(), |ui| ui.within(area, |ui| inspector.panel(ui)));
        };
        inspector.show(state.clone(), 0, 0);
        // Unfolds the list down to its first items.
        for y in [33.0, 55.0, 77.0] {
            canvas.send(Event::Pointer(Vec2::new(40.0, y)));
            canvas.send(Event::Button(true));
            paint(&mut inspector, &mut canvas);
        }
        let show = median(|run| inspector.show(state.clone(), run + 1, 0));
        let draw = median(|_| paint(&mut inspector, &mut canvas));
        println!("{name}, {} kB: {show:.2?} for a new state, {draw:.2?} to draw", state.len() / 1000);
    }
}
