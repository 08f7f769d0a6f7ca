//! The puzzle on one board.

use super::{
    IllegalSlide, Slide, SlidingError, SlidingState, UnsolvableBoard, numbers,
    state::{BLANK, cell_count},
};
use crate::{
    budget::{Budget, BudgetError},
    group::PermGroup,
    perm::Order,
    puzzle::{IllegalMove, Numbering, Puzzle, Reversible, Unreachable},
    puzzles::state_group::{MOST_FACTORS, state_group},
    random::Random,
};
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

/// Numbered tiles and one blank on a rectangular board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "fifteen", alias = "NPuzzle")]
pub struct SlidingPuzzle {
    width: usize,
    height: usize,
}

impl SlidingPuzzle {
    /// The most cells.
    pub const MAX_CELLS: usize = 1 << 20;

    /// The puzzle with `height` rows of `width` cells.
    ///
    /// # Errors
    /// If that is no cell, or more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn new(width: usize, height: usize) -> Result<Self, SlidingError> {
        cell_count(width, height).map(|_| Self { width, height })
    }

    /// The cells in a row.
    #[must_use]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of solvable states: half of all arrangements, or on a single line one for each place of the blank.
    #[must_use]
    pub fn state_count(&self) -> BigUint {
        self.count_with_factors_to(self.cells())
    }

    /// Decides whether slides can solve `state`, in time proportional to the cells.
    ///
    /// # Errors
    /// The law that it breaks.
    pub fn check_reachable(&self, state: &SlidingState) -> Result<(), UnsolvableBoard> {
        self.check_own(state)?;
        state.check_reachable()
    }

    /// A uniformly random solvable state.
    #[must_use]
    pub fn random_state(&self, seed: u64) -> SlidingState {
        let (mut tiles, mut random) = ((1..self.cells() as u32).collect_vec(), Random::new(seed));
        if !self.is_line() {
            random.shuffle(&mut tiles);
        }
        tiles.insert(random.below(self.cells()), BLANK);
        let mut state = SlidingState::of(self.width, tiles);
        let two_tiles = (0..self.cells()).filter(|&cell| cell != state.blank).next_tuple();
        if let (Err(_), Some((a, b))) = (state.check_reachable(), two_tiles) {
            state.tiles.swap(a, b);
        }
        state
    }

    /// The group of what the cells undergo when slides bring the blank back to its home, as in
    /// [`SlidingState::to_perm`]. It has a generator for the loop around each square of four cells.
    ///
    /// # Errors
    /// If the generators take more than [`Limit::Memory`](crate::budget::Limit::Memory), as they do past 128 by 128.
    pub fn loop_group(&self) -> Result<PermGroup, BudgetError> {
        self.loop_group_within(&Budget::new())
    }

    /// [`loop_group`](Self::loop_group) under your own budget.
    ///
    /// # Errors
    /// As for `loop_group`.
    pub fn loop_group_within(&self, budget: &Budget) -> Result<PermGroup, BudgetError> {
        // The blank comes to the square's lower right cell from below or from the right, goes round, and returns the
        // way it came. That cycles the other three cells, and every loop is a product of such loops.
        let corners = iproduct!(0..self.height - 1, 0..self.width - 1).map(|(row, column)| row * self.width + column);
        let cycles = corners.map(|corner| [corner, corner + 1, corner + self.width]).collect_vec();
        state_group(self.cells().into(), &cycles, budget, |cycle, cell| {
            cycle.iter().position(|&member| member == cell).map_or(cell, |place| cycle[(place + 1) % 3])
        })
    }

    pub(super) fn cells(&self) -> usize {
        self.width * self.height
    }

    pub(super) fn is_line(&self) -> bool {
        self.width == 1 || self.height == 1
    }

    pub(super) fn check_own(&self, state: &SlidingState) -> Result<(), SlidingError> {
        if (state.width, state.tiles.len()) == (self.width, self.cells()) {
            return Ok(());
        }
        Err(SlidingError::OtherPuzzle { found: (state.width, state.height()), expected: (self.width, self.height) })
    }

    fn count_with_factors_to(&self, last: usize) -> BigUint {
        if self.is_line() { self.cells().into() } else { Order::product_of(3..=last).into() }
    }
}

impl Puzzle for SlidingPuzzle {
    type State = SlidingState;
    type Move = Slide;

    fn solved(&self) -> SlidingState {
        SlidingState::of(self.width, (1..self.cells() as u32).chain([BLANK]).collect())
    }

    fn moves(&self) -> &[Slide] {
        &Slide::ALL
    }

    fn apply(&self, state: &mut SlidingState, slide: &Slide) -> Result<(), IllegalMove> {
        self.check_own(state).map_err(IllegalSlide::from).and_then(|()| state.make(*slide)).map_err(IllegalMove::new)
    }

    fn obstacle(&self, state: &SlidingState) -> Option<Unreachable> {
        self.check_reachable(state).err().map(Unreachable::new)
    }

    fn state_count_hint(&self, _: &Budget) -> Option<BigUint> {
        Some(self.count_with_factors_to(self.cells().min(MOST_FACTORS)))
    }

    fn numbering(&self) -> Option<Numbering<SlidingState>> {
        numbers::numbering(*self)
    }
}

impl Reversible for SlidingPuzzle {
    fn undo(&self, slide: &Slide) -> Slide {
        match slide {
            Slide::Up => Slide::Down,
            Slide::Down => Slide::Up,
            Slide::Left => Slide::Right,
            Slide::Right => Slide::Left,
        }
    }
}
