//! States that change shape between two real builds.
