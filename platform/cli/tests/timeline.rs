//! Seeking and looping, across reloads.
