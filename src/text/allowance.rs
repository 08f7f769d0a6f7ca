//! Refuses a text whose value would not fit in memory, before any of it is built.

use super::ParseError;
use crate::budget::{Budget, Limit};

/// Adds to `needed` what `bytes_for` allows each character, and stops at the one that passes [`Limit::Memory`].
pub(crate) fn admit_text(
    text: &str,
    needed: &mut u64,
    budget: &Budget,
    mut bytes_for: impl FnMut(char) -> u64,
) -> Result<(), ParseError> {
    let allowed = budget.allowed(Limit::Memory);
    for (at, c) in text.char_indices() {
        *needed = needed.saturating_add(bytes_for(c));
        if *needed > allowed {
            let admitted = budget.admit(Limit::Memory, *needed);
            admitted.map_err(|error| ParseError::over_budget(text, at..at + c.len_utf8(), error))?;
        }
    }
    Ok(())
}
