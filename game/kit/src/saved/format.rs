//! The text of a saved file: `{"version": 2, ...}`, with the game's own fields after the version.

use super::{Fields, Migration, Value};

/// The most characters of a message that quotes a file, so that it fits on a screen.
const MAX_MESSAGE: usize = 160;

/// The field of the settings in which a player names a mod. It is for the host, so the game only keeps it.
const MOD: &str = "mod";

/// Passes fields, or else the default, through the game's type. It gives them back as JSON, with the game's verdict.
type Normalize = fn(Option<&Value>) -> Result<(String, Result<(), String>), String>;

/// A [`Save`](super::Save) without its type.
pub(super) struct Format {
    pub migrations: &'static [Migration],
    pub normalize: Normalize,
    pub is_settings: bool,
}

impl Format {
    fn version(&self) -> u64 {
        self.migrations.len() as u64 + 1
    }

    /// The file for the JSON of a value. It is read back first, since we never overwrite a file that we refuse.
    ///
    /// `mod_line` is the JSON of the player's `mod` field, if there is one.
    pub(super) fn write(&self, json: &str, mod_line: Option<&str>) -> Result<String, String> {
        let fields = json.strip_prefix('{').ok_or("a saved value must be a struct with named fields")?;
        if parse(json)?.get("version").is_some() {
            return Err("a saved value may not have a field called `version`".into());
        }
        let kept = mod_line.map(|value| format!(",\n  \"{MOD}\": {value}")).unwrap_or_default();
        let joint = if fields == "}" { "\n" } else { "," };
        let text = format!("{{\n  \"version\": {}{kept}{joint}{fields}\n", self.version());
        self.read(&text).map(|_| text)
    }

    /// The fields of today's version, which the game's type is known to accept.
    pub(super) fn read(&self, text: &str) -> Result<Value, String> {
        self.migrate(text).and_then(|fields| self.check(fields)).map_err(|why| {
            let why = why.replace(char::is_control, " ");
            why.char_indices().nth(MAX_MESSAGE).map_or(why.clone(), |(end, _)| format!("{}...", &why[..end]))
        })
    }

    /// The JSON of the `mod` field in a file that [`read`](Self::read) accepts.
    pub(super) fn mod_line(&self, text: &str) -> Option<String> {
        parse(text).ok()?.get(MOD).filter(|_| self.keeps_mod()).map(Value::to_string)
    }

    /// A game that offers mods in a menu has the field itself, and saves it like any other.
    fn keeps_mod(&self) -> bool {
        let default = || parse(&(self.normalize)(None)?.0);
        self.is_settings && default().is_ok_and(|default| default.get(MOD).is_none())
    }

    fn migrate(&self, text: &str) -> Result<Fields, String> {
        if text.trim().is_empty() {
            return Err("it is empty".into());
        }
        let Value::Object(mut fields) = parse(text)? else { return Err("it is not a JSON object".into()) };
        if self.is_settings && fields.contains_key(MOD) {
            // A player who has yet to change a setting makes the file by hand, with this one line.
            let is_alone = fields.len() == 1;
            if self.keeps_mod() {
                fields.remove(MOD);
            }
            if is_alone {
                return Ok(fields);
            }
        }
        let (version, ours) = (fields.remove("version").ok_or("it has no `version`")?, self.version());
        let version = match version.as_u64() {
            Some(newer) if newer > ours => {
                return Err(format!("it is of version {newer}, from a newer game than this, which reads up to {ours}"));
            }
            Some(version @ 1..) => version,
            _ => return Err(format!("its `version` is {version}, and not a whole number from 1")),
        };
        for (migration, from) in self.migrations[version as usize - 1..].iter().zip(version..) {
            migration(&mut fields).map_err(|why| format!("it cannot be brought up from version {from}: {why}"))?;
        }
        Ok(fields)
    }

    fn check(&self, fields: Fields) -> Result<Value, String> {
        let default = parse(&(self.normalize)(None)?.0)?;
        let mut whole = default.as_object().cloned().unwrap_or_default();
        whole.extend(fields);
        let whole = Value::Object(whole);
        let (kept, verdict) = (self.normalize)(Some(&whole)).map_err(|why| match self.blame(&whole, &default, "") {
            Some(pointer) => format!("`{}` is wrong: {why}", pointer[1..].replace('/', ".")),
            None => why,
        })?;
        match unknown_field(&whole, &parse(&kept)?) {
            Some(path) => Err(format!("it has an unknown field, `{path}`")),
            None => verdict.map(|()| whole),
        }
    }

    /// Finds the field under `pointer` that the game's type does not accept, by trying each among the defaults.
    /// Having serde keep track of the path would add a second copy of its generic code to every game's rebuild.
    fn blame(&self, whole: &Value, default: &Value, pointer: &str) -> Option<String> {
        default.pointer(pointer)?.as_object()?.keys().find_map(|name| {
            let (pointer, mut trial) = (format!("{pointer}/{name}"), default.clone());
            *trial.pointer_mut(&pointer)? = whole.pointer(&pointer)?.clone();
            (self.normalize)(Some(&trial)).is_err().then(|| self.blame(whole, default, &pointer).unwrap_or(pointer))
        })
    }
}

/// serde_json refuses nesting past 128 levels, which also bounds the recursion here.
fn parse(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| format!("it is not JSON: {error}"))
}

/// The path of a field that is in `read` and would be lost by writing `kept`.
fn unknown_field(read: &Value, kept: &Value) -> Option<String> {
    let inside = |name: &dyn std::fmt::Display, read, kept: Option<&Value>| match kept {
        Some(kept) => unknown_field(read, kept).map(|path| format!("{name}.{path}")),
        None => Some(name.to_string()),
    };
    match (read, kept) {
        (Value::Object(read), Value::Object(kept)) => {
            read.iter().find_map(|(name, value)| inside(name, value, kept.get(name)))
        }
        (Value::Array(read), Value::Array(kept)) => {
            read.iter().zip(kept).enumerate().find_map(|(index, (read, kept))| inside(&index, read, Some(kept)))
        }
        _ => None,
    }
}
