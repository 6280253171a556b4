//! Rushlight's sample game.
