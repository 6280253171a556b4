//! The line of `settings.json` that names a mod. The rest of that file is the game's business.

use crate::files;
use rushlight_api::files::File;
use serde_json::Value;
use std::path::{Path, PathBuf};

const MAX_MODS: usize = 256;

/// The mods that the file names, in order.
pub(super) fn read(settings: &Path) -> Result<Vec<PathBuf>, String> {
    // The game itself tells of a file that it cannot read.
    files::read(settings, File::MAX_LIMIT).ok().flatten().map_or(Ok(Vec::new()), |text| parse(&text))
}

fn parse(text: &str) -> Result<Vec<PathBuf>, String> {
    const FORM: &str = r#"write it as "mod": "NAME", between the file's braces"#;
    let mut fields = match serde_json::from_str(text) {
        Ok(Value::Object(fields)) => fields,
        Err(error) if ["\"mod\"", "'mod'", "“mod”", "mod:"].iter().any(|key| text.contains(key)) => {
            let remedy = "with a comma between lines and / in paths";
            return Err(format!("the file is not JSON: {error}; {FORM}, {remedy}"));
        }
        _ => return Ok(Vec::new()),
    };
    let names = match fields.remove("mod") {
        None | Some(Value::Null) => Vec::new(),
        Some(Value::Array(names)) => names,
        Some(name) => vec![name],
    };
    if names.len() > MAX_MODS {
        return Err(format!("it names more than {MAX_MODS} mods; remove some"));
    }
    let names: Option<Vec<_>> = names.iter().map(|name| name.as_str().map(str::trim)).collect();
    let names = names.ok_or_else(|| format!("`mod` is not a name or a list of names; {FORM}"))?;
    // No shell has seen this path.
    let expand = |name: &str| Some(dirs::home_dir()?.join(name.strip_prefix("~/")?));
    Ok(names.into_iter().filter(|name| !name.is_empty()).map(|name| expand(name).unwrap_or(name.into())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_a_name_a_list_or_nothing() {
        assert_eq!(parse(r#"{"version": 1, "mod": " 中文 "}"#), Ok(vec!["中文".into()]));
        assert_eq!(parse(r#"{"mod": ["a", "b/c"]}"#), Ok(vec!["a".into(), "b/c".into()]));
        for none in ["", "{", "[]", "{}", r#"{"mod": null}"#, r#"{"mod": ""}"#, r#"{"mod": []}"#] {
            assert_eq!(parse(none), Ok(vec![]), "{none}");
        }
        for (wrong, cause) in [(r#"{"mod": 1}"#, "not a name"), (r#"{"mod": "C:\mods"}"#, "line 1 column")] {
            assert!(parse(wrong).unwrap_err().contains(cause), "{wrong}");
        }
    }
}
