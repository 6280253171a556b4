//! Rushlight's live debugger.
