//! A stabiliser chain by deterministic Schreier–Sims.

use crate::perm::{GroupElement, Perm, Permutation};
use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub(super) struct Chain {
    pub(super) levels: Vec<Level>,
}

#[derive(Debug)]
pub(super) struct Level {
    pub(super) base: usize,
    pub(super) generators: Vec<Perm>,
    /// For each point of the orbit, an element that takes it to the base.
    pub(super) to_base: BTreeMap<usize, Perm>,
}

impl Chain {
    pub(super) fn new(base: &[usize], generators: &[Perm]) -> Self {
        let mut chain = Self { levels: base.iter().map(|&point| Level::new(point)).collect() };
        generators.iter().for_each(|generator| chain.add(0, generator.clone()));
        chain
    }

    pub(super) fn sift(&self, from: usize, mut perm: Perm) -> Perm {
        for level in &self.levels[from..] {
            let Some(to_base) = level.to_base.get(&perm.image(level.base)) else { break };
            perm *= to_base;
        }
        perm
    }

    fn add(&mut self, depth: usize, generator: Perm) {
        let Some(moved) = self.sift(depth, generator.clone()).moved_points().next() else { return };
        if depth == self.levels.len() {
            self.levels.push(Level::new(moved));
        }
        let mut pending: Vec<Perm> = self.levels[depth].to_base.values().map(|u| u.inverse() * &generator).collect();
        self.levels[depth].generators.push(generator);
        while let Some(element) = pending.pop() {
            let level = &mut self.levels[depth];
            let point = element.image(level.base);
            if let Some(to_base) = level.to_base.get(&point) {
                let schreier_generator = element * to_base;
                self.add(depth + 1, schreier_generator);
            } else {
                pending.extend(level.generators.iter().map(|generator| &element * generator));
                level.to_base.insert(point, element.inverse());
            }
        }
    }
}

impl Level {
    fn new(base: usize) -> Self {
        Self { base, generators: Vec::new(), to_base: BTreeMap::from([(base, Perm::identity())]) }
    }
}
