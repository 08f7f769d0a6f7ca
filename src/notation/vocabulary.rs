//! What the parser needs to know of a puzzle's moves.

use super::Move;
use std::collections::HashSet;

/// The most letters in the name of a move. Cutting a run of letters into names costs the square of this for each letter.
pub(crate) const LONGEST_NAME: usize = 64;

pub(crate) trait Vocabulary {
    /// Whether some move has this family. It decides where a run of letters is cut.
    fn has_family(&self, family: &str) -> bool;

    /// No family has more bytes than this.
    fn longest_family(&self) -> usize;

    /// The move to record for a written one of a known family, or why the puzzle lacks it.
    fn accept(&self, turn: Move) -> Result<Move, String>;

    /// Whether digits between two letters always end the first move, as on the 3×3×3.
    fn digits_are_amounts(&self) -> bool {
        false
    }

    /// The move that this family stands for with `++` after it, as in a megaminx scramble. `--` is its inverse.
    fn doubled_sign(&self, _family: &str) -> Option<Move> {
        None
    }
}

/// Takes each run of letters as one name.
pub(super) struct AnyName;

impl Vocabulary for AnyName {
    fn has_family(&self, _: &str) -> bool {
        true
    }

    fn longest_family(&self) -> usize {
        usize::MAX
    }

    fn accept(&self, turn: Move) -> Result<Move, String> {
        Ok(turn)
    }
}

/// A user's list of families, none of which takes a layer.
pub(super) struct Listed<'a> {
    families: HashSet<&'a str>,
    longest: usize,
}

impl<'a> Listed<'a> {
    pub(super) fn new(names: &[&'a str]) -> Self {
        Self {
            families: names.iter().copied().collect(),
            longest: names.iter().map(|name| name.len()).max().unwrap_or(0),
        }
    }
}

impl Vocabulary for Listed<'_> {
    fn has_family(&self, family: &str) -> bool {
        self.families.contains(family)
    }

    fn longest_family(&self) -> usize {
        self.longest
    }

    fn accept(&self, turn: Move) -> Result<Move, String> {
        if turn.inner_layer().is_none() { Ok(turn) } else { Err("these moves take no layer number".into()) }
    }
}
