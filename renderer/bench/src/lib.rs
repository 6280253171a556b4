//! Compares Rushlight's rasterizer with its peers.
