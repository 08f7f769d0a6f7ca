//! States and moves as text.

use super::{CardanRings, RingMove, RingsState};
use crate::text::{Cursor, ParseError, ParseErrorKind, is_space, padded};
use std::{fmt, str::FromStr};

const NO_RINGS: &str = "-";

impl fmt::Display for RingsState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |ring| if self.is_on(ring) { '1' } else { '0' };
        padded(f, |out| match self.rings {
            0 => out.write_str(NO_RINGS),
            rings => (1..=rings).rev().try_for_each(|ring| out.write_char(digit(ring))),
        })
    }
}

impl fmt::Debug for RingsState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for RingsState {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut cursor = Cursor::new(text);
        cursor.skip_spaces();
        let is_bare = cursor.eat(NO_RINGS);
        let digits = cursor.eat_while(|c| is_space(c) || (!is_bare && matches!(c, '0' | '1')));
        if cursor.peek().is_some() || (digits.is_empty() && !is_bare) {
            return Err(cursor.expected(if is_bare { "the end" } else { "1 for a ring that is on, or 0" }));
        }
        Self::new(digits.chars().rev().filter(char::is_ascii_digit).map(|digit| digit == '1'))
            .map_err(|error| cursor.error_since(0, ParseErrorKind::OutOfRange, error.to_string()))
    }
}

impl fmt::Display for RingMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |out| match self {
            Self::On(ring) => write!(out, "{ring} on"),
            Self::Off(ring) => write!(out, "{ring} off"),
        })
    }
}

impl FromStr for RingMove {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut cursor = Cursor::new(text);
        cursor.skip_spaces();
        let start = cursor.offset();
        let ring = cursor.number().ok_or_else(|| cursor.expected("the number of a ring"))?;
        if !(1..=CardanRings::MAX_RINGS as u64).contains(&ring) {
            let cause = format!("rings count from 1 to at most {}", CardanRings::MAX_RINGS);
            return Err(cursor.error_since(start, ParseErrorKind::OutOfRange, cause));
        }
        cursor.skip_spaces();
        let before_word = cursor;
        let turn = match cursor.eat_while(char::is_alphabetic).to_ascii_lowercase().as_str() {
            "on" => Self::On(ring as usize),
            "off" => Self::Off(ring as usize),
            _ => return Err(before_word.expected("`on` or `off`")),
        };
        cursor.skip_spaces();
        if cursor.peek().is_some() { Err(cursor.expected("the end")) } else { Ok(turn) }
    }
}

#[cfg(feature = "serde")]
crate::text::serde_as_text!(RingsState, str::parse::<RingsState>);
#[cfg(feature = "serde")]
crate::text::serde_as_text!(RingMove, str::parse::<RingMove>);
