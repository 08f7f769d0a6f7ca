//! Cancellation, from the permutations of the moves alone.

use super::{Alg, AlgError, Move};
use crate::{
    budget::Budget,
    perm::{GroupElement, Perm, nearest_exponent},
};
use std::collections::HashMap;

/// All the moves that are powers of one permutation, such as `M`, `2L2` and `2R`.
struct Kind {
    perm: Perm,
    order: Option<i64>,
    /// Where its moves stand in the output, and which way each one's name turns.
    places: Vec<(usize, i64)>,
}

#[derive(Default)]
struct Canceller {
    kinds: Vec<Kind>,
    /// With −1 for a name that turns the other way than its kind, and 1 for the others.
    kind_of_name: HashMap<Move, (usize, i64)>,
    commuting: HashMap<(usize, usize), bool>,
    output: Vec<Move>,
}

impl Alg {
    /// Expands, and merges two moves of one kind wherever everything between them commutes with them.
    ///
    /// `perm_of` is asked once for each name, with amount 1.
    pub(crate) fn cancelled(
        &self,
        budget: &Budget,
        mut perm_of: impl FnMut(&Move) -> Result<Perm, AlgError>,
    ) -> Result<Self, AlgError> {
        let mut canceller = Canceller::default();
        for turn in self.expand_within(budget)?.written_moves() {
            let (kind, sense) = canceller.kind_of(turn.with_amount(1), &mut perm_of)?;
            canceller.push(turn, kind, sense);
        }
        Ok(Self::of_moves(canceller.output.into_iter().filter(|turn| turn.amount != 0)))
    }
}

impl Canceller {
    fn kind_of(
        &mut self,
        name: Move,
        perm_of: impl FnOnce(&Move) -> Result<Perm, AlgError>,
    ) -> Result<(usize, i64), AlgError> {
        if let Some(&kind) = self.kind_of_name.get(&name) {
            return Ok(kind);
        }
        let perm = perm_of(&name)?;
        let find = |perm: &Perm, sense| Some((self.kinds.iter().position(|kind| kind.perm == *perm)?, sense));
        let kind = find(&perm, 1).or_else(|| find(&perm.inverse(), -1)).unwrap_or_else(|| {
            let order = perm.order().to_u128().and_then(|order| order.try_into().ok());
            self.kinds.push(Kind { perm, order, places: Vec::new() });
            (self.kinds.len() - 1, 1)
        });
        self.kind_of_name.insert(name, kind);
        Ok(kind)
    }

    fn push(&mut self, turn: &Move, kind: usize, sense: i64) {
        if let Some(&(place, its_sense)) = self.kinds[kind].places.last()
            && let Some(amount) =
                self.kinds[kind].reduced(self.output[place].amount() + its_sense * sense * turn.amount())
            && self.commutes_with_all_after(kind, place)
        {
            self.output[place].amount = amount;
            self.kinds[kind].places.pop_if(|_| amount == 0);
            return;
        }
        let amount = self.kinds[kind].reduced(turn.amount()).unwrap_or(turn.amount);
        if amount != 0 {
            self.kinds[kind].places.push((self.output.len(), sense));
            self.output.push(turn.with_amount(amount));
        }
    }

    fn commutes_with_all_after(&mut self, kind: usize, place: usize) -> bool {
        let own = &self.kinds[kind].perm;
        let mut later =
            self.kinds.iter().enumerate().filter(|(_, other)| other.places.last().is_some_and(|&(at, _)| at > place));
        later.all(|(index, Kind { perm, .. })| {
            *self.commuting.entry((kind, index)).or_insert_with(|| own * perm == perm * own)
        })
    }
}

impl Kind {
    /// The equal amount nearest to zero, if it can be written.
    fn reduced(&self, amount: i64) -> Option<i32> {
        let nearest = self.order.map_or(amount, |order| nearest_exponent(amount, order));
        i32::try_from(nearest).ok().filter(|&amount| amount != i32::MIN)
    }
}
