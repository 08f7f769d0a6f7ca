//! Deterministic Schreier–Sims: complete a chain by proving each level from the bottom up.

use super::{Chain, solvable_chain};
use crate::{
    budget::{BudgetError, Meter},
    group::{Method, action::orbit_partition},
    perm::{Perm, Permutation},
    random::Random,
};
use std::{collections::BTreeSet, sync::Arc};

/// Up to this many Schreier generators, sifting them all is faster than Sims's verification.
const FEW_SCHREIER_GENERATORS: usize = 64;
/// From this orbit length on, a level with a small stabiliser is worth trying as a solvable group.
const LONG_ORBIT: usize = 128;

impl Chain {
    /// Makes this a complete chain for the group of `generators`, and notes the methods that it took.
    pub(crate) fn complete(
        &mut self,
        generators: &[Perm],
        methods: &mut BTreeSet<Method>,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let (mut maybe_solvable, mut random) = (true, Random::new(0));
        self.complete_with(generators, meter, |chain, depth, meter| {
            let orbit = chain.levels[depth].len();
            let stabilizer = chain.suffix(depth + 1);
            if stabilizer.levels.is_empty() {
                methods.insert(Method::SchreierSims);
                return chain.missing_from_last_level(meter);
            }
            // Verification needs a test for each orbit of a two-point stabiliser, so it is slow where that is small.
            if maybe_solvable && orbit >= LONG_ORBIT && stabilizer.log_order() < 2.0 * (orbit as f64).ln() {
                let generators: Vec<Perm> = chain.suffix(depth).generators().cloned().collect();
                if let Some(solvable) = solvable_chain(chain.degree, &generators, meter)? {
                    chain.levels.splice(depth.., solvable.levels);
                    methods.insert(Method::Solvable);
                    return Ok(None);
                }
                maybe_solvable = false;
            }
            if orbit * chain.suffix(depth).generators().count() <= FEW_SCHREIER_GENERATORS {
                methods.insert(Method::SchreierSims);
                chain.missing_schreier_generator(depth, meter)
            } else {
                methods.insert(Method::Verification);
                chain.levels[depth..].iter_mut().for_each(|level| Arc::make_mut(level).flatten(&mut random));
                chain.verify_level(depth, meter)
            }
        })
    }

    /// `missing` is given a level whose stabiliser is complete. It proves the level, or returns a member that fixes
    /// its base point and does not sift.
    fn complete_with(
        &mut self,
        generators: &[Perm],
        meter: &mut Meter<'_>,
        mut missing: impl FnMut(&mut Self, usize, &mut Meter<'_>) -> Result<Option<Perm>, BudgetError>,
    ) -> Result<(), BudgetError> {
        for generator in generators {
            self.absorb(generator.clone(), meter)?;
        }
        let mut unproven = self.levels.len();
        while let Some(depth) = unproven.checked_sub(1) {
            self.close_orbit(depth, meter)?;
            unproven = depth;
            if let Some(mut member) = missing(self, depth, meter)? {
                let deeper = self.sift(&mut member).expect("the member is missing");
                self.ensure_level(deeper, &member);
                self.extend_level(deeper, member, meter)?;
                unproven = deeper + 1;
            }
        }
        Ok(())
    }

    /// By Schreier's lemma, the level is proven when there is none.
    fn missing_schreier_generator(&self, depth: usize, meter: &mut Meter<'_>) -> Result<Option<Perm>, BudgetError> {
        let (level, group, stabilizer) = (&self.levels[depth], self.suffix(depth), self.suffix(depth + 1));
        for &point in level.points() {
            let path = level.path_from_root(point);
            for generator in group.generators() {
                meter.spend(group.sift_cost())?;
                let schreier_generator = level.stripped(&path * generator, level.root());
                if !stabilizer.contains(schreier_generator.clone()) {
                    return Ok(Some(schreier_generator));
                }
            }
        }
        Ok(None)
    }

    /// On the last level the Schreier generators must be the identity, and a few points show it. If they fix the base
    /// point's images under the generators, the stabiliser is normal; if also a point of each orbit, it is trivial.
    fn missing_from_last_level(&self, meter: &mut Meter<'_>) -> Result<Option<Perm>, BudgetError> {
        let Some(level) = self.levels.last() else { return Ok(None) };
        let orbits = orbit_partition(self.degree, level.generators()).large_classes();
        let neighbours = level.generators().map(|generator| generator.image(level.root()));
        let mut carried = vec![0; self.degree];
        for witness in neighbours.chain(orbits.iter().map(|orbit| orbit[0])) {
            meter.spend(level.len() as u64 / 16 + 1)?;
            level.carry(witness, &mut carried);
            for generator in level.generators() {
                let strays = |&&point: &&usize| generator.image(carried[point]) != carried[generator.image(point)];
                if let Some(&point) = level.points().iter().find(strays) {
                    return Ok(Some(level.stripped(level.path_from_root(point) * generator, level.root())));
                }
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{budget::Budget, perm::GroupElement};

    /// Powers of random permutations within two halves give small, intransitive and imprimitive groups too.
    fn random_generators(seed: u64) -> (usize, Vec<Perm>) {
        let mut random = Random::new(seed);
        let degree = 2 + random.below(11);
        let (cut, count) = (random.below(degree), 1 + random.below(3));
        let generator = |_| {
            let mut images: Vec<usize> = (0..degree).collect();
            random.shuffle(&mut images[..cut]);
            random.shuffle(&mut images[cut..]);
            Perm::of_images(&images).pow([1, 2, 3, 4, 6, 12][random.below(6)])
        };
        (degree, (0..count).map(generator).collect())
    }

    /// With no random phase before it, verification must find every missing member by itself.
    #[test]
    fn verification_and_the_solvable_method_agree_with_sifting_every_schreier_generator() {
        let budget = Budget::new();
        let (mut meter, mut solvable) = (Meter::new(&budget), 0);
        for (degree, generators) in (0..2000).map(random_generators) {
            let (mut plain, mut verified) = (Chain::new(degree, &[]), Chain::new(degree, &[]));
            plain.complete_with(&generators, &mut meter, |it, at, m| it.missing_schreier_generator(at, m)).unwrap();
            verified.complete_with(&generators, &mut meter, |it, at, m| it.verify_level(at, m)).unwrap();
            assert_eq!(verified.order(), plain.order(), "{generators:?}");
            let mut chosen = Chain::new(degree, &[]);
            chosen.complete(&generators, &mut BTreeSet::new(), &mut meter).unwrap();
            assert_eq!(chosen.order(), plain.order(), "{generators:?}");
            if let Some(chain) = solvable_chain(degree, &generators, &mut meter).unwrap() {
                assert_eq!(chain.order(), plain.order(), "{generators:?}");
                solvable += 1;
            }
        }
        assert!((500..1900).contains(&solvable), "{solvable} solvable groups");
    }
}
