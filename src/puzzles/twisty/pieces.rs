//! The pieces of a puzzle: points that move together, and their names.

use super::DefinitionError;
use crate::perm::{Perm, Permutation};
use std::{collections::HashSet, fmt};

/// Points that always move together, named after their place in the solved puzzle. It prints as `corner UFR`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    kind: String,
    name: String,
    points: Vec<usize>,
}

impl Piece {
    /// A piece for [`Twisty::with_pieces`](super::Twisty::with_pieces). `kind` is a noun in the singular, and `points`
    /// go round the piece from its reference point.
    pub fn new(kind: impl Into<String>, name: impl Into<String>, points: impl IntoIterator<Item = usize>) -> Self {
        Self { kind: kind.into(), name: name.into(), points: points.into_iter().collect() }
    }

    /// On a solid, `corner`, `tip`, `edge` or `centre`. One kind may fall into several orbits.
    #[must_use]
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// What tells it from the others of its kind, such as `UFR`.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its points. On a solid they run clockwise as seen from outside, from the face that its name starts with.
    #[must_use]
    pub fn points(&self) -> &[usize] {
        &self.points
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::padded(f, |f| write!(f, "{} {}", self.kind, self.name))
    }
}

/// Pieces that hold each point once.
#[derive(Debug)]
pub(super) struct Pieces {
    pub(super) list: Vec<Piece>,
    /// For each point: its piece, and its place among that piece's points.
    pub(super) places: Vec<(usize, usize)>,
}

impl Pieces {
    /// A generous allowance for a piece of one point, with its name and its colour.
    pub(super) const BYTES_PER_PIECE: u64 = 200;

    /// Each point that is in none of `list` becomes a piece of its own.
    pub(super) fn new(points: usize, mut list: Vec<Piece>) -> Result<Self, DefinitionError> {
        let (mut places, mut names) = (vec![None; points], HashSet::new());
        for (index, piece) in list.iter().enumerate() {
            if piece.points.is_empty() {
                return Err(DefinitionError::EmptyPiece { piece: piece.to_string() });
            }
            if !names.insert((&piece.kind, &piece.name)) {
                return Err(DefinitionError::RepeatedName { name: piece.to_string() });
            }
            for (side, &point) in piece.points.iter().enumerate() {
                let missing = || DefinitionError::NoSuchPoint { name: piece.to_string(), point, points };
                if places.get_mut(point).ok_or_else(missing)?.replace((index, side)).is_some() {
                    return Err(DefinitionError::SharedPoint { point });
                }
            }
        }
        let place_of = |(point, place): (usize, Option<_>)| {
            place.unwrap_or_else(|| {
                list.push(Piece::new("point", point.to_string(), [point]));
                (list.len() - 1, 0)
            })
        };
        let places = places.into_iter().enumerate().map(place_of).collect();
        Ok(Self { list, places })
    }

    pub(super) fn holding(&self, point: usize) -> Option<&Piece> {
        self.places.get(point).map(|&(piece, _)| &self.list[piece])
    }

    /// The piece that `perm` takes `piece` to and by how many steps it turns it, if its points keep their cyclic order.
    pub(super) fn image(&self, piece: usize, perm: &Perm) -> Option<(usize, usize)> {
        let points = &self.list[piece].points;
        let (target, turned) = *self.places.get(perm.image(points[0]))?;
        let (before, after) = self.list[target].points.split_at(turned);
        points
            .iter()
            .map(|&point| perm.image(point))
            .eq(after.iter().chain(before).copied())
            .then_some((target, turned))
    }

    /// A piece that `perm` does not take onto a piece. `perm` must move only points that exist.
    pub(super) fn broken_by(&self, perm: &Perm) -> Option<&Piece> {
        self.list.iter().find(|piece| {
            let target = |&point: &usize| self.places[perm.image(point)].0;
            let first = target(&piece.points[0]);
            self.list[first].points.len() != piece.points.len() || piece.points.iter().any(|p| target(p) != first)
        })
    }
}
