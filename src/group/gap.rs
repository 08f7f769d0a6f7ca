//! A group in GAP's text.

use super::{PermGroup, PermutationGroup};
use crate::{
    budget::Budget,
    perm::{CycleReader, Cycles, GroupElement, Perm},
    text::{ParseError, ParseErrorKind},
};
use itertools::Itertools;

impl PermGroup {
    /// Reads a group as GAP prints it or takes it, with points counted from 1: `Group((1,2), (1,2,3))` or
    /// `Group([ … ])`, perhaps as `name := …;;`. A bare list will do too, and so will one generator on each line.
    ///
    /// # Errors
    /// If the text is none of these, or is past [`Limit::Points`](crate::budget::Limit::Points) or
    /// [`Limit::Memory`](crate::budget::Limit::Memory).
    pub fn from_gap(text: &str) -> Result<Self, ParseError> {
        Self::from_gap_within(text, &Budget::new())
    }

    /// [`from_gap`](Self::from_gap) under your own budget.
    ///
    /// # Errors
    /// As for `from_gap`.
    pub fn from_gap_within(text: &str, budget: &Budget) -> Result<Self, ParseError> {
        let reader = &mut CycleReader::for_gap(text, budget);
        reader.skip_blanks();
        reader.skip_assignment();
        let generators = match reader.cursor.peek() {
            Some('[') => list(reader, "[", "]")?,
            Some('(') => bare(reader)?,
            _ if reader.eat("GroupWithGenerators") || reader.eat("Group") => arguments(reader)?,
            _ => return Err(reader.cursor.expected("`Group(`, a list or a permutation")),
        };
        reader.end()?;
        Ok(Self::new(generators.iter().map(Cycles::product)))
    }

    pub(super) fn gap_text(&self) -> String {
        match self.generators() {
            [] => "Group([], ())".into(),
            generators => format!("Group([ {} ])", generators.iter().map(Perm::to_gap).join(", ")),
        }
    }
}

/// `(a, b)`, `([a, b])` or `([a, b], ())`.
fn arguments(reader: &mut CycleReader<'_>) -> Result<Vec<Cycles>, ParseError> {
    let before = reader.cursor;
    if !(reader.eat("(") && reader.cursor.peek() == Some('[')) {
        reader.cursor = before;
        return list(reader, "(", ")");
    }
    let generators = list(reader, "[", "]")?;
    if reader.eat(",") {
        let start = reader.cursor.offset();
        let identity = reader.cycles(false)?;
        if !identity.product().is_identity() {
            let cause = "only the identity `()` can follow the list of generators";
            return Err(reader.cursor.error_since(start, ParseErrorKind::Unexpected, cause));
        }
    }
    reader.close(before.offset(), ")")?;
    Ok(generators)
}

fn list(reader: &mut CycleReader<'_>, open: &str, close: &str) -> Result<Vec<Cycles>, ParseError> {
    let start = reader.cursor.offset();
    if !reader.eat(open) {
        return Err(reader.cursor.expected(&format!("`{open}`")));
    }
    let mut generators = Vec::new();
    while reader.cursor.peek() == Some('(') {
        generators.push(reader.cycles(false)?);
        if !reader.eat(",") {
            break;
        }
    }
    reader.close(start, close)?;
    Ok(generators)
}

/// Generators with commas between them, or line ends. GAP wraps long permutations, so a mix has two readings.
fn bare(reader: &mut CycleReader<'_>) -> Result<Vec<Cycles>, ParseError> {
    let (mut generators, mut commas, mut line_ends) = (Vec::new(), false, false);
    while reader.cursor.peek() == Some('(') {
        generators.push(reader.cycles(true)?);
        let start = reader.cursor.offset();
        line_ends |= reader.cursor.peek() == Some('(');
        commas |= reader.eat(",");
        if commas && line_ends {
            let cause = "some generators end at a comma and others at a line end; use one, or put the list in `[ ]`";
            return Err(reader.cursor.error_since(start, ParseErrorKind::Ambiguous, cause));
        }
    }
    Ok(generators)
}
