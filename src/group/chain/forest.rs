//! Shallow Schreier trees: for each point of an orbit, a short word that leads to it from the root.

use crate::{
    perm::{GroupElement, Perm, Permutation},
    random::Random,
};
use std::iter;

const ABSENT: u32 = u32::MAX;
const ROOT: u32 = u32::MAX - 1;

/// One tree for each root. The roots lie in different orbits.
#[derive(Clone, Debug)]
pub(crate) struct SchreierForest {
    degree: usize,
    root_count: usize,
    /// The roots, then the other points from the nearest to the farthest.
    points: Vec<usize>,
    /// Each label is followed by its inverse.
    labels: Vec<Perm>,
    /// The labels that were given. Later ones are their products, and only shorten paths.
    generator_count: usize,
    /// For each point, the label that leads to it. It is empty while there is one point.
    edges: Vec<u32>,
}

impl SchreierForest {
    pub(crate) fn new(degree: usize, roots: Vec<usize>) -> Self {
        let mut forest = Self {
            degree,
            root_count: roots.len(),
            points: roots,
            labels: Vec::new(),
            generator_count: 0,
            edges: Vec::new(),
        };
        if forest.root_count > 1 {
            forest.regrow();
        }
        forest
    }

    /// The first root: for a level of a chain, its base point.
    #[inline]
    pub(crate) fn root(&self) -> usize {
        self.points[0]
    }

    pub(crate) fn points(&self) -> &[usize] {
        &self.points
    }

    pub(crate) fn len(&self) -> usize {
        self.points.len()
    }

    #[inline]
    pub(crate) fn contains(&self, point: usize) -> bool {
        self.edges.get(point).map_or(point == self.root(), |&edge| edge != ABSENT)
    }

    pub(crate) fn generators(&self) -> impl Iterator<Item = &Perm> + Clone {
        self.labels.iter().step_by(2).take(self.generator_count)
    }

    pub(crate) fn bytes(&self) -> u64 {
        let tables = size_of_val(&self.edges[..]) + size_of_val(&self.points[..]);
        self.labels.len() as u64 * Perm::bytes_for(self.degree as u64) + tables as u64
    }

    pub(crate) fn is_closed_under(&self, perm: &Perm) -> bool {
        self.points.iter().all(|&point| self.contains(perm.image(point)))
    }

    /// Takes `generator` as a label if it reaches a new point.
    pub(crate) fn extend_with(&mut self, generator: Perm) {
        if !self.is_closed_under(&generator) {
            self.labels.truncate(2 * self.generator_count);
            self.generator_count += 1;
            self.push_label(generator);
            self.regrow_shallow();
        }
    }

    /// Adds labels until most paths take two or three steps, which pays where many will be followed.
    pub(crate) fn flatten(&mut self, random: &mut Random) {
        const MOST_LABELS: usize = 24;
        let wanted = (self.len() / self.root_count / 4).isqrt().min(MOST_LABELS);
        if self.labels.len() < wanted {
            while self.labels.len() < wanted {
                self.push_label(self.path_from_root(self.points[random.below(self.len())]));
            }
            self.regrow_shallow();
        }
    }

    fn regrow_shallow(&mut self) {
        while let Some(too_deep) = self.regrow() {
            self.push_label(self.path_from_root(too_deep));
        }
    }

    fn push_label(&mut self, label: Perm) {
        let inverse = label.inverse();
        self.labels.extend([label, inverse]);
    }

    /// Searches breadth first. It gives up at a point that lies deeper than a tree of this size should reach: the path
    /// to that point then becomes a label, which keeps every path logarithmic even in one long cycle.
    fn regrow(&mut self) -> Option<usize> {
        self.edges.resize(self.degree, ABSENT);
        self.points.drain(self.root_count..).for_each(|point| self.edges[point] = ABSENT);
        self.points.iter().for_each(|&root| self.edges[root] = ROOT);
        let (mut start, mut depth) = (0, 0);
        while start < self.points.len() {
            let end = self.points.len();
            if depth > end.ilog2() + 3 {
                return self.points.last().copied();
            }
            for (edge, label) in (0..).zip(&self.labels) {
                for index in start..end {
                    let image = label.image(self.points[index]);
                    if self.edges[image] == ABSENT {
                        self.edges[image] = edge;
                        self.points.push(image);
                    }
                }
            }
            (start, depth) = (end, depth + 1);
        }
        None
    }

    /// The labels that lead from `point` back to its root.
    #[inline]
    fn steps_to_root(&self, mut point: usize) -> impl Iterator<Item = usize> {
        iter::from_fn(move || {
            let back = *self.edges.get(point).filter(|&&edge| edge != ROOT)? as usize ^ 1;
            point = self.labels[back].image(point);
            Some(back)
        })
    }

    pub(crate) fn root_of(&self, point: usize) -> usize {
        self.steps_to_root(point).fold(point, |point, back| self.labels[back].image(point))
    }

    /// Follows `perm` by the path from `point` to its root.
    #[inline]
    pub(crate) fn follow_to_root(&self, perm: &mut Perm, point: usize) {
        self.steps_to_root(point).for_each(|back| *perm *= &self.labels[back]);
    }

    /// `perm`, followed by the path that takes the image of `point` to its root.
    pub(crate) fn stripped(&self, mut perm: Perm, point: usize) -> Perm {
        let image = perm.image(point);
        self.follow_to_root(&mut perm, image);
        perm
    }

    /// Writes, for each point of a single tree, where the path to that point takes `passenger`.
    pub(crate) fn carry(&self, passenger: usize, carried: &mut [usize]) {
        carried[self.root()] = passenger;
        for &point in &self.points[1..] {
            let edge = self.edges[point] as usize;
            carried[point] = self.labels[edge].image(carried[self.labels[edge ^ 1].image(point)]);
        }
    }

    pub(crate) fn path_from_root(&self, point: usize) -> Perm {
        let steps: Vec<usize> = self.steps_to_root(point).collect();
        Perm::product(steps.iter().rev().map(|back| &self.labels[back ^ 1]))
    }
}
