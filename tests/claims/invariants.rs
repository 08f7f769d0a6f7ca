use permuzzle::{
    budget::BudgetError,
    claims::{self, ClaimError, Evidence},
    prelude::*,
};

/// A counter that steps by two, up to a top.
pub struct Counter(pub u32);

impl Puzzle for Counter {
    type State = u32;
    type Move = i32;

    fn solved(&self) -> u32 {
        0
    }

    fn moves(&self) -> &[i32] {
        &[2, -2]
    }

    fn apply(&self, count: &mut u32, step: &i32) -> Result<(), IllegalMove> {
        let next = count.checked_add_signed(*step).filter(|&next| next <= self.0);
        *count = next.ok_or_else(|| IllegalMove::new("out of range"))?;
        Ok(())
    }
}

#[test]
fn a_small_puzzle_gets_a_proof() {
    assert!(matches!(claims::assert_invariant(&Counter(99), |count| count % 2), Evidence::Proven { states: 50, .. }));
    assert_eq!(claims::assert_invariant(&Counter(0), |count| *count).to_string(), "proven over all 1 states");
    let hanoi = Hanoi::new(5).unwrap();
    assert!(matches!(claims::assert_invariant(&hanoi, |state| state.discs()), Evidence::Proven { states: 243, .. }));
}

#[test]
fn one_state_too_many_is_only_a_sample() {
    let is_proven = |most_states, budget: &Budget| {
        let budget = budget.clone().with_limit(Limit::States, most_states);
        claims::check_invariant_within(&Counter(99), |count| count % 2, &budget).unwrap().is_proven()
    };
    assert!(is_proven(50, &Budget::new()) && is_proven(u64::MAX, &Budget::new()));
    assert!(!is_proven(49, &Budget::new()) && !is_proven(0, &Budget::new()));
    assert!(!is_proven(50, &Budget::new().with_limit(Limit::Memory, 100)));
    assert!(!claims::assert_invariant(&RubiksCube::new(), CubieCube::invariants).is_proven());
}

#[test]
fn a_failure_shows_the_state_and_the_move() {
    let failure = claims::check_invariant(&Counter(1000), |&count| count == 700).unwrap_err();
    assert_eq!(
        failure.to_string(),
        "the quantity is not invariant: the move 2 changes it from false to true in the state 698"
    );
    let flipped = |cube: &CubieCube| cube.edges().iter().filter(|(_, flip)| *flip == 1).count();
    let failure = claims::check_invariant(&RubiksCube::new(), flipped).unwrap_err();
    assert!(failure.to_string().ends_with("the move F changes it from 0 to 4 in the state ()"));
}

#[test]
fn sampling_goes_far_from_the_solved_state() {
    let all_flipped = |cube: &CubieCube| cube.edges().iter().all(|(_, flip)| *flip == 1);
    let check = || claims::check_invariant(&RubiksCube::new(), all_flipped);
    assert!(matches!(check(), Err(ClaimError::Invariant { .. })));
    assert_eq!(check(), check());
}

#[test]
fn a_budget_stops_the_check() {
    let budget = Budget::new().with_limit(Limit::Steps, 10);
    let stopped = claims::check_invariant_within(&Counter(99), |count| count % 2, &budget);
    assert!(matches!(stopped, Err(ClaimError::Budget(BudgetError::Exceeded { limit: Limit::Steps, .. }))));
}
