//! Reads cycles, in our text and in GAP's.

use super::{Perm, cycles::CycleProduct};
use crate::{
    budget::{Budget, Limit},
    text::{Cursor, ParseError, ParseErrorKind, is_line_end, is_space},
};

/// No point has this number, since there are at most `u32::MAX` of them.
const END_OF_CYCLE: u32 = u32::MAX;

/// The cycles of one permutation, checked for form and size but not yet multiplied.
///
/// A few bytes of text can name a point in the millions, so a whole text is measured before any of it is built.
pub(crate) struct Cycles {
    /// The points of each cycle, and then [`END_OF_CYCLE`].
    points: Vec<u32>,
}

impl Cycles {
    pub(crate) fn product(&self) -> Perm {
        let mut product = CycleProduct::default();
        for &point in &self.points {
            match point {
                END_OF_CYCLE => product.close_cycle(),
                _ => product.push(point as usize).expect("the reader refuses a repeat"),
            }
        }
        product.finish()
    }
}

pub(crate) struct CycleReader<'a> {
    pub(crate) cursor: Cursor<'a>,
    budget: &'a Budget,
    most_points: u64,
    first_point: u64,
    bytes_needed: u64,
    /// A bit for each point of the cycle that is being read.
    in_cycle: Vec<u64>,
}

impl<'a> CycleReader<'a> {
    pub(super) fn counting_from_zero(text: &'a str, budget: &'a Budget) -> Self {
        let most_points = Perm::most_points(budget) as u64;
        Self { cursor: Cursor::new(text), budget, most_points, first_point: 0, bytes_needed: 0, in_cycle: Vec::new() }
    }

    pub(crate) fn for_gap(text: &'a str, budget: &'a Budget) -> Self {
        Self { first_point: 1, ..Self::counting_from_zero(text, budget) }
    }

    /// The whole text as one permutation.
    pub(super) fn single(mut self) -> Result<Perm, ParseError> {
        self.skip_blanks();
        self.skip_assignment();
        let cycles = self.cycles(false)?;
        self.end()?;
        Ok(cycles.product())
    }

    /// Cycles side by side or joined by `*`. With `one_line`, a bare line end stops them.
    pub(crate) fn cycles(&mut self, one_line: bool) -> Result<Cycles, ParseError> {
        let start = self.cursor.offset();
        let mut cycles = Cycles { points: Vec::new() };
        loop {
            self.cycle(&mut cycles)?;
            let line_ended = self.skip_blanks();
            if self.eat("*") {
                continue;
            }
            if self.cursor.peek() != Some('(') || (one_line && line_ended) {
                break;
            }
        }
        let extent =
            cycles.points.iter().filter(|&&point| point != END_OF_CYCLE).max().map_or(0, |&last| u64::from(last) + 1);
        self.bytes_needed = self.bytes_needed.saturating_add(Perm::bytes_for(extent));
        let span = start..self.cursor.offset();
        let admitted = self.budget.admit(Limit::Memory, self.bytes_needed);
        admitted.map_err(|error| ParseError::over_budget(self.cursor.text(), span, error))?;
        Ok(cycles)
    }

    fn cycle(&mut self, cycles: &mut Cycles) -> Result<(), ParseError> {
        let (open, first) = (self.cursor.offset(), cycles.points.len());
        if !self.eat("(") {
            return Err(self.cursor.expected("`(` to start a cycle"));
        }
        while self.cursor.peek() != Some(')') {
            if self.cursor.peek().is_none() {
                return Err(self.cursor.unclosed(open));
            }
            cycles.points.push(self.point()?);
            self.skip_blanks();
            if self.eat(",") && self.cursor.peek() == Some(')') {
                return Err(self.cursor.expected("a point after the comma"));
            }
        }
        self.cursor.eat(")");
        cycles.points[first..].iter().for_each(|&point| self.in_cycle[point as usize / 64] = 0);
        cycles.points.push(END_OF_CYCLE);
        Ok(())
    }

    fn point(&mut self) -> Result<u32, ParseError> {
        let start = self.cursor.offset();
        let mut number = None;
        while let Some(digit) = self.next_char_if(|c| c.is_ascii_digit()) {
            number = Some(number.unwrap_or(0u64).saturating_mul(10).saturating_add(u64::from(digit as u8 - b'0')));
        }
        let number = number.ok_or_else(|| self.cursor.expected("a point or `)`"))?;
        let span = start..self.cursor.offset();
        let Some(point) = number.checked_sub(self.first_point) else {
            return Err(self.cursor.error_since(start, ParseErrorKind::OutOfRange, "GAP's points count from 1"));
        };
        if point >= self.most_points {
            let admitted = Perm::admit_points(point.saturating_add(1), self.budget);
            admitted.map_err(|error| ParseError::over_budget(self.cursor.text(), span, error))?;
        }
        let (word, bit) = (point as usize / 64, 1 << (point % 64));
        self.in_cycle.resize(self.in_cycle.len().max(word + 1), 0);
        if self.in_cycle[word] & bit != 0 {
            let cause = format!("point {number} appears twice in one cycle");
            return Err(self.cursor.error_since(start, ParseErrorKind::Repeated, cause));
        }
        self.in_cycle[word] |= bit;
        Ok(point as u32)
    }

    /// A backslash and the line end after it vanish anywhere, even inside a number.
    fn next_char_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        while self.cursor.peek() == Some('\\') && ["\\\r\n", "\\\n", "\\\r"].iter().any(|end| self.cursor.eat(end)) {}
        self.cursor.eat_if(wanted)
    }

    /// Skips spaces and comments, and says whether a line ended among them.
    pub(crate) fn skip_blanks(&mut self) -> bool {
        let mut line_ended = false;
        while let Some(c) = self.next_char_if(|c| is_space(c) || c == '#') {
            line_ended |= is_line_end(c);
            if c == '#' {
                self.cursor.skip_line();
            }
        }
        line_ended
    }

    /// Takes `token` and the blanks after it, or nothing.
    pub(crate) fn eat(&mut self, token: &str) -> bool {
        let before = self.cursor;
        let found = token.chars().all(|wanted| self.next_char_if(|c| c == wanted).is_some());
        if found {
            self.skip_blanks();
        } else {
            self.cursor = before;
        }
        found
    }

    /// Skips `name :=`, and the prompt of a pasted GAP transcript.
    pub(crate) fn skip_assignment(&mut self) {
        self.eat("gap>");
        let before = self.cursor;
        while self.next_char_if(|c| c.is_ascii_alphanumeric() || c == '_').is_some() {}
        let named = self.cursor.offset() > before.offset();
        self.skip_blanks();
        if !(named && self.eat(":=")) {
            self.cursor = before;
        }
    }

    /// Takes the `bracket` that closes the one at `open`.
    pub(crate) fn close(&mut self, open: usize, bracket: &str) -> Result<(), ParseError> {
        match self.cursor.peek() {
            None => Err(self.cursor.unclosed(open)),
            _ if self.eat(bracket) => Ok(()),
            _ => Err(self.cursor.expected(&format!("a permutation, `,` or `{bracket}`"))),
        }
    }

    pub(crate) fn end(&mut self) -> Result<(), ParseError> {
        while self.eat(";") {}
        if self.cursor.peek().is_some() { Err(self.cursor.expected("the end of the text")) } else { Ok(()) }
    }
}
