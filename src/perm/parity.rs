//! Even and odd.

use std::{fmt, ops::Mul};

/// Whether a permutation is a product of an even or an odd number of swaps. Parities multiply as permutations do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Parity {
    /// An even number of swaps.
    #[default]
    Even,
    /// An odd number of swaps.
    Odd,
}

impl Parity {
    pub(crate) fn of(swaps: usize) -> Self {
        if swaps.is_multiple_of(2) { Self::Even } else { Self::Odd }
    }
}

impl Mul for Parity {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        if self == other { Self::Even } else { Self::Odd }
    }
}

impl fmt::Display for Parity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Even { "even" } else { "odd" })
    }
}
