//! A cube as piece cycles, such as `(UB UR)+ (UF)+`, in and out.

use super::{
    Cubie, CubieCube,
    layout::{CENTRES, FACELETS, face_letter},
    pieces::sticker_name,
};
use crate::{
    perm::{GroupElement, Perm, Permutation},
    text::{Cursor, ParseError, ParseErrorKind, is_space, quoted},
};
use itertools::Itertools;
use std::{array, fmt, slice, str::FromStr, sync::LazyLock};

/// Edges, corners and then centres, each kind in the order of printing: the U layer, the D layer, the rest.
static PIECES: LazyLock<Vec<&[usize]>> = LazyLock::new(|| {
    let rank =
        |piece: &Cubie| (piece.facelets().len(), "UDFB".find(face_letter(piece.facelets()[0])), piece.to_string());
    Cubie::all().sorted_by_key(rank).map(Cubie::facelets).chain(CENTRES.iter().map(slice::from_ref)).collect()
});

/// The piece that a facelet is on, and which of its sides it is.
fn locate(facelet: usize) -> (&'static [usize], usize) {
    let found = PIECES.iter().find_map(|&piece| Some((piece, piece.iter().position(|&own| own == facelet)?)));
    found.expect("every facelet is on a piece")
}

/// `perm` must keep the pieces whole. Centres that move are shown too, as in `(U F D B)`.
pub(super) fn piece_cycles(perm: &Perm) -> String {
    let (mut cycles, mut seen) = (Vec::new(), [false; FACELETS]);
    for start in PIECES.iter().map(|piece| piece[0]).filter(|&start| perm.image(start) != start) {
        let (mut names, mut sticker) = (Vec::new(), start);
        while !seen[sticker] {
            let piece = locate(sticker).0;
            piece.iter().for_each(|&facelet| seen[facelet] = true);
            names.push(sticker_name(piece, sticker));
            sticker = perm.image(sticker);
        }
        if !names.is_empty() {
            cycles.push(format!("({}){}", names.join(" "), ["", "+", "-"][locate(sticker).1]));
        }
    }
    if cycles.is_empty() { "()".into() } else { cycles.join(" ") }
}

impl fmt::Display for CubieCube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&piece_cycles(&self.to_perm()))
    }
}

impl fmt::Debug for CubieCube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for CubieCube {
    type Err = ParseError;

    /// Reads piece cycles. Those that overlap multiply from left to right, as a [`Perm`]'s do.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut cursor, mut cube) = (Cursor::new(text), Self::identity());
        cursor.skip_spaces();
        if cursor.peek() != Some('(') {
            return Err(cursor.expected("piece cycles such as `(UF UR)+` (`from_facelets` reads facelet strings)"));
        }
        while cursor.peek().is_some() {
            cube *= read_cycle(&mut cursor)?;
            skip_separators(&mut cursor);
        }
        Ok(cube)
    }
}

#[cfg(feature = "serde")]
crate::text::serde_as_text!(CubieCube, CubieCube::from_str);

fn skip_separators(cursor: &mut Cursor<'_>) {
    cursor.eat_while(|c| c == ',' || is_space(c));
}

fn read_cycle(cursor: &mut Cursor<'_>) -> Result<CubieCube, ParseError> {
    let stickers = read_bracket(cursor)?;
    cursor.skip_spaces();
    let sign = cursor.eat_if(|c| !stickers.is_empty() && matches!(c, '+' | '₊' | '⁺' | '-' | '−' | '–' | '₋' | '⁻'));
    let mut images: [usize; FACELETS] = array::from_fn(|facelet| facelet);
    for (index, &(from, from_side)) in stickers.iter().enumerate() {
        let (to, to_side) = stickers[(index + 1) % stickers.len()];
        let turned = match sign.filter(|_| index + 1 == stickers.len()) {
            None => 0,
            Some('+' | '₊' | '⁺') => 1,
            Some(_) => to.len() - 1,
        };
        (0..to.len())
            .for_each(|side| images[from[(from_side + side) % to.len()]] = to[(to_side + turned + side) % to.len()]);
    }
    Ok(CubieCube::ignoring_centres(&Perm::from_fn(FACELETS, |facelet| images[facelet])).expect("whole pieces move"))
}

/// Each name between round brackets, as a piece and one of its sides.
fn read_bracket(cursor: &mut Cursor<'_>) -> Result<Vec<(&'static [usize], usize)>, ParseError> {
    let open = cursor.offset();
    cursor.eat_if(|c| c == '(').ok_or_else(|| cursor.expected("`(`"))?;
    let mut stickers: Vec<(&[usize], usize)> = Vec::new();
    loop {
        skip_separators(cursor);
        let start = cursor.offset();
        let name = cursor.eat_while(char::is_alphanumeric);
        let (kind, fault) = match named(name) {
            Some((piece, _)) if stickers.iter().any(|&(earlier, _)| earlier == piece) => {
                (ParseErrorKind::Repeated, "is in this cycle already")
            }
            Some((piece, _)) if stickers.first().is_some_and(|(first, _)| first.len() != piece.len()) => {
                (ParseErrorKind::Impossible, "cannot be here: edges and corners do not change places")
            }
            Some(sticker) => {
                stickers.push(sticker);
                continue;
            }
            None if !name.is_empty() => (ParseErrorKind::UnknownName, "is no edge or corner"),
            None if cursor.eat(")") => return Ok(stickers),
            None if cursor.peek().is_some() => return Err(cursor.expected("a piece or `)`")),
            None => return Err(cursor.unclosed(open)),
        };
        return Err(cursor.error_since(start, kind, format!("{} {fault}", quoted(name))));
    }
}

/// The first letter picks the side, and the others may come in any order.
fn named(name: &str) -> Option<(&'static [usize], usize)> {
    let is_on = |letter: u8, facelet: usize| face_letter(facelet).as_bytes() == [letter.to_ascii_uppercase()];
    let piece = Cubie::all().map(Cubie::facelets).find(|piece| {
        piece.len() == name.len() && piece.iter().all(|&facelet| name.bytes().any(|letter| is_on(letter, facelet)))
    })?;
    Some((piece, piece.iter().position(|&facelet| is_on(name.as_bytes()[0], facelet))?))
}
