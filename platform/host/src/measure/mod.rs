//! What the benchmarks need of the host. It is public only so that they can reach it, and is no part of the promise:
//! any release may change it.

mod history;
mod mixer;
pub(crate) mod monkey;
mod soak;

pub use history::history;
pub use mixer::mixer;
pub use soak::Soak;
