//! Chooses the methods: reduce the group while a theorem allows it, then complete a chain for what is left.

use super::{Method, Proof, Structure, collapse::Collapse, jordan::full_blocks, structure::Subset};
use crate::{
    budget::{Budget, BudgetError, Meter},
    group::{
        action::{Partition, Sampler},
        chain::{Chain, solvable_chain},
        laws::{Ambient, Forms},
    },
    perm::{GroupElement, Order, Perm},
};
use itertools::Itertools;
use std::collections::BTreeSet;

/// Reductions are optional, so stopping them keeps the stack shallow and the result the same.
const MOST_REDUCTIONS: usize = 100;

/// `at_most` is an upper bound on the order, if one has been proven by other means.
pub(crate) fn prove(
    degree: usize,
    generators: &[Perm],
    at_most: Option<Order>,
    budget: &Budget,
) -> Result<(Structure, Proof), BudgetError> {
    let mut prover = Prover { meter: Meter::new(budget), methods: BTreeSet::new() };
    prover.meter.begin("proving the order", None)?;
    let structure = prover.split(Problem { degree, generators: generators.to_vec(), at_most, depth: 0 })?;
    let proof = Proof { order: structure.order(), methods: prover.methods };
    Ok((structure, proof))
}

struct Problem {
    degree: usize,
    generators: Vec<Perm>,
    at_most: Option<Order>,
    depth: usize,
}

struct Prover<'a> {
    meter: Meter<'a>,
    methods: BTreeSet<Method>,
}

impl Problem {
    fn restricted<'a>(&self, subset: &Subset, generators: impl IntoIterator<Item = &'a Perm>) -> Self {
        let generators = generators.into_iter().map(|it| subset.restrict(it).expect("the subset is a union of orbits"));
        Self {
            degree: subset.0.len(),
            generators: generators.collect(),
            at_most: self.at_most.clone(),
            depth: self.depth + 1,
        }
    }
}

impl Prover<'_> {
    /// Drops the fixed points, and separates generators that have no point in common.
    fn split(&mut self, mut problem: Problem) -> Result<Structure, BudgetError> {
        problem.generators = problem.generators.iter().filter(|it| !it.is_identity()).unique().cloned().collect();
        let mut supports = Partition::new(problem.degree);
        for generator in &problem.generators {
            self.meter.spend(generator.cost())?;
            generator.moved_points().tuple_windows().for_each(|(a, b)| _ = supports.join(a, b));
        }
        let classes = supports.large_classes();
        if classes.len() == 1 && classes[0].len() == problem.degree {
            return self.reduce(problem);
        }
        if classes.len() > 1 {
            self.methods.insert(Method::DirectProduct);
            problem.at_most = None;
        }
        let by_class = problem.generators.iter().into_group_map_by(|it| supports.find(it.extent() - 1));
        let factor = |points: Vec<usize>| {
            let (generators, subset) = (&by_class[&supports.find(points[0])], Subset(points));
            let factor = self.reduce(problem.restricted(&subset, generators.iter().copied()))?;
            Ok((subset, factor))
        };
        classes.into_iter().map(factor).collect::<Result<_, _>>().map(Structure::Product)
    }

    fn reduce(&mut self, problem: Problem) -> Result<Structure, BudgetError> {
        let Problem { degree, ref generators, depth, .. } = problem;
        if generators.len() == 1
            && problem.generators[0].cycle_lengths().count() == 1
            && let Some(chain) = solvable_chain(degree, generators, &mut self.meter)?
        {
            self.methods.insert(Method::Cycle);
            return Ok(Structure::Chain(chain));
        }
        let mut sampler = Sampler::new(generators, &mut self.meter)?;
        let ambient = Ambient::new(degree, generators, &mut sampler, &mut self.meter)?;
        if depth > MOST_REDUCTIONS {
            return self.chain(problem, &ambient, sampler).map(Structure::Chain);
        }
        if ambient.orbits.iter().any(|orbit| orbit.copies.len() > 1) {
            self.methods.insert(Method::LinkedOrbits);
            let subset = Subset(ambient.orbits.iter().flat_map(|orbit| orbit.points()).copied().sorted().collect());
            let faithful = self.split(problem.restricted(&subset, generators))?;
            return Ok(Structure::Linked(ambient, subset, Box::new(faithful)));
        }
        let blocks = full_blocks(degree, generators, &ambient, &mut sampler, &mut self.meter)?;
        if blocks.is_empty() {
            return self.chain(problem, &ambient, sampler).map(Structure::Chain);
        }
        for block in &blocks {
            let orbit = ambient.orbit_of(block.points[0]).map_or(0, |orbit| ambient.orbits[orbit].points().len());
            self.methods.insert(if block.points.len() == orbit { Method::Jordan } else { Method::Wreath });
        }
        let collapse = Collapse::new(degree, blocks);
        let quotient = self.split(Problem {
            degree: collapse.quotient_degree(),
            generators: generators.iter().map(|it| collapse.project(it).expect("the blocks are the group's")).collect(),
            at_most: problem.at_most.and_then(|order| order.checked_div(&collapse.kernel_order())),
            depth: depth + 1,
        })?;
        Ok(Structure::Quotient(collapse, Box::new(quotient)))
    }

    fn chain(&mut self, problem: Problem, ambient: &Ambient, mut sampler: Sampler) -> Result<Chain, BudgetError> {
        let Problem { degree, generators, at_most, .. } = problem;
        let meter = &mut self.meter;
        let bound = match at_most {
            Some(order) => order,
            None => {
                let index = Forms::new(ambient, &generators, meter)?.index;
                ambient.order().checked_div(&index).expect("the laws' classes are cosets")
            }
        };
        let mut chain = Chain::new(degree, &[]);
        if chain.grow(&bound, || sampler.sample(), meter)? {
            self.methods.insert(Method::UpperBound);
        } else if let Some(solvable) = solvable_chain(degree, &generators, meter)? {
            self.methods.insert(Method::Solvable);
            chain = solvable;
        } else {
            meter.begin("verifying a stabiliser chain", None)?;
            chain.complete(&generators, &mut self.methods, meter)?;
        }
        Ok(chain)
    }
}
