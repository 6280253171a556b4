//! Tests of the plan and of the town that it makes.
