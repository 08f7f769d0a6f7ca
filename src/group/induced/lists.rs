//! Numbered lists of points, which a permutation moves as tuples or as sets.

use crate::perm::{Perm, Permutation};
use std::{collections::HashMap, sync::Arc};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Tuple,
    /// Kept sorted and without repeats.
    Set,
}

#[derive(Clone, Debug)]
pub(super) struct Lists {
    kind: Kind,
    lists: Vec<Arc<[usize]>>,
    numbers: HashMap<Arc<[usize]>, usize>,
}

impl Lists {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, lists: Vec::new(), numbers: HashMap::new() }
    }

    /// A generous allowance for one list of `length` points, with its place in both tables.
    pub(super) fn bytes_each(length: usize) -> u64 {
        128 + (length * size_of::<usize>()) as u64
    }

    pub(super) fn all(&self) -> &[Arc<[usize]>] {
        &self.lists
    }

    /// The number of a list, which is the next unused one if the list is new.
    pub(super) fn insert(&mut self, points: impl IntoIterator<Item = usize>) -> usize {
        *self.numbers.entry(self.normalised(points).into()).or_insert_with_key(|new| {
            self.lists.push(new.clone());
            self.lists.len() - 1
        })
    }

    pub(super) fn number(&self, points: impl IntoIterator<Item = usize>) -> Option<usize> {
        self.numbers.get(&*self.normalised(points)).copied()
    }

    /// What `perm` does to the numbers, or the number of a list whose image has none.
    pub(super) fn induced(&self, perm: &Perm) -> Result<Perm, usize> {
        let image = |(number, list): (usize, &Arc<[usize]>)| {
            self.number(list.iter().map(|&point| perm.image(point))).ok_or(number)
        };
        let images: Vec<usize> = self.lists.iter().enumerate().map(image).collect::<Result<_, _>>()?;
        Ok(Perm::from_fn(images.len(), |number| images[number]))
    }

    fn normalised(&self, points: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut points = Vec::from_iter(points);
        if self.kind == Kind::Set {
            points.sort_unstable();
            points.dedup();
        }
        points
    }
}

/// `own` on the first `degree` points, and on the `count` after them what it induces on as many lists.
pub(super) fn joined(degree: usize, own: &Perm, count: usize, induced: impl Fn(usize) -> usize) -> Perm {
    Perm::from_fn(degree + count, |point| point.checked_sub(degree).map_or(own.image(point), |at| degree + induced(at)))
}
