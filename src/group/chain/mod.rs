//! Stabiliser chains, and the ways to complete one.
//!
//! Every label of a level is a member that fixes the base points before it. So what sifts to the identity is a member,
//! and the orbit lengths multiply to a lower bound on the order. A chain is *complete* when that bound is exact.

mod forest;
mod schreier_sims;
mod solvable;
mod verify;

pub(super) use forest::SchreierForest;
pub(super) use solvable::solvable_chain;

use crate::{
    budget::{BudgetError, Limit, Meter},
    perm::{GroupElement, Order, Perm, Permutation},
    random::Random,
};
use std::sync::Arc;

/// Random members in a row that must add nothing before a chain counts as having stopped growing.
const PATIENCE: usize = 12;

/// Copies share their levels until one changes.
#[derive(Clone, Debug)]
pub(super) struct Chain {
    degree: usize,
    levels: Vec<Arc<SchreierForest>>,
}

impl Chain {
    /// The chain of the trivial group, on a base that starts with these distinct points.
    pub(super) fn new(degree: usize, base: &[usize]) -> Self {
        Self { degree, levels: base.iter().map(|&point| Arc::new(SchreierForest::new(degree, vec![point]))).collect() }
    }

    pub(super) fn levels(&self) -> &[Arc<SchreierForest>] {
        &self.levels
    }

    /// The chain of the stabiliser of the first `depth` base points.
    pub(super) fn suffix(&self, depth: usize) -> Self {
        Self { degree: self.degree, levels: self.levels[depth..].to_vec() }
    }

    pub(super) fn without_trivial_levels(mut self) -> Self {
        self.levels.retain(|level| level.len() > 1);
        self
    }

    pub(super) fn order(&self) -> Order {
        Order::product_of(self.levels.iter().map(|level| level.len()))
    }

    fn log_order(&self) -> f64 {
        self.levels.iter().map(|level| (level.len() as f64).ln()).sum()
    }

    pub(super) fn generators(&self) -> impl Iterator<Item = &Perm> + Clone {
        self.levels.iter().flat_map(|level| level.generators())
    }

    /// The steps that one sift is charged.
    pub(super) fn sift_cost(&self) -> u64 {
        (self.levels.len() as u64 + 1) * (self.degree as u64 / 256 + 1)
    }

    /// Divides `perm` by a path of each level in turn. Unless that leaves the identity, it returns the depth at which
    /// it stopped.
    fn sift(&self, perm: &mut Perm) -> Option<usize> {
        for (depth, level) in self.levels.iter().enumerate() {
            let image = perm.image(level.root());
            if !level.contains(image) {
                return Some(depth);
            }
            level.follow_to_root(perm, image);
        }
        (!perm.is_identity()).then_some(self.levels.len())
    }

    pub(super) fn contains(&self, mut perm: Perm) -> bool {
        self.sift(&mut perm).is_none()
    }

    /// The point at which sifting stops, if it does.
    pub(super) fn stopping_point(&self, mut perm: Perm) -> Option<usize> {
        let depth = self.sift(&mut perm)?;
        self.levels.get(depth).map(|level| level.root()).or_else(|| perm.moved_points().next())
    }

    /// Uniform, if the chain is complete.
    pub(super) fn random_element(&self, random: &mut Random) -> Perm {
        let mut element = Perm::identity();
        for level in &self.levels {
            level.follow_to_root(&mut element, level.points()[random.below(level.len())]);
        }
        element
    }

    /// Sifts a member and keeps what is left of it. Returns whether the chain grew.
    pub(super) fn absorb(&mut self, mut member: Perm, meter: &mut Meter<'_>) -> Result<bool, BudgetError> {
        meter.spend(self.sift_cost())?;
        let Some(depth) = self.sift(&mut member) else { return Ok(false) };
        self.ensure_level(depth, &member);
        self.extend_level(depth, member, meter)?;
        Ok(true)
    }

    /// Sifts a member, and adds no level. Returns what is left of it, unless it lengthened an orbit instead.
    pub(super) fn pass_through(
        &mut self,
        mut member: Perm,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Perm>, BudgetError> {
        meter.spend(self.sift_cost())?;
        if let Some(depth) = self.sift(&mut member).filter(|&depth| depth < self.levels.len()) {
            return self.extend_level(depth, member, meter).map(|()| None);
        }
        // It fixes every base point, so it may label any level, and it finds the points that sifting seldom hits.
        for depth in 0..self.levels.len() {
            if !self.levels[depth].is_closed_under(&member) {
                self.extend_level(depth, member.clone(), meter)?;
            }
        }
        Ok(Some(member))
    }

    /// Absorbs random members until the chain reaches `bound`, a proven upper bound on the order, or stops growing.
    /// Returns whether it reached the bound, and so is complete.
    pub(super) fn grow(
        &mut self,
        bound: &Order,
        mut member: impl FnMut() -> Perm,
        meter: &mut Meter<'_>,
    ) -> Result<bool, BudgetError> {
        while !self.absorb_until_idle(bound, PATIENCE, &mut member, meter)? {
            // Random members seldom hit the last few points of a long orbit.
            let mut grew = false;
            for depth in (0..self.levels.len()).rev() {
                grew |= self.close_orbit(depth, meter)?;
            }
            if !grew {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns whether the chain reached `bound` before `patience` members in a row added nothing.
    fn absorb_until_idle(
        &mut self,
        bound: &Order,
        patience: usize,
        mut member: impl FnMut() -> Perm,
        meter: &mut Meter<'_>,
    ) -> Result<bool, BudgetError> {
        // The logarithms only save time: the exact orders decide.
        let nearly = 0.999 * bound.ln();
        while self.log_order() < nearly || self.order() != *bound {
            let mut idle = 0;
            while !self.absorb(member(), meter)? {
                idle += 1;
                if idle == patience {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// A complete chain for a group of proven `order`, from a source of uniform members.
    pub(super) fn of_order(
        degree: usize,
        base: &[usize],
        order: &Order,
        mut member: impl FnMut() -> Perm,
        meter: &mut Meter<'_>,
    ) -> Result<Self, BudgetError> {
        let mut chain = Self::new(degree, base);
        while !chain.grow(order, &mut member, meter)? {}
        Ok(chain)
    }

    /// Makes a level's orbit the orbit under the deeper levels' generators too. Returns whether it grew.
    fn close_orbit(&mut self, depth: usize, meter: &mut Meter<'_>) -> Result<bool, BudgetError> {
        // The deeper levels fix this base point.
        if self.levels[depth].len() == 1 {
            return Ok(false);
        }
        let (deeper, length) = (self.suffix(depth + 1), self.levels[depth].len());
        meter.spend((deeper.levels.len() * length / 64) as u64)?;
        while let Some(generator) = deeper.generators().find(|it| !self.levels[depth].is_closed_under(it)) {
            self.extend_level(depth, generator.clone(), meter)?;
        }
        Ok(self.levels[depth].len() > length)
    }

    /// Adds a level if `residue` passed them all. Its base point stays within the last orbit where it can.
    fn ensure_level(&mut self, depth: usize, residue: &Perm) {
        if depth == self.levels.len() {
            let near = self.levels.last().map_or(&[][..], |level| level.points()).iter().copied();
            let base = near.chain(0..self.degree).find(|&point| residue.image(point) != point);
            let roots = vec![base.expect("a residue moves a point")];
            self.levels.push(Arc::new(SchreierForest::new(self.degree, roots)));
        }
    }

    fn extend_level(&mut self, depth: usize, generator: Perm, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        let taken: u64 = self.levels.iter().map(|level| level.bytes()).sum();
        meter.budget().admit(Limit::Memory, taken + 2 * Perm::bytes_for(self.degree as u64))?;
        Arc::make_mut(&mut self.levels[depth]).extend_with(generator);
        meter.spend(self.levels[depth].len() as u64 / 16)
    }
}
