//! Permutations in our own cycles.
#![no_main]

use permuzzle::prelude::*;
use permuzzle_fuzz::{checked, small_budget};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(perm) = checked(text, Perm::parse_within(text, &small_budget())) else { return };
    assert_eq!(perm.to_string().parse().as_ref(), Ok(&perm));
    assert_eq!(Perm::from_cycles(perm.cycles()), Ok(perm));
});
