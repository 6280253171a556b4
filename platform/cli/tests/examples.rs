//! The example games.
