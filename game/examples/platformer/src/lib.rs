//! The platformer example.
