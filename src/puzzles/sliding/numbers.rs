//! Numbers for the solvable states, with none unused.

use super::{SlidingPuzzle, SlidingState, state::BLANK};
use crate::puzzle::Numbering;

/// The blank's cell is the lowest digit. Then comes the Lehmer code of the tiles in reading order, without the digit for
/// the last two, whose order follows from the parity law. In a single line, the order of all the tiles follows.
pub(super) fn numbering(puzzle: SlidingPuzzle) -> Option<Numbering<SlidingState>> {
    let (width, cells) = (puzzle.width(), puzzle.cells());
    let digits = if puzzle.is_line() { 0 } else { cells - 3 };
    let radix = move |digit: usize| (cells - 1 - digit) as u64;
    let bound = (0..digits).try_fold(cells as u64, |product, digit| product.checked_mul(radix(digit)))?;

    let number = move |state: &SlidingState| {
        puzzle.check_own(state).ok()?;
        let (mut number, mut weight, mut met) = (state.blank as u64, cells as u64, 0u64);
        for (digit, &tile) in state.tiles.iter().filter(|&&tile| tile != BLANK).take(digits).enumerate() {
            number += weight * u64::from(tile - 1 - (met & ((1 << tile) - 1)).count_ones());
            (weight, met) = (weight * radix(digit), met | 1 << tile);
        }
        Some(number)
    };
    let state = move |number: u64| {
        let (mut rest, mut tiles) = (number / cells as u64, Vec::with_capacity(cells));
        tiles.extend(1..cells as u32);
        let (blank, mut inversions) = ((number % cells as u64) as usize, 0);
        for digit in 0..digits {
            let passed = (rest % radix(digit)) as usize;
            (digit..digit + passed).rev().for_each(|place| tiles.swap(place, place + 1));
            (rest, inversions) = (rest / radix(digit), inversions + passed);
        }
        // A slide up or down takes a tile past the `width - 1` others in between.
        if digits > 0 && (inversions + (width - 1) * ((cells - 1 - blank) / width)) % 2 == 1 {
            tiles.swap(cells - 3, cells - 2);
        }
        tiles.insert(blank, BLANK);
        SlidingState { width, tiles, blank }
    };
    Some(Numbering::new(bound, number, state))
}
