//! What the rings refuse.

use super::CardanRings;
use num_bigint::BigUint;

/// The puzzle cannot be built, or a question is not about this puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RingsError {
    /// There are more than [`CardanRings::MAX_RINGS`].
    #[error("{rings} rings are too many: the most is {}", CardanRings::MAX_RINGS)]
    #[non_exhaustive]
    TooManyRings {
        /// The rings asked for.
        rings: usize,
    },
    /// A ring's number is 0, or past the last.
    #[error("there is no ring {ring}: the {rings} rings count from 1")]
    #[non_exhaustive]
    NoSuchRing {
        /// The number at fault.
        ring: usize,
        /// How many rings there are.
        rings: usize,
    },
    /// A move's number lies outside the solution.
    #[error("the solution has no such move: its {moves} moves count from 1")]
    #[non_exhaustive]
    NoSuchMove {
        /// The length of the solution.
        moves: BigUint,
    },
    /// An index lies outside the Gray code.
    #[error("no state has this index: those of {rings} rings run from 0 to 2^{rings} - 1")]
    #[non_exhaustive]
    NoSuchState {
        /// How many rings there are.
        rings: usize,
    },
    /// A state belongs to a puzzle of another size.
    #[error("the state has {found} rings, and the puzzle has {expected}")]
    #[non_exhaustive]
    OtherPuzzle {
        /// The state's rings.
        found: usize,
        /// The puzzle's rings.
        expected: usize,
    },
}

/// The [reason](crate::puzzle::IllegalMove::reason) why a ring cannot move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalRingMove {
    /// The ring is already where the move would put it.
    #[error("ring {ring} is already {}", if *on { "on" } else { "off" })]
    #[non_exhaustive]
    Already {
        /// The ring that would move.
        ring: usize,
        /// Whether it is on.
        on: bool,
    },
    /// The ring before this one must be on.
    #[error("ring {ring} cannot move while ring {} is off", ring - 1)]
    #[non_exhaustive]
    NeighbourOff {
        /// The ring that would move.
        ring: usize,
    },
    /// All the rings before that neighbour must be off.
    #[error("ring {ring} cannot move while ring {by} is on")]
    #[non_exhaustive]
    Blocked {
        /// The ring that would move.
        ring: usize,
        /// The first ring that is in the way.
        by: usize,
    },
    /// The move or the state belongs to another puzzle.
    #[error(transparent)]
    Foreign(#[from] RingsError),
}
