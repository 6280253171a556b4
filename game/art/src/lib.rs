//! Generates the sample game's art.
