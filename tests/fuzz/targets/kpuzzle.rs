//! KPuzzle JSON, and the puzzle that it defines.
#![no_main]

use permuzzle::prelude::*;
use permuzzle_fuzz::{checked, small_budget};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(puzzle) = checked(text, Twisty::from_kpuzzle_json_within(text, &small_budget())) else { return };
    for step in puzzle.moves() {
        let (alg, perm) = (puzzle.parse_alg(&step.to_string()).unwrap(), puzzle.move_perm(step).unwrap());
        assert_eq!(puzzle.evaluate(&alg).as_ref(), Ok(&perm));
        assert_eq!(puzzle.move_perm(&puzzle.undo(step)).unwrap(), perm.inverse());
        assert!(!puzzle.describe(&perm).is_empty());
    }
    let _ = puzzle.position_count_within(&small_budget());
});
