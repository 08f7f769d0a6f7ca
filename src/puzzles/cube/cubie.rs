//! A cube as its twelve edges and eight corners.

use super::{
    layout::{CORNERS, EDGES, FACELETS},
    turns::facelet_perm,
};
use crate::{
    notation::{Alg, AlgError, FACES},
    perm::{
        GroupElement, Order, Perm, Permutation,
        kernels::{self, Pieces},
    },
};
use std::{
    array,
    ops::{Mul, MulAssign},
};

/// Any way to assemble a 3×3×3 around its fixed centres, solvable or not, in 32 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CubieCube(Pieces);

/// The piece that sits in a slot, and how many steps it is turned there.
pub(crate) type Occupant = (u8, u8);

impl CubieCube {
    /// Each list must hold every piece once, with an orientation in range.
    pub(crate) fn from_occupants(edges: [Occupant; 12], corners: [Occupant; 8]) -> Self {
        let mut pieces = Pieces::IDENTITY;
        for (row, occupants) in pieces.0.iter_mut().zip([&edges[..], &corners[..]]) {
            row.iter_mut().zip(occupants).for_each(|(slot, (piece, turned))| *slot = piece | turned << 4);
        }
        Self(pieces)
    }

    #[inline]
    pub(crate) fn edge_occupants(&self) -> [Occupant; 12] {
        self.occupants(0)
    }

    #[inline]
    pub(crate) fn corner_occupants(&self) -> [Occupant; 8] {
        self.occupants(1)
    }

    #[inline]
    fn occupants<const N: usize>(&self, row: usize) -> [Occupant; N] {
        array::from_fn(|slot| (self.0.0[row][slot] & 0x0f, self.0.0[row][slot] >> 4))
    }

    /// The group element of an alg.
    ///
    /// # Errors
    /// If the alg has an unknown move, or leaves the centres displaced.
    pub fn from_alg(alg: &Alg) -> Result<Self, AlgError> {
        let perm = alg.evaluate(facelet_perm)?;
        let sources = perm.inverse();
        let cube = Self::from_occupants(occupants(&EDGES, &sources), occupants(&CORNERS, &sources));
        match alg.moves().next() {
            Some(turn) if cube.to_perm() != perm => Err(AlgError::no_such_move(turn, "the centres end displaced")),
            _ => Ok(cube),
        }
    }

    /// The 54 letters, face by face in the order U R F D L B.
    #[must_use]
    pub fn to_facelets(&self) -> String {
        let sources = self.to_perm().inverse();
        (0..FACELETS).map(|facelet| FACES[sources.image(facelet) / 9]).collect()
    }
}

fn occupants<const K: usize, const N: usize>(slots: &[[usize; K]; N], sources: &Perm) -> [Occupant; N] {
    slots.map(|slot| {
        let mut candidates = (0..N).flat_map(|piece| (0..K).map(move |turned| (piece, turned)));
        let found = candidates.find(|&(piece, turned)| sources.image(slot[turned]) == slots[piece][0]);
        found.map(|(piece, turned)| (piece as u8, turned as u8)).expect("turns keep pieces whole")
    })
}

fn send_stickers<const K: usize, const N: usize>(
    slots: &[[usize; K]; N],
    occupants: [Occupant; N],
    images: &mut [usize],
) {
    for (slot, (piece, turned)) in slots.iter().zip(occupants) {
        for (side, &sticker) in slots[usize::from(piece)].iter().enumerate() {
            images[sticker] = slot[(side + usize::from(turned)) % K];
        }
    }
}

impl CubieCube {
    fn images(&self) -> [usize; FACELETS] {
        let mut images = array::from_fn(|facelet| facelet);
        send_stickers(&EDGES, self.edge_occupants(), &mut images);
        send_stickers(&CORNERS, self.corner_occupants(), &mut images);
        images
    }
}

impl GroupElement for CubieCube {
    #[inline]
    fn identity() -> Self {
        Self(Pieces::IDENTITY)
    }

    fn inverse(&self) -> Self {
        let mut inverse = Pieces::IDENTITY;
        for (row, (slots, orientations)) in [(EDGES.len(), 2), (CORNERS.len(), 3)].into_iter().enumerate() {
            for (slot, &occupant) in (0..).zip(&self.0.0[row][..slots]) {
                let turned_back = (orientations - (occupant >> 4)) % orientations;
                inverse.0[row][usize::from(occupant & 0x0f)] = slot | turned_back << 4;
            }
        }
        Self(inverse)
    }

    fn order(&self) -> Order {
        self.to_perm().order()
    }

    #[inline]
    fn product<'a>(factors: impl IntoIterator<Item = &'a Self>) -> Self {
        Self(kernels::product_of_pieces(factors.into_iter().map(|cube| &cube.0)))
    }
}

impl Permutation for CubieCube {
    fn image(&self, point: usize) -> usize {
        self.images().get(point).copied().unwrap_or(point)
    }

    fn to_perm(&self) -> Perm {
        let images = self.images();
        Perm::from_fn(FACELETS, |facelet| images[facelet])
    }
}

impl Default for CubieCube {
    fn default() -> Self {
        Self::identity()
    }
}

impl Mul for CubieCube {
    type Output = Self;

    #[inline]
    fn mul(self, next: Self) -> Self {
        Self(kernels::compose_pieces(&self.0, &next.0))
    }
}

impl MulAssign for CubieCube {
    #[inline]
    fn mul_assign(&mut self, next: Self) {
        *self = *self * next;
    }
}

impl MulAssign<&Self> for CubieCube {
    #[inline]
    fn mul_assign(&mut self, next: &Self) {
        *self = *self * *next;
    }
}
