//! A permutation's text, ours and GAP's.

use super::{CycleReader, GroupElement, Perm};
use crate::{budget::Budget, text::ParseError};
use itertools::Itertools;
use std::{fmt, str::FromStr};

impl Perm {
    /// [`str::parse`] under your own budget.
    ///
    /// # Errors
    /// If the text is not a product of cycles, or names a point past [`Limit::Points`](crate::budget::Limit::Points).
    pub fn parse_within(text: &str, budget: &Budget) -> Result<Self, ParseError> {
        CycleReader::counting_from_zero(text, budget).single()
    }

    /// Reads GAP's text, `(1,2,3)(4,5)`, whose points count from 1.
    ///
    /// # Errors
    /// If the text is not a product of cycles, or names a point past [`Limit::Points`](crate::budget::Limit::Points).
    pub fn from_gap(text: &str) -> Result<Self, ParseError> {
        Self::from_gap_within(text, &Budget::new())
    }

    /// [`from_gap`](Self::from_gap) under your own budget.
    ///
    /// # Errors
    /// As for `from_gap`.
    pub fn from_gap_within(text: &str, budget: &Budget) -> Result<Self, ParseError> {
        CycleReader::for_gap(text, budget).single()
    }

    /// The text that GAP reads, with points counted from 1.
    #[must_use]
    pub fn to_gap(&self) -> String {
        self.cycle_text(1, ",")
    }

    fn cycle_text(&self, first_point: usize, separator: &str) -> String {
        if self.is_identity() {
            return "()".into();
        }
        let points = |start| self.cycle_from(start).map(|point| point + first_point).format(separator);
        self.cycle_starts().format_with("", |(start, _), f| f(&format_args!("({})", points(start)))).to_string()
    }
}

impl FromStr for Perm {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_within(text, &Budget::new())
    }
}

impl fmt::Display for Perm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.cycle_text(0, " "))
    }
}

impl fmt::Debug for Perm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
crate::text::serde_as_text!(Perm, Perm::from_str);
