//! Part of the prelude.

pub use crate::puzzles::cube::{Metric, Mirror};
