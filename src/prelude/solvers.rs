//! Part of the prelude.

pub use crate::{group::Word, solvers::two_phase::TwoPhase};
