//! The traits and the main types, for one `use`.

mod cube;
mod solvers;
mod tables;
mod twisty;

pub use self::{cube::*, solvers::*, tables::*, twisty::*};
pub use crate::{
    BigUint,
    budget::{Budget, Limit},
    group::{PermGroup, PermutationGroup},
    notation::{Alg, Move},
    perm::{GroupElement, Order, Parity, Perm, Permutation},
    puzzle::{GroupPuzzle, IllegalMove, Puzzle, Reversible},
    puzzles::cube::{CubieCube, RubiksCube},
};
