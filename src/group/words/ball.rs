//! The elements that a few steps reach, as a breadth-first tree that stores no permutation.

use super::{
    alphabet::{Alphabet, Step},
    word::Word,
};
use crate::{
    budget::{BudgetError, Meter},
    perm::{GroupElement, Perm, Permutation},
};
use std::{
    collections::{HashMap, hash_map::Entry},
    iter,
};

/// Elements are rebuilt from their paths, so these must stay short.
const RADIUS: u32 = 32;
/// A node and its place in the index.
pub(super) const NODE_BYTES: u64 = 64;

/// How a step acts on an element.
#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Multiply,
    Conjugate,
}

#[derive(Debug)]
pub(super) struct Ball {
    centre: Perm,
    action: Action,
    nodes: Vec<Node>,
    by_fingerprint: HashMap<u64, u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    parent: u32,
    step: u32,
    depth: u32,
}

/// Tells members apart by their images of a base. A rare collision only loses a short cut, as every word is checked.
pub(super) fn fingerprint(perm: &Perm, base: &[usize]) -> u64 {
    let mix = |hash: u64, &point: &usize| (hash.rotate_left(23) ^ perm.image(point) as u64).wrapping_mul(MIXER);
    base.iter().fold(0, mix)
}
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

impl Action {
    fn apply(self, from: &Perm, step: &Step, result: &mut Perm) {
        match self {
            Self::Multiply => result.clone_from(from),
            Self::Conjugate => {
                result.clone_from(&step.inverse);
                *result *= from;
            }
        }
        *result *= &step.perm;
    }
}

impl Ball {
    /// The `size` elements nearest to `centre`, or all that there are.
    pub(super) fn grow(
        (centre, action): (Perm, Action),
        size: usize,
        base: &[usize],
        alphabet: &Alphabet,
        meter: &mut Meter<'_>,
    ) -> Result<Self, BudgetError> {
        let by_fingerprint = HashMap::from([(fingerprint(&centre, base), 0)]);
        let mut ball = Self { centre, action, nodes: vec![Node::default()], by_fingerprint };
        let (mut parent, mut child) = (0, Perm::identity());
        // Steps that lead to nothing new must not make the time quadratic in the number of generators.
        let most_parents = 8 * size / alphabet.steps.len().max(1) + 1;
        while parent < ball.len().min(most_parents) && ball.len() < size && ball.nodes[parent].depth < RADIUS {
            meter.spend(alphabet.product_cost * alphabet.steps.len() as u64)?;
            let (from, depth) = (ball.element(parent, alphabet), ball.nodes[parent].depth + 1);
            for (step, index) in alphabet.steps.iter().zip(0..) {
                action.apply(&from, step, &mut child);
                if let Entry::Vacant(place) = ball.by_fingerprint.entry(fingerprint(&child, base)) {
                    place.insert(ball.nodes.len() as u32);
                    ball.nodes.push(Node { parent: parent as u32, step: index, depth });
                }
            }
            parent += 1;
        }
        Ok(ball)
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn find(&self, fingerprint: u64) -> Option<usize> {
        self.by_fingerprint.get(&fingerprint).map(|&node| node as usize)
    }

    /// The steps from `node` back to the centre.
    fn steps_back<'a>(&'a self, node: usize, alphabet: &'a Alphabet) -> impl Iterator<Item = &'a Step> {
        let ancestors = iter::successors(Some(self.nodes[node]), |node| Some(self.nodes[node.parent as usize]));
        ancestors.take_while(|node| node.depth > 0).map(|node| &alphabet.steps[node.step as usize])
    }

    /// The steps from the centre to `node`.
    pub(super) fn path(&self, node: usize, alphabet: &Alphabet) -> Word {
        let mut syllables: Vec<_> = self.steps_back(node, alphabet).map(|step| step.syllable).collect();
        syllables.reverse();
        Word(syllables)
    }

    pub(super) fn path_length(&self, node: usize, alphabet: &Alphabet) -> u64 {
        self.steps_back(node, alphabet).map(|step| step.syllable.1.unsigned_abs()).sum()
    }

    pub(super) fn element(&self, node: usize, alphabet: &Alphabet) -> Perm {
        let Node { parent, step, depth } = self.nodes[node];
        if depth == 0 {
            return self.centre.clone();
        }
        let (from, step) = (self.element(parent as usize, alphabet), &alphabet.steps[step as usize]);
        match self.action {
            Action::Multiply => from * &step.perm,
            Action::Conjugate => &step.inverse * &from * &step.perm,
        }
    }

    /// Every node with its element, nearest first.
    pub(super) fn elements<'a>(&'a self, alphabet: &'a Alphabet) -> impl Iterator<Item = (usize, Perm)> + 'a {
        let mut last_parent = (0, self.centre.clone());
        self.nodes.iter().enumerate().map(move |(index, node)| {
            if node.parent != last_parent.0 {
                last_parent = (node.parent, self.element(node.parent as usize, alphabet));
            }
            let mut element = last_parent.1.clone();
            if node.depth > 0 {
                self.action.apply(&last_parent.1, &alphabet.steps[node.step as usize], &mut element);
            }
            (index, element)
        })
    }
}
