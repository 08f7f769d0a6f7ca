//! Short words that move few points.

use super::{alphabet::Alphabet, ball::Ball, recipe::Recipe, table::Entry};
use crate::{
    budget::{BudgetError, Meter},
    perm::{GroupElement, Perm, prime_factors},
};
use itertools::Itertools;
use std::collections::BTreeMap;

/// The short words whose powers and commutators are examined.
const WORDS: usize = 1 << 12;
/// Powers past this are too long to be of use.
const EXPONENT: u128 = 1 << 12;
/// The most elements that are returned.
const KINDS: usize = 16;

/// The shortest element found of each kind, for the kinds that move the fewest points.
pub(super) fn elements(ball: &Ball, alphabet: &Alphabet, meter: &mut Meter<'_>) -> Result<Vec<Entry>, BudgetError> {
    let mut kinds: BTreeMap<(usize, Vec<usize>), Entry> = BTreeMap::new();
    let mut consider = |perm: Perm, length: u64, factors: &dyn Fn() -> Vec<Recipe>| {
        let kind = (perm.moved_points().count(), perm.cycle_type());
        if kind.0 > 0 && kinds.get(&kind).is_none_or(|known| length < known.recipe.length) {
            kinds.insert(kind, Entry { perm, recipe: Recipe::product(factors(), alphabet) });
            if kinds.len() > KINDS {
                kinds.pop_last();
            }
        }
    };
    for (node, element) in ball.elements(alphabet).take(alphabet.scaled(WORDS)) {
        meter.spend(64 * alphabet.product_cost)?;
        let word = Recipe::from(ball.path(node, alphabet));
        for exponent in isolating_exponents(&element) {
            consider(element.pow(exponent as i64), word.length * exponent as u64, &|| vec![word.clone(); exponent]);
        }
        for step in alphabet.steps.iter().filter(|step| step.syllable.1 == 1).take(12) {
            let letter = Recipe::from(step.syllable);
            let factors = || vec![word.inverse(), letter.inverse(), word.clone(), letter.clone()];
            consider(element.commutator(&step.perm), 2 * word.length + 2, &factors);
        }
    }
    Ok(kinds.into_values().collect())
}

/// The exponents that leave an element of prime order: they keep only the cycles with the most of that prime.
fn isolating_exponents(element: &Perm) -> Vec<usize> {
    let Some(order) = element.order().to_u128() else { return Vec::new() };
    let primes = element.cycle_lengths().flat_map(prime_factors).map(|(prime, _)| prime as u128).sorted().dedup();
    primes.map(|prime| order / prime).filter(|&exponent| exponent <= EXPONENT).map(|small| small as usize).collect()
}
