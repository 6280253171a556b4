//! The debugging calls, as a host sees them through the seam.
