//! Tells the `rushlight` program's build where this crate is, so that it can embed a copy for `ship`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=folder={}", std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets it"));
}
