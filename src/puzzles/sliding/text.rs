//! States and moves as text.

use super::{Slide, SlidingError, SlidingPuzzle, SlidingState};
use crate::text::{Cursor, ParseError, ParseErrorKind, is_line_end, is_space, padded};
use itertools::Itertools;
use std::{fmt, ops::Range, str::FromStr};

impl fmt::Display for SlidingState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = || self.tiles.chunks(self.width).map(|row| row.iter().format(" "));
        padded(f, |out| write!(out, "{}", rows().format(" / ")))
    }
}

impl fmt::Debug for SlidingState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn ends_row(c: char) -> bool {
    c == '/' || is_line_end(c)
}

fn is_gap(c: char) -> bool {
    is_space(c) || c == ','
}

/// Appends the tiles of one row, each with its place in the text.
fn read_row(cursor: &mut Cursor<'_>, tiles: &mut Vec<(usize, Range<usize>)>) -> Result<(), ParseError> {
    while cursor.peek().is_some_and(|c| !ends_row(c)) {
        let start = cursor.offset();
        let tile = cursor.eat_if(|c| matches!(c, '_' | '.')).map(|_| 0).or_else(|| cursor.number());
        let tile = tile.ok_or_else(|| cursor.expected("the number of a tile, or 0 for the blank"))?;
        if tile >= SlidingPuzzle::MAX_CELLS as u64 || tiles.len() == SlidingPuzzle::MAX_CELLS {
            let cause = format!("a board has at most {} cells", SlidingPuzzle::MAX_CELLS);
            return Err(cursor.error_since(start, ParseErrorKind::OutOfRange, cause));
        }
        tiles.push((tile as usize, start..cursor.offset()));
        if cursor.eat_while(|c| is_gap(c) && !ends_row(c)).is_empty() && cursor.peek().is_some_and(|c| !ends_row(c)) {
            return Err(cursor.expected("a space or the end of the row"));
        }
    }
    Ok(())
}

impl FromStr for SlidingState {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut cursor, mut tiles, mut width) = (Cursor::new(text), Vec::new(), None);
        loop {
            cursor.eat_while(|c| is_gap(c) || ends_row(c));
            if cursor.peek().is_none() {
                break;
            }
            let (start, before) = (cursor.offset(), tiles.len());
            read_row(&mut cursor, &mut tiles)?;
            let length = tiles.len() - before;
            let first = *width.get_or_insert(length);
            if length != first {
                let cause = format!("this row has {length} cells, and the first has {first}");
                return Err(cursor.error_since(start, ParseErrorKind::Impossible, cause));
            }
        }
        let width = width.ok_or_else(|| cursor.expected("the number of a tile"))?;
        Self::new(width, tiles.len() / width, tiles.iter().map(|(tile, _)| *tile)).map_err(|error| {
            let (kind, span) = match error {
                SlidingError::Repeated { cell, .. } => (ParseErrorKind::Repeated, tiles[cell].1.clone()),
                SlidingError::NoSuchTile { cell, .. } => (ParseErrorKind::OutOfRange, tiles[cell].1.clone()),
                _ => (ParseErrorKind::Impossible, 0..text.len()),
            };
            ParseError::new(text, span, kind, error.to_string())
        })
    }
}

impl Slide {
    const fn word(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

impl FromStr for Slide {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let word = text.trim_matches(is_space);
        Self::ALL.into_iter().find(|slide| slide.word().eq_ignore_ascii_case(word)).ok_or_else(|| {
            let start = text.len() - text.trim_start_matches(is_space).len();
            let cause = "a tile slides `up`, `down`, `left` or `right`";
            ParseError::new(text, start..start + word.len(), ParseErrorKind::UnknownName, cause)
        })
    }
}

#[cfg(feature = "serde")]
crate::text::serde_as_text!(SlidingState, str::parse::<SlidingState>);
#[cfg(feature = "serde")]
crate::text::serde_as_text!(Slide, str::parse::<Slide>);
