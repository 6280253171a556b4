//! Writes inputs as the entries of a script.

use super::reread;
use crate::capture::actor::Actor;
use crate::capture::script::Span;
use crate::recording::to_words;
use rushlight_api::{Control, Input, PadButton, PadState, Stick, Vec2};
use serde_json::{Map, Value, json};

/// Entries for `inputs`. They are acted out, and `raw` ones make up what they miss, such as a tap within one tick.
pub(super) fn exact_spans(inputs: &[Input], first: Input) -> Vec<Value> {
    let mut entries = plain_spans(inputs);
    let spans: Vec<Span> = entries.iter().filter_map(reread).collect();
    let mut actor = Actor::new(&spans, first);
    for (tick, wanted) in (0..).zip(inputs) {
        let words = to_words(&actor.act(tick)).into_iter().zip(to_words(wanted)).enumerate();
        let raw: Map<_, _> =
            words.filter(|(_, (a, b))| a != b).map(|(at, (_, word))| (at.to_string(), word.into())).collect();
        entries.extend((!raw.is_empty()).then(|| json!({ "from": tick, "raw": raw })));
        actor.input = *wanted;
    }
    entries.sort_by_key(|entry| entry["from"].as_u64());
    entries
}

fn plain_spans(inputs: &[Input]) -> Vec<Value> {
    let mut entries = Vec::new();
    let mut add_runs = |name: &str, value: Value, is_on: &dyn Fn(&Input) -> bool| {
        let mut from = 0;
        for run in inputs.chunk_by(|a, b| is_on(a) == is_on(b)) {
            let to = from + run.len() - 1;
            entries.extend(is_on(&run[0]).then(|| json!({ "from": from, "to": to, name: value })));
            from = to + 1;
        }
    };
    for control in Control::all() {
        match control {
            Control::Key(key) => add_runs("keys", json!([key]), &|input| input.held(key)),
            Control::Mouse(button) => add_runs("buttons", json!([button]), &|input| input.held(button)),
            _ => {}
        }
    }
    add_runs("focus", json!(false), &|input| !input.focused());
    entries.extend((0..Input::MAX_PADS).flat_map(|number| pad_spans(inputs, number)));

    let mut pointer = None;
    for (tick, input) in inputs.iter().enumerate() {
        let moved = input.pointer().filter(|&now| pointer.replace(now) != Some(now));
        let [motion, wheel] = [input.motion(), input.wheel()].map(|by| (by != Vec2::default()).then_some(by));
        let points = [("pointer", moved), ("motion", motion), ("wheel", wheel)];
        let mut entry: Map<_, _> = points.into_iter().filter_map(|(name, at)| Some((name.into(), pair(at?)))).collect();
        entry.extend((!input.text().is_empty()).then(|| ("text".into(), input.text().into())));
        if !entry.is_empty() {
            entry.insert("from".into(), tick.into());
            entries.push(entry.into());
        }
    }
    entries
}

/// An entry for each run of ticks in which one pad stays the same, unless it only lies there.
fn pad_spans(inputs: &[Input], number: usize) -> Vec<Value> {
    let (mut entries, mut from, mut kind) = (Vec::new(), 0, None);
    for run in inputs.chunk_by(|a, b| a.pad(number).state() == b.pad(number).state()) {
        let state = run[0].pad(number).state();
        let mut fields = state.map(pad_fields).unwrap_or_default();
        if std::mem::replace(&mut kind, state.map(|state| state.kind())) != kind {
            fields.extend([kind.map_or(("connected".into(), json!(false)), |kind| ("kind".into(), json!(kind)))]);
        }
        if !fields.is_empty() {
            fields.extend((number > 0).then(|| ("number".into(), number.into())));
            entries.push(json!({ "from": from, "to": from + run.len() - 1, "pad": fields }));
        }
        from += run.len();
    }
    entries
}

fn pad_fields(state: PadState) -> Map<String, Value> {
    let mut fields = Map::new();
    let down: Vec<_> = PadButton::ALL.iter().filter(|&&button| state.button(button) == 1.0).collect();
    fields.extend((!down.is_empty()).then(|| ("buttons".into(), json!(down))));
    let halfway = PadButton::ALL.iter().filter(|&&button| state.button(button).fract() > 0.0);
    fields.extend(halfway.map(|&trigger| (trigger.name().into(), shortest(state.button(trigger)))));
    let pushed = Stick::ALL.iter().filter(|&&stick| state.position(stick) != Vec2::ZERO);
    fields.extend(pushed.map(|&stick| (stick.name().into(), pair(state.position(stick)))));
    fields
}

fn pair(point: Vec2) -> Value {
    json!([point.x, point.y].map(shortest))
}

/// By way of text, for an `f32`'s shortest digits.
fn shortest(number: f32) -> Value {
    json!(number.to_string().parse::<f64>().ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capture::export::lay_out;
    use crate::capture::script::Script;
    use crate::measure::monkey;

    #[test]
    fn pads_are_written_in_plain_words() {
        let first = Input::new(60, 5);
        let mut input = first;
        let only_pads = |whole: &Input| {
            (0..Input::MAX_PADS).for_each(|number| input.set_pad(number, whole.pad(number).state()));
            let filled = input;
            input.advance();
            filled
        };
        let entries = exact_spans(&monkey::inputs(first, 2000).iter().map(only_pads).collect::<Vec<_>>(), first);
        assert!(entries.len() > 200 && entries.iter().all(|entry| entry["pad"].is_object()));
    }

    #[test]
    fn any_input_is_acted_out_exactly() {
        let first = Input::new(60, 5);
        let inputs = monkey::inputs(first, 2000);
        let text = lay_out(&[("ticks", json!(inputs.len())), ("input", json!(exact_spans(&inputs, first)))]);
        let script = Script::parse(text.as_bytes()).unwrap();
        let mut actor = Actor::new(&script.input, first);
        assert!((0..script.ticks).map(|tick| actor.act(tick)).eq(inputs));
    }
}
