//! Writes frames in Chrome's trace-event JSON, which Perfetto opens.

use super::frames::Frame;
use serde_json::Value;

/// The game's thread and the engine's take turns, so one track holds both.
const TRACK: &str = r#""pid":1,"tid":1"#;

pub(super) fn write<'a>(frames: impl Iterator<Item = &'a Frame>) -> String {
    let mut json = String::from(r#"{"displayTimeUnit":"ms","otherData":{"format":"rushlight-trace","version":1},"#);
    json += "\"traceEvents\":[\n";
    json += &format!("{{\"name\":\"process_name\",\"ph\":\"M\",{TRACK},\"args\":{{\"name\":\"Rushlight\"}}}},\n");
    json += &format!(r#"{{"name":"thread_name","ph":"M",{TRACK},"args":{{"name":"frames"}}}}"#);
    for frame in frames {
        for span in &frame.spans {
            let (name, side) = (Value::from(&*span.name), if span.is_game { "game" } else { "engine" });
            let (start, time) = (micros(span.start), micros(span.time()));
            json +=
                &format!(",\n{{\"name\":{name},\"cat\":\"{side}\",\"ph\":\"X\",\"ts\":{start},\"dur\":{time},{TRACK}");
            if span.depth == 0 {
                json += &format!(r#","args":{{"tick":{}}}"#, frame.tick);
            }
            json.push('}');
        }
    }
    json + "\n]}\n"
}

/// In exact decimals, since a rounded end could fall outside its parent's.
fn micros(nanos: u64) -> String {
    format!("{}.{:03}", nanos / 1000, nanos % 1000)
}
