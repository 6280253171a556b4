use super::frames::{MAX_FRAME_SPANS, MAX_FRAMES, MAX_SPANS, Total};
use super::*;
use crate::{Canvas, Event, Picture};
use rushlight_commands::Vec2;
use serde_json::json;

fn timing(name: &str, start: u64, end: u64) -> Timing<'_> {
    Timing { name, start, end, is_game: name != "update" && name != "present" }
}

#[test]
fn scopes_nest_by_their_times() {
    let mut profiler = Profiler::default();
    // The second walk is inside the first, and `late` outlasts its parent.
    let scopes = [("present", 500, 600), ("walk", 20, 30), ("walk", 10, 50), ("late", 90, 120), ("update", 0, 100)];
    profiler.record(1, scopes.map(|(name, start, end)| timing(name, start, end)).into());
    let frame = &profiler.frames.recent[0];
    let spans = Vec::from_iter(frame.spans.iter().map(|span| (&*span.name, span.depth)));
    assert_eq!(spans, [("update", 0), ("walk", 1), ("walk", 2), ("late", 1), ("present", 0)]);
    assert_eq!(frame.time(), 200);
    let totals = [("update", 1, 100, 50), ("present", 1, 100, 100), ("walk", 2, 40, 40), ("late", 1, 10, 10)];
    let family = |name| if name == "present" { name } else { "update" };
    let total = |(name, calls, time, own_time)| Total { name, family: family(name), calls, time, own_time };
    assert_eq!(frame.totals(), totals.map(total));
}

#[test]
fn memory_is_bounded() {
    let mut profiler = Profiler::default();
    (0..700).for_each(|tick| profiler.record(tick, vec![timing("update", 0, 1)]));
    assert_eq!((profiler.frames.recent.len(), profiler.frames.recent[0].tick), (MAX_FRAMES, 100));
    for tick in 0..15 {
        let tiny = (0..25_000).map(|at| timing("tiny", at * 2, at * 2 + 1));
        profiler.record(tick, tiny.chain([timing("update", 0, 50_000)]).collect());
    }
    assert_eq!(profiler.frames.recent.len(), MAX_SPANS / MAX_FRAME_SPANS);
    let last = profiler.frames.recent.back().unwrap();
    assert_eq!((last.dropped, &*last.spans[0].name), (5001, "update"));
}

#[test]
fn a_trace_has_complete_events_whose_names_stay_text() {
    let (mut profiler, name) = (Profiler::default(), "\"},{\\\n<b>火");
    profiler.record(7, vec![timing("update", 1_000, 3_500), timing(name, 1_001, 2_000)]);
    let trace: serde_json::Value = serde_json::from_str(&profiler.trace()).unwrap();
    let args = json!({ "tick": 7 });
    let expected = [
        json!({ "name": "update", "cat": "engine", "ph": "X", "ts": 1.0, "dur": 2.5, "pid": 1, "tid": 1, "args": args }),
        json!({ "name": name, "cat": "game", "ph": "X", "ts": 1.001, "dur": 0.999, "pid": 1, "tid": 1 }),
    ];
    assert_eq!(trace["traceEvents"].as_array().unwrap()[2..], expected);
}

#[test]
fn a_picked_frame_stays_until_the_graph_runs_again() {
    let (mut profiler, mut canvas) = (Profiler::default(), Canvas::default());
    let record = |profiler: &mut Profiler, tick| {
        profiler.record(tick, vec![timing("update", 0, if tick == 5 { 30_000_000 } else { 1_000_000 })]);
    };
    let mut click = |profiler: &mut Profiler, x, y| {
        for event in [Event::Button(true), Event::Button(false)] {
            canvas.send(Event::Pointer(Vec2::new(x, y)));
            canvas.send(event);
            let panel = |ui: &mut Ui| profiler.panel(ui, Duration::from_millis(16));
            canvas.paint([1280, 720], Picture::default(), |ui| ui.within(Rect::new(0.0, 0.0, 400.0, 500.0), panel));
        }
    };
    let shown = |profiler: &Profiler| profiler.frames.recent.iter().nth_back(profiler.age).unwrap().tick;
    (0..300).for_each(|tick| record(&mut profiler, tick));
    click(&mut profiler, 386.0, 80.0);
    (300..1000).for_each(|tick| record(&mut profiler, tick));
    assert_eq!(shown(&profiler), 297);
    click(&mut profiler, 100.0, 10.0);
    assert_eq!(shown(&profiler), 5);
    click(&mut profiler, 10.0, 10.0);
    record(&mut profiler, 1000);
    assert_eq!(profiler.frames.recent.back().unwrap().tick, 1000);
}
