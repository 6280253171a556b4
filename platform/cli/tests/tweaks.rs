//! `tweak!` and the rest of what a game tells the debugger.
