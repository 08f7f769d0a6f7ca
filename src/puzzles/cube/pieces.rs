//! The names of the edges and the corners.

use super::layout::{CENTRES, CORNERS, EDGES, face_letter};
use itertools::Itertools;
use std::fmt;

/// An edge piece, or the slot that is its home. Its reference sticker is the first letter of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each is named after its faces")]
#[rustfmt::skip]
pub enum Edge { UR, UF, UL, UB, DR, DF, DL, DB, FR, FL, BL, BR }

/// A corner piece, or the slot that is its home. Its reference sticker is the first letter of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each is named after its faces")]
#[rustfmt::skip]
pub enum Corner { UFR, UFL, UBL, UBR, DFR, DFL, DBL, DBR }

/// An edge or a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cubie {
    /// One of the twelve pieces with two stickers.
    Edge(Edge),
    /// One of the eight pieces with three stickers.
    Corner(Corner),
}

impl Edge {
    /// All twelve, in the order that most cube programs use. `edge as usize` is the index.
    pub const ALL: [Self; 12] = {
        use Edge::*;
        [UR, UF, UL, UB, DR, DF, DL, DB, FR, FL, BL, BR]
    };
}

impl Corner {
    /// All eight, in the order that most cube programs use. `corner as usize` is the index.
    pub const ALL: [Self; 8] = {
        use Corner::*;
        [UFR, UFL, UBL, UBR, DFR, DFL, DBL, DBR]
    };
}

impl Cubie {
    /// The edges, and then the corners.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        Edge::ALL.map(Self::Edge).into_iter().chain(Corner::ALL.map(Self::Corner))
    }

    /// Its indices in a facelet string, clockwise from the reference sticker.
    #[must_use]
    pub fn facelets(self) -> &'static [usize] {
        match self {
            Self::Edge(edge) => &EDGES[edge as usize],
            Self::Corner(corner) => &CORNERS[corner as usize],
        }
    }

    pub(super) fn kind(self) -> &'static str {
        if matches!(self, Self::Edge(_)) { "edge" } else { "corner" }
    }
}

/// A sticker as cubers name it: its own face, then the piece's other faces with U and D first and R and L last.
pub(super) fn sticker_name(piece: &[usize], sticker: usize) -> String {
    let rank = |&&facelet: &&usize| (facelet != sticker, "UDFBRL".find(face_letter(facelet)));
    piece.iter().sorted_by_key(rank).map(|&facelet| face_letter(facelet)).collect()
}

/// What the group's laws and reasons call one facelet, one piece, or all the pieces of a kind.
pub(super) fn name_of(facelets: &[usize]) -> Option<String> {
    let touched = Cubie::all().filter(|piece| piece.facelets().iter().any(|own| facelets.contains(own))).collect_vec();
    let all_of_kind = |piece: &Cubie| Cubie::all().filter(|other| other.kind() == piece.kind()).collect_vec();
    match (facelets, &touched[..]) {
        (&[centre], []) if CENTRES.contains(&centre) => Some(format!("centre {}", face_letter(centre))),
        (&[facelet], [piece]) => Some(format!("the {} side of {} {piece}", face_letter(facelet), piece.kind())),
        (_, [piece]) => Some(format!("{} {piece}", piece.kind())),
        (_, [piece, ..]) if touched == all_of_kind(piece) => Some(format!("{}s", piece.kind())),
        _ => None,
    }
}

impl From<Edge> for Cubie {
    fn from(edge: Edge) -> Self {
        Self::Edge(edge)
    }
}

impl From<Corner> for Cubie {
    fn from(corner: Corner) -> Self {
        Self::Corner(corner)
    }
}

impl fmt::Display for Cubie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&sticker_name(self.facelets(), self.facelets()[0]))
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cubie::from(*self).fmt(f)
    }
}

impl fmt::Display for Corner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cubie::from(*self).fmt(f)
    }
}
