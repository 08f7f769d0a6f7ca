//! Coordinates: parts of a state that the moves change without regard to the rest.
//!
//! The simplest is a *feature*, the set of the points that show certain colours. One feature for each sort of piece says
//! where those pieces are, and one for each orbit says which way its pieces face. Together they give the state.

use super::reduced::Reduced;
use crate::budget::{BudgetError, Meter};
use itertools::Itertools;
use std::{
    collections::{HashMap, VecDeque},
    hash::{BuildHasherDefault, Hash, Hasher},
    ops::Range,
};

/// What a value takes in the map and the list that number it.
const BYTES_PER_VALUE: u64 = 48;
const FIRST_CAP: usize = 16;

/// The keys are our own small numbers, so one multiplication mixes them well enough.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.chunks(4).for_each(|part| self.write_u32(part.iter().fold(0, |word, &byte| word << 8 | u32::from(byte))));
    }

    fn write_u32(&mut self, word: u32) {
        self.0 = (self.0 ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Values<K> = HashMap<K, u32, BuildHasherDefault<Mixer>>;

/// How the moves act on some values, which count from 0, the goal's.
pub(super) struct Action {
    pub(super) values: usize,
    pub(super) moves: usize,
    images: Vec<u32>,
}

impl Action {
    #[inline]
    pub(super) fn image(&self, value: u32, turn: usize) -> u32 {
        self.images[value as usize * self.moves + turn]
    }

    /// Numbers all that moves reach from `start`, unless that is more than `cap` values.
    fn explore<K: Clone + Eq + Hash>(
        start: K,
        moves: usize,
        cap: usize,
        meter: &mut Meter<'_>,
        image: impl Fn(&K, usize) -> K,
    ) -> Result<Option<(Self, Values<K>)>, BudgetError> {
        let (mut numbers, mut images) = (Values::from_iter([(start.clone(), 0)]), Vec::new());
        let mut pending = VecDeque::from([start]);
        while let Some(value) = pending.pop_front() {
            for turn in 0..moves {
                let unused = numbers.len() as u32;
                images.push(*numbers.entry(image(&value, turn)).or_insert_with_key(|new| {
                    pending.push_back(new.clone());
                    unused
                }));
            }
            meter.spend(moves as u64)?;
            if numbers.len() > cap {
                return Ok(None);
            }
        }
        images.shrink_to_fit();
        Ok(Some((Self { values: numbers.len(), moves, images }, numbers)))
    }
}

#[derive(Clone)]
struct Feature {
    points: Range<usize>,
    /// In increasing order.
    colours: Vec<u32>,
}

impl Feature {
    fn all(reduced: &Reduced) -> VecDeque<Self> {
        let mut features = VecDeque::new();
        for orbit in &reduced.orbits {
            let sorts = (0..).zip(&orbit.piece_colours).map(|(colour, &piece)| (piece, colour)).into_group_map();
            let leading = sorts.keys().copied().sorted().collect_vec();
            let colour_sets = sorts.into_values().sorted().chain([leading]);
            let telling = colour_sets.filter(|colours| colours.len() < orbit.piece_colours.len());
            features.extend(telling.map(|colours| Self { points: orbit.points.clone(), colours }));
        }
        features
    }

    fn value(&self, colours: &[u32]) -> Vec<u32> {
        let shown = self.points.clone().filter(|&point| self.colours.binary_search(&colours[point]).is_ok());
        shown.map(|point| point as u32).collect()
    }
}

/// One feature of a coordinate.
struct Part {
    feature: Feature,
    values: Values<Vec<u32>>,
    /// The coordinate's value so far, from that of the earlier parts and that of this feature.
    joint: Values<(u32, u32)>,
}

/// Some features together. Only the combinations that occur have numbers.
pub(super) struct Coordinate {
    parts: Vec<Part>,
    pub(super) action: Action,
    pub(super) bytes: u64,
}

impl Coordinate {
    /// Two coordinates that together give the state, each within `most_bytes`.
    ///
    /// They take features from opposite ends of the list, under a cap that doubles until none is left. So the larger is
    /// within a factor of two of the best that a cut in the list allows.
    pub(super) fn pair(
        reduced: &Reduced,
        most_bytes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<[Self; 2]>, BudgetError> {
        let moves = reduced.moves.len();
        let empty =
            |()| Self { parts: Vec::new(), action: Action { values: 1, moves, images: vec![0; moves] }, bytes: 0 };
        let ([mut front, mut back], mut features, mut cap) = ([(); 2].map(empty), Feature::all(reduced), FIRST_CAP);
        loop {
            while let Some(feature) = features.front()
                && front.absorb(feature, reduced, cap, most_bytes, meter)?
            {
                features.pop_front();
            }
            while let Some(feature) = features.back()
                && back.absorb(feature, reduced, cap, most_bytes, meter)?
            {
                features.pop_back();
            }
            if features.is_empty() {
                return Ok(Some([front, back]));
            }
            if cap as u64 >= most_bytes / (4 * moves as u64 + BYTES_PER_VALUE) || cap > i32::MAX as usize {
                return Ok(None);
            }
            cap *= 2;
        }
    }

    /// Adds `feature`, unless that makes more than `cap` values or `most_bytes` bytes.
    fn absorb(
        &mut self,
        feature: &Feature,
        reduced: &Reduced,
        cap: usize,
        most_bytes: u64,
        meter: &mut Meter<'_>,
    ) -> Result<bool, BudgetError> {
        let (moves, start) = (self.action.moves, feature.value(&reduced.solved));
        let joint_bytes = 4 * moves as u64 + BYTES_PER_VALUE;
        let value_bytes = joint_bytes + BYTES_PER_VALUE + 4 * start.len() as u64;
        let cap_for = |bytes_each: u64| (most_bytes / bytes_each).min(cap as u64) as usize;

        let moved = |points: &Vec<u32>, turn: usize| {
            let mut images = points.iter().map(|&point| reduced.moves[turn][point as usize]).collect_vec();
            images.sort_unstable();
            images
        };
        let Some((own, values)) = Action::explore(start, moves, cap_for(value_bytes), meter, moved)? else {
            return Ok(false);
        };
        let both = |&(old, new): &(u32, u32), turn| (self.action.image(old, turn), own.image(new, turn));
        let Some((action, joint)) = Action::explore((0, 0), moves, cap_for(joint_bytes), meter, both)? else {
            return Ok(false);
        };
        // A feature that follows from the earlier ones adds no values, and is not kept.
        if action.values > self.action.values {
            self.bytes += own.values as u64 * (value_bytes - joint_bytes) + action.values as u64 * BYTES_PER_VALUE;
            self.parts.push(Part { feature: feature.clone(), values, joint });
            self.action = action;
        }
        Ok(true)
    }

    pub(super) fn value(&self, colours: &[u32]) -> Option<u32> {
        self.parts.iter().try_fold(0, |so_far, part| {
            part.joint.get(&(so_far, *part.values.get(&part.feature.value(colours))?)).copied()
        })
    }

    /// Frees the move table, and keeps what [`value`](Self::value) needs.
    pub(super) fn forget_moves(&mut self) {
        self.action.images = Vec::new();
    }
}
