//! Mistakes in a running game, which pause it and never kill it.
