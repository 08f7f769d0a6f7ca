//! Why a puzzle cannot be defined, and why a state is none of its own.

use super::Twisty;
use crate::{
    budget::BudgetError,
    notation::{AlgError, LONGEST_NAME},
    text::{ParseError, ParseErrorKind, quoted},
};
use std::ops::Range;

/// A puzzle cannot be built as described.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DefinitionError {
    /// No built-in puzzle has this name.
    #[error("no puzzle is called {}; the known ones are {}", quoted(name), super::built_in::known_names())]
    #[non_exhaustive]
    UnknownPuzzle {
        /// The name asked for.
        name: String,
    },
    /// A cube is too small or too large.
    #[error("a cube has 1 to {} layers, not {size}", Twisty::MAX_LAYERS)]
    #[non_exhaustive]
    CubeSize {
        /// The size asked for.
        size: usize,
    },
    /// A cut does not pass through the solid.
    #[error("a cut at depth {depth} misses the solid; depths lie between 0 and 1")]
    #[non_exhaustive]
    CutOutside {
        /// The depth at fault.
        depth: f64,
    },
    /// The cuts make more than [`Twisty::MAX_LAYERS`] layers.
    #[error("the cuts make {layers} layers along an axis, and {} is the most", Twisty::MAX_LAYERS)]
    #[non_exhaustive]
    TooManyLayers {
        /// The layers along one axis.
        layers: usize,
    },
    /// The cuts leave a sliver that a turn cannot be trusted to take onto another sticker.
    #[error(
        "turns do not take stickers onto stickers: cuts almost meet on face {face}; \
         give the depths exactly, as in `1.0 / 3.0`, or move them apart"
    )]
    #[non_exhaustive]
    StickersDoNotMatch {
        /// The face that holds the sliver.
        face: String,
    },
    /// A move's name could not be written in an alg.
    #[error(
        "{} cannot name a move: use up to {LONGEST_NAME} letters and `_`, perhaps after a layer as in `2R`",
        quoted(name)
    )]
    #[non_exhaustive]
    MoveName {
        /// The name at fault.
        name: String,
    },
    /// Two moves, or two pieces of one kind, have the same name.
    #[error("the name {} is given twice", quoted(name))]
    #[non_exhaustive]
    RepeatedName {
        /// The name at fault.
        name: String,
    },
    /// A move, a rotation or a piece has a point with no colour.
    #[error("{} has point {point}, but only {points} points have a colour", quoted(name))]
    #[non_exhaustive]
    NoSuchPoint {
        /// What has the point.
        name: String,
        /// The point at fault.
        point: usize,
        /// The number of points.
        points: usize,
    },
    /// A point is listed twice among the pieces.
    #[error("point {point} is listed twice among the pieces")]
    #[non_exhaustive]
    SharedPoint {
        /// The point at fault.
        point: usize,
    },
    /// A piece has no points.
    #[error("{piece} has no points")]
    #[non_exhaustive]
    EmptyPiece {
        /// The piece at fault.
        piece: String,
    },
    /// A move does not take a piece onto a piece.
    #[error("{} takes {piece} apart", quoted(name))]
    #[non_exhaustive]
    BrokenPiece {
        /// The move at fault.
        name: String,
        /// The piece that it breaks.
        piece: String,
    },
    /// An alg has a move that the puzzle lacks.
    #[error(transparent)]
    Alg(#[from] AlgError),
    /// The puzzle is too large.
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

impl DefinitionError {
    /// The same fault, in a definition that was read from `text`.
    pub(super) fn in_text(self, text: &str, span: Range<usize>) -> ParseError {
        match self {
            Self::Budget(error) => ParseError::over_budget(text, span, error),
            other => ParseError::new(text, span, ParseErrorKind::Impossible, other.to_string()),
        }
    }
}

/// A colouring or a permutation does not fit a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StateError {
    /// The colouring belongs to a puzzle of another size.
    #[error("the colouring has {found} points, and the puzzle {expected}")]
    #[non_exhaustive]
    WrongLength {
        /// The colouring's points.
        found: usize,
        /// The puzzle's points.
        expected: usize,
    },
    /// The permutation moves a point that does not exist.
    #[error("point {point} is moved, but there are only {points} points")]
    #[non_exhaustive]
    NoSuchPoint {
        /// The point at fault.
        point: usize,
        /// The number of points.
        points: usize,
    },
    /// The colouring is no cube's, or no 3×3×3's that can be assembled.
    #[error("this is no state of a cube: {reason}")]
    #[non_exhaustive]
    NotACube {
        /// What is wrong with it.
        reason: String,
    },
    /// A colour scheme is not six different symbols.
    #[error(transparent)]
    Scheme(ParseError),
}
