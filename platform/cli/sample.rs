//! The sample game, linked in with what `build.rs` has baked for it.

use rushlight_host::BuiltIn;

/// A pack is read in place, and `include_bytes!` alone promises no alignment.
#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

static PACK: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/sample.pack")));

/// Read only under a mod, so otherwise its pages are never even loaded.
static SOURCES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sample.sources"));

pub fn built_in() -> BuiltIn {
    BuiltIn::new("rushlight-sample", rushlight_sample::rushlight_game, &PACK.0).sources(SOURCES)
}
