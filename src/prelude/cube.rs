//! Part of the prelude.

pub use crate::puzzles::cube::{Metric, Mirror};
pub use crate::solvers::zalgaller::Zalgaller;
