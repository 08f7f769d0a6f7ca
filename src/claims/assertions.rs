//! The twins that panic, at the caller's line.

use super::{
    ClaimError, Evidence, check_alg_order, check_effect, check_invariant, check_member, check_normal, check_order,
    check_same_effect, check_same_group, check_subgroup,
};
use crate::{
    group::PermutationGroup,
    perm::Permutation,
    puzzle::{AlgPuzzle, Puzzle},
};
use std::fmt::{Debug, Display};

#[track_caller]
fn hold<T>(checked: Result<T, ClaimError>) -> T {
    match checked {
        Ok(evidence) => evidence,
        Err(failure) => panic!("claim failed: {failure}"),
    }
}

/// Panics unless [`check_order`] holds.
#[track_caller]
pub fn assert_order(group: &impl PermutationGroup, claimed: impl Display) {
    hold(check_order(group, claimed));
}

/// Panics unless [`check_member`] holds.
#[track_caller]
pub fn assert_member(element: &(impl Permutation + Display), group: &impl PermutationGroup) {
    hold(check_member(element, group));
}

/// Panics unless [`check_subgroup`] holds.
#[track_caller]
pub fn assert_subgroup(subgroup: &impl PermutationGroup, group: &impl PermutationGroup) {
    hold(check_subgroup(subgroup, group));
}

/// Panics unless [`check_same_group`] holds.
#[track_caller]
pub fn assert_same_group(first: &impl PermutationGroup, second: &impl PermutationGroup) {
    hold(check_same_group(first, second));
}

/// Panics unless [`check_normal`] holds.
#[track_caller]
pub fn assert_normal(subgroup: &impl PermutationGroup, group: &impl PermutationGroup) {
    hold(check_normal(subgroup, group));
}

/// Panics unless [`check_same_effect`] holds.
#[track_caller]
pub fn assert_same_effect(puzzle: &impl AlgPuzzle, alg: impl Display, other: impl Display) {
    hold(check_same_effect(puzzle, alg, other));
}

/// Panics unless [`check_effect`] holds.
#[track_caller]
pub fn assert_effect(puzzle: &impl AlgPuzzle, alg: impl Display, claimed: &impl Permutation) {
    hold(check_effect(puzzle, alg, claimed));
}

/// Panics unless [`check_alg_order`] holds.
#[track_caller]
pub fn assert_alg_order(puzzle: &impl AlgPuzzle, alg: impl Display, claimed: impl Display) {
    hold(check_alg_order(puzzle, alg, claimed));
}

/// Panics unless [`check_invariant`] holds. The result says whether that is proven.
#[track_caller]
pub fn assert_invariant<P: Puzzle, Q: PartialEq + Debug>(puzzle: &P, quantity: impl FnMut(&P::State) -> Q) -> Evidence {
    hold(check_invariant(puzzle, quantity))
}
