//! The shooter example.
