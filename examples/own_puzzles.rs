//! Top-Spin and the Hungarian rings, each defined by named permutations and a colouring.

use permuzzle::{prelude::*, puzzles::twisty::Piece};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    report("Top-Spin", &top_spin(20)?, "(flip shift)17")?;
    // On a loop of 19 both moves are even, so two discs alone cannot change places.
    let short = top_spin(19)?;
    if let Err(reason) = short.member_for(&short.solved().permuted(&"(0 1)".parse()?)?) {
        println!("  with 19 discs, two cannot be swapped: {reason}");
    }
    report("Hungarian rings", &hungarian_rings()?, "[L, R]")
}

/// Numbered discs slide round a loop, and a turntable reverses four of them.
fn top_spin(discs: usize) -> Result<Twisty, Box<dyn Error>> {
    let shift = Perm::from_images((1..discs).chain([0]))?;
    let puzzle = Twisty::from_moves([("shift", shift.clone()), ("flip", "(0 3)(1 2)".parse()?)], 0..discs)?;
    let pieces = (0..discs).map(|point| Piece::new("disc", (point + 1).to_string(), [point]));
    Ok(puzzle.with_pieces(pieces)?.with_rotations([shift])?)
}

/// Two rings of 20 balls cross at points 0 and 5. There are 10 balls each of two colours, and 9 each of two more.
fn hungarian_rings() -> Result<Twisty, Box<dyn Error>> {
    let left = Perm::from_images((1..20).chain([0]))?;
    let right = Perm::from_cycles([[5].into_iter().chain(20..24).chain([0]).chain(24..38)])?;
    let colours = [10, 10, 9, 9].into_iter().enumerate().flat_map(|(colour, balls)| vec![colour; balls]);
    let puzzle = Twisty::from_moves([("L", left), ("R", right)], colours)?;
    Ok(puzzle.with_pieces((0..38).map(|point| Piece::new("ball", point.to_string(), [point])))?)
}

fn report(name: &str, puzzle: &Twisty, alg: &str) -> Result<(), Box<dyn Error>> {
    println!("{name}");
    println!("  order      {}", puzzle.order());
    println!("  states     {}", puzzle.state_count()?);
    println!("  positions  {}", puzzle.position_count()?);
    println!("  {alg} moves {}", puzzle.describe(&puzzle.evaluate(&puzzle.parse_alg(alg)?)?));
    Ok(())
}
