//! The refusal of a move.

use std::error::Error;

/// A move that cannot be made, with a reason whose type the caller can get back, as from [`std::io::Error`].
#[derive(Debug, thiserror::Error)]
#[error("{}{reason}", position.map(|index| format!("move {}: ", index + 1)).unwrap_or_default())]
pub struct IllegalMove {
    reason: Box<dyn Error + Send + Sync>,
    position: Option<usize>,
}

impl IllegalMove {
    /// A refusal with an error of your own, or with a plain message.
    pub fn new(reason: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self { reason: reason.into(), position: None }
    }

    /// The reason, if it has the type `R`.
    #[must_use]
    pub fn reason<R: Error + 'static>(&self) -> Option<&R> {
        self.reason.downcast_ref()
    }

    /// The move's index in its sequence, from 0, if it was one of a sequence.
    #[must_use]
    pub fn position(&self) -> Option<usize> {
        self.position
    }

    pub(crate) fn at(self, position: usize) -> Self {
        Self { position: Some(position), ..self }
    }
}
