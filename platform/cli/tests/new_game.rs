//! `rushlight new` and `rushlight upgrade`.
