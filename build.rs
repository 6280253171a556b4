//! Bakes and bundles `data/` for the binary to embed, and gathers the sources that `new` and `ship` write out.

#[path = "platform/cli/embed.rs"]
mod embed;

use std::path::{Path, PathBuf};
use std::{env, fs};

/// Those whose sheets the sample draws by name.
const PEOPLE: [&str; 8] =
    ["hero-shadow", "hero-legs", "hero-body", "hero-head", "hero-gear", "herbalist", "seer", "smith"];

/// The files that only the sample's code refers to, so that the baker cannot know they are missing.
fn needed() -> impl Iterator<Item = String> {
    let sheets = PEOPLE.iter().flat_map(|name| ["idle", "walk"].map(|action| format!("people/{name}-{action}.toml")));
    ["palette.gpl", "camp.tmx", "portraits/seer.png"].map(String::from).into_iter().chain(sheets)
}

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    if let Err(error) = embed::write(&out) {
        println!("cargo::error=cannot embed the engine's sources: {}", error.to_string().replace('\n', " "));
    }
    // Cargo watches a folder all the way down, and runs this script in the package's root.
    println!("cargo::rerun-if-changed=data");
    for file in needed().filter(|file| !Path::new("data").join(file).is_file()) {
        println!("cargo::error=data/{file}: it is missing, and the sample cannot do without it; restore it");
    }
    let data = Path::new("data");
    match rushlight_bake::bake(data).and_then(|baked| Ok((baked, rushlight_bake::bundle(data)?))) {
        Ok((baked, sources)) => {
            for warning in baked.warnings() {
                println!("cargo::warning={warning}");
            }
            for (name, bytes) in [("sample.pack", baked.bytes()), ("sample.sources", &sources)] {
                if let Err(error) = fs::write(out.join(name), bytes) {
                    println!("cargo::error=cannot write {}: {error}", out.join(name).display());
                }
            }
        }
        Err(errors) => {
            for problem in errors.problems() {
                println!("cargo::error={problem}");
            }
        }
    }
}
