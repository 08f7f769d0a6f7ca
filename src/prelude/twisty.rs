//! Part of the prelude.

pub use crate::puzzles::twisty::{Axes, Colouring, Solid, Steps, Twisty};
