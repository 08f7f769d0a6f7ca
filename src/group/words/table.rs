//! Minkwitz's table: a stabiliser chain in which each coset keeps the shortest word seen for it.

use super::{alphabet::Alphabet, recipe::Recipe};
use crate::perm::{GroupElement, Perm, Permutation};
use std::sync::Arc;

#[derive(Debug)]
pub(super) struct Table {
    pub(super) levels: Vec<Level>,
}

#[derive(Debug)]
pub(super) struct Level {
    pub(super) base: usize,
    /// The rest of the base point's orbit.
    pub(super) others: Vec<usize>,
    /// By point: a member that fixes the earlier base points and takes that point to this one.
    pub(super) entries: Vec<Option<Arc<Entry>>>,
    /// No entry of this level or a later one is longer, or `None` while one may be missing.
    ceiling: Option<u64>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) perm: Perm,
    pub(super) recipe: Recipe,
}

/// A level and a point of its orbit.
pub(super) type Slot = (usize, usize);

impl Table {
    /// Each orbit starts with its base point.
    pub(super) fn empty(orbits: &[Vec<usize>], degree: usize) -> Self {
        let level = |orbit: &Vec<usize>| Level {
            base: orbit[0],
            others: orbit[1..].to_vec(),
            entries: vec![None; degree],
            ceiling: None,
        };
        Self { levels: orbits.iter().map(level).collect() }
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + '_ {
        self.levels.iter().enumerate().flat_map(|(depth, level)| level.others.iter().map(move |&point| (depth, point)))
    }

    pub(super) fn entry(&self, (depth, point): Slot) -> Option<&Arc<Entry>> {
        self.levels[depth].entries[point].as_ref()
    }

    /// Sifts a member whose word has `length`, until what is left of it would fill a slot or shorten its entry.
    /// `trail` receives the slots whose entries it was multiplied by.
    pub(super) fn sift(&self, perm: &mut Perm, mut length: u64, trail: &mut Vec<Slot>) -> Option<Slot> {
        trail.clear();
        for (depth, level) in self.levels.iter().enumerate() {
            if level.ceiling.is_some_and(|ceiling| length >= ceiling) {
                break;
            }
            let point = perm.image(level.base);
            if point != level.base {
                let Some(entry) = level.entries[point].as_ref().filter(|entry| entry.recipe.length <= length) else {
                    return Some((depth, point));
                };
                *perm *= &entry.perm;
                length = length.saturating_add(entry.recipe.length);
                trail.push((depth, point));
            }
        }
        None
    }

    /// Stores what [`sift`](Self::sift) left of the product of `factors`, and says whether the slot was empty.
    pub(super) fn store(
        &mut self,
        (depth, point): Slot,
        (residue, trail): (&Perm, &[Slot]),
        mut factors: Vec<Recipe>,
        alphabet: &Alphabet,
    ) -> bool {
        factors.extend(trail.iter().filter_map(|&slot| self.entry(slot)).map(|entry| entry.recipe.clone()));
        let entry = Entry { perm: residue.inverse(), recipe: Recipe::product(factors, alphabet).inverse() };
        self.levels[depth].entries[point].replace(Arc::new(entry)).is_none()
    }

    /// Lets sifting give up sooner, now that entries have become shorter.
    pub(super) fn lower_ceilings(&mut self) {
        let mut ceiling = Some(0);
        for level in self.levels.iter_mut().rev() {
            for &point in &level.others {
                ceiling = ceiling.zip(level.entries[point].as_ref()).map(|(most, entry)| entry.recipe.length.max(most));
            }
            level.ceiling = ceiling;
        }
    }
}
