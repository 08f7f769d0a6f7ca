//! The command line.

use crate::Outcome;
use std::io;

pub const USAGE: &str = "\
usage: solve [OPTION] POSITION

POSITION is a scramble such as \"R U F'\", or 54 facelets in the order U R F D L B. With `-` it is read from standard input.

  --scramble   read it as a scramble, whatever it looks like
  --facelets   read it as facelets
  --cycles     read it as piece cycles, such as \"(UF)+ (UR)+\"";

#[derive(Clone, Copy)]
pub enum Format {
    Scramble,
    Facelets,
    Cycles,
}

pub struct Request {
    pub position: String,
    pub format: Option<Format>,
}

impl Request {
    /// `None` asks for help.
    pub fn from_arguments(arguments: impl Iterator<Item = String>) -> Outcome<Option<Self>> {
        let (mut words, mut format) = (Vec::new(), None);
        for argument in arguments {
            match argument.as_str() {
                "-h" | "--help" => return Ok(None),
                "--scramble" => format = Some(Format::Scramble),
                "--facelets" => format = Some(Format::Facelets),
                "--cycles" => format = Some(Format::Cycles),
                "-" => words.push(io::read_to_string(io::stdin())?),
                option if option.starts_with("--") => return Err(format!("unknown option {option}\n\n{USAGE}").into()),
                _ => words.push(argument),
            }
        }
        if words.is_empty() {
            return Err(format!("no position is given\n\n{USAGE}").into());
        }
        Ok(Some(Self { position: words.join(" "), format }))
    }
}
