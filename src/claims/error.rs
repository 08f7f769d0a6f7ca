//! Why a claim fails.

use super::ratio::comparison;
use crate::{
    budget::BudgetError,
    group::NotAMember,
    notation::AlgError,
    perm::{Order, Perm},
    text::ParseError,
};
use num_bigint::BigUint;
use std::fmt;

/// A claim is false, or could not be checked. The same claim always gives the same witness.
///
/// `Debug` prints the message too, so a test that returns this error fails readably.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClaimError {
    /// A group or an alg has another order.
    #[error("the order is not as claimed\n{}", comparison(claimed, found))]
    #[non_exhaustive]
    Order {
        /// The order claimed.
        claimed: BigUint,
        /// The true order.
        found: Order,
    },
    /// An element is not in the group.
    #[error("{element} is not in the group: {reason}")]
    #[non_exhaustive]
    Member {
        /// The element, as it prints.
        element: String,
        /// Why it is no member.
        reason: Box<NotAMember>,
    },
    /// One group has an element that the other lacks.
    #[error("the {} group has {element}, and the other does not: {reason}", if *in_first { "first" } else { "second" })]
    #[non_exhaustive]
    Subgroup {
        /// A generator of one group only.
        element: Box<Perm>,
        /// Whether that group is the first that was given.
        in_first: bool,
        /// Why it is no member of the other.
        reason: Box<NotAMember>,
    },
    /// A conjugate of a member leaves the subgroup.
    #[error("the subgroup is not normal: it has {element}, but not its conjugate by {by}: {reason}")]
    #[non_exhaustive]
    Normal {
        /// A generator of the subgroup.
        element: Box<Perm>,
        /// A generator of the whole group.
        by: Box<Perm>,
        /// Why the conjugate is no member.
        reason: Box<NotAMember>,
    },
    /// An alg does something else. Effects are in the puzzle's own words.
    #[error("the effect is not as claimed\n  claimed    {claimed}\n  found      {found}\n  differing  {difference}")]
    #[non_exhaustive]
    Effect {
        /// The effect claimed, or that of the second alg.
        claimed: String,
        /// The effect found.
        found: String,
        /// The effect found and then the claimed one undone. It moves just the pieces on which they differ.
        difference: String,
    },
    /// A move changes a quantity. Each field is as `Debug` prints it.
    #[error("the quantity is not invariant: the move {turn} changes it from {before} to {after} in the state {state}")]
    #[non_exhaustive]
    Invariant {
        /// The state before the move.
        state: String,
        /// The move.
        turn: String,
        /// The quantity before it.
        before: String,
        /// The quantity after it.
        after: String,
    },
    /// A number or an alg in the claim cannot be read.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// An alg in the claim does not fit the puzzle.
    #[error(transparent)]
    Alg(#[from] AlgError),
    /// The check was stopped.
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

impl fmt::Debug for ClaimError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
