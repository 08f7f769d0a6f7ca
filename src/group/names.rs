//! What a group's points, pieces and orbits are called in laws and reasons.

use itertools::Itertools;
use std::{fmt, sync::Arc};

type Namer = dyn Fn(&[usize]) -> Option<String> + Send + Sync;

#[derive(Clone, Default)]
pub(super) struct Names(pub(super) Option<Arc<Namer>>);

impl Names {
    fn of(&self, points: &[usize]) -> Option<String> {
        self.0.as_ref()?(&points.iter().copied().sorted_unstable().collect_vec())
    }

    pub(super) fn point(&self, point: usize) -> String {
        self.of(&[point]).unwrap_or_else(|| format!("point {point}"))
    }

    pub(super) fn piece(&self, points: &[usize]) -> String {
        const SHOWN: usize = 12;
        let more = if points.len() > SHOWN { ", …" } else { "" };
        self.of(points).unwrap_or_else(|| format!("the piece {{{}{more}}}", points.iter().take(SHOWN).join(", ")))
    }

    pub(super) fn orbit(&self, points: &[usize], piece_size: usize) -> String {
        let place = format!("in the orbit of {}", self.point(points.iter().copied().min().unwrap_or(0)));
        match (self.of(points), points.len() / piece_size) {
            (Some(name), _) => format!("the {name}"),
            (None, 1) => format!("the one piece of {piece_size} points {place}"),
            (None, count) if piece_size == 1 => format!("the {count} points {place}"),
            (None, count) => format!("the {count} pieces of {piece_size} points {place}"),
        }
    }
}

impl fmt::Debug for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Names").finish_non_exhaustive()
    }
}
