//! Chains on a chosen base, and point stabilisers.

use crate::{
    budget::{Budget, BudgetError, Limit, Meter},
    group::{Method, PermGroup, PermutationGroup, chain::Chain, proof::prove},
    perm::{Order, Perm},
    random::Random,
};
use itertools::Itertools;

/// With more levels than this below the fixed points, proving the stabiliser afresh is quicker than building them.
const LONG_CHAIN: usize = 64;

impl PermGroup {
    /// A complete chain whose base starts with `base`, less repeats and points past the degree.
    pub(in crate::group) fn chain_on(&self, base: &[usize], meter: &mut Meter<'_>) -> Result<Chain, BudgetError> {
        let (structure, proof) = self.proven(meter.budget())?;
        // A label, its inverse, and an edge for each point.
        let bytes_per_level = 2 * Perm::bytes_for(self.degree() as u64) + (self.degree() * size_of::<u32>()) as u64;
        let levels = self.fewest_levels(proof.order()).max(structure.forced_orbit_lengths().len());
        meter.budget().admit(Limit::Memory, levels as u128 * u128::from(bytes_per_level))?;
        let mut random = Random::new(0);
        meter.begin("building a stabiliser chain", None)?;
        let member = || structure.random_element(&mut random);
        Chain::of_order(self.degree(), &self.own_points(base), proof.order(), member, meter)
    }

    /// The basic orbits of a chain whose base starts with `base`. Each starts with its base point.
    pub(crate) fn basic_orbits(&self, base: &[usize], budget: &Budget) -> Result<Vec<Vec<usize>>, BudgetError> {
        let chain = self.chain_on(base, &mut Meter::new(budget))?;
        Ok(chain.levels().iter().map(|level| level.points().to_vec()).collect())
    }

    pub(crate) fn point_stabilizer(&self, points: &[usize], budget: &Budget) -> Result<Self, BudgetError> {
        let budget = &budget.for_one_call();
        let (points, meter) = (self.own_points(points), &mut Meter::new(budget));
        let (generators, order) = if self.fewest_levels(&self.order_within(budget)?) > points.len() + LONG_CHAIN {
            self.sampled_stabilizer(&points, meter)?
        } else {
            let chain = self.chain_on(&points, meter)?.suffix(points.len());
            (chain.generators().cloned().collect(), chain.order())
        };
        Ok(self.relative(generators).of_proven_order(order, Method::OrbitStabilizer))
    }

    /// Builds only the levels of `points`. Their orbits bound the stabiliser's order from above, so members that pass
    /// through them generate all of it once they reach that bound.
    fn sampled_stabilizer(&self, points: &[usize], meter: &mut Meter<'_>) -> Result<(Vec<Perm>, Order), BudgetError> {
        let ((structure, whole), budget) = (self.proven(meter.budget())?, meter.budget());
        let (mut top, mut random, mut generators) = (Chain::new(self.degree(), points), Random::new(0), Vec::new());
        meter.begin("finding a stabiliser", None)?;
        loop {
            let wanted = 2 * generators.len() + 4;
            budget.admit(Limit::Memory, wanted as u128 * u128::from(Perm::bytes_for(self.degree() as u64)))?;
            while generators.len() < wanted {
                generators.extend(top.pass_through(structure.random_element(&mut random), meter)?);
            }
            if let Some(bound) = whole.order().checked_div(&top.order())
                && prove(self.degree(), &generators, Some(bound.clone()), budget)?.1.order == bound
            {
                return Ok((generators, bound));
            }
        }
    }

    fn own_points(&self, points: &[usize]) -> Vec<usize> {
        points.iter().copied().filter(|&point| point < self.degree()).unique().collect()
    }

    /// No orbit is longer than the degree.
    pub(in crate::group) fn fewest_levels(&self, order: &Order) -> usize {
        (order.ln() / (self.degree().max(2) as f64).ln()) as usize
    }
}
