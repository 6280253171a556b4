//! Chooses a run's mods, and bakes the game's data again under them.
//!
//! A pack cannot be patched: a mod's picture needs the game's sheet settings and palette, and its map the game's
//! tilesets. So a game that has no data folder carries its sources, which are not touched unless there is a mod.

mod line;
mod search;

pub(crate) use search::{Home, Mod, Sources};

use crate::data::{Data, Oven};
use crate::error::{Error, Result};
use crate::files::Folders;
use crate::game::library::Code;
use crate::game::session;
use crate::{Options, terminal};
use rushlight_api::files::File;
use std::path::{Path, PathBuf};

/// A game's data with mods over it, and the oven that can bake it again.
pub(crate) struct Modded {
    pub oven: Oven,
    pub data: Data,
}

/// An oven for the mods of `--mod`, if there are any.
pub(crate) fn by_flag(home: &Home, options: &Options, settings: Option<&Path>) -> Result<Option<Oven>> {
    if options.mods.is_empty() { Ok(None) } else { oven(home, &options.mods, settings, true).map(Some) }
}

/// The mods that the file `settings` names, if it does. An error is no reason to stop, and has been printed.
pub(crate) fn by_settings(home: &Home, settings: Option<&Path>) -> Result<Option<Modded>, Complaint> {
    let Some(settings) = settings else { return Ok(None) };
    let load = || {
        let names = line::read(settings).map_err(Error::Unusable)?;
        if names.is_empty() {
            return Ok(None);
        }
        let mut oven = oven(home, &names, Some(settings), false)?;
        Ok(Some(Modded { data: oven.bake()?, oven }))
    };
    load().map_err(|error: Error| {
        let text = error.to_string();
        terminal::say(format_args!("{}: its mod cannot be used, so the game runs without it:", settings.display()));
        text.lines().for_each(terminal::say);
        Complaint(text)
    })
}

/// The mods that a recording names. Only the usual places are searched, since the recording may be a stranger's.
pub(crate) fn by_recording(home: &Home, names: &[String], settings: Option<&Path>) -> Result<Data> {
    let game = home.sources.open()?;
    let find = |name: &String| {
        home.installed(&game, settings).into_iter().find(|known| known.name == *name).ok_or_else(|| {
            let flags: Vec<_> = names.iter().map(|name| format!("--mod FOLDER/{}", name.escape_debug())).collect();
            let remedy = format!("say where with {}", flags.join(" "));
            Error::Unusable(format!("the recording was made with the mod {name:?}, which is not installed; {remedy}"))
        })
    };
    let mods = names.iter().map(find).collect::<Result<_>>()?;
    Oven::modded(game, mods).bake()
}

/// Where the game's settings are, if in a file. A game that cannot say is left to fail when it starts.
pub(crate) fn settings_path(code: &Code, folders: &Folders) -> Option<PathBuf> {
    // Unless there is a folder at all, the game need not be asked for its identity.
    folders.path(File::Settings, "").ok()??;
    folders.path(File::Settings, &session::describe(code).ok()?.identity).ok()?
}

fn oven(home: &Home, names: &[PathBuf], settings: Option<&Path>, is_flag: bool) -> Result<Oven> {
    let game = home.sources.open()?;
    let find = |name: &PathBuf| match is_flag && name.exists() {
        true => Mod::at(name),
        false => home.find(name, &game, settings),
    };
    let mods = names.iter().map(find).collect::<Result<_>>()?;
    Ok(Oven::modded(game, mods))
}

/// Why the mod of the settings is not in use.
pub(crate) struct Complaint(String);

impl Complaint {
    /// Logs it, and tells the person at the window, who may have no terminal.
    pub(crate) fn show(&self, player: &mut crate::player::Player) {
        player.log.event("mod_failed", 0, serde_json::json!({ "message": self.0 }));
        let first = self.0.lines().next().unwrap_or_default().replacen("; ", ";\n", 1);
        player.notices.warn(format!("The game runs without the mod in settings.json:\n{first}"));
    }
}
