//! Part of the prelude.

pub use crate::{
    puzzle::{Numbering, Unreachable},
    puzzles::{
        hanoi::{Hanoi, HanoiMove, HanoiState, MultiPegHanoi},
        rings::{CardanRings, RingMove, RingsState},
        sliding::{Slide, SlidingPuzzle, SlidingState},
    },
    search::DistanceTable,
};
