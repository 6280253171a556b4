//! `ship`, and the player that it writes.
