//! Rushlight's CPU rasterizer.
