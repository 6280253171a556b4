//! Bakes `data/` into the pack that the binary embeds.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    // Cargo watches a folder all the way down, and runs this script in the package's root.
    println!("cargo::rerun-if-changed=data");
    match rushlight_bake::bake(Path::new("data")) {
        Ok(baked) => {
            for warning in baked.warnings() {
                println!("cargo::warning={warning}");
            }
            let pack = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("sample.pack");
            if let Err(error) = fs::write(&pack, baked.bytes()) {
                println!("cargo::error=cannot write {}: {error}", pack.display());
            }
        }
        Err(errors) => {
            for problem in errors.problems() {
                println!("cargo::error={problem}");
            }
        }
    }
}
