//! The running account of one call against its budget.

use super::{Budget, BudgetError, Limit, Progress};
use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Instant,
};

/// Steps between looks at the clock and the callback. A step should take from a nanosecond to a microsecond.
const STEPS_PER_REPORT: u64 = 1 << 14;
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// What all the meters of one call share.
#[derive(Debug)]
pub(super) struct Call {
    started: Option<Instant>,
    steps: AtomicU64,
}

impl Call {
    /// The call that `budget` is part of, or a new one.
    pub(super) fn of(budget: &Budget) -> Arc<Self> {
        let started = || (HAS_CLOCK && budget.time.is_some()).then(Instant::now);
        budget.call.clone().unwrap_or_else(|| Arc::new(Self { started: started(), steps: 0.into() }))
    }
}

#[derive(Debug)]
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    call: Arc<Call>,
    progress: Progress,
    /// Steps that the call has not been charged for yet.
    owed: u64,
    credit: u64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        let progress = Progress { stage: "", done: 0, total: None };
        Self { budget, call: Call::of(budget), progress, owed: 0, credit: 0 }
    }

    pub(crate) fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Starts a stage of `total` steps, and reports it.
    pub(crate) fn begin(&mut self, stage: &'static str, total: Option<u64>) -> Result<(), BudgetError> {
        self.settle();
        self.progress = Progress { stage, done: 0, total };
        self.report()
    }

    /// Cheap enough for an inner loop.
    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<(), BudgetError> {
        self.owed = self.owed.saturating_add(steps);
        if self.owed > self.credit { self.report() } else { Ok(()) }
    }

    /// Charges the call, and returns all that it has spent.
    fn settle(&mut self) -> u64 {
        let owed = std::mem::take(&mut self.owed);
        let spent = self.call.steps.load(Ordering::Relaxed).saturating_add(owed);
        self.call.steps.store(spent, Ordering::Relaxed);
        self.progress.done = self.progress.done.saturating_add(owed);
        spent
    }

    #[cold]
    fn report(&mut self) -> Result<(), BudgetError> {
        let (spent, allowed) = (self.settle(), self.budget.allowed(Limit::Steps));
        self.credit = allowed.saturating_sub(spent).min(STEPS_PER_REPORT);
        if spent > allowed {
            return Err(BudgetError::Exceeded { limit: Limit::Steps, needed: spent.into(), allowed });
        }
        if let (Some(started), Some(time)) = (self.call.started, self.budget.time)
            && started.elapsed() >= time
        {
            return Err(BudgetError::OutOfTime(time));
        }
        match &self.budget.callback {
            Some(callback) if callback(&self.progress).is_break() => Err(BudgetError::Cancelled),
            _ => Ok(()),
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.settle();
    }
}
