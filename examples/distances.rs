//! Prints how many states of a puzzle lie at each distance from solved, and solves one of the farthest.

#[path = "solve/progress.rs"]
mod progress;

use itertools::Itertools;
use permuzzle::prelude::*;
use std::{env, error::Error, fmt::Display, process::ExitCode};

const USAGE: &str = "\
usage: distances [PUZZLE [MOVES] [--single]]    a named puzzle; by default cube2 'R U F'
       distances hanoi DISCS [PEGS]
       distances rings RINGS
       distances sliding WIDTH HEIGHT
With --single only a move and its inverse are one step, and not its other powers.";

const BAR_WIDTH: u64 = 50;
const MOST_LINES: usize = 64;
const MOST_MOVES_SHOWN: usize = 100;

fn main() -> ExitCode {
    let arguments = env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect_vec();
    match run(&arguments.iter().map(String::as_str).collect_vec()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    let number = |text: &str| text.parse::<usize>().map_err(|error| format!("`{text}` is no count: {error}"));
    match *arguments {
        ["-h" | "--help"] => {
            println!("{USAGE}");
            Ok(())
        }
        ["hanoi", discs] => report(Hanoi::new(number(discs)?)?),
        ["hanoi", discs, pegs] => report(MultiPegHanoi::new(number(discs)?, number(pegs)?)?),
        ["rings", rings] => report(CardanRings::new(number(rings)?)?),
        ["sliding", width, height] => report(SlidingPuzzle::new(number(width)?, number(height)?)?),
        ["hanoi" | "rings" | "sliding", ..] => Err(USAGE.into()),
        _ => report(twisty(arguments)?),
    }
}

fn twisty(arguments: &[&str]) -> Result<Twisty, Box<dyn Error>> {
    let (flags, words): (Vec<&str>, Vec<&str>) = arguments.iter().partition(|&&argument| argument == "--single");
    let puzzle = match words[..] {
        [] => Twisty::cube(2)?.restricted_to("R U F")?,
        [name] => Twisty::named(name)?,
        [name, ref moves @ ..] => Twisty::named(name)?.restricted_to(&moves.join(" "))?,
    };
    Ok(puzzle.with_steps(if flags.is_empty() { Steps::AnyPower } else { Steps::Single }))
}

fn report<P>(puzzle: P) -> Result<(), Box<dyn Error>>
where
    P: Puzzle<State: Display + Send + Sync, Move: Display + Send + Sync> + Send + Sync,
{
    let table = progress::with_bar(None, |budget| DistanceTable::build_within(puzzle, budget))?;
    print_histogram(table.counts());
    println!("\n{} states, and the farthest need {} moves", table.state_count(), table.max_distance());
    if let Some(state) = table.farthest().next() {
        let solution = table.solve(&state)?;
        let cut = if solution.len() > MOST_MOVES_SHOWN { ", …" } else { "" };
        println!("one of them:  {state}\nits solution: {}{cut}", solution.iter().take(MOST_MOVES_SHOWN).join(", "));
    }
    Ok(())
}

/// A line stands for several distances when there are too many to show.
fn print_histogram(counts: &[u64]) {
    let per_line = counts.len().div_ceil(MOST_LINES);
    let lines: Vec<(usize, u64)> = counts.chunks(per_line).map(|part| (part.len(), part.iter().sum())).collect();
    let longest = lines.iter().map(|&(_, states)| states).max().unwrap_or(1);
    println!("{:>15} {:>12}", "distance", "states");
    for (first, (span, states)) in (0..).step_by(per_line).zip(lines) {
        let label = if span == 1 { format!("{first}") } else { format!("{first}-{}", first + span - 1) };
        println!("{label:>15} {states:>12} {}", "#".repeat((states * BAR_WIDTH).div_ceil(longest) as usize));
    }
}
