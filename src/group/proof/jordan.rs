//! Finds symmetric and alternating groups inside a group, from one cycle of prime length.
//!
//! If a member has one cycle of prime length p, and p divides no other cycle's length, some power of it is a p-cycle.
//! The conjugates of that cycle generate a normal subgroup, whose orbits are the finest blocks that hold the cycle. On
//! each it is primitive, so by Jordan's theorem it holds the block's alternating group if p ≤ 3 or p ≤ size − 3.

use super::collapse::Block;
use crate::{
    budget::{BudgetError, Meter},
    group::{
        action::{Sampler, finest_blocks},
        laws::Ambient,
    },
    perm::{Perm, prime_factors},
};
use itertools::Itertools;

/// About half of a symmetric group's members have such a cycle.
const SAMPLES: usize = 28;
/// From this degree on, every automorphism of the alternating group comes from relabelling the points.
const LEAST_RIGID_DEGREE: usize = 7;

#[derive(Clone)]
enum Finding {
    Nothing,
    /// The action on this orbit has blocks.
    Imprimitive,
    /// The action on this orbit holds the alternating group, which may yet be tied to other orbits.
    Giant,
    /// The group holds these blocks' groups, fixing all other points.
    Blocks(Vec<Block>),
}

/// A cycle's length and one of its points.
type Cycle = (usize, usize);

/// Blocks whose whole symmetric or alternating groups the group holds. No orbits of `ambient` are linked.
pub(super) fn full_blocks(
    degree: usize,
    generators: &[Perm],
    ambient: &Ambient,
    sampler: &mut Sampler,
    meter: &mut Meter<'_>,
) -> Result<Vec<Block>, BudgetError> {
    let mut findings = vec![Finding::Nothing; ambient.orbits.len()];
    let samples = (0..SAMPLES).map(|_| sampler.sample());
    for member in generators.iter().cloned().chain(samples) {
        meter.spend(8 * member.cost())?;
        let cycles = member.cycle_starts().map(|(start, length)| (length, start)).collect_vec();
        let orbit_of = |cycle: &Cycle| ambient.orbit_of(cycle.1).expect("a moved point has an orbit");
        let blocks_of = |cycle: Cycle| finest_blocks(degree, generators, &member.cycle_from(cycle.1).collect_vec());

        for cycle in isolated_prime_cycles(&cycles) {
            let finding = &mut findings[orbit_of(&cycle)];
            if !matches!(finding, Finding::Blocks(_)) {
                let classes = blocks_of(cycle).large_classes();
                if jordan_applies(cycle.0, classes[0].len()) {
                    let block = |points| Block { points, only_even: cycle.0 > 2 };
                    *finding = Finding::Blocks(classes.into_iter().map(block).collect());
                }
            }
        }
        if findings.len() > 1 {
            let undecided = |cycle: &Cycle| {
                matches!(findings[orbit_of(cycle)], Finding::Nothing) && ambient.orbits[orbit_of(cycle)].piece_size == 1
            };
            for (orbit, cycles) in cycles.iter().copied().filter(undecided).into_group_map_by(orbit_of) {
                let size = ambient.orbits[orbit].points().len();
                if let Some(cycle) = isolated_prime_cycles(&cycles).find(|cycle| jordan_applies(cycle.0, size)) {
                    let primitive = 2 * cycle.0 > size || blocks_of(cycle).size_of(cycle.1) == size;
                    findings[orbit] = if primitive { Finding::Giant } else { Finding::Imprimitive };
                }
            }
        }
        if findings.iter().all(|finding| matches!(finding, Finding::Blocks(_))) {
            break;
        }
    }
    Ok(proven_blocks(findings, ambient))
}

fn jordan_applies(prime: usize, size: usize) -> bool {
    prime <= 3 || prime + 3 <= size
}

/// The cycles of prime length that divides no other cycle's length, shortest first.
fn isolated_prime_cycles(cycles: &[Cycle]) -> impl Iterator<Item = Cycle> {
    let lengths = cycles.iter().copied().sorted_unstable().dedup_by_with_count(|a, b| a.0 == b.0).collect_vec();
    (0..lengths.len()).filter_map(move |index| {
        let (count, cycle @ (length, _)) = lengths[index];
        let isolated = count == 1 && lengths[index + 1..].iter().all(|(_, other)| other.0 % length != 0);
        (isolated && prime_factors(length).eq([(length, 1)])).then_some(cycle)
    })
}

/// Alternating groups on orbits that are not linked are independent of each other (Scott's lemma), and of any orbit
/// with fewer pieces, which cannot have them as a composition factor.
fn proven_blocks(findings: Vec<Finding>, ambient: &Ambient) -> Vec<Block> {
    let is_giant = |finding: &Finding| match finding {
        Finding::Blocks(blocks) => blocks.len() == 1,
        other => matches!(other, Finding::Giant),
    };
    let others = ambient.orbits.iter().zip(&findings).filter(|(_, finding)| !is_giant(finding));
    let least_size = others.map(|(orbit, _)| orbit.piece_count() + 1).fold(LEAST_RIGID_DEGREE, usize::max);
    let blocks = findings.into_iter().zip(&ambient.orbits).flat_map(|(finding, orbit)| match finding {
        Finding::Blocks(blocks) => blocks,
        Finding::Giant if orbit.points().len() >= least_size => {
            vec![Block { points: orbit.points().to_vec(), only_even: true }]
        }
        _ => Vec::new(),
    });
    blocks.collect()
}
