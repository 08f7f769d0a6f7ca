//! A law in words.

use super::{
    Ambient,
    forms::{Form, Quantity},
};
use crate::group::names::Names;
use itertools::Itertools;

pub(super) fn of(form: &Form, ambient: &Ambient, names: &Names) -> String {
    let pieces = |orbit: usize| names.orbit(ambient.orbits[orbit].points(), ambient.orbits[orbit].piece_size);
    let parity = |&(quantity, _): &(Quantity, u64)| match quantity {
        Quantity::Parity(orbit) => Some(pieces(orbit)),
        Quantity::OrientationSum(_) => None,
    };
    let term = |&(quantity, weight): &(Quantity, u64)| {
        let times = if weight == 1 { String::new() } else { format!("{weight} times ") };
        match quantity {
            Quantity::OrientationSum(orbit) => format!("{times}the orientation sum of {}", pieces(orbit)),
            Quantity::Parity(orbit) => format!("{times}the parity of {}", pieces(orbit)),
        }
    };
    match (&form.terms[..], form.terms.iter().map(parity).collect::<Option<Vec<String>>>().as_deref()) {
        (_, Some([only])) => format!("the permutation of {only} has even parity"),
        (_, Some([a, b])) => format!("the permutations of {a} and of {b} have the same parity"),
        (&[(Quantity::OrientationSum(orbit), 1)], _) => {
            format!("the orientations of {} sum to 0 mod {}", pieces(orbit), form.modulus)
        }
        (terms, _) => format!("{} is 0 mod {}", terms.iter().map(term).join(" plus "), form.modulus),
    }
}
