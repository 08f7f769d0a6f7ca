//! Telling members apart quickly.

use crate::perm::{Perm, Permutation};

/// Some points with labels. Two permutations look alike if they take each label to the same places.
#[derive(Clone, Debug)]
pub(crate) struct Lens {
    /// Each point that is watched, and its label's weight in a fingerprint.
    watched: Vec<(usize, u64)>,
    /// By point. Where there are none, each point has a label of its own.
    labels: Vec<usize>,
}

impl Lens {
    /// Tells apart all the members of a group for which `points` is a base.
    pub(crate) fn of_base(points: impl IntoIterator<Item = usize>) -> Self {
        Self { watched: points.into_iter().map(|point| (point, weight(point))).collect(), labels: Vec::new() }
    }

    /// Tells members apart as far as their colourings differ.
    pub(super) fn of_colours(colours: &[usize]) -> Self {
        Self { watched: colours.iter().map(|&colour| weight(colour)).enumerate().collect(), labels: colours.to_vec() }
    }

    /// A rare collision can only lose a short cut, since every word is checked.
    #[inline]
    pub(crate) fn fingerprint(&self, perm: &Perm) -> u64 {
        let term = |&(point, weight): &(usize, u64)| mixed(perm.image(point) as u64).wrapping_mul(weight);
        self.watched.iter().map(term).fold(0, u64::wrapping_add)
    }

    /// How many watched points land where another label belongs.
    pub(super) fn misplaced(&self, perm: &Perm) -> usize {
        let label = |point: usize| self.labels.get(point).copied().unwrap_or(point);
        self.watched.iter().filter(|&&(point, _)| label(perm.image(point)) != label(point)).count()
    }
}

fn weight(label: usize) -> u64 {
    crate::random::Random::new(label as u64).next_u64() | 1
}

#[inline]
fn mixed(number: u64) -> u64 {
    let spread = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 29).wrapping_mul(spread | 1)
}
