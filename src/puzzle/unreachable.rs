//! The refusal of a state.

use std::error::Error;

/// No moves lead between a state and the goal. The reason has a type that the caller can get back.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unreachable(Box<dyn Error + Send + Sync>);

impl Unreachable {
    /// A refusal with an error of your own, or with a plain message.
    pub fn new(reason: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self(reason.into())
    }

    /// The reason, if it has the type `R`.
    #[must_use]
    pub fn reason<R: Error + 'static>(&self) -> Option<&R> {
        self.0.downcast_ref()
    }
}
