//! Chains on a chosen base, and point stabilisers.

use crate::{
    budget::{Budget, BudgetError, Meter},
    group::{Method, PermGroup, PermutationGroup, chain::Chain},
    random::Random,
};
use itertools::Itertools;

impl PermGroup {
    /// A complete chain whose base starts with `base`, less repeats and points past the degree. Also returns how many
    /// levels that is.
    pub(super) fn chain_on(&self, base: &[usize], meter: &mut Meter<'_>) -> Result<(Chain, usize), BudgetError> {
        let (structure, proof) = self.proven(meter.budget())?;
        let base = base.iter().copied().filter(|&point| point < self.degree()).unique().collect_vec();
        let mut random = Random::new(0);
        meter.begin("building a stabiliser chain", None)?;
        let chain =
            Chain::of_order(self.degree(), &base, proof.order(), || structure.random_element(&mut random), meter)?;
        Ok((chain, base.len()))
    }

    /// The basic orbits of a chain whose base starts with `base`. Each starts with its base point.
    pub(crate) fn basic_orbits(&self, base: &[usize], budget: &Budget) -> Result<Vec<Vec<usize>>, BudgetError> {
        let (chain, _) = self.chain_on(base, &mut Meter::new(budget))?;
        Ok(chain.levels().iter().map(|level| level.points().to_vec()).collect())
    }

    pub(crate) fn point_stabilizer(&self, points: &[usize], budget: &Budget) -> Result<Self, BudgetError> {
        let (chain, fixed) = self.chain_on(points, &mut Meter::new(budget))?;
        let chain = chain.suffix(fixed);
        Ok(self.relative(chain.generators().cloned().collect()).of_proven_order(chain.order(), Method::OrbitStabilizer))
    }
}
