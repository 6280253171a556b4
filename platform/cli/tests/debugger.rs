//! The debugger, in a real window.
