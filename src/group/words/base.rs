//! The choice of a base whose stabilisers keep short words for as long as they can.

use super::alphabet::Alphabet;
use crate::{
    budget::{BudgetError, Meter},
    perm::{GroupElement, Perm, Permutation},
};
use itertools::Itertools;
use std::cmp::Reverse;

/// The most elements of each kind that are consulted.
const WITNESSES: usize = 1 << 10;

/// The start of a base. Each point is the one that the fewest generators move, of those that fix the points before it,
/// and their commutators and conjugates break ties. On a cube this builds a block and leaves one face for last.
pub(super) fn choose(alphabet: &Alphabet, degree: usize, meter: &mut Meter<'_>) -> Result<Vec<usize>, BudgetError> {
    let most = alphabet.scaled(WITNESSES);
    let letters = || alphabet.steps.iter().filter(|step| step.syllable.1.abs() == 1).map(|step| &step.perm).take(most);
    let pairs = || letters().cartesian_product(letters()).filter(|&(a, b)| a * b != b * a).take(most);
    meter.spend(alphabet.product_cost * (letters().count() as u64).pow(2))?;
    let mut kinds: [Vec<Perm>; 3] = [
        letters().cloned().collect(),
        pairs().map(|(a, b)| a.conjugated_by(b)).collect(),
        pairs().map(|(a, b)| a.commutator(b)).collect(),
    ];
    let mut movers = vec![[0usize; 3]; degree];
    for (kind, witnesses) in kinds.iter().enumerate() {
        witnesses.iter().flat_map(Perm::moved_points).for_each(|point| movers[point][kind] += 1);
    }
    let mut base = Vec::new();
    while let Some(point) =
        (0..degree).filter(|&point| movers[point] != [0; 3]).min_by_key(|&p| (movers[p], Reverse(p)))
    {
        meter.spend(alphabet.product_cost)?;
        base.push(point);
        for (kind, witnesses) in kinds.iter_mut().enumerate() {
            for lost in witnesses.extract_if(.., |witness| witness.image(point) != point) {
                lost.moved_points().for_each(|moved| movers[moved][kind] -= 1);
            }
        }
    }
    Ok(base)
}
