//! Where the discs lie, and the rule for moving one.

use super::{HanoiError, IllegalHanoiMove, MultiPegHanoi};

/// The peg of every disc. The order on each peg follows, since no disc lies on a smaller one.
///
/// It prints and parses as the discs of each peg from the bottom up, `[5 4] [] [3 2 1]`, and with the `serde` feature
/// is stored as that text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct HanoiState {
    pub(super) pegs: usize,
    /// The smallest disc is first.
    pub(super) places: Vec<u8>,
}

/// The top disc of one peg goes to another. It prints and parses as `0->2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HanoiMove {
    from: usize,
    to: usize,
}

impl HanoiMove {
    /// The move from one peg to another.
    #[must_use]
    pub const fn new(from: usize, to: usize) -> Self {
        Self { from, to }
    }

    /// The peg that the disc leaves.
    #[must_use]
    pub const fn source(self) -> usize {
        self.from
    }

    /// The peg that the disc goes to.
    #[must_use]
    pub const fn target(self) -> usize {
        self.to
    }

    pub(super) const fn reversed(self) -> Self {
        Self::new(self.to, self.from)
    }
}

pub(super) fn check_size(discs: usize, pegs: usize) -> Result<(), HanoiError> {
    if discs > MultiPegHanoi::MAX_DISCS {
        return Err(HanoiError::TooManyDiscs { discs });
    }
    if (3..=MultiPegHanoi::MAX_PEGS).contains(&pegs) { Ok(()) } else { Err(HanoiError::PegCount { pegs }) }
}

fn checked_peg(peg: usize, pegs: usize) -> Result<u8, HanoiError> {
    if peg < pegs { Ok(peg as u8) } else { Err(HanoiError::NoSuchPeg { peg, pegs }) }
}

impl HanoiState {
    /// The state on `pegs` pegs in which the discs, from the smallest up, lie on `places`.
    ///
    /// # Errors
    /// If a place is no peg, or no puzzle has this size.
    pub fn new(pegs: usize, places: impl IntoIterator<Item = usize>) -> Result<Self, HanoiError> {
        check_size(0, pegs)?;
        let places = places.into_iter().take(MultiPegHanoi::MAX_DISCS + 1).map(|peg| checked_peg(peg, pegs));
        let places: Vec<u8> = places.collect::<Result<_, _>>()?;
        check_size(places.len(), pegs)?;
        Ok(Self { pegs, places })
    }

    /// The number of discs.
    #[must_use]
    pub fn discs(&self) -> usize {
        self.places.len()
    }

    /// The number of pegs.
    #[must_use]
    pub fn pegs(&self) -> usize {
        self.pegs
    }

    /// The peg that holds `disc`, if there is such a disc.
    #[must_use]
    pub fn peg_of(&self, disc: usize) -> Option<usize> {
        self.places.get(disc.checked_sub(1)?).map(|&peg| peg.into())
    }

    /// The discs on `peg`, from the bottom up.
    #[must_use]
    pub fn discs_on(&self, peg: usize) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (1..=self.discs()).rev().filter(move |&disc| usize::from(self.places[disc - 1]) == peg)
    }

    /// The disc that a move from `peg` takes, unless the peg is empty.
    #[must_use]
    pub fn top(&self, peg: usize) -> Option<usize> {
        self.discs_on(peg).next_back()
    }

    pub(super) fn make(&mut self, turn: HanoiMove) -> Result<(), IllegalHanoiMove> {
        let (from, to) = (checked_peg(turn.from, self.pegs)?, checked_peg(turn.to, self.pegs)?);
        if from == to {
            return Err(IllegalHanoiMove::SamePeg { peg: turn.from });
        }
        let disc = self.top(turn.from).ok_or(IllegalHanoiMove::EmptyPeg { peg: turn.from })?;
        if let Some(smaller) = self.places[..disc].iter().position(|&peg| peg == to) {
            return Err(IllegalHanoiMove::OntoSmaller { disc, onto: smaller + 1 });
        }
        self.places[disc - 1] = to;
        Ok(())
    }
}
