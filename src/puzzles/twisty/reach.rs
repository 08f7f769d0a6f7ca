//! Whether the moves reach a colouring, and why not.

use super::{Colouring, Piece, StateError, Twisty, assembly::Parts};
use crate::{
    budget::{Budget, BudgetError},
    group::{NotAMember, PermGroup, PermutationGroup},
    perm::Perm,
};

/// Why the generators do not reach a colouring, or why that was not decided.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReachError {
    /// The colouring belongs to another puzzle.
    #[error(transparent)]
    State(#[from] StateError),
    /// No piece can show these colours at this place.
    #[error("{reason}")]
    #[non_exhaustive]
    Misfit {
        /// The place at fault.
        place: Piece,
        /// What is wrong there.
        reason: String,
    },
    /// The pieces that can be told apart are in an arrangement that the moves do not make.
    #[error(transparent)]
    NotAMember(NotAMember),
    /// Each way to tell the look-alike pieces apart gives an arrangement that the moves do not make.
    #[error("no choice among the pieces that look alike can be reached; with one of them, {example}")]
    #[non_exhaustive]
    EveryChoice {
        /// What is wrong with one way.
        example: NotAMember,
    },
    /// The budget ran out before there was an answer.
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

impl Twisty {
    /// A member of the group that takes the solved puzzle to `state`. Where pieces look alike there may be many.
    ///
    /// ```
    /// use permuzzle::prelude::*;
    ///
    /// let cube = Twisty::cube(4)?;
    /// let swap = |a: &[usize], b: &[usize]| Perm::from_cycles(a.iter().zip(b).map(|(&a, &b)| [a, b]));
    /// // No alg swaps just two centres, but one cycles three, of which two look alike.
    /// let two_centres = swap(&[5], &[21])?;
    /// assert!(!cube.contains(&two_centres));
    /// assert!(cube.member_for(&cube.solved().permuted(&two_centres)?).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The reason why the generators do not reach `state`, or [`ReachError::Budget`].
    #[doc(alias = "is_reachable", alias = "is_solvable")]
    pub fn member_for(&self, state: &Colouring) -> Result<Perm, ReachError> {
        self.member_for_within(state, &Budget::new())
    }

    /// [`member_for`](Self::member_for) under your own budget.
    ///
    /// # Errors
    /// As for `member_for`.
    pub fn member_for_within(&self, state: &Colouring, budget: &Budget) -> Result<Perm, ReachError> {
        let budget = &budget.for_one_call();
        self.check_length(state)?;
        let assembly = Parts::new(self, &self.group).assemble(state.colours());
        let assembly = assembly.map_err(|misfit| ReachError::Misfit { place: misfit.place, reason: misfit.reason })?;
        let Some(example) = fault(&self.group, &assembly.perm, budget)? else { return Ok(assembly.perm) };
        if assembly.is_unique() {
            return Err(ReachError::NotAMember(example));
        }
        let mended = self.with_parities_mended(&assembly.perm);
        if self.contains(&mended) {
            return Ok(mended);
        }
        // A fault among the pieces that can be told apart holds for every choice among the others.
        if let Some(fault) = fault(&self.certain_group(&assembly), &assembly.on_certain(&assembly.perm), budget)? {
            return Err(ReachError::NotAMember(fault));
        }
        let member = self.transporter_of_colouring_within(self.solved_colours(), state.colours(), budget)?;
        member.ok_or(ReachError::EveryChoice { example })
    }
}

fn fault(group: &PermGroup, perm: &Perm, budget: &Budget) -> Result<Option<NotAMember>, BudgetError> {
    // The proof of the order is the costly part of a check, and the group keeps it.
    group.order_within(budget)?;
    Ok(group.check(perm).err())
}
