//! Where the tiles lie, and the rule for sliding one.

use super::{IllegalSlide, SlidingError, SlidingPuzzle, UnsolvableBoard};
use crate::perm::{Parity, Perm, Permutation};
use itertools::Itertools;
use std::mem;

pub(super) const BLANK: u32 = 0;

/// The tile in every cell of a board.
///
/// It prints and parses row by row with 0 for the blank, `1 2 3 / 4 5 0`, and with the `serde` feature is stored as
/// that text. The reader also takes a row on each line, commas, and `_` or `.` for the blank.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SlidingState {
    pub(super) width: usize,
    pub(super) tiles: Vec<u32>,
    pub(super) blank: usize,
}

/// The way that a **tile** slides into the blank. It prints and parses as `up`, `down`, `left` or `right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slide {
    /// The tile below the blank.
    Up,
    /// The tile above the blank.
    Down,
    /// The tile to the right of the blank.
    Left,
    /// The tile to the left of the blank.
    Right,
}

impl Slide {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}

pub(super) fn cell_count(width: usize, height: usize) -> Result<usize, SlidingError> {
    let cells = width.checked_mul(height).filter(|cells| (1..=SlidingPuzzle::MAX_CELLS).contains(cells));
    cells.ok_or(SlidingError::Size { width, height })
}

impl SlidingState {
    /// The state with `tiles` in reading order, 0 for the blank. It need not be solvable.
    ///
    /// # Errors
    /// If there is no such board, or the list does not hold the blank and each tile once.
    pub fn new(width: usize, height: usize, tiles: impl IntoIterator<Item = usize>) -> Result<Self, SlidingError> {
        let cells = cell_count(width, height)?;
        let (tiles, mut seen) = (tiles.into_iter().take(cells + 1).collect_vec(), vec![false; cells]);
        if tiles.len() != cells {
            return Err(SlidingError::TileCount { listed: tiles.len(), cells });
        }
        for (cell, &tile) in tiles.iter().enumerate() {
            if mem::replace(seen.get_mut(tile).ok_or(SlidingError::NoSuchTile { tile, cell, last: cells - 1 })?, true) {
                return Err(SlidingError::Repeated { tile, cell });
            }
        }
        Ok(Self::of(width, tiles.into_iter().map(|tile| tile as u32).collect()))
    }

    /// `tiles` must fill a board.
    pub(super) fn of(width: usize, tiles: Vec<u32>) -> Self {
        let blank = tiles.iter().position(|&tile| tile == BLANK).expect("a full board has a blank");
        Self { width, tiles, blank }
    }

    /// The cells in a row.
    #[must_use]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    /// The tiles in reading order, with 0 for the blank.
    #[must_use]
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.tiles.iter().map(|&tile| tile as usize)
    }

    /// The blank's cell.
    #[must_use]
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The permutation that takes the home of each tile, and of the blank, to the cell where it is now.
    #[must_use]
    pub fn to_perm(&self) -> Perm {
        let mut cells = vec![0; self.tiles.len()];
        for (cell, tile) in self.tiles().enumerate() {
            cells[tile.checked_sub(1).unwrap_or(self.tiles.len() - 1)] = cell;
        }
        Perm::from_fn(cells.len(), |home| cells[home])
    }

    pub(super) fn make(&mut self, slide: Slide) -> Result<(), IllegalSlide> {
        let (blank, width) = (self.blank, self.width);
        let source = match slide {
            Slide::Up => Some(blank + width).filter(|&cell| cell < self.tiles.len()),
            Slide::Down => blank.checked_sub(width),
            Slide::Left => Some(blank + 1).filter(|cell| cell % width != 0),
            Slide::Right => (blank % width != 0).then(|| blank - 1),
        };
        self.blank = source.ok_or(IllegalSlide::AtEdge { slide, blank })?;
        self.tiles.swap(blank, self.blank);
        Ok(())
    }

    /// The two laws are the only obstacles (Johnson and Story, 1879).
    pub(super) fn check_reachable(&self) -> Result<(), UnsolvableBoard> {
        if self.width == 1 || self.height() == 1 {
            let descent = self.tiles().filter(|&tile| tile != 0).tuple_windows().find(|(a, b)| a > b);
            return descent.map_or(Ok(()), |(earlier, later)| Err(UnsolvableBoard::OutOfOrder { earlier, later }));
        }
        let distance = (self.height() - 1 - self.blank / self.width) + (self.width - 1 - self.blank % self.width);
        match self.to_perm().parity() {
            arrangement if arrangement == Parity::of(distance) => Ok(()),
            arrangement => Err(UnsolvableBoard::Parity { arrangement, distance }),
        }
    }
}
