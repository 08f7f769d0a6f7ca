//! Reading a word from the table, in many ways at once.
//!
//! The target is first multiplied by many short words. Then at each level either what is left or its inverse can be
//! sifted, and only the ways that have been shortest so far go on.

use super::{
    WordTables,
    nearby::Nearby,
    recipe::Recipe,
    table::{Level, Table},
    word::Word,
};
use crate::{
    budget::{BudgetError, Limit, Meter},
    perm::{GroupElement, Perm, Permutation},
};
use itertools::Itertools;

/// The ways that are kept at each level.
const WIDTH: usize = 1 << 12;
/// The ways that are spelled out at the end, to see which cancels best.
const FINALISTS: usize = 64;

/// How a way came from one of the level before. They sort by length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    length: u64,
    parent: u32,
    inverted: bool,
    point: u32,
}

impl WordTables {
    pub(super) fn read(&self, table: &Table, target: &Perm, meter: &mut Meter<'_>) -> Result<Word, BudgetError> {
        let Nearby { alphabet, ball, .. } = &self.nearby;
        let width = alphabet.scaled(WIDTH).min(WIDTH * 64 / table.levels.len()).max(1);
        let starts = ball.elements(alphabet).take(width);
        let mut ways: Vec<(u64, Perm)> =
            starts.map(|(node, element)| (ball.path_length(node, alphabet), target * element)).collect();
        let mut history = Vec::new();
        for level in &table.levels {
            meter.spend(2 * alphabet.product_cost * ways.len() as u64)?;
            let mut choices = level.choices(&ways);
            choices.sort_unstable();
            choices.truncate(width);
            ways = choices.iter().map(|choice| (choice.length, level.follow(choice, &ways))).collect();
            history.push(choices);
        }
        let finalists = (0..ways.len().min(FINALISTS)).map(|way| self.retrace(table, &history, way));
        let finalists = finalists.sorted_by_key(|recipe| recipe.syllables).collect_vec();
        let fewest = finalists[0].syllables;
        meter.budget().admit(Limit::Moves, fewest)?;
        meter.budget().admit(Limit::Memory, u128::from(fewest) * size_of::<(usize, i64)>() as u128)?;
        // Long words gain little from cancelling, and cost much to spell.
        let spelled = finalists.iter().enumerate().take_while(|&(rank, recipe)| {
            rank == 0 || recipe.syllables <= meter.budget().allowed(Limit::Moves).min(1 << 12)
        });
        Ok(spelled.map(|(_, recipe)| recipe.spell(alphabet)).min_by_key(Word::len).unwrap_or_default())
    }

    /// Undoes a way's choices, from the identity back to the target.
    fn retrace(&self, table: &Table, history: &[Vec<Choice>], mut way: usize) -> Recipe {
        let Nearby { alphabet, ball, .. } = &self.nearby;
        let mut recipe = Recipe::from(Word::default());
        for (level, choices) in table.levels.iter().zip(history).rev() {
            let Choice { parent, inverted, point, .. } = choices[way];
            if let Some(entry) = &level.entries[point as usize] {
                recipe = Recipe::product(vec![recipe, entry.recipe.inverse()], alphabet);
            }
            recipe = if inverted { recipe.inverse() } else { recipe };
            way = parent as usize;
        }
        Recipe::product(vec![recipe, ball.path(way, alphabet).inverse().into()], alphabet)
    }
}

impl Level {
    fn choices(&self, ways: &[(u64, Perm)]) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(2 * ways.len());
        for ((length, perm), parent) in ways.iter().zip(0..) {
            let preimage = perm.cycle_from(self.base).skip(1).last().map(|point| (point, true));
            for (point, inverted) in [(perm.image(self.base), false)].into_iter().chain(preimage) {
                let added = self.entries[point].as_ref().map_or(0, |entry| entry.recipe.length);
                choices.push(Choice { length: length.saturating_add(added), parent, inverted, point: point as u32 });
            }
        }
        choices
    }

    fn follow(&self, choice: &Choice, ways: &[(u64, Perm)]) -> Perm {
        let from = &ways[choice.parent as usize].1;
        let perm = if choice.inverted { from.inverse() } else { from.clone() };
        self.entries[choice.point as usize].iter().fold(perm, |perm, entry| perm * &entry.perm)
    }
}
