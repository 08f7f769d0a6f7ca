//! Maps between orbits that commute with a group. They link orbits, and cut an orbit into pieces.

use crate::{
    budget::{BudgetError, Meter},
    group::action::{Partition, Sampler},
    perm::{GroupElement, Perm, Permutation},
    random::Random,
};
use itertools::Itertools;

const SAMPLES: usize = 5;
const UNSET: u32 = u32::MAX;

pub(crate) struct Matcher<'a> {
    generators: &'a [Perm],
    /// Random members. They make a wrong guess fail within a few steps.
    samples: [Perm; SAMPLES],
    /// A hash of the lengths of the samples' cycles through each point. Only points of one colour can match.
    colours: Vec<u64>,
    partners: Vec<u32>,
}

impl<'a> Matcher<'a> {
    pub(crate) fn new(degree: usize, generators: &'a [Perm], sampler: &mut Sampler) -> Self {
        let samples = [(); SAMPLES].map(|()| sampler.sample());
        let mut colours = vec![0u64; degree];
        for (index, sample) in samples.iter().enumerate() {
            for (start, length) in sample.cycle_starts() {
                let hash = Random::new((length * SAMPLES + index) as u64).next_u64();
                sample.cycle_from(start).for_each(|point| colours[point] ^= hash);
            }
        }
        Self { generators, samples, colours, partners: vec![UNSET; degree] }
    }

    /// Equal for orbits on which the group acts alike.
    pub(super) fn signature(&self, orbit: &[usize]) -> (usize, u64) {
        let moves = |generator: &Perm| orbit.iter().filter(|&&point| generator.image(point) != point).count() as u64;
        let colours = orbit.iter().fold(0u64, |sum, &point| sum.wrapping_add(self.colours[point]));
        (orbit.len(), self.generators.iter().fold(colours, |hash, it| Random::new(hash ^ moves(it)).next_u64()))
    }

    /// The partner in `other` of each point of `orbit`, if the group acts on the two alike. They have one length.
    pub(super) fn link(
        &mut self,
        orbit: &[usize],
        other: &[usize],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<usize>>, BudgetError> {
        let start = self.rarest(orbit);
        for &candidate in other {
            if let Some(partners) = self.extend(orbit, start, candidate, meter)? {
                return Ok(Some(partners));
            }
        }
        Ok(None)
    }

    /// Generators for all permutations of a sorted `orbit` that commute with the group, acting on indices into it.
    pub(crate) fn centralizer(&mut self, orbit: &[usize], meter: &mut Meter<'_>) -> Result<Vec<Perm>, BudgetError> {
        let start = self.rarest(orbit);
        let index_of = |point: usize| orbit.partition_point(|&other| other < point);
        let (mut reached, mut found) = (Partition::new(orbit.len()), Vec::new());
        let start_index = index_of(start);
        for (index, &candidate) in orbit.iter().enumerate() {
            if reached.find(index) != reached.find(start_index)
                && let Some(partners) = self.extend(orbit, start, candidate, meter)?
            {
                let commuting = Perm::from_fn(orbit.len(), |index| index_of(partners[index]));
                reached.join_images(0..orbit.len(), &commuting);
                found.push(commuting);
            }
        }
        Ok(found)
    }

    fn rarest(&self, orbit: &[usize]) -> usize {
        let by_colour = orbit.iter().map(|&point| (self.colours[point], point)).sorted_unstable();
        let classes = by_colour.dedup_by_with_count(|a, b| a.0 == b.0);
        classes.min().map_or(orbit[0], |(_, (_, point))| point)
    }

    /// The one map on `orbit` that could commute with the group and take `start` to `partner`, if it does.
    fn extend(
        &mut self,
        orbit: &[usize],
        start: usize,
        partner: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<usize>>, BudgetError> {
        if self.colours[start] != self.colours[partner] {
            return Ok(None);
        }
        self.partners[start] = partner as u32;
        let (mut visited, mut done, mut commutes) = (vec![start], 0, true);
        while commutes && done < visited.len() {
            let (point, partner) = (visited[done], self.partners[visited[done]] as usize);
            commutes = self.samples[..2].iter().chain(self.generators).all(|member| {
                let (image, wanted) = (member.image(point), member.image(partner) as u32);
                if self.partners[image] == UNSET {
                    self.partners[image] = wanted;
                    visited.push(image);
                }
                self.partners[image] == wanted
            });
            done += 1;
        }
        let partners = commutes.then(|| orbit.iter().map(|&point| self.partners[point] as usize).collect());
        visited.into_iter().for_each(|point| self.partners[point] = UNSET);
        meter.spend(done as u64)?;
        Ok(partners)
    }
}

/// A member of the largest order in a group whose other members fix no point.
pub(super) fn longest_cycling(degree: usize, generators: &[Perm]) -> Perm {
    // The group is searched breadth first, and a very large one only as far as this many points' worth.
    const WORK: usize = 1 << 19;
    let cycle_length = |member: &Perm| member.cycle_from(0).count();
    let (mut members, mut seen) = (vec![Perm::identity()], vec![false; degree]);
    seen[0] = true;
    let mut done = 0;
    while done < members.len() && (done == 0 || members.len() * degree < WORK) {
        for generator in generators {
            if !std::mem::replace(&mut seen[generator.image(members[done].image(0))], true) {
                members.push(&members[done] * generator);
            }
        }
        done += 1;
    }
    members.into_iter().rev().max_by_key(cycle_length).unwrap_or_default()
}
