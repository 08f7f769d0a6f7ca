//! Part of the prelude.

pub use crate::{
    group::Word,
    solvers::{commutators::CommutatorFinder, two_phase::TwoPhase},
};
