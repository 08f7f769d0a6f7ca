//! Permutations and groups in GAP's text.
#![no_main]

use permuzzle::prelude::*;
use permuzzle_fuzz::{checked, small_budget};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = small_budget();
    if let Some(perm) = checked(text, Perm::from_gap_within(text, &budget)) {
        assert_eq!(Perm::from_gap(&perm.to_gap()), Ok(perm));
    }
    if let Some(group) = checked(text, PermGroup::from_gap_within(text, &budget)) {
        assert_eq!(PermGroup::from_gap(&group.to_gap()).unwrap().generators(), group.generators());
    }
});
