//! The tunnel example.
