//! The symbols of a facelet string of any size, and the faces that they stand for.

use crate::{
    notation::FACES,
    text::{ParseError, ParseErrorKind, is_space, quoted},
};
use itertools::Itertools;
use std::ops::Range;

/// One symbol of a facelet string.
#[derive(Clone, Debug)]
pub(crate) struct Sticker {
    /// The face that its colour stands for, as an index into [`FACES`].
    pub(crate) face: usize,
    pub(crate) span: Range<usize>,
}

#[derive(Clone)]
struct Symbol {
    /// In lower case.
    colour: char,
    span: Range<usize>,
}

/// Reads the `6 * size * size` stickers of a cube. Whether they make up pieces is left to the caller.
///
/// `scheme` gives the symbols of U, R, F, D, L and B. Without it the centres do, and on even cubes those letters.
pub(crate) fn read_stickers(text: &str, size: usize, scheme: Option<&str>) -> Result<Vec<Sticker>, ParseError> {
    let area = size * size;
    let stated = scheme.map(read_scheme).transpose()?;
    let found = exactly(text, 6 * area, &format!("a {size}×{size}×{size} cube has {} facelets", 6 * area))?;
    let (colours, unknown) = match stated {
        Some(colours) => (colours, "is not in the colour scheme"),
        None if size % 2 == 1 => {
            let centres = found.iter().skip(area / 2).step_by(area);
            (distinct(text, centres, "centres")?, "is the colour of no centre")
        }
        None => (read_scheme(&FACES.concat())?, "is none of U, R, F, D, L and B; an even cube needs those or a scheme"),
    };
    let sticker = |Symbol { colour, span }| match colours.iter().position(|&known| known == colour) {
        Some(face) => Ok(Sticker { face, span }),
        None => {
            let cause = format!("{} {unknown}", quoted(&text[span.clone()]));
            Err(ParseError::new(text, span, ParseErrorKind::UnknownName, cause))
        }
    };
    found.into_iter().map(sticker).collect()
}

fn read_scheme(scheme: &str) -> Result<Vec<char>, ParseError> {
    distinct(scheme, exactly(scheme, 6, "a colour scheme has 6 symbols, for U, R, F, D, L and B")?.iter(), "faces")
}

fn symbols(text: &str) -> impl Iterator<Item = Symbol> {
    // Coloured squares are often pasted with a variation selector after them.
    let written = text.char_indices().filter(|&(_, c)| !is_space(c) && !matches!(c, ',' | '\u{fe0e}' | '\u{fe0f}'));
    written.map(|(at, c)| Symbol { colour: c.to_lowercase().next().unwrap_or(c), span: at..at + c.len_utf8() })
}

fn exactly(text: &str, wanted: usize, rule: &str) -> Result<Vec<Symbol>, ParseError> {
    let count = symbols(text).count();
    if count == wanted {
        return Ok(symbols(text).collect());
    }
    let mut cause = format!("{rule}, and this text has {count}");
    let span = match stray_mark(text) {
        Some(Symbol { span, .. }) if count > wanted => {
            cause +=
                &format!("; {} counts as one, since only spaces and commas are skipped", quoted(&text[span.clone()]));
            span
        }
        _ => symbols(text).nth(wanted).map_or(text.trim_end().len()..text.trim_end().len(), |extra| extra.span),
    };
    Err(ParseError::new(text, span, ParseErrorKind::Unexpected, cause))
}

/// Punctuation among letters or digits, which was probably not meant as a colour.
fn stray_mark(text: &str) -> Option<Symbol> {
    symbols(text).find(|symbol| symbol.colour.is_alphanumeric())?;
    symbols(text).find(|symbol| !symbol.colour.is_alphanumeric())
}

/// The colours of the six faces.
fn distinct<'a>(text: &str, faces: impl Iterator<Item = &'a Symbol>, what: &str) -> Result<Vec<char>, ParseError> {
    let mut colours = Vec::new();
    for (face, Symbol { colour, span }) in FACES.iter().zip(faces) {
        if let Some((earlier, _)) = colours.iter().find_position(|&known| known == colour) {
            let cause = format!("the {what} {} and {face} are both {}", FACES[earlier], quoted(&text[span.clone()]));
            return Err(ParseError::new(text, span.clone(), ParseErrorKind::Repeated, cause));
        }
        colours.push(*colour);
    }
    Ok(colours)
}
