//! The functions in Rust from which the sandbox's own Lua builds a script's library.

use super::Printed;
use super::budget::Budget;
use super::pattern::{self, Capture};
use super::power::power;
use mlua::{Error, Lua, LuaString, MultiValue, Result, Table, Value};
use rushlight_api::{Random, math};
use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;

/// More lines between two commands, and more bytes in each, than the console keeps.
const MAX_PRINTED: usize = 100;
const MAX_PRINTED_BYTES: usize = 2000;

pub(super) fn all(lua: &Lua, budget: &Rc<Budget>, printed: &Printed, seed: u64) -> Result<Table> {
    let natives = lua.create_table()?;
    let with = || budget.clone();

    let budget = with();
    natives.set("charge", lua.create_function(move |lua, steps: f64| budget.charge(lua, steps as u64))?)?;
    let budget = with();
    let charge_for = move |lua: &Lua, values: MultiValue| {
        let bytes: usize = values.iter().filter_map(Value::as_string).map(|text| text.as_bytes().len()).sum();
        budget.charge(lua, (values.len() + bytes / 16) as u64)
    };
    natives.set("charge_for", lua.create_function(charge_for)?)?;
    let (budget, printed) = (with(), printed.clone());
    let print = move |_: &Lua, text: LuaString| {
        let (bytes, mut printed) = (text.as_bytes(), printed.borrow_mut());
        if printed.len() < MAX_PRINTED {
            printed.push(budget.line(String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_PRINTED_BYTES)]).into()));
        }
        Ok(())
    };
    natives.set("print", lua.create_function(print)?)?;
    let budget = with();
    let run_out = move |lua: &Lua, ()| {
        budget.run_out_of_memory();
        budget.charge(lua, 0)
    };
    natives.set("run_out_of_memory", lua.create_function(run_out)?)?;
    // The line that ran last is not the caller's if an argument was itself a call.
    let budget = with();
    let note = move |lua: &Lua, ()| Ok((1..4).any(|up| lua.inspect_stack(up, |it| budget.note(it)) == Some(true)));
    natives.set("note_caller", lua.create_function(note)?)?;
    let budget = with();
    natives.set("keys", lua.create_function(move |lua, table| sorted_keys(lua, &budget, &table))?)?;
    let budget = with();
    natives.set("key_after", lua.create_function(move |lua, (table, key)| key_after(lua, &budget, &table, key))?)?;
    let budget = with();
    natives.set("search", lua.create_function(move |lua, arguments| search(lua, &budget, arguments))?)?;
    natives.set("cause", lua.create_function(|_, error: Error| Ok(super::cause(&error)))?)?;

    let random = RefCell::new(Random::new(seed));
    let bits = move |_: &Lua, seed: Option<i64>| {
        if let Some(seed) = seed {
            random.replace(Random::new(seed as u64));
        }
        Ok(random.borrow_mut().bits() as i64)
    };
    natives.set("bits", lua.create_function(bits)?)?;

    let portable = [math::sin, math::cos, math::tan, math::asin, math::acos, math::exp, math::ln];
    for (name, function) in ["sin", "cos", "tan", "asin", "acos", "exp", "ln"].into_iter().zip(portable) {
        natives.set(name, lua.create_function(move |_, x: f64| Ok(f64::from(function(x as f32))))?)?;
    }
    let atan = |_: &Lua, (y, x): (f64, Option<f64>)| Ok(f64::from(math::atan2(y as f32, x.unwrap_or(1.0) as f32)));
    natives.set("atan", lua.create_function(atan)?)?;
    natives.set("power", lua.create_function(|_, (base, exponent)| Ok(power(base, exponent)))?)?;
    Ok(natives)
}

/// A key's place in the fixed order: numbers, strings, false and true, and last the one table or function.
#[derive(PartialEq, PartialOrd)]
enum Rank {
    Number(f64, i64),
    Text(Vec<u8>),
    Flag(bool),
    Object,
}

fn rank(key: &Value) -> Rank {
    match *key {
        Value::Integer(number) => Rank::Number(number as f64, number),
        Value::Number(number) => Rank::Number(number, 0),
        Value::String(ref text) => Rank::Text(text.as_bytes().to_vec()),
        Value::Boolean(flag) => Rank::Flag(flag),
        _ => Rank::Object,
    }
}

fn order(a: &(Rank, Value), b: &(Rank, Value)) -> Ordering {
    a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal)
}

fn ranked_keys(lua: &Lua, budget: &Budget, table: &Table) -> Result<Vec<(Rank, Value)>> {
    let mut keys = Vec::new();
    table.for_each(|key: Value, _: Value| {
        keys.push((rank(&key), key));
        Ok(())
    })?;
    let bytes: usize = keys.iter().map(|key| if let Rank::Text(text) = &key.0 { text.len() } else { 0 }).sum();
    budget.charge(lua, (4 * keys.len() + bytes / 64) as u64)?;
    // They differ only by address.
    if keys.iter().filter(|key| key.0 == Rank::Object).count() > 1 {
        return Err(Error::runtime("keys that are tables or functions have no fixed order; keep them in a list"));
    }
    Ok(keys)
}

fn sorted_keys(lua: &Lua, budget: &Budget, table: &Table) -> Result<Table> {
    let mut keys = ranked_keys(lua, budget, table)?;
    keys.sort_by(order);
    lua.create_sequence_from(keys.into_iter().map(|key| key.1))
}

fn key_after(lua: &Lua, budget: &Budget, table: &Table, key: Value) -> Result<Value> {
    let last = (!key.is_nil()).then(|| rank(&key));
    let later = ranked_keys(lua, budget, table)?.into_iter().filter(|it| last.as_ref().is_none_or(|last| it.0 > *last));
    Ok(later.min_by(order).map_or(Value::Nil, |key| key.1))
}

/// The first match from a place counted from 1: its two ends, and then its captures.
fn search(lua: &Lua, budget: &Budget, arguments: (LuaString, LuaString, usize, String)) -> Result<MultiValue> {
    let (text, pattern, from) = (arguments.0.as_bytes(), arguments.1.as_bytes(), arguments.2.saturating_sub(1));
    let fuel = budget.steps_left() + 1;
    let mut matcher = pattern::Matcher::new(&text, &pattern, fuel);
    let found =
        if arguments.3 == "plain" { matcher.find_plain(from) } else { matcher.find(from, arguments.3 == "anchors") };
    budget.charge(lua, fuel - matcher.fuel)?;
    let Some(found) = found.map_err(Error::runtime)? else { return Ok(MultiValue::new()) };
    let ends = [found.start + 1, found.end].map(|at| Ok(Value::Integer(at as i64)));
    let captures = matcher.captures.iter().map(|capture| match *capture {
        Capture::Place(at) => Ok(Value::Integer(at as i64 + 1)),
        Capture::Text(start, end) => lua.create_string(&text[start..end]).map(Value::String),
        Capture::Open(_) => Err(Error::runtime("unfinished capture")),
    });
    ends.into_iter().chain(captures).collect()
}
