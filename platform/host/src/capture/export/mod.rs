//! Turns a recording into a script that gives the game the very same input.

mod spans;

use super::script;
use crate::error::{Error, Result};
use crate::game::session::{Session, Start};
use crate::game::state;
use crate::recording::{Playback, Recording, Step, WrittenChange, show_progress, to_words};
use crate::terminal;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use spans::exact_spans;
use std::collections::VecDeque;
use std::ops::Range;
use std::path::Path;

/// A longer script would be over the size limit if the mouse moved much, and no use as a test anyway.
const MAX_TICKS: u64 = 216_000;

const MAX_EXPECTATIONS: usize = 24;

/// Writes `ticks` of `recording` as a script at `path`, expecting what the game does with them today.
///
/// A script has one starting state. Unless its `start_is_chosen`, it starts after the last reload or restart.
pub(crate) fn export(
    recording: &Recording,
    mut ticks: Range<u64>,
    start_is_chosen: bool,
    game: &mut Playback,
    path: &Path,
) -> Result<()> {
    let (first, end) = (ticks.start, ticks.end);
    let is_break = |(tick, step): &(u64, Step)| *tick > first && matches!(step, Step::Start { is_break: true, .. });
    if let Some((tick, _)) = recording.steps(first).take_while(|(tick, _)| *tick < end).filter(is_break).last() {
        let cause = format!("the game was reloaded or restarted before tick {tick}");
        if start_is_chosen {
            return Err(Error::Unusable(format!(
                "{cause}, which a script cannot do; use --from {tick}, or an earlier --to"
            )));
        }
        terminal::say(format_args!("{cause}, so the script starts there"));
        ticks.start = tick;
    }
    let too_long = || Error::file(path, "the script would be too long; choose fewer ticks with --from and --to");
    if end - ticks.start > MAX_TICKS {
        return Err(too_long());
    }

    let steps = recording.steps(ticks.start).take_while(|(tick, _)| *tick < end);
    let mut steps = steps.inspect(|(tick, _)| show_progress("exporting", *tick, &ticks)).peekable();
    let is_before = |(tick, step): &(u64, Step)| *tick < ticks.start || !matches!(step, Step::Tick { .. });
    std::iter::from_fn(|| steps.next_if(is_before)).try_for_each(|(_, step)| game.take(&step))?;
    let start = game.session.save()?;
    let mut changes: Vec<_> = game.tweaks().filter_map(|tweak| WrittenChange::new(0, &tweak)).collect();
    let (mut inputs, mut outcome) = (Vec::new(), Ok(()));
    for (tick, step) in steps {
        let taken = match step {
            Step::Tick { input, .. } => {
                inputs.push(input);
                game.take(&step)
            }
            Step::Change(change) => match game.change(change) {
                Ok(false) => continue,
                made => {
                    changes.extend(WrittenChange::new(tick - ticks.start, change));
                    made.map(drop)
                }
            },
            Step::Start { .. } | Step::Keyframe(_) => continue,
        };
        outcome = taken.and_then(|()| game.session.draw().map(drop));
        if outcome.is_err() || game.session.wants_to_quit() {
            break;
        }
    }
    changes.retain(|change| change.tick < inputs.len() as u64);

    let words = to_words(&inputs[0]);
    let (seed, rate) = (u64::from(words[4]) | u64::from(words[5]) << 32, inputs[0].tick_rate());
    let mut fields = vec![("version", json!(script::VERSION)), ("ticks", json!(inputs.len()))];
    fields.extend([("tick_rate", json!(rate)), ("seed", json!(seed))]);
    // A test that starts from a scene outlives changes to the state's types.
    let scene = Some(recording.game.scene.clone()).filter(|scene| !scene.is_empty());
    let character = recording.game.character.clone();
    let fresh = Start { scene: scene.clone(), character: character.clone(), ..Start::default() };
    let fresh = Session::start(game.session.code(), game.session.data().clone(), fresh).and_then(|mut new| new.save());
    let is_fresh = ticks.start == 0 && fresh.is_ok_and(|fresh| fresh == start);
    fields.extend(scene.filter(|_| is_fresh).map(|scene| ("scene", json!(scene))));
    fields.extend(character.filter(|_| is_fresh).map(|character| ("character", json!(character))));
    let expect = match &outcome {
        Ok(()) => expectations(&state::to_json(&start)?, &state::to_json(&game.session.save()?)?),
        Err(_) => Vec::new(),
    };
    let first_input = super::first_input(rate, seed, ticks.start, game.session.config());
    fields.extend([("expect", json!(expect)), ("shots", json!([inputs.len() - 1]))]);
    fields.extend((!changes.is_empty()).then(|| ("changes", json!(changes))));
    fields.push(("input", json!(exact_spans(&inputs, first_input))));
    fields.extend(
        (!is_fresh).then(|| ("start", json!({ "tick": ticks.start, "state": BASE64_STANDARD.encode(&start) }))),
    );

    let text = lay_out(&fields);
    if text.len() as u64 > script::MAX_BYTES {
        return Err(too_long());
    }
    std::fs::write(path, text).map_err(|error| Error::write(path, error))?;
    terminal::say(match outcome {
        Ok(()) => format!("wrote {}, which expects what the game does today", path.display()),
        Err(error) => format!("wrote {}, which fails until this is fixed: {error}", path.display()),
    });
    Ok(())
}

/// One entry a line, with its ticks first.
fn lay_out(fields: &[(&str, Value)]) -> String {
    let entry = |entry: &Value| {
        let mut fields: Vec<_> = entry.as_object().into_iter().flatten().collect();
        fields.sort_by_key(|(name, _)| {
            ["from", "to", "tick", "path"].iter().position(|first| first == name).unwrap_or(4)
        });
        let fields: Vec<_> = fields.into_iter().map(|(name, value)| format!("\"{name}\": {value}")).collect();
        format!("    {{{}}}", fields.join(", "))
    };
    let field = |(name, value): &(&str, Value)| match value.as_array() {
        Some(entries) if entries.iter().any(Value::is_object) => {
            format!("  \"{name}\": [\n{}\n  ]", entries.iter().map(entry).collect::<Vec<_>>().join(",\n"))
        }
        _ => format!("  \"{name}\": {value}"),
    };
    format!("{{\n{}\n}}\n", fields.iter().map(field).collect::<Vec<_>>().join(",\n"))
}

/// Checks of the plain values that have changed from `start` to `end`, the shallowest first.
fn expectations(start: &Value, end: &Value) -> Vec<Value> {
    let (mut waiting, mut checks) = (VecDeque::from([(String::new(), Some(start), end)]), Vec::new());
    while let Some((path, old, new)) = waiting.pop_front().filter(|_| checks.len() < MAX_EXPECTATIONS) {
        let inner = |step: &str| if path.is_empty() { step.into() } else { format!("{path}.{step}") };
        match new {
            _ if old == Some(new) => {}
            Value::Object(fields) => {
                let named = fields.iter().filter(|(name, _)| !name.is_empty() && !name.contains('.'));
                waiting.extend(named.map(|(name, new)| (inner(name), old.and_then(|old| old.get(name)), new)));
            }
            // An item that has come or gone moves the others, whose values would then crowd out all other checks.
            Value::Array(items) if old.and_then(Value::as_array).is_some_and(|old| old.len() != items.len()) => {
                checks.push(json!({ "path": inner("length"), "equals": items.len() }));
            }
            Value::Array(items) => {
                let item = |(at, new): (usize, _)| (inner(&at.to_string()), old.and_then(|old| old.get(at)), new);
                waiting.extend(items.iter().enumerate().map(item));
            }
            // The last digit of a long number may not be read back as it was written.
            _ if reread::<Value>(new).as_ref() != Some(new) => {}
            _ => checks.push(json!({ "path": path, "equals": new })),
        }
    }
    checks
}

fn reread<T: serde::de::DeserializeOwned>(value: &Value) -> Option<T> {
    serde_json::from_str(&value.to_string()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_checked_by_its_length_if_that_has_changed_and_else_by_its_items() {
        let checks = expectations(&json!({ "a": [1, 2, 3], "b": [1, 2] }), &json!({ "a": [2, 3], "b": [1, 5] }));
        assert_eq!(checks, [json!({ "path": "a.length", "equals": 2 }), json!({ "path": "b.1", "equals": 5 })]);
    }
}
