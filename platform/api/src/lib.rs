//! The seam between a Rushlight game and its host.
