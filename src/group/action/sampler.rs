//! Nearly uniform members from generators alone, by product replacement (Celler and others) with an accumulator.
//!
//! No proof rests on how well they are spread. Poor samples only cost time.

use crate::{
    budget::{BudgetError, Meter},
    perm::{GroupElement, Perm},
    random::Random,
};

const LEAST_POOL: usize = 7;

pub(crate) struct Sampler {
    pool: Vec<Perm>,
    accumulator: Perm,
    random: Random,
}

impl Sampler {
    pub(crate) fn new(generators: &[Perm], meter: &mut Meter<'_>) -> Result<Self, BudgetError> {
        let mut pool: Vec<Perm> = generators.iter().cycle().take(generators.len().max(LEAST_POOL)).cloned().collect();
        pool.resize(pool.len().max(LEAST_POOL), Perm::identity());
        let mixing_steps = pool.len() * (pool.len().ilog2() as usize + 5);
        let cost = generators.iter().map(Perm::cost).max().unwrap_or(1);
        let mut sampler = Self { pool, accumulator: Perm::identity(), random: Random::new(0) };
        for _ in 0..mixing_steps {
            meter.spend(cost)?;
            sampler.step();
        }
        Ok(sampler)
    }

    pub(crate) fn sample(&mut self) -> Perm {
        self.step();
        self.step();
        self.accumulator.clone()
    }

    fn step(&mut self) {
        let size = self.pool.len();
        let target = self.random.below(size);
        let other = (target + 1 + self.random.below(size - 1)) % size;
        let [target, other] = self.pool.get_disjoint_mut([target, other]).expect("the two differ");
        *target *= &*other;
        self.accumulator *= &*target;
    }
}
