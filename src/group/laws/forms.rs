//! The linear forms in parities and orientation sums that vanish on every generator.

use super::Ambient;
use crate::{
    budget::{BudgetError, Meter},
    perm::{Order, Parity, Perm, prime_factors},
};
use itertools::{EitherOrBoth, Itertools};
use std::collections::BTreeMap;

/// A quantity that adds up under products, for one unlinked orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Quantity {
    OrientationSum(usize),
    Parity(usize),
}

/// A sum of quantities with weights, modulo `modulus`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Form {
    pub(super) terms: Vec<(Quantity, u64)>,
    pub(super) modulus: u64,
}

#[derive(Debug)]
pub(crate) struct Forms {
    pub(super) forms: Vec<Form>,
    /// The number of values that the forms take together on the ambient group.
    pub(crate) index: Order,
}

impl Quantity {
    fn of(self, perm: &Perm, ambient: &Ambient) -> u64 {
        match self {
            Self::OrientationSum(orbit) => ambient.orientation_sum(orbit, perm) as u64,
            Self::Parity(orbit) => u64::from(ambient.parity(orbit, perm) == Parity::Odd),
        }
    }
}

impl Form {
    pub(super) fn value(&self, perm: &Perm, ambient: &Ambient) -> u64 {
        self.value_with(|quantity| quantity.of(perm, ambient))
    }

    fn value_with(&self, mut value: impl FnMut(Quantity) -> u64) -> u64 {
        self.terms.iter().fold(0, |sum, &(quantity, weight)| (sum + weight * value(quantity)) % self.modulus)
    }

    /// `own` times this form plus `factor` times `other`.
    fn combined(&self, own: u64, other: &Self, factor: u64) -> Self {
        let times = |weight: u64, by: u64| weight * by % self.modulus;
        let terms = self.terms.iter().merge_join_by(&other.terms, |a, b| a.0.cmp(&b.0)).map(|pair| match pair {
            EitherOrBoth::Left(&(quantity, weight)) => (quantity, times(weight, own)),
            EitherOrBoth::Right(&(quantity, weight)) => (quantity, times(weight, factor)),
            EitherOrBoth::Both(a, b) => (a.0, (times(a.1, own) + times(b.1, factor)) % self.modulus),
        });
        Self { terms: terms.filter(|&(_, weight)| weight != 0).collect(), modulus: self.modulus }
    }

    /// The same law with the least modulus, and a first weight of 1 where that can be.
    fn simplified(self) -> Self {
        let common = self.terms.iter().fold(self.modulus, |common, &(_, weight)| gcd(common, weight));
        let terms = self.terms.iter().map(|&(quantity, weight)| (quantity, weight / common)).collect();
        let form = Self { terms, modulus: self.modulus / common };
        let first = form.terms[0].1;
        form.combined(inverse(first / gcd(first, form.modulus), form.modulus), &form, 0)
    }
}

impl Forms {
    pub(crate) fn new(ambient: &Ambient, generators: &[Perm], meter: &mut Meter<'_>) -> Result<Self, BudgetError> {
        // Each prime is a problem of its own, which keeps the moduli small.
        let mut by_prime: BTreeMap<usize, Vec<(Quantity, u64)>> = BTreeMap::new();
        for (index, orbit) in ambient.orbits.iter().enumerate() {
            for (prime, power) in prime_factors(orbit.piece_size) {
                by_prime.entry(prime).or_default().push((Quantity::OrientationSum(index), prime.pow(power) as u64));
            }
            if orbit.piece_count() > 1 {
                by_prime.entry(2).or_default().push((Quantity::Parity(index), 2));
            }
        }
        let (mut forms, mut index) = (Vec::new(), Order::ONE);
        for quantities in by_prime.into_values() {
            let modulus = quantities.iter().map(|&(_, own)| own).max().unwrap_or(1);
            let alone = |&(quantity, own): &(Quantity, u64)| Form { terms: vec![(quantity, modulus / own)], modulus };
            let mut vanishing: Vec<Form> = quantities.iter().map(alone).collect();
            let mut values = Vec::new();
            for generator in generators {
                meter.spend(generator.cost() + vanishing.iter().map(|form| form.terms.len() as u64).sum::<u64>())?;
                let mut known = BTreeMap::new();
                let mut value = |it: Quantity| *known.entry(it).or_insert_with(|| it.of(generator, ambient));
                let on_generator: Vec<u64> = vanishing.iter().map(|form| form.value_with(&mut value)).collect();
                values.push(make_vanish(&mut vanishing, &on_generator, modulus) as usize);
            }
            let all = Order::product_of(quantities.iter().map(|&(_, own)| own as usize));
            index = index * all.checked_div(&Order::product_of(values)).expect("the generators' image is a subgroup");
            forms.extend(vanishing.into_iter().map(Form::simplified));
        }
        Ok(Self { forms: joined_across_primes(forms), index })
    }
}

/// Replaces `forms` by generators for their combinations that vanish where they have these `values`. Returns the index
/// of the new span in the old. The modulus is a prime power, so the value with the least common factor divides the rest.
fn make_vanish(forms: &mut Vec<Form>, values: &[u64], modulus: u64) -> u64 {
    let Some(pivot) = values.iter().position_min_by_key(|&value| gcd(value, modulus)) else { return 1 };
    let (pivot_form, common) = (forms[pivot].clone(), gcd(values[pivot], modulus));
    if common < modulus {
        let unit = inverse(values[pivot] / common, modulus);
        for (form, &value) in forms.iter_mut().zip(values).filter(|(_, value)| **value != 0) {
            *form = form.combined(1, &pivot_form, modulus - value / common * unit % modulus);
        }
        forms[pivot] = pivot_form.combined(modulus / common, &pivot_form, 0);
        forms.retain(|form| !form.terms.is_empty());
    }
    modulus / common
}

/// "0 mod 2" and "0 mod 3" of one sum become "0 mod 6".
fn joined_across_primes(mut forms: Vec<Form>) -> Vec<Form> {
    forms.sort_by(|a, b| (a.terms.len(), &a.terms).cmp(&(b.terms.len(), &b.terms)));
    let joined = forms.into_iter().coalesce(|a, b| {
        if a.terms.len() == 1 && a.terms == b.terms {
            Ok(Form { modulus: a.modulus / gcd(a.modulus, b.modulus) * b.modulus, terms: a.terms })
        } else {
            Err((a, b))
        }
    });
    joined.collect()
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The inverse of a unit, by Euclid's algorithm.
fn inverse(unit: u64, modulus: u64) -> u64 {
    if unit <= 1 { 1 } else { modulus - (inverse(modulus % unit, unit) * modulus - 1) / unit }
}
