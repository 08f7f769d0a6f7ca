//! The [`Twisty`] type, as a puzzle and as a group.

use super::{
    Colouring, DefinitionError, Piece, ReachError, StateError, Steps, geometry::Geometry, move_table::MoveTable,
    pieces::Pieces, steps::Generator,
};
use crate::{
    budget::{Budget, Limit},
    group::{PermGroup, PermutationGroup},
    notation::Move,
    perm::Perm,
    puzzle::{GroupPuzzle, IllegalMove, Numbering, Puzzle, Reversible, Unreachable},
};
use num_bigint::BigUint;
use std::{
    fmt,
    sync::{Arc, OnceLock},
};

/// A puzzle whose moves always apply: coloured points, and named permutations of them.
///
/// Every move that has a name can be written in an alg and played. Some of them are the *generators*: they make the
/// group, the counts and the steps of a search, and [`restricted_to`](Self::restricted_to) chooses others. Nothing is
/// computed about the group until it is asked for, and clones share what has been.
#[derive(Clone)]
pub struct Twisty {
    pub(super) design: Design,
    pub(super) generators: Arc<[Generator]>,
    /// Whether the generators are the user's choice.
    pub(super) is_restricted: bool,
    pub(super) group: PermGroup,
    pub(super) steps: Steps,
    pub(super) step_list: Arc<OnceLock<Vec<Move>>>,
}

/// All that does not depend on the choice of generators.
#[derive(Clone, Debug)]
pub(super) struct Design {
    pub(super) solved: Arc<Colouring>,
    pub(super) pieces: Arc<Pieces>,
    pub(super) mechanism: Arc<Mechanism>,
    /// They generate the ways to hold the whole puzzle.
    pub(super) rotations: Arc<[Perm]>,
    /// The limits that it was built under, which also bound any other choice of generators.
    limits: [(Limit, u64); 2],
}

impl Design {
    pub(super) fn new(solved: Colouring, pieces: Pieces, mechanism: Mechanism, budget: &Budget) -> Self {
        let limits = [Limit::Moves, Limit::Memory].map(|limit| (limit, budget.allowed(limit)));
        let rotations = mechanism.rotations().into();
        Self { solved: solved.into(), pieces: pieces.into(), mechanism: mechanism.into(), rotations, limits }
    }

    /// A group on the puzzle's points, whose laws and reasons use the names of its pieces.
    pub(super) fn group_of(&self, generators: impl IntoIterator<Item = Perm>) -> PermGroup {
        let pieces = self.pieces.clone();
        let group = PermGroup::with_degree(pieces.places.len(), generators).expect("moves stay among the points");
        group.with_names(move |points| pieces.name_of(points))
    }
}

/// What gives a move's name its meaning.
#[derive(Debug)]
pub(super) enum Mechanism {
    Solid(Geometry),
    Table(MoveTable),
}

impl Mechanism {
    fn rotations(&self) -> Vec<Perm> {
        match self {
            Self::Solid(geometry) => geometry.rotations.clone(),
            Self::Table(_) => Vec::new(),
        }
    }

    /// Moves that generate every move with a name.
    pub(super) fn basic_moves(&self) -> Vec<Move> {
        match self {
            Self::Solid(geometry) => geometry.single_layer_moves(),
            Self::Table(table) => table.entries().iter().map(|(turn, _)| turn.clone()).collect(),
        }
    }
}

impl Twisty {
    pub(super) fn assemble(design: Design, turns: impl IntoIterator<Item = Move>) -> Result<Self, DefinitionError> {
        let budget = design.limits.iter().fold(Budget::new(), |all, &(limit, allowed)| all.with_limit(limit, allowed));
        let (generators, perms) = Generator::all(&design.mechanism, turns, &budget)?;
        let group = design.group_of(perms);
        let (steps, step_list) = Default::default();
        Ok(Self { design, generators: generators.into(), is_restricted: false, group, steps, step_list })
    }

    /// The pieces. Each point is in one of them.
    #[must_use]
    pub fn pieces(&self) -> &[Piece] {
        &self.design.pieces.list
    }

    /// The piece that holds `point` when the puzzle is solved.
    #[must_use]
    pub fn piece_at(&self, point: usize) -> Option<&Piece> {
        self.design.pieces.holding(point)
    }

    pub(crate) fn solved_colours(&self) -> &[usize] {
        self.design.solved.colours()
    }

    pub(crate) fn check_length(&self, state: &Colouring) -> Result<(), StateError> {
        let (found, expected) = (state.colours().len(), self.degree());
        if found == expected { Ok(()) } else { Err(StateError::WrongLength { found, expected }) }
    }
}

impl fmt::Debug for Twisty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Twisty")
            .field("points", &self.degree())
            .field("generators", &self.generator_moves().collect::<Vec<_>>())
            .field("steps", &self.steps)
            .finish_non_exhaustive()
    }
}

impl PermutationGroup for Twisty {
    fn as_perm_group(&self) -> &PermGroup {
        &self.group
    }
}

impl Puzzle for Twisty {
    type State = Colouring;
    type Move = Move;

    fn solved(&self) -> Colouring {
        Colouring::clone(&self.design.solved)
    }

    fn moves(&self) -> &[Move] {
        self.step_list.get_or_init(|| self.list_steps())
    }

    fn apply(&self, state: &mut Colouring, turn: &Move) -> Result<(), IllegalMove> {
        self.check_length(state).map_err(IllegalMove::new)?;
        *state = state.moved_by(&self.move_perm(turn)?);
        Ok(())
    }

    fn is_solved(&self, state: &Colouring) -> bool {
        *state == *self.design.solved
    }

    fn obstacle(&self, state: &Colouring) -> Option<Unreachable> {
        self.member_for(state).err().filter(|error| !matches!(error, ReachError::Budget(_))).map(Unreachable::new)
    }

    fn state_count_hint(&self, budget: &Budget) -> Option<BigUint> {
        self.states_at_least(budget).ok()
    }

    fn numbering(&self) -> Option<Numbering<Colouring>> {
        Numbering::of_colourings(self, |state| state.colours().to_vec())
    }
}

impl Reversible for Twisty {
    fn undo(&self, turn: &Move) -> Move {
        turn.inverse()
    }
}

impl GroupPuzzle for Twisty {
    fn move_perm(&self, turn: &Move) -> Result<Perm, IllegalMove> {
        self.design.mechanism.perm(turn).map_err(IllegalMove::new)
    }
}
