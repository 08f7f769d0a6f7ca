//! Claims about algs.

use super::{ClaimError, number::check_equal};
use crate::{
    perm::{GroupElement, Perm, Permutation},
    puzzle::AlgPuzzle,
};
use std::fmt::Display;

/// Two algs, each an [`Alg`](crate::notation::Alg) or its text, are equal as permutations of all the points.
///
/// # Errors
/// Both effects, and the pieces on which they differ.
pub fn check_same_effect(puzzle: &impl AlgPuzzle, alg: impl Display, other: impl Display) -> Result<(), ClaimError> {
    check_effect(puzzle, alg, &effect_of(puzzle, other)?)
}

/// `alg` does just what `claimed` does, which is a [`Perm`] or a [`CubieCube`](crate::puzzles::cube::CubieCube).
///
/// # Errors
/// Both effects, and the pieces on which they differ.
pub fn check_effect(puzzle: &impl AlgPuzzle, alg: impl Display, claimed: &impl Permutation) -> Result<(), ClaimError> {
    let (found, claimed) = (effect_of(puzzle, alg)?, claimed.to_perm());
    if found == claimed {
        return Ok(());
    }
    let difference = puzzle.describe(&(&found * claimed.inverse()));
    Err(ClaimError::Effect { claimed: puzzle.describe(&claimed), found: puzzle.describe(&found), difference })
}

/// `alg` has the order `claimed`, which is written as for [`check_order`](super::check_order).
///
/// # Errors
/// Both numbers, their small factors and their ratio.
pub fn check_alg_order(puzzle: &impl AlgPuzzle, alg: impl Display, claimed: impl Display) -> Result<(), ClaimError> {
    check_equal(effect_of(puzzle, alg)?.order(), claimed)
}

fn effect_of(puzzle: &impl AlgPuzzle, alg: impl Display) -> Result<Perm, ClaimError> {
    Ok(puzzle.evaluate(&puzzle.parse_alg(&alg.to_string())?)?)
}
