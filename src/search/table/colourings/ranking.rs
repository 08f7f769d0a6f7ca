//! Numbers for all the ways to arrange each orbit's colours, found by arithmetic and with no move tables.

use super::{Numbers, reduced::Reduced};
use crate::search::table::{TableError, sweep::Graph};
use itertools::Itertools;
use std::ops::Range;

/// The points of one colour, as a choice among those that earlier classes have left in its orbit.
struct Class {
    points: Range<usize>,
    colour: u32,
    count: usize,
    free: usize,
    choices: u64,
}

/// Inside, a point holds the index of its class. The commonest colour of an orbit needs none, and is `REST`.
pub(super) struct Ranking {
    moves: Vec<Vec<u32>>,
    classes: Vec<Class>,
    /// C(n, k) at `[k][n]`.
    binomials: Vec<Vec<u64>>,
    points: usize,
    bound: u64,
}

/// Each class at least doubles the bound, so their indices stay below this.
const REST: u8 = u8::MAX;

/// Continues Pascal's triangle to column `k`. It saturates.
fn extend_binomials(binomials: &mut Vec<Vec<u64>>, k: usize) {
    while let Some(previous) = binomials.last().filter(|_| binomials.len() <= k) {
        let sums = previous.iter().scan(0u64, |sum, &term| Some(std::mem::replace(sum, sum.saturating_add(term))));
        binomials.push(sums.collect());
    }
}

impl Ranking {
    /// There is none if the numbers would not fit in 64 bits.
    pub(super) fn new(reduced: &Reduced) -> Option<Self> {
        let points = reduced.solved.len();
        let (mut classes, mut binomials, mut bound) = (Vec::new(), vec![vec![1; points + 1]], 1u64);
        for orbit in &reduced.orbits {
            let counts = reduced.solved[orbit.points.clone()].iter().copied().counts();
            let mut free = orbit.points.len();
            for (count, colour) in counts.into_iter().map(|(colour, count)| (count, colour)).sorted().dropping_back(1) {
                if count >= u64::BITS as usize {
                    return None;
                }
                extend_binomials(&mut binomials, count);
                let choices = binomials[count][free];
                bound = bound.checked_mul(choices).filter(|&bound| bound < u64::MAX)?;
                classes.push(Class { points: orbit.points.clone(), colour, count, free, choices });
                free -= count;
            }
        }
        Some(Self { moves: reduced.moves.clone(), classes, binomials, points, bound })
    }

    /// Each class must have its count of points.
    fn rank(&self, arrangement: &[u8]) -> u64 {
        self.classes.iter().enumerate().rfold(0, |number, (index, class)| {
            let (mut choice, mut place, mut met) = (0, 0, 0);
            for held in arrangement[class.points.clone()].iter().map(|&held| usize::from(held)) {
                // Arithmetic in place of branches, which could not be predicted.
                met += usize::from(held == index);
                choice += u64::from(held == index) * self.binomials[met][place];
                place += usize::from(held >= index);
            }
            number * class.choices + choice
        })
    }

    fn arrangement(&self, mut number: u64) -> Vec<u8> {
        let mut arrangement = vec![REST; self.points];
        for (class, index) in self.classes.iter().zip(0..) {
            let (mut choice, mut wanted) = (number % class.choices, class.count);
            number /= class.choices;
            let free = arrangement[class.points.clone()].iter_mut().rev().filter(|held| **held == REST);
            for (held, place) in free.zip((0..class.free).rev()) {
                if wanted > 0 && choice >= self.binomials[wanted][place] {
                    (*held, choice, wanted) = (index, choice - self.binomials[wanted][place], wanted - 1);
                }
            }
        }
        arrangement
    }
}

impl Graph for Ranking {
    fn bound(&self) -> u64 {
        self.bound
    }

    fn moves(&self) -> usize {
        self.moves.len()
    }

    fn neighbours(&self, number: u64, found: &mut Vec<u64>) -> Result<(), TableError> {
        let (arrangement, mut moved) = (self.arrangement(number), vec![REST; self.points]);
        for images in &self.moves {
            images.iter().zip(&arrangement).for_each(|(&image, &class)| moved[image as usize] = class);
            found.push(self.rank(&moved));
        }
        Ok(())
    }
}

impl Numbers for Ranking {
    fn number(&self, colours: &[u32]) -> Option<u64> {
        let mut arrangement = vec![REST; self.points];
        for (class, index) in self.classes.iter().zip(0..) {
            let points = class.points.clone().filter(|&point| colours[point] == class.colour).collect_vec();
            if points.len() != class.count {
                return None;
            }
            points.into_iter().for_each(|point| arrangement[point] = index);
        }
        Some(self.rank(&arrangement))
    }
}
