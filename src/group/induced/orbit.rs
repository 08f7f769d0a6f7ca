//! The orbit of a tuple or a set, with a member that leads to each of its items.

use super::lists::{Kind, Lists, joined};
use crate::{
    budget::{Budget, BudgetError, Limit, Meter},
    group::{PermGroup, PermutationGroup, chain::SchreierForest},
    perm::{Perm, Permutation},
};
use std::fmt;

/// About as many labels as a shallow tree adds to the generators, with their inverses.
const SHORT_CUTS: u64 = 32;

/// The tuples or the sets that a group makes of one. A set is listed with its points sorted.
///
/// ```
/// use permuzzle::prelude::*;
///
/// let pentagon = PermGroup::dihedral(5)?;
/// assert_eq!(pentagon.orbit_of_set(&[0, 1])?.iter().len(), 5);
///
/// let sides = pentagon.orbit_of_tuple(&[0, 1])?;
/// assert_eq!(sides.transporter(&[3, 2]).unwrap().to_string(), "(0 3)(1 2)");
/// assert_eq!(sides.transporter(&[0, 2]), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Orbit {
    items: Lists,
    degree: usize,
    /// Its labels move the group's points, and the items as further points after those.
    tree: SchreierForest,
}

impl Orbit {
    pub(crate) fn new(group: &PermGroup, kind: Kind, start: &[usize], budget: &Budget) -> Result<Self, BudgetError> {
        let (degree, generators, mut meter) = (group.degree(), group.generators(), Meter::new(budget));
        meter.begin("listing an orbit", None)?;
        let labels = 3 * generators.len() as u64 + SHORT_CUTS;
        let bytes_each = Lists::bytes_each(start.len()) + labels * size_of::<u32>() as u64;
        let room = budget.allowed(Limit::States).min(budget.allowed(Limit::Memory) / bytes_each);
        let (mut items, mut images, mut done) = (Lists::new(kind), Vec::new(), 0);
        items.insert(start.iter().copied());
        while let Some(item) = items.all().get(done).cloned() {
            for generator in generators {
                images.push(items.insert(item.iter().map(|&point| generator.image(point))) as u32);
            }
            meter.spend((generators.len() * (item.len() / 16 + 1)) as u64)?;
            let count = items.all().len() as u64;
            if count > room {
                budget.admit(Limit::States, count)?;
                budget.admit(Limit::Memory, u128::from(count) * u128::from(bytes_each))?;
            }
            done += 1;
        }
        Perm::admit_points((degree + done) as u64, &budget.clone().with_limit(Limit::Points, u64::MAX))?;
        let label = |(index, own)| joined(degree, own, done, |item| images[item * generators.len() + index] as usize);
        let labels: Vec<Perm> = generators.iter().enumerate().map(label).collect();
        let mut tree = SchreierForest::new(degree + done, vec![degree]);
        while tree.len() < done {
            labels.iter().for_each(|label| tree.extend_with(label.clone()));
        }
        Ok(Self { items, degree, tree })
    }

    /// Each item once, starting with the one that was given.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[usize]> + DoubleEndedIterator + Clone {
        self.items.all().iter().map(|item| &**item)
    }

    /// Whether some member takes the first item to `item`.
    #[must_use]
    pub fn contains(&self, item: &[usize]) -> bool {
        self.items.number(item.iter().copied()).is_some()
    }

    /// A member that takes the first item to `item`, if there is one.
    #[must_use]
    #[doc(alias = "RepresentativeAction")]
    pub fn transporter(&self, item: &[usize]) -> Option<Perm> {
        let path = self.tree.path_from_root(self.degree + self.items.number(item.iter().copied())?);
        Some(Perm::from_fn(self.degree, |point| path.image(point)))
    }
}

impl fmt::Debug for Orbit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
