//! A 3×3×3 from whichever text the user has.

use crate::{
    Outcome,
    request::{Format, Request},
};
use permuzzle::prelude::*;

/// More bare letters than this are taken for facelets, so that a mistyped cube is not read as a scramble.
const MOST_BARE_TURNS: usize = 40;

pub fn read(request: &Request) -> Outcome<CubieCube> {
    let text = &request.position;
    match request.format {
        Some(Format::Scramble) => scrambled(text),
        Some(Format::Facelets) => Ok(CubieCube::from_facelets(text)?),
        Some(Format::Cycles) => Ok(text.parse()?),
        None => match CubieCube::from_facelets(text) {
            Ok(cube) => Ok(cube),
            Err(error) if looks_like_facelets(text) => Err(format!("{error}\n(for a scramble, add --scramble)").into()),
            Err(_) => scrambled(text),
        },
    }
}

fn scrambled(text: &str) -> Outcome<CubieCube> {
    Ok(CubieCube::from_scramble(&text.parse()?)?)
}

fn looks_like_facelets(text: &str) -> bool {
    let symbols: Vec<char> = text.chars().filter(|&c| !c.is_whitespace() && c != ',').collect();
    let letters = symbols.iter().filter(|c| c.is_ascii_alphabetic()).count();
    symbols.len() > MOST_BARE_TURNS && (letters == 0 || symbols.len() - letters <= 2)
}
