//! Parts that any Rushlight game may use.
