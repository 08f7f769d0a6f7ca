//! Block systems, by Atkinson's algorithm.

use super::{Partition, Sampler, orbit_partition};
use crate::{
    budget::{Budget, Meter},
    group::chain::SchreierForest,
    perm::{Perm, Permutation, prime_factors},
};

/// Random members of a point stabiliser used to find points that need no test of their own.
const STABILIZER_SAMPLES: usize = 6;

/// The finest partition that the generators respect and that has all of `points` in one class.
pub(crate) fn finest_blocks(degree: usize, generators: &[Perm], points: &[usize]) -> Partition {
    let mut partition = Partition::new(degree);
    let mut pending: Vec<(usize, usize)> = points.windows(2).map(|pair| (pair[0], pair[1])).collect();
    pending.retain(|&(a, b)| partition.join(a, b));
    while let Some((a, b)) = pending.pop() {
        let images = generators.iter().map(|generator| (generator.image(a), generator.image(b)));
        pending.extend(images.filter(|&(a, b)| partition.join(a, b)));
    }
    partition
}

/// Whether a transitive group has no block but the single points and the whole.
pub(crate) fn is_primitive(degree: usize, generators: &[Perm]) -> bool {
    if degree < 2 || prime_factors(degree).eq([(degree, 1)]) {
        return true;
    }
    // Points that a stabiliser of 0 exchanges give the same block with 0.
    let mut sampler = Budget::unlimited(|budget| Sampler::new(generators, &mut Meter::new(budget)));
    let mut tree = SchreierForest::new(degree, vec![0]);
    while tree.len() < degree {
        tree.extend_with(sampler.sample());
    }
    let fixing = [(); STABILIZER_SAMPLES].map(|()| tree.stripped(sampler.sample(), 0));
    let mut suborbits = orbit_partition(degree, &fixing);
    let mut partners = (1..degree).filter(|&point| suborbits.find(point) == point);
    partners.all(|point| finest_blocks(degree, generators, &[0, point]).size_of(0) == degree)
}
