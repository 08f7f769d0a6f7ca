//! The generators of a puzzle, and which of their powers count as one step.

use super::{DefinitionError, Twisty, model::Mechanism};
use crate::{
    budget::{Budget, BudgetError, Limit},
    notation::{Alg, Move},
    perm::{GroupElement, Perm, nearest_exponent},
    puzzle::AlgPuzzle,
    text::ParseError,
};
use itertools::Itertools;
use num_bigint::BigUint;
use std::sync::Arc;

/// What counts as one step of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Steps {
    /// Any power of a generator. On a cube this is the half-turn metric.
    #[default]
    AnyPower,
    /// A generator or its inverse. On a cube this is the quarter-turn metric.
    Single,
}

/// Counts the powers of a puzzle's generators, each of which may be a step.
#[derive(Default)]
pub(super) struct Powers(BigUint);

impl Powers {
    /// Returns the order of `generator`.
    pub(super) fn admit(&mut self, generator: &Perm, budget: &Budget) -> Result<i64, BudgetError> {
        let order = generator.order();
        self.0 += BigUint::from(&order) - 1u8;
        // A step's amount must fit in a move.
        let allowed = budget.allowed(Limit::Moves).min(i32::MAX as u64 - 1);
        Budget::new().with_limit(Limit::Moves, allowed).admit(Limit::Moves, self.0.clone())?;
        Ok(order.to_u128().expect("it is within the limit") as i64)
    }
}

#[derive(Debug)]
pub(super) struct Generator {
    turn: Move,
    order: i64,
    /// Amounts that differ by this much are the same move.
    full_turn: i64,
}

impl Generator {
    pub(super) fn all(
        mechanism: &Mechanism,
        turns: impl IntoIterator<Item = Move>,
        budget: &Budget,
    ) -> Result<(Vec<Self>, Vec<Perm>), DefinitionError> {
        let (mut powers, mut bytes) = (Powers::default(), 0);
        let generator = |turn: Move| {
            let perm = mechanism.perm(&turn)?;
            let order = powers.admit(&perm, budget)?;
            bytes += Perm::bytes_for(perm.extent() as u64);
            budget.admit(Limit::Memory, bytes)?;
            Ok((Self::new(mechanism, turn, order)?, perm))
        };
        turns.into_iter().unique().map(generator).collect()
    }

    fn new(mechanism: &Mechanism, turn: Move, order: i64) -> Result<Self, DefinitionError> {
        let unit = mechanism.unit(&turn);
        let unit_order = if unit == turn { Some(order as u128) } else { mechanism.perm(&unit)?.order().to_u128() };
        let full_turn = unit_order.and_then(|order| i32::try_from(order).ok()?.checked_mul(unit.amount().abs() as i32));
        Ok(match full_turn {
            Some(full_turn) => Self { turn, order, full_turn: full_turn.into() },
            None => Self { turn: Move::compound(&turn.to_string()), order, full_turn: order },
        })
    }

    /// Written with the amount nearest to zero.
    fn power(&self, exponent: i64) -> Move {
        self.turn.with_amount(nearest_exponent(self.turn.amount() * exponent, self.full_turn) as i32)
    }
}

impl Twisty {
    /// The same puzzle with other generators: any of its moves, and algs in brackets. `"R (U F)"` is two generators.
    ///
    /// Algs may still use every move that the puzzle has a name for, and a second call replaces the first.
    ///
    /// # Errors
    /// If the text is no alg of this puzzle, or the generators have more powers than [`Limit::Moves`].
    pub fn restricted_to(&self, generators: &str) -> Result<Self, ParseError> {
        let printed = self.parse_alg(generators)?.to_string();
        let mut depth = 0;
        let items = printed.split_terminator(|c| {
            depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
            depth == 0 && c == ' '
        });
        let as_move = |item: &str| match item.starts_with(['(', '[']) {
            true => Ok(Move::compound(item)),
            false => self.parse_alg(item).map(|alg| alg.written_moves().next().expect("the item is a move").clone()),
        };
        let turns: Vec<Move> = items.map(as_move).try_collect()?;
        let puzzle = Self::assemble(self.design.clone(), turns);
        let puzzle = puzzle.map_err(|error| error.in_text(generators, 0..generators.len()))?;
        Ok(Self { is_restricted: true, steps: self.steps, ..puzzle })
    }

    /// The same puzzle, with [`moves`](crate::puzzle::Puzzle::moves) listing these steps.
    #[must_use]
    pub fn with_steps(&self, steps: Steps) -> Self {
        Self { steps, step_list: Arc::default(), ..self.clone() }
    }

    /// What counts as one step.
    #[must_use]
    pub fn steps(&self) -> Steps {
        self.steps
    }

    /// How each of the [`generators`](crate::group::PermutationGroup::generators) is written.
    #[must_use]
    pub fn generator_algs(&self) -> Vec<Alg> {
        self.generator_moves().cloned().map(Alg::from).collect()
    }

    pub(crate) fn generator_moves(&self) -> impl Iterator<Item = &Move> {
        self.generators.iter().map(|generator| &generator.turn)
    }

    pub(super) fn list_steps(&self) -> Vec<Move> {
        let steps = self.generators.iter().flat_map(|generator| {
            let is_step = |&power: &i64| self.steps == Steps::AnyPower || power == 1 || power == generator.order - 1;
            (1..generator.order).filter(is_step).map(|power| generator.power(power))
        });
        steps.unique().collect()
    }
}
