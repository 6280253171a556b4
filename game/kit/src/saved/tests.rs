//! Saved values, against a host that the test plays.
