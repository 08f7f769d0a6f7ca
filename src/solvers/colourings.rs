//! Solving any reachable colouring of any [`Twisty`], with [`Twisty::solve`].

use super::written;
use crate::{
    budget::Budget,
    group::PermutationGroup,
    notation::Alg,
    puzzle::{AlgPuzzle, Puzzle},
    puzzles::twisty::{Colouring, ReachError, Twisty},
};

impl Twisty {
    /// Moves that take `state` to the solved colouring, using only the puzzle's generators.
    ///
    /// A colouring that is a few steps from solved is found by search. For any other, a member of the group that
    /// produces it is [factorized](PermutationGroup::factorize), which gives a short solution but seldom the shortest.
    /// The first such colouring builds a table, which the puzzle and its clones keep.
    ///
    /// ```
    /// use permuzzle::prelude::*;
    ///
    /// let cube = Twisty::cube(4)?;
    /// let state = cube.state_after(&cube.parse_alg("R U2 F'")?)?;
    /// assert_eq!(cube.solve(&state)?.to_string(), "F U2 R'");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Why `state` cannot be reached, or that the table needs more than [`Limit::Memory`](crate::budget::Limit::Memory).
    pub fn solve(&self, state: &Colouring) -> Result<Alg, ReachError> {
        self.solve_within(state, &Budget::new())
    }

    /// [`solve`](Self::solve) under your own budget.
    ///
    /// # Errors
    /// As for `solve`, or if the budget stops the work.
    pub fn solve_within(&self, state: &Colouring, budget: &Budget) -> Result<Alg, ReachError> {
        if self.is_solved(state) {
            return Ok(Alg::new());
        }
        let budget = &budget.for_one_call();
        let member = self.member_for_within(state, budget)?;
        let solution = written(self, &self.as_perm_group().undo_in_colours(&member, self.solved_colours(), budget)?);
        let solves = self.evaluate(&solution).is_ok_and(|perm| self.is_solved(&state.moved_by(&perm)));
        assert!(solves, "the word undoes a member that makes the colouring");
        Ok(solution)
    }
}
