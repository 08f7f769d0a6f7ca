//! The Zalgallers' method as a lesson.

use crate::Outcome;
use permuzzle::prelude::*;
use std::fmt::Write;

const INTRODUCTION: &str = "\
Keep the centres still. Each step is a set-up that brings some pieces to where a combination acts, the combination on
three faces A, B and C, and the set-up undone. A piece is named after the slot that it is in.";

pub fn teach(start: &CubieCube) -> Outcome<String> {
    let solution = Zalgaller::new().solve(start)?;
    if start.is_identity() {
        return Ok("This cube is solved already.".into());
    }
    let (mut cube, mut lesson) = (*start, format!("The cube: {start}\n\n{INTRODUCTION}\n"));
    for stage in solution.stages() {
        cube *= CubieCube::from_alg(&stage.alg())?;
        writeln!(lesson, "\n{stage}")?;
        if !cube.is_identity() {
            writeln!(lesson, "  Still wrong: {cube}")?;
        }
    }
    let puzzle = RubiksCube::new();
    let turns = puzzle.simplify(&solution.alg())?;
    write!(lesson, "\nSolved. After cancelling, that is {} turns:\n{turns}", puzzle.length(&turns, Metric::HalfTurn)?)?;
    Ok(lesson)
}
