//! Breadth-first search over numbers.

use super::{
    TableError,
    account::Account,
    depths::{Depths, Phase},
    level::{Level, WORD},
    threads::map_tasks,
};
use itertools::Itertools;

/// While a table is built: two bits of phase, and one each for the last level and the next.
pub(super) const BITS_PER_NUMBER: u64 = 4;
/// The tasks between two looks at the budget.
pub(super) const TASKS_PER_BATCH: usize = 32;
const STEPS_PER_TASK: usize = 1 << 11;

/// States as numbers, in which each move has a way back.
pub(super) trait Graph: Sync {
    /// Every number is below this.
    fn bound(&self) -> u64;

    fn moves(&self) -> usize;

    /// Appends the numbers that are one move away.
    fn neighbours(&self, number: u64, found: &mut Vec<u64>) -> Result<(), TableError>;

    /// The number of states, where that is proven.
    fn states(&self) -> Option<u64> {
        None
    }

    /// Marks the unseen neighbours of `last`, and returns them.
    fn next_level(&self, last: &Level, depths: &mut Depths, account: &mut Account<'_>) -> Result<Level, TableError> {
        state_by_state(self, last, depths, account)
    }
}

pub(super) fn state_by_state(
    graph: &(impl Graph + ?Sized),
    last: &Level,
    depths: &mut Depths,
    account: &mut Account<'_>,
) -> Result<Level, TableError> {
    let (mut next, phase) = (Level::new(depths.words()), Phase::of(account.counts.len()));
    let (mut numbers, per_task) = (last.numbers(), STEPS_PER_TASK.div_ceil(graph.moves().max(1)));
    loop {
        let batch = numbers.by_ref().take(per_task * TASKS_PER_BATCH).collect_vec();
        if batch.is_empty() {
            return Ok(next);
        }
        let neighbours = map_tasks(&batch.chunks(per_task).collect_vec(), |task| {
            let mut found = Vec::new();
            task.iter().try_for_each(|&number| graph.neighbours(number, &mut found)).map(|()| found)
        });
        for found in neighbours {
            for number in found? {
                if depths.mark((number / WORD) as usize, 1 << (number % WORD), phase) != 0 {
                    next.push(number);
                }
            }
        }
        account.meter.spend(batch.len() as u64 * graph.moves() as u64)?;
    }
}

/// The finished search.
pub(super) struct Sweep {
    pub(super) depths: Depths,
    pub(super) farthest: Level,
}

impl Sweep {
    pub(super) fn bytes_for(bound: u64) -> u64 {
        bound.div_ceil(WORD).saturating_mul(BITS_PER_NUMBER * WORD / 8)
    }

    pub(super) fn run(graph: &(impl Graph + ?Sized), goal: u64, account: &mut Account<'_>) -> Result<Self, TableError> {
        account.admit_states(graph.states().unwrap_or(0))?;
        account.take(Self::bytes_for(graph.bound()))?;
        account.begin_search(graph.states(), graph.moves())?;
        let words = graph.bound().div_ceil(WORD) as usize;
        let (mut depths, mut last) = (Depths::new(words), Level::new(words));
        depths.mark((goal / WORD) as usize, 1 << (goal % WORD), Phase::of(0));
        last.push(goal);
        loop {
            account.add_level(last.len())?;
            if graph.states() == Some(account.states) {
                account.meter.spend(last.len() * graph.moves() as u64)?;
                return Ok(Self { depths, farthest: last });
            }
            match graph.next_level(&last, &mut depths, account)? {
                next if next.len() == 0 => return Ok(Self { depths, farthest: last }),
                next => last = next,
            }
        }
    }
}
