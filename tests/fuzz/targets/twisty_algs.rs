//! Algs, axis turns and lists of generators, each with a puzzle's own names.
#![no_main]

use permuzzle::prelude::*;
use permuzzle_fuzz::{checked, small_budget};
use std::sync::LazyLock;

static PUZZLES: LazyLock<[Twisty; 9]> = LazyLock::new(|| {
    ["cube1", "cube2", "cube4", "cube5", "pyraminx", "skewb", "megaminx", "fto", "icosamate"]
        .map(|name| Twisty::named(name).unwrap())
});

libfuzzer_sys::fuzz_target!(|text: &str| PUZZLES.iter().for_each(|puzzle| check(puzzle, text)));

fn check(puzzle: &Twisty, text: &str) {
    for read in [puzzle.parse_alg(text), puzzle.parse_old_alg(text), puzzle.parse_axis_turns(text)] {
        let Some(alg) = checked(text, read) else { continue };
        assert_eq!(puzzle.parse_alg(&alg.to_string()).as_ref(), Ok(&alg));
        let effect = puzzle.evaluate(&alg).unwrap();
        if let Ok(simple) = puzzle.simplify_within(&alg, &small_budget()) {
            assert_eq!(puzzle.evaluate(&simple), Ok(effect));
        }
    }
    let Some(restricted) = checked(text, puzzle.restricted_to(text)) else { return };
    for (alg, generator) in restricted.generator_algs().iter().zip(restricted.generators()) {
        assert_eq!(puzzle.evaluate(alg).as_ref(), Ok(generator));
    }
    for step in restricted.with_steps(Steps::Single).moves() {
        let typed = puzzle.parse_alg(&step.to_string()).unwrap();
        assert_eq!(puzzle.evaluate(&typed).unwrap(), restricted.move_perm(step).unwrap());
    }
}
