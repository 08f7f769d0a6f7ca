//! The short search: from the target towards the ball around the identity.

use super::{WordTables, ball::fingerprint, word::Word};
use crate::{
    budget::{BudgetError, Meter},
    perm::{GroupElement, Perm, Permutation},
};
use std::collections::HashSet;

/// The products tried at each depth. The first depths are searched in full if they fit, which on the 3×3×3 they do.
const PRODUCTS: [usize; 10] =
    [1 << 16, 1 << 16, 1 << 16, 1 << 16, 1 << 14, 1 << 14, 1 << 13, 1 << 13, 1 << 12, 1 << 12];

impl WordTables {
    /// A word for a member that is a few steps from the identity, if the search meets one.
    ///
    /// Where a depth is too wide, it goes on from the elements that move the fewest base points.
    pub(super) fn nearby(&self, target: &Perm, meter: &mut Meter<'_>) -> Result<Option<Word>, BudgetError> {
        let Self { alphabet, ball, base, .. } = self;
        if let Some(node) = ball.find(fingerprint(target, base)) {
            return Ok(Some(alphabet.reduced(ball.path(node, alphabet).0)));
        }
        // Each element of the beam is the target times its path.
        let mut beam = vec![(target.clone(), Word::default())];
        let (mut seen, mut child) = (HashSet::new(), Perm::identity());
        for next_products in PRODUCTS[1..].iter().chain([&0]) {
            let (mut children, mut words) = (Vec::new(), Vec::new());
            for (parent, (perm, path)) in beam.iter().enumerate() {
                meter.spend(alphabet.product_cost * alphabet.steps.len() as u64)?;
                for step in &alphabet.steps {
                    child.clone_from(perm);
                    child *= &step.perm;
                    let print = fingerprint(&child, base);
                    if let Some(node) = ball.find(print) {
                        let way_back = Word([&path.0[..], &[step.syllable]].concat()).inverse();
                        words.push(alphabet.reduced(ball.path(node, alphabet).syllables().chain(way_back.0)));
                    }
                    let moved = base.iter().filter(|&&point| child.image(point) != point).count();
                    children.push((moved, print, parent, step));
                }
            }
            if !words.is_empty() {
                return Ok(words.into_iter().min_by_key(Word::len));
            }
            children.sort_by_key(|&(moved, ..)| moved);
            let fresh = children.into_iter().filter(|&(_, print, ..)| seen.insert(print));
            let extended =
                fresh.take(alphabet.scaled(*next_products) / alphabet.steps.len()).map(|(.., parent, step)| {
                    let (perm, Word(path)) = &beam[parent];
                    (perm * &step.perm, Word([&path[..], &[step.syllable]].concat()))
                });
            beam = extended.collect();
        }
        Ok(None)
    }
}
