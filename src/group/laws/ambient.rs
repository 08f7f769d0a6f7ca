//! The ambient group: all the ways to take a group's pieces apart and put them back.

use super::matching::{Matcher, longest_cycling};
use crate::{
    budget::{BudgetError, Meter},
    group::action::{Sampler, orbit_partition},
    perm::{Order, Parity, Perm, Permutation},
};
use std::{collections::HashMap, iter};

/// An orbit cut into pieces, with the orbits on which the group acts in just the same way.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct PieceOrbit {
    /// The points in one piece, which is also its number of orientations.
    pub(crate) piece_size: usize,
    /// The orbit, piece after piece and each in cyclic order; then the partners of those points in each linked orbit.
    pub(crate) copies: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place {
    orbit: u32,
    copy: u32,
    index: u32,
}

/// The product, over the unlinked orbits, of C_k wr S_m for m pieces of k points.
#[derive(Debug)]
pub(crate) struct Ambient {
    pub(crate) orbits: Vec<PieceOrbit>,
    /// `None` for a fixed point.
    places: Vec<Option<Place>>,
}

/// Why a permutation is outside the ambient group.
pub(crate) enum Misfit {
    LeftOrbit { point: usize },
    Torn { piece: Vec<usize> },
    Unlinked { point: usize, partner: usize },
}

impl PieceOrbit {
    pub(crate) fn points(&self) -> &[usize] {
        &self.copies[0]
    }

    pub(crate) fn piece_count(&self) -> usize {
        self.points().len() / self.piece_size
    }

    fn cut(orbit: &[usize], matcher: &mut Matcher<'_>, meter: &mut Meter<'_>) -> Result<Self, BudgetError> {
        let twist = longest_cycling(orbit.len(), &matcher.centralizer(orbit, meter)?);
        let piece_size = twist.cycle_from(0).count();
        let points = match piece_size {
            1 => orbit.to_vec(),
            _ => twist.cycle_starts().flat_map(|(start, _)| twist.cycle_from(start)).map(|at| orbit[at]).collect(),
        };
        Ok(Self { piece_size, copies: vec![points] })
    }
}

impl Ambient {
    pub(crate) fn new(
        degree: usize,
        generators: &[Perm],
        sampler: &mut Sampler,
        meter: &mut Meter<'_>,
    ) -> Result<Self, BudgetError> {
        let mut matcher = Matcher::new(degree, generators, sampler);
        let mut orbits: Vec<PieceOrbit> = Vec::new();
        let mut by_signature: HashMap<(usize, u64), Vec<usize>> = HashMap::new();
        'orbits: for orbit in orbit_partition(degree, generators).large_classes() {
            let similar = by_signature.entry(matcher.signature(&orbit)).or_default();
            for &earlier in similar.iter() {
                if let Some(partners) = matcher.link(orbits[earlier].points(), &orbit, meter)? {
                    orbits[earlier].copies.push(partners);
                    continue 'orbits;
                }
            }
            similar.push(orbits.len());
            orbits.push(PieceOrbit::cut(&orbit, &mut matcher, meter)?);
        }
        let mut places = vec![None; degree];
        for (orbit, pieces) in (0..).zip(&orbits) {
            for (copy, points) in (0..).zip(&pieces.copies) {
                (0..).zip(points).for_each(|(index, &point)| places[point] = Some(Place { orbit, copy, index }));
            }
        }
        Ok(Self { orbits, places })
    }

    pub(crate) fn order(&self) -> Order {
        let factors =
            |orbit: &PieceOrbit| (2..=orbit.piece_count()).chain(iter::repeat_n(orbit.piece_size, orbit.piece_count()));
        Order::product_of(self.orbits.iter().flat_map(factors))
    }

    fn place(&self, point: usize) -> Option<Place> {
        self.places.get(point).copied().flatten()
    }

    /// Where `point` stands in the list of its orbit.
    pub(crate) fn index_of(&self, point: usize) -> usize {
        self.place(point).map_or(0, |place| place.index as usize)
    }

    /// The unlinked orbit that `point` belongs to or follows.
    pub(crate) fn orbit_of(&self, point: usize) -> Option<usize> {
        self.place(point).map(|place| place.orbit as usize)
    }

    /// The permutation that acts on the indices of each orbit by `image(orbit, index)`, on every copy alike.
    pub(crate) fn assemble(&self, image: impl Fn(usize, usize) -> usize) -> Perm {
        Perm::from_fn(self.places.len(), |point| {
            self.place(point).map_or(point, |Place { orbit, copy, index }| {
                self.orbits[orbit as usize].copies[copy as usize][image(orbit as usize, index as usize)]
            })
        })
    }

    /// For each orbit: a twist of one piece, a swap of two, and a cycle of all.
    pub(crate) fn generators(&self) -> Vec<Perm> {
        let mut generators = Vec::new();
        for (which, orbit) in self.orbits.iter().enumerate() {
            let (size, length) = (orbit.piece_size, orbit.points().len());
            let shifts = [(1, size), (size, 2 * size), (size, length)];
            let needed = [size > 1, length > 2 * size, length > size];
            for ((step, span), _) in shifts.into_iter().zip(needed).filter(|&(_, needed)| needed) {
                generators.push(
                    self.assemble(|at, index| if at == which && index < span { (index + step) % span } else { index }),
                );
            }
        }
        generators
    }

    pub(crate) fn misfit(&self, perm: &Perm) -> Option<Misfit> {
        let home = |point: usize| self.place(point).map(|place| (place.orbit, place.copy));
        if let Some(point) = perm.moved_points().find(|&it| home(it).is_none() || home(it) != home(perm.image(it))) {
            return Some(Misfit::LeftOrbit { point });
        }
        let lands = |point: usize| self.index_of(perm.image(point));
        let torn = self.orbits.iter().find_map(|orbit| {
            let size = orbit.piece_size;
            let next = |index: usize| index - index % size + (index + 1) % size;
            let mut pieces = orbit.copies.iter().flat_map(|points| points.chunks(size));
            pieces.find(|piece| piece.windows(2).any(|pair| lands(pair[1]) != next(lands(pair[0]))))
        });
        if let Some(piece) = torn {
            return Some(Misfit::Torn { piece: piece.to_vec() });
        }
        let mut pairs = self
            .orbits
            .iter()
            .flat_map(|orbit| orbit.copies[1..].iter().flat_map(|copy| orbit.points().iter().zip(copy)));
        let (&point, &partner) = pairs.find(|&(&point, &partner)| lands(point) != lands(partner))?;
        Some(Misfit::Unlinked { point, partner })
    }

    /// Whether an ambient permutation moves the pieces of an orbit oddly.
    pub(super) fn parity(&self, orbit: usize, perm: &Perm) -> Parity {
        let (points, size) = (self.orbits[orbit].points(), self.orbits[orbit].piece_size);
        Perm::from_fn(points.len() / size, |piece| self.index_of(perm.image(points[piece * size])) / size).parity()
    }

    /// The steps by which an ambient permutation turns the pieces of an orbit, in all.
    pub(super) fn orientation_sum(&self, orbit: usize, perm: &Perm) -> usize {
        let (points, size) = (self.orbits[orbit].points(), self.orbits[orbit].piece_size);
        points.iter().step_by(size).fold(0, |sum, &point| (sum + self.index_of(perm.image(point)) % size) % size)
    }
}
