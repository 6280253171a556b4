//! Bakes artists' files into one Rushlight pack.
