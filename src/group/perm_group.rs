//! A group given by generators, and its queries.

use super::{chain::Chain, words::WordTables};
use crate::{
    budget::{Budget, BudgetError},
    perm::{CycleReader, GroupElement, Order, Perm, Permutation},
    random::Random,
    text::ParseError,
};
use std::sync::{Arc, OnceLock};

/// A group of permutations, given by generators. Clones share what has been computed.
#[derive(Clone, Debug)]
pub struct PermGroup {
    degree: usize,
    generators: Vec<Perm>,
    chain: Arc<OnceLock<Chain>>,
    words: Arc<OnceLock<WordTables>>,
}

/// A group cannot be built, or is no subgroup.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GroupError {
    /// A generator moves a point past the degree.
    #[error("a generator moves a point past the degree")]
    PastDegree,
}

/// Why a permutation is not in a group.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotAMember {
    /// No member agrees with it up to this point.
    #[error("sifting stopped at point {point}")]
    #[non_exhaustive]
    Sifting {
        /// Where sifting stopped.
        point: usize,
    },
}

impl PermGroup {
    /// The group that `generators` generate, on the points up to the largest that they move.
    pub fn new(generators: impl IntoIterator<Item = Perm>) -> Self {
        let generators: Vec<Perm> = generators.into_iter().collect();
        let degree = generators.iter().map(Perm::extent).max().unwrap_or(0);
        Self { degree, generators, chain: Arc::default(), words: Arc::default() }
    }

    /// The group that `generators` generate on `0..degree`.
    ///
    /// # Errors
    /// If a generator moves a point past the degree.
    pub fn with_degree(degree: usize, generators: impl IntoIterator<Item = Perm>) -> Result<Self, GroupError> {
        let group = Self::new(generators);
        if group.degree > degree { Err(GroupError::PastDegree) } else { Ok(Self { degree, ..group }) }
    }

    /// Reads one generator a line.
    ///
    /// # Errors
    /// If a line is no permutation.
    pub fn from_gap(text: &str) -> Result<Self, ParseError> {
        let budget = Budget::new();
        let (mut reader, mut generators) = (CycleReader::for_gap(text, &budget), Vec::new());
        reader.skip_blanks();
        while reader.cursor.peek().is_some() {
            let cycles = reader.cycles(true)?;
            generators.push(reader.build(&cycles)?);
        }
        Ok(Self::new(generators))
    }

    pub(super) fn word_tables(&self) -> &OnceLock<WordTables> {
        &self.words
    }

    fn chain(&self) -> &Chain {
        self.chain.get_or_init(|| Chain::new(&[], &self.generators))
    }

    /// The basic orbits of a chain whose base starts with `base`. Each starts with its base point.
    pub(crate) fn basic_orbits(&self, base: &[usize], _: &Budget) -> Result<Vec<Vec<usize>>, BudgetError> {
        let levels = Chain::new(base, &self.generators).levels.into_iter();
        let orbit =
            |base, points: Vec<usize>| [base].into_iter().chain(points.into_iter().filter(|&p| p != base)).collect();
        Ok(levels.map(|level| orbit(level.base, level.to_base.into_keys().collect())).collect())
    }
}

impl PermutationGroup for PermGroup {
    fn as_perm_group(&self) -> &PermGroup {
        self
    }
}

/// Anything that is a group of permutations.
pub trait PermutationGroup {
    /// The group itself.
    fn as_perm_group(&self) -> &PermGroup;

    /// The generators as they were given.
    fn generators(&self) -> &[Perm] {
        &self.as_perm_group().generators
    }

    /// The number of points.
    fn degree(&self) -> usize {
        self.as_perm_group().degree
    }

    /// The number of members.
    fn order(&self) -> Order {
        Order::product_of(self.as_perm_group().chain().levels.iter().map(|level| level.to_base.len()))
    }

    /// Whether `perm` is a member.
    fn contains(&self, perm: &Perm) -> bool {
        self.check(perm).is_ok()
    }

    /// Membership with a reason.
    ///
    /// # Errors
    /// Why `perm` is no member.
    fn check(&self, perm: &Perm) -> Result<(), NotAMember> {
        let residue = self.as_perm_group().chain().sift(0, perm.clone());
        residue.moved_points().next().map_or(Ok(()), |point| Err(NotAMember::Sifting { point }))
    }

    /// The orbits, each sorted.
    fn orbits(&self) -> Vec<Vec<usize>> {
        let (mut seen, mut orbits) = (vec![false; self.degree()], Vec::new());
        for start in 0..seen.len() {
            let (mut orbit, mut pending) = (Vec::new(), vec![start]);
            while let Some(point) = pending.pop() {
                if !std::mem::replace(&mut seen[point], true) {
                    orbit.push(point);
                    pending.extend(self.generators().iter().map(|generator| generator.image(point)));
                }
            }
            orbit.sort_unstable();
            orbits.extend((!orbit.is_empty()).then_some(orbit));
        }
        orbits
    }

    /// The members that fix each of `points`.
    fn stabilizer(&self, points: &[usize]) -> PermGroup {
        let chain = Chain::new(points, self.generators());
        let generators = chain.levels.get(points.len()).map(|level| level.generators.clone()).unwrap_or_default();
        PermGroup { degree: self.degree(), ..PermGroup::new(generators) }
    }

    /// Uniformly random members without end.
    fn random_elements(&self, seed: u64) -> impl Iterator<Item = Perm> {
        let (chain, mut random) = (self.as_perm_group().chain(), Random::new(seed));
        std::iter::repeat_with(move || {
            Perm::product(chain.levels.iter().filter_map(|l| l.to_base.values().nth(random.below(l.to_base.len()))))
        })
    }

    /// Whether every member is in `other`.
    fn is_subgroup_of(&self, other: &impl PermutationGroup) -> bool {
        self.generators().iter().all(|generator| other.contains(generator))
    }

    /// Whether the two have the same members.
    fn is_same_group_as(&self, other: &impl PermutationGroup) -> bool {
        self.is_subgroup_of(other) && self.order() == other.order()
    }

    /// Whether this is a normal subgroup of `other`.
    fn is_normal_in(&self, other: &impl PermutationGroup) -> bool {
        let stays = |own: &Perm| other.generators().iter().all(|by| self.contains(&own.conjugated_by(by)));
        self.is_subgroup_of(other) && self.generators().iter().all(stays)
    }

    /// The number of cosets in `other`.
    ///
    /// # Errors
    /// If this is no subgroup of `other`.
    fn index_in(&self, other: &impl PermutationGroup) -> Result<Order, NotAMember> {
        self.generators().iter().try_for_each(|generator| other.check(generator))?;
        Ok(other.order().checked_div(&self.order()).expect("Lagrange's theorem"))
    }
}
