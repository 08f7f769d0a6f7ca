//! What the parser needs to know of a puzzle's moves.

use super::Move;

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
