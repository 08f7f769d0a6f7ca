//! Deterministic Schreier–Sims in Knuth's form, with no shortcut and nothing in common with the engine.

use permuzzle::prelude::*;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Oracle {
    levels: Vec<Level>,
}

struct Level {
    base: usize,
    generators: Vec<Perm>,
    /// For each point of the orbit, an element that takes it to the base.
    to_base: BTreeMap<usize, Perm>,
}

impl Oracle {
    pub fn new(generators: &[Perm]) -> Self {
        let mut oracle = Self::default();
        generators.iter().for_each(|generator| oracle.add(0, generator.clone()));
        oracle
    }

    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|level| level.to_base.len()).product()
    }

    pub fn contains(&self, perm: &Perm) -> bool {
        self.sift(0, perm.clone()).is_identity()
    }

    fn sift(&self, from: usize, mut perm: Perm) -> Perm {
        for level in &self.levels[from..] {
            let Some(to_base) = level.to_base.get(&perm.image(level.base)) else { break };
            perm *= to_base;
        }
        perm
    }

    fn add(&mut self, depth: usize, generator: Perm) {
        let Some(base) = self.sift(depth, generator.clone()).moved_points().next() else { return };
        if depth == self.levels.len() {
            self.levels.push(Level { base, generators: Vec::new(), to_base: [(base, Perm::identity())].into() });
        }
        let mut pending: Vec<Perm> = self.levels[depth].to_base.values().map(|it| it.inverse() * &generator).collect();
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
