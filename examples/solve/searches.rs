//! The methods that answer with one alg.

use crate::{
    Outcome, cube_input,
    request::{Format, Request},
};
use permuzzle::prelude::*;

pub fn two_phase(request: &Request, budget: &Budget) -> Outcome<String> {
    let cube = cube_input::read(request)?;
    // An unsolvable cube should not wait for the tables.
    cube.check_reachable()?;
    counted(&TwoPhase::new_within(budget)?.solve_within(&cube, request.turns.unwrap_or(20), budget)?)
}

pub fn word(request: &Request, budget: &Budget) -> Outcome<String> {
    let (puzzle, position) = read(request, budget)?;
    counted(&puzzle.solve_within(&puzzle.solved().permuted(&position)?, budget)?)
}

pub fn table(request: &Request, budget: &Budget) -> Outcome<String> {
    let (puzzle, position) = read(request, budget)?;
    let state = puzzle.solved().permuted(&position)?;
    puzzle.member_for_within(&state, budget)?;
    counted(&DistanceTable::build_within(&puzzle, budget)?.solve(&state)?.into_iter().collect())
}

pub fn commutator(request: &Request, budget: &Budget) -> Outcome<String> {
    let (puzzle, position) = read(request, budget)?;
    let alg = CommutatorFinder::new(&puzzle).find_within(&position.inverse(), budget)?;
    if alg.is_empty() { counted(&alg) } else { Ok(format!("{alg}\n{}", counted(&puzzle.simplify(&alg)?)?)) }
}

/// The puzzle, and a permutation that takes it from solved to the position.
fn read(request: &Request, budget: &Budget) -> Outcome<(Twisty, Perm)> {
    let whole = Twisty::named(request.puzzle())?;
    let puzzle = request.moves.as_ref().map_or_else(|| Ok(whole.clone()), |moves| whole.restricted_to(moves))?;
    let text = &request.position;
    let position = match (request.format, puzzle.parse_facelets(text)) {
        (format, _) if request.is_plain_cube() || format == Some(Format::Cycles) => {
            cube_input::read(request)?.to_perm()
        }
        (Some(Format::Facelets), state) | (None, state @ Ok(_)) => puzzle.member_for_within(&state?, budget)?,
        _ => puzzle.evaluate(&puzzle.parse_alg(text)?)?,
    };
    Ok((puzzle, position))
}

fn counted(alg: &Alg) -> Outcome<String> {
    Ok(match alg.expand()?.written_moves().count() {
        0 => "This position is solved already.".into(),
        1 => format!("{alg}\n1 turn"),
        turns => format!("{alg}\n{turns} turns"),
    })
}
