//! The tutorial, followed step by step.
