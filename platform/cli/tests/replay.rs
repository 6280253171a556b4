//! Recordings, and `rushlight replay`.
