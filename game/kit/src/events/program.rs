//! Where commands come from: Lua or a list.

use super::Value;
use super::call::Call;
use super::list::List;
use rushlight_api::Assets;
use rushlight_api::debug::Line;
use serde::{Deserialize, Serialize};

/// The next command, nothing at the end, or an error with its place.
pub(super) type Step = Result<Option<Call>, String>;

/// A script under way. Its commands depend only on its text, its seed and the results that it is given.
pub(super) trait Program {
    /// Gives it the result of its last command, and runs it as far as its next.
    fn step(&mut self, result: &Value, assets: &Assets) -> Step;

    /// What it has printed since this was last called.
    fn take_printed(&mut self) -> Vec<Line> {
        Vec::new()
    }
}

/// A script by name. Its text is looked up each time, so that edits show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Source {
    File(String),
    Object { map: String, id: u32 },
    List { name: String, text: String },
}

impl Source {
    pub fn open(&self, seed: u64, commands: &[String], assets: &Assets) -> Result<Box<dyn Program>, String> {
        match self {
            Self::File(path) => open_lua(&lua_path(path), seed, commands, assets),
            Self::List { name, text } => Ok(Box::new(List::parse(name, text, commands)?)),
            Self::Object { map, id } => {
                let name = format!("{map}, object {id}");
                let object = assets.map(map).and_then(|map| map.objects().find(|object| object.id() == *id));
                let property = |name| object.and_then(|object| object.properties().text(name));
                match (property("script").filter(|path| !path.is_empty()), property("commands")) {
                    (Some(path), _) => open_lua(&lua_path(path), seed, commands, assets),
                    (_, Some(text)) => Ok(Box::new(List::parse(&name, text, commands)?)),
                    _ => Err(format!("{name}: the map has no such object with `script` or `commands`")),
                }
            }
        }
    }
}

/// "seer", "scripts/seer" and "scripts/seer.lua" are one file.
pub(super) fn lua_path(name: &str) -> String {
    match (name.ends_with(".lua"), name.contains('/')) {
        (true, _) => name.into(),
        (false, true) => format!("{name}.lua"),
        (false, false) => format!("scripts/{name}.lua"),
    }
}

#[cfg(feature = "lua")]
fn open_lua(path: &str, seed: u64, commands: &[String], assets: &Assets) -> Result<Box<dyn Program>, String> {
    Ok(Box::new(super::lua::Script::new(path, seed, commands, assets)?))
}

#[cfg(not(feature = "lua"))]
fn open_lua(path: &str, _: u64, _: &[String], _: &Assets) -> Result<Box<dyn Program>, String> {
    Err(format!("{path}: this game has no Lua; turn on the feature `lua` of rushlight-kit in its Cargo.toml"))
}
