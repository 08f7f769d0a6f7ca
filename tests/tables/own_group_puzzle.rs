//! A user's puzzle that asks for move tables.

use crate::agreement::agrees_with_plain_search;
use permuzzle::{prelude::*, search::TableError};

/// A move turns over the top of a stack of seven.
struct Pancakes {
    group: PermGroup,
    /// The sizes from this one up are reported as one colour.
    alike_from: usize,
}

fn flip(top: usize) -> Perm {
    Perm::from_images((0..top).rev()).unwrap()
}

fn pancakes(alike_from: usize) -> Pancakes {
    Pancakes { group: PermGroup::new((2..=7).map(flip)), alike_from }
}

impl Puzzle for Pancakes {
    type State = [usize; 7];
    type Move = usize;

    fn solved(&self) -> [usize; 7] {
        [0, 1, 2, 3, 4, 5, 6]
    }

    fn moves(&self) -> &[usize] {
        &[1, 2, 3, 4, 5, 6, 7, 7]
    }

    fn apply(&self, stack: &mut [usize; 7], &top: &usize) -> Result<(), IllegalMove> {
        stack[..top].reverse();
        Ok(())
    }

    fn numbering(&self) -> Option<Numbering<[usize; 7]>> {
        let alike_from = self.alike_from;
        Numbering::of_colourings(self, move |stack| stack.map(|size| size.min(alike_from)).to_vec())
    }
}

impl Reversible for Pancakes {
    fn undo(&self, &top: &usize) -> usize {
        top
    }
}

impl PermutationGroup for Pancakes {
    fn as_perm_group(&self) -> &PermGroup {
        &self.group
    }
}

impl GroupPuzzle for Pancakes {
    fn move_perm(&self, &top: &usize) -> Result<Perm, IllegalMove> {
        Ok(flip(top))
    }
}

#[test]
fn identity_and_repeated_moves_are_harmless() {
    agrees_with_plain_search(&pancakes(6));
}

#[test]
fn colours_that_say_too_little_are_caught() {
    assert!(matches!(DistanceTable::build(pancakes(5)), Err(TableError::WrongNumbering { .. })));
}
