//! Orbits.

use super::Partition;
use crate::perm::{Perm, Permutation};
use std::collections::BTreeSet;

pub(crate) fn orbit_partition<'a>(degree: usize, generators: impl IntoIterator<Item = &'a Perm>) -> Partition {
    let mut partition = Partition::new(degree);
    for generator in generators {
        partition.join_images(generator.moved_points(), generator);
    }
    partition
}

/// One orbit, sorted, in time that depends on its size and not on the degree.
pub(crate) fn orbit_of(start: usize, generators: &[Perm]) -> Vec<usize> {
    let (mut orbit, mut pending) = (BTreeSet::from([start]), vec![start]);
    while let Some(point) = pending.pop() {
        pending.extend(generators.iter().map(|generator| generator.image(point)).filter(|&image| orbit.insert(image)));
    }
    orbit.into_iter().collect()
}
