//! A fault in a text, and how it is shown.

use crate::budget::BudgetError;
use std::ops::Range;

/// Characters shown on each side of a fault, so that a message stays short however long the line.
const CONTEXT: usize = 30;

/// A text could not be read. The message shows the line, the column, the cause and the text around the fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {}\n{}", .0.line, .0.column, .0.cause, .0.excerpt)]
pub struct ParseError(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    kind: ParseErrorKind,
    span: Range<usize>,
    line: usize,
    column: usize,
    cause: String,
    excerpt: String,
}

/// The kind of fault behind a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// A character, or the end of the text, stands where it cannot.
    Unexpected,
    /// A bracket is never closed.
    Unclosed,
    /// No move or piece has this name.
    UnknownName,
    /// The text has two readings.
    Ambiguous,
    /// A number is too small or too large.
    OutOfRange,
    /// A point or a piece appears twice.
    Repeated,
    /// The text is well formed, but describes nothing that exists.
    Impossible,
    /// The text is past a limit.
    Budget(BudgetError),
}

impl ParseError {
    /// `span` is in bytes, and starts and ends on character boundaries of `text`.
    pub(crate) fn new(text: &str, span: Range<usize>, kind: ParseErrorKind, cause: impl Into<String>) -> Self {
        let (before, after) = text.split_at(span.start);
        let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let lead = before.rsplit(['\n', '\r']).next().unwrap_or_default().trim_start_matches('\u{feff}');
        let column = 1 + lead.chars().count();

        let printable = |c: char| if c.is_control() || super::is_space(c) { ' ' } else { c };
        let indent = (column - 1).min(CONTEXT);
        let rest = after.chars().take_while(|c| !matches!(c, '\n' | '\r')).take(CONTEXT);
        let shown: String = lead.chars().skip(column - 1 - indent).chain(rest.clone()).map(printable).collect();
        let carets = text[span.clone()].chars().zip(rest).count().max(1);
        let excerpt = format!("  {shown}\n  {}{}", " ".repeat(indent), "^".repeat(carets));
        Self(Box::new(Fault { kind, span, line, column, cause: cause.into(), excerpt }))
    }

    pub(crate) fn over_budget(text: &str, span: Range<usize>, error: BudgetError) -> Self {
        let cause = error.to_string();
        Self::new(text, span, ParseErrorKind::Budget(error), cause)
    }

    /// The kind of fault.
    #[must_use]
    pub fn kind(&self) -> &ParseErrorKind {
        &self.0.kind
    }

    /// The bytes of the text that are at fault.
    #[must_use]
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }

    /// The line of the fault, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column of the fault, in characters from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The cause in words, without the place.
    #[must_use]
    pub fn reason(&self) -> &str {
        &self.0.cause
    }
}

/// A user's text for a message: in backticks, cut short, and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    let escaped = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let start: String = text.chars().take(CONTEXT).map(escaped).collect();
    let cut = if text.chars().nth(CONTEXT).is_some() { "…" } else { "" };
    format!("`{start}{cut}`")
}
