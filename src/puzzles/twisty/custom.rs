//! A puzzle of the user's own, from named permutations and a colouring.

use super::{
    Colouring, DefinitionError, Piece, Twisty,
    model::{Design, Mechanism},
    move_table::{MoveTable, move_named},
    pieces::Pieces,
};
use crate::{budget::Budget, group::PermutationGroup, notation::Move, perm::Perm};
use itertools::Itertools;
use std::sync::Arc;

impl Twisty {
    /// The puzzle whose solved state has these colours, and whose generators are these moves.
    ///
    /// ```
    /// use permuzzle::prelude::*;
    ///
    /// let moves = [("L", "(0 1 2)".parse()?), ("R", "(2 3 4)".parse()?)];
    /// let puzzle = Twisty::from_moves(moves, [0, 0, 1, 2, 2])?;
    /// assert_eq!(puzzle.state_after(&puzzle.parse_alg("L R'")?)?.colours(), [1, 0, 2, 2, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a name is repeated or could not stand in an alg, a move has a point with no colour, there are more points
    /// than [`Limit::Points`](crate::budget::Limit::Points), or the moves have more powers than
    /// [`Limit::Moves`](crate::budget::Limit::Moves).
    pub fn from_moves(
        moves: impl IntoIterator<Item = (impl AsRef<str>, Perm)>,
        colours: impl IntoIterator<Item = usize>,
    ) -> Result<Self, DefinitionError> {
        let budget = Budget::new();
        let solved: Colouring = colours.into_iter().take(Perm::most_points(&budget) + 1).collect();
        let points = solved.colours().len();
        Perm::admit_points(points as u64, &budget)?;
        let mut entries: Vec<(Move, Perm)> = Vec::new();
        for (name, perm) in moves {
            let name = name.as_ref();
            let turn = move_named(name).filter(|turn| turn.amount() == 1);
            check_points(name, &perm, points)?;
            entries.push((turn.ok_or_else(|| DefinitionError::MoveName { name: name.into() })?, perm));
        }
        let turns: Vec<Move> = entries.iter().map(|(turn, _)| turn.clone()).collect();
        if let Some(turn) = turns.iter().duplicates().next() {
            return Err(DefinitionError::RepeatedName { name: turn.to_string() });
        }
        let design = Design {
            solved: solved.into(),
            pieces: Pieces::new(points, Vec::new())?.into(),
            mechanism: Mechanism::Table(MoveTable::new(entries)).into(),
            rotations: Arc::default(),
        };
        Self::assemble(design, turns)
    }

    /// The same puzzle with these pieces, whose names then stand in effects, laws and reasons. A point that is in none
    /// of them is a piece of its own, such as `point 8`.
    ///
    /// # Errors
    /// If pieces share a point or a name, a piece is empty or has a point that does not exist, or a move takes one apart.
    pub fn with_pieces(&self, pieces: impl IntoIterator<Item = Piece>) -> Result<Self, DefinitionError> {
        let pieces = Pieces::new(self.degree(), pieces.into_iter().collect())?;
        let turns = match &*self.design.mechanism {
            Mechanism::Solid(geometry) => geometry.single_layer_moves(),
            Mechanism::Table(table) => table.entries().iter().map(|(turn, _)| turn.clone()).collect(),
        };
        for turn in turns {
            if let Some(piece) = pieces.broken_by(&self.design.mechanism.perm(&turn)?) {
                return Err(DefinitionError::BrokenPiece { name: turn.to_string(), piece: piece.to_string() });
            }
        }
        let design = Design { pieces: pieces.into(), ..self.design.clone() };
        let puzzle = Self::assemble(design, self.generator_moves().cloned())?;
        Ok(Self { is_restricted: self.is_restricted, steps: self.steps, ..puzzle })
    }

    /// The same puzzle, in which these permutations and their products only turn the whole puzzle in the hand.
    ///
    /// # Errors
    /// If one of them moves a point that does not exist.
    pub fn with_rotations(&self, rotations: impl IntoIterator<Item = Perm>) -> Result<Self, DefinitionError> {
        let checked = |perm| check_points("a rotation", &perm, self.degree()).map(|()| perm);
        let design = Design { rotations: rotations.into_iter().map(checked).try_collect()?, ..self.design.clone() };
        Ok(Self { design, ..self.clone() })
    }
}

fn check_points(name: &str, perm: &Perm, points: usize) -> Result<(), DefinitionError> {
    match perm.moved_points().next_back() {
        Some(point) if point >= points => Err(DefinitionError::NoSuchPoint { name: name.into(), point, points }),
        _ => Ok(()),
    }
}
