//! One move as it is written.

use std::{fmt, sync::Arc};

/// One move as it is written: `2-3Rw2'` has outer layer 2, inner layer 3, family `Rw` and amount −2.
///
/// What it does is up to a puzzle. To make one, parse it, parse an [`Alg`](super::Alg), or ask a puzzle for its moves.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub(super) family: Arc<str>,
    /// Layers count from 1, so 0 stands for one that is not written.
    pub(super) outer: u32,
    pub(super) inner: u32,
    /// Never `i32::MIN`, so it can always be negated.
    pub(super) amount: i32,
}

impl Move {
    /// `family` must print as something that reads back: a run of ASCII letters and underscores, or a bracket.
    pub(crate) fn new(family: &str, amount: i32) -> Self {
        Self { family: family.into(), outer: 0, inner: 0, amount }
    }

    pub(crate) fn with_layers(self, outer: Option<usize>, inner: Option<usize>) -> Self {
        Self { outer: outer.unwrap_or(0) as u32, inner: inner.unwrap_or(0) as u32, ..self }
    }

    pub(crate) fn with_family(&self, family: &str) -> Self {
        Self { family: family.into(), ..*self }
    }

    pub(crate) fn with_amount(&self, amount: i32) -> Self {
        Self { amount, ..self.clone() }
    }

    /// The letters of its name. For a generator in brackets, such as `(U F)` on a restricted puzzle, it is that text.
    #[must_use]
    pub fn family(&self) -> &str {
        &self.family
    }

    /// The number before the dash, as in `2-3Rw`.
    #[must_use]
    pub fn outer_layer(&self) -> Option<usize> {
        (self.outer > 0).then_some(self.outer as usize)
    }

    /// The number just before the family, as in `3Rw`.
    #[must_use]
    pub fn inner_layer(&self) -> Option<usize> {
        (self.inner > 0).then_some(self.inner as usize)
    }

    /// How many times it is done: negative for a prime.
    #[must_use]
    pub fn amount(&self) -> i64 {
        self.amount.into()
    }

    /// The same move the other way.
    #[must_use]
    pub fn inverse(&self) -> Self {
        self.with_amount(-self.amount)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::padded(f, |f| {
            self.outer_layer().map_or(Ok(()), |outer| write!(f, "{outer}-"))?;
            self.inner_layer().map_or(Ok(()), |inner| write!(f, "{inner}"))?;
            f.write_str(&self.family)?;
            super::amount::write(f, self.amount)
        })
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
