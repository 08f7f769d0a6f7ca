//! The running account of one call against its budget.

use super::{Budget, BudgetError, Limit, Progress};
use std::time::Instant;

/// Steps between looks at the clock and the callback. A step should take from a nanosecond to a microsecond.
const STEPS_PER_REPORT: u64 = 1 << 14;
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

#[derive(Debug)]
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    started: Option<Instant>,
    stage: &'static str,
    stage_total: Option<u64>,
    steps_before_stage: u64,
    steps: u64,
    next_report: u64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        let started = (HAS_CLOCK && budget.time.is_some()).then(Instant::now);
        Self { budget, started, stage: "", stage_total: None, steps_before_stage: 0, steps: 0, next_report: 0 }
    }

    pub(crate) fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Starts a stage of `total` steps, and reports it.
    pub(crate) fn begin(&mut self, stage: &'static str, total: Option<u64>) -> Result<(), BudgetError> {
        (self.stage, self.stage_total, self.steps_before_stage) = (stage, total, self.steps);
        self.report()
    }

    /// Cheap enough for an inner loop.
    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), BudgetError> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.next_report { self.report() } else { Ok(()) }
    }

    #[cold]
    fn report(&mut self) -> Result<(), BudgetError> {
        let allowed = self.budget.allowed(Limit::Steps);
        if self.steps > allowed {
            return Err(BudgetError::Exceeded { limit: Limit::Steps, needed: self.steps.into(), allowed });
        }
        self.next_report = self.steps.saturating_add(STEPS_PER_REPORT).min(allowed);
        if let (Some(started), Some(time)) = (self.started, self.budget.time)
            && started.elapsed() >= time
        {
            return Err(BudgetError::OutOfTime(time));
        }
        let progress =
            Progress { stage: self.stage, done: self.steps - self.steps_before_stage, total: self.stage_total };
        match &self.budget.callback {
            Some(callback) if callback(&progress).is_break() => Err(BudgetError::Cancelled),
            _ => Ok(()),
        }
    }
}
