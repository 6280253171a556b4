//! A Lua script as a coroutine that yields its commands.

mod budget;
mod natives;
mod pattern;
mod power;

use super::Value;
use super::call::Call;
use super::program::{Program, Step, lua_path};
use budget::Budget;
use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib, Table, Thread};
use rushlight_api::Assets;
use rushlight_api::debug::Line;
use std::cell::RefCell;
use std::rc::Rc;

const MAX_FILE_BYTES: usize = 1 << 20;

/// Each gets the natives and the script's globals.
const SANDBOX: [&str; 3] = [include_str!("charges.lua"), include_str!("strings.lua"), include_str!("sandbox.lua")];

/// What `print` has been given, and nobody has collected.
type Printed = Rc<RefCell<Vec<Line>>>;

pub(super) struct Script {
    thread: Thread,
    globals: Table,
    budget: Rc<Budget>,
    printed: Printed,
    lua: Lua,
}

impl Script {
    pub fn new(path: &str, seed: u64, commands: &[String], assets: &Assets) -> Result<Self, String> {
        let (budget, printed) = (Budget::new(path), Printed::default());
        let (lua, globals) = sandbox(&budget, &printed, seed, commands).map_err(|error| describe(&budget, &error))?;
        let main = compile(&lua, &budget, &globals, path, assets)?;
        let thread = budget.watch(&lua).and_then(|()| lua.create_thread(main));
        Ok(Self { thread: thread.map_err(|error| describe(&budget, &error))?, globals, budget, printed, lua })
    }

    /// Runs to the next command, loading on the way the files that `require` asks for.
    fn resume(&self, result: &Value, assets: &Assets) -> mlua::Result<Step> {
        let mut given = match result {
            Value::Nil => mlua::Nil,
            Value::Flag(flag) => mlua::Value::Boolean(*flag),
            Value::Number(number) if *number == (*number as i64) as f64 => mlua::Value::Integer(*number as i64),
            Value::Number(number) => mlua::Value::Number(*number),
            Value::Text(text) => mlua::Value::String(self.lua.create_string(text)?),
        };
        loop {
            let mut yielded: MultiValue = self.thread.resume(given)?;
            if !self.thread.is_resumable() {
                return Ok(Ok(None));
            }
            // The first is the mark by which the sandbox tells a command from a coroutine's own yield.
            yielded.pop_front();
            let name: String = self.lua.unpack(yielded.pop_front().unwrap_or(mlua::Nil))?;
            let arguments = arguments(&name, yielded)?;
            let call = match Call::new(name, arguments, self.budget.place()) {
                Ok(call) if call.name == "require" => call,
                other => return Ok(other.map(Some)),
            };
            let path = lua_path(call.at(0).text().unwrap_or_default());
            if assets.text(&path).is_none() {
                return Ok(Err(format!("{}: data/ has no script `{path}`", call.place)));
            }
            self.budget.charge(&self.lua, 0)?;
            given = match compile(&self.lua, &self.budget, &self.globals, &path, assets) {
                Ok(file) => mlua::Value::Function(file),
                Err(error) => return Ok(Err(error)),
            };
        }
    }
}

impl Program for Script {
    fn step(&mut self, result: &Value, assets: &Assets) -> Step {
        let step = self.resume(result, assets).unwrap_or_else(|error| Err(describe(&self.budget, &error)));
        self.budget.spent().map_or(step, Err)
    }

    fn take_printed(&mut self) -> Vec<Line> {
        self.printed.take()
    }
}

fn sandbox(budget: &Rc<Budget>, printed: &Printed, seed: u64, commands: &[String]) -> mlua::Result<(Lua, Table)> {
    let libraries = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH;
    let lua = Lua::new_with(libraries, LuaOptions::default())?;
    lua.gc_stop();
    let (natives, globals) = (natives::all(&lua, budget, printed, seed)?, lua.create_table()?);
    natives.set("commands", commands)?;
    for code in SANDBOX {
        lua.load(code).set_name("=sandbox").call::<()>((&natives, &globals))?;
    }
    Ok((lua, globals))
}

fn compile(lua: &Lua, budget: &Budget, globals: &Table, path: &str, assets: &Assets) -> Result<Function, String> {
    let text = assets.text(path).ok_or_else(|| format!("{path}: data/ has no such script"))?;
    if text.len() > MAX_FILE_BYTES {
        return Err(format!("{path}:1: the script is over 1 MiB; split it"));
    }
    let (code, longest) = power::reroute(text);
    let chunk = lua.load(code).set_name(format!("@{path}")).set_mode(ChunkMode::Text);
    let function = chunk.set_environment(globals.clone()).into_function();
    budget.allocated(lua, longest);
    function.map_err(|error| {
        let cause = cause(&error);
        // Lua shortens a long path, so only its line is kept.
        split_place(&cause)
            .map_or_else(|| format!("{path}:1: {cause}"), |(_, line, why)| format!("{path}:{line}: {why}"))
    })
}

/// A table stands for its items, so that replies can be gathered in one.
fn arguments(command: &str, given: MultiValue) -> mlua::Result<Vec<Value>> {
    let plain = |value: mlua::Value| match value {
        mlua::Value::Nil => Ok(Value::Nil),
        mlua::Value::Boolean(flag) => Ok(Value::Flag(flag)),
        mlua::Value::Integer(number) => Ok(Value::Number(number as f64)),
        mlua::Value::Number(number) if number.is_finite() => Ok(Value::Number(number)),
        // Enough to be refused as too long, without copying all of it for each argument.
        mlua::Value::String(text) => {
            let bytes = text.as_bytes();
            Ok(Value::Text(String::from_utf8_lossy(&bytes[..bytes.len().min(20 << 10)]).into()))
        }
        _ => Err(mlua::Error::runtime("a command takes only nil, booleans, finite numbers, text and lists of those")),
    };
    let mut arguments = Vec::new();
    for value in given {
        match value {
            _ if arguments.len() > 100 => break,
            // Either would be dropped in silence, and `set` would take what is left for nil.
            mlua::Value::Table(_) if command == "set" => {
                return Err(mlua::Error::runtime(
                    "a variable holds a number, text or a boolean; set one for each field",
                ));
            }
            mlua::Value::Table(list) if list.pairs::<mlua::Value, mlua::Value>().take(100).count() > list.raw_len() => {
                return Err(mlua::Error::runtime(
                    "a command takes no table with named fields; give the values in order",
                ));
            }
            mlua::Value::Table(list) => {
                for item in list.sequence_values().take(100) {
                    arguments.push(plain(item?)?);
                }
            }
            value => arguments.push(plain(value)?),
        }
    }
    Ok(arguments)
}

/// The error as `file:line: cause`, where the file is always a script's.
fn describe(budget: &Budget, error: &mlua::Error) -> String {
    let cause = cause(error);
    if cause.contains("not enough memory") {
        budget.run_out_of_memory();
    }
    match split_place(&cause) {
        Some(("sandbox", _, why)) => format!("{}: {why}", budget.place()),
        Some(_) => cause,
        // Such as `error({})`, which mlua would name by its address.
        None if cause.contains(": 0x") || cause.contains(": 0000") => format!("{}: error without text", budget.place()),
        None => format!("{}: {cause}", budget.place()),
    }
}

fn cause(error: &mlua::Error) -> String {
    let text = match error {
        mlua::Error::CallbackError { cause: inner, .. } => return cause(inner),
        mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => message.clone(),
        other => other.to_string(),
    };
    text.split("\nstack traceback:").next().unwrap_or_default().chars().take(500).collect()
}

fn split_place(message: &str) -> Option<(&str, &str, &str)> {
    let (place, why) = message.split_once(": ")?;
    let (file, line) = place.rsplit_once(':')?;
    (line.parse::<u32>().is_ok() && (file == "sandbox" || file.ends_with(".lua"))).then_some((file, line, why))
}
