//! Methods for particular puzzles.

pub mod commutators;
pub mod two_phase;
pub mod zalgaller;
