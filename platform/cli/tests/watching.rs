//! What `dev` watches, and how editors save it.
