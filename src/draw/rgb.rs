//! One colour, and its text.

use crate::text::{Cursor, ParseError, ParseErrorKind, padded, quoted};
use itertools::Itertools;
use std::{fmt, str::FromStr};

/// With the values that CSS gives them.
const NAMES: [(&str, u32); 15] = [
    ("black", 0x000000),
    ("blue", 0x0000ff),
    ("brown", 0xa52a2a),
    ("cyan", 0x00ffff),
    ("gray", 0x808080),
    ("green", 0x008000),
    ("grey", 0x808080),
    ("lime", 0x00ff00),
    ("magenta", 0xff00ff),
    ("orange", 0xffa500),
    ("pink", 0xffc0cb),
    ("purple", 0x800080),
    ("red", 0xff0000),
    ("white", 0xffffff),
    ("yellow", 0xffff00),
];

/// A colour in sRGB.
///
/// It prints as `#ff8800`, and parses from that, from `#f80`, or from a plain CSS name such as `orange`. With the
/// `serde` feature it is stored as that text.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgb([u8; 3]);

impl Rgb {
    pub(super) const INK: Self = Self::hex(0x18181c);
    pub(super) const PAPER: Self = Self::hex(0xf5f4f0);
    pub(super) const SHADE: Self = Self::hex(0x36363d);
    pub(super) const WOOD: Self = Self::hex(0xc79a62);
    pub(super) const WHITE: Self = Self::hex(0xffffff);

    /// The colour with these channels.
    #[must_use]
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue])
    }

    pub(super) const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self::new(red, green, blue)
    }

    /// Red, green and blue.
    #[must_use]
    pub const fn channels(self) -> [u8; 3] {
        self.0
    }

    /// A colour in which text can be read on this one.
    pub(super) fn contrast(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1300 { Self::INK } else { Self::WHITE }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |out| write!(out, "#{:02x}", self.0.iter().format("")))
    }
}

impl fmt::Debug for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn read_digits(cursor: &mut Cursor<'_>) -> Result<Rgb, ParseError> {
    let start = cursor.offset() - 1;
    let digits = cursor.eat_while(|c| c.is_ascii_hexdigit());
    let repeats = match digits.len() {
        3 => 2,
        6 => 1,
        _ => return Err(cursor.error_since(start, ParseErrorKind::Unexpected, "`#` takes 3 or 6 hexadecimal digits")),
    };
    let nibbles = digits.chars().filter_map(|c| c.to_digit(16)).flat_map(|digit| std::iter::repeat_n(digit, repeats));
    Ok(Rgb::hex(nibbles.fold(0, |code, digit| code << 4 | digit)))
}

fn read_name(cursor: &mut Cursor<'_>) -> Result<Rgb, ParseError> {
    let start = cursor.offset();
    let name = cursor.eat_while(char::is_alphanumeric);
    match NAMES.iter().find(|known| known.0.eq_ignore_ascii_case(name)) {
        Some(&(_, code)) => Ok(Rgb::hex(code)),
        None if name.is_empty() => Err(cursor.expected("a colour, such as `#ff8800` or `orange`")),
        None => {
            let names = NAMES.iter().map(|known| known.0).format(", ");
            let cause = format!("no colour is called {}; write `#rrggbb` or one of {names}", quoted(name));
            Err(cursor.error_since(start, ParseErrorKind::UnknownName, cause))
        }
    }
}

impl FromStr for Rgb {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut cursor = Cursor::new(text);
        cursor.skip_spaces();
        let colour = if cursor.eat("#") { read_digits(&mut cursor)? } else { read_name(&mut cursor)? };
        cursor.skip_spaces();
        if cursor.peek().is_some() { Err(cursor.expected("the end")) } else { Ok(colour) }
    }
}

#[cfg(feature = "serde")]
crate::text::serde_as_text!(Rgb, str::parse::<Rgb>);
