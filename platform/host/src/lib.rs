//! Rushlight's platform layer: window, loop, game loading and capture.
