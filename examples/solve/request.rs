//! The command line.

use crate::Outcome;
use std::{fmt::Display, io, str::FromStr, time::Duration};

pub const USAGE: &str = "\
usage: solve [OPTION]... POSITION

POSITION is a scramble such as \"R U F'\", or a cube's facelets in the order U R F D L B. With `-` it is read from standard
input.

  --method lesson       the Zalgallers' method step by step (the default for the whole 3×3×3)
  --method two-phase    the 3×3×3 in few turns
  --method word         any puzzle, in a short word (the default for the others)
  --method table        a small puzzle in the fewest steps
  --method commutator   one commutator, for a position in which few pieces are wrong

  --puzzle NAME         cube3 (the default), cube2, cube4, ..., pyraminx, skewb, megaminx, fto or icosamate
  --moves \"R U\"         solve with these moves only
  --turns N             the most turns for two-phase (the default is 20)
  --seconds N           give up a stage of the work after this long

  --scramble            read POSITION as a scramble, whatever it looks like
  --facelets            read it as facelets
  --cycles              read it as a 3×3×3's piece cycles, such as \"(UF)+ (UR)+\"";

const CUBE: &str = "cube3";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Scramble,
    Facelets,
    Cycles,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Lesson,
    TwoPhase,
    Word,
    Table,
    Commutator,
}

#[derive(Default)]
pub struct Request {
    pub position: String,
    pub format: Option<Format>,
    pub moves: Option<String>,
    pub turns: Option<usize>,
    pub time: Option<Duration>,
    method: Option<Method>,
    puzzle: Option<String>,
}

impl Request {
    /// `None` asks for help.
    pub fn from_arguments(mut arguments: impl Iterator<Item = String>) -> Outcome<Option<Self>> {
        let (mut words, mut request) = (Vec::new(), Self::default());
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "-h" | "--help" => return Ok(None),
                "--scramble" => request.format = Some(Format::Scramble),
                "--facelets" => request.format = Some(Format::Facelets),
                "--cycles" => request.format = Some(Format::Cycles),
                "--method" => request.method = Some(value(&argument, arguments.next())?),
                "--puzzle" => request.puzzle = Some(value(&argument, arguments.next())?),
                "--moves" => request.moves = Some(value(&argument, arguments.next())?),
                "--turns" => request.turns = Some(value(&argument, arguments.next())?),
                "--seconds" => request.time = Some(Duration::try_from_secs_f64(value(&argument, arguments.next())?)?),
                "-" => words.push(io::read_to_string(io::stdin())?),
                option if option.starts_with("--") => return Err(format!("unknown option {option}\n\n{USAGE}").into()),
                _ => words.push(argument),
            }
        }
        if words.is_empty() {
            return Err(format!("no position is given\n\n{USAGE}").into());
        }
        request.position = words.join(" ");
        request.check()?;
        Ok(Some(request))
    }

    fn check(&self) -> Result<(), &'static str> {
        if matches!(self.method(), Method::Lesson | Method::TwoPhase) && !self.is_plain_cube() {
            Err("this method is for the 3×3×3 with all six faces; try --method word")
        } else if self.turns.is_some() && self.method() != Method::TwoPhase {
            Err("--turns is for --method two-phase")
        } else if self.format == Some(Format::Cycles) && !self.is_cube() {
            Err("--cycles is for the 3×3×3")
        } else {
            Ok(())
        }
    }

    pub fn method(&self) -> Method {
        self.method.unwrap_or(if self.is_plain_cube() { Method::Lesson } else { Method::Word })
    }

    pub fn puzzle(&self) -> &str {
        self.puzzle.as_deref().unwrap_or(CUBE)
    }

    pub fn is_cube(&self) -> bool {
        self.puzzle() == CUBE
    }

    pub fn is_plain_cube(&self) -> bool {
        self.is_cube() && self.moves.is_none()
    }
}

fn value<T: FromStr<Err: Display>>(option: &str, text: Option<String>) -> Outcome<T> {
    let text = text.ok_or_else(|| format!("{option} needs a value"))?;
    Ok(text.parse().map_err(|error| format!("{option} {text}: {error}"))?)
}

impl FromStr for Method {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "lesson" => Ok(Self::Lesson),
            "two-phase" => Ok(Self::TwoPhase),
            "word" => Ok(Self::Word),
            "table" => Ok(Self::Table),
            "commutator" => Ok(Self::Commutator),
            _ => Err("the methods are lesson, two-phase, word, table and commutator"),
        }
    }
}
