//! Reads cubing.js's KPuzzle JSON.

mod json;
mod orbits;

use super::{
    DefinitionError, Twisty,
    model::{Design, Mechanism},
    move_table::{MoveTable, move_named},
};
use crate::{
    budget::Budget,
    notation::{Alg, Move},
    perm::{GroupElement, Perm},
    text::{ParseError, ParseErrorKind},
};
use itertools::Itertools;
use json::Name;
use orbits::Layout;
use std::convert::Infallible;

impl Twisty {
    /// Reads a definition in cubing.js's KPuzzle JSON. It needs the `kpuzzle` feature.
    ///
    /// Each orientation of each slot is a point, orbit by orbit. All of `moves` are generators, rotations and slices
    /// too, until you choose with [`restricted_to`](Self::restricted_to). Moves called `x`, `y`, `z` or as in `Rv` are
    /// taken as the [rotations](Self::with_rotations).
    ///
    /// # Errors
    /// If the text is no such JSON, a list has the wrong length, range or repeats, derived moves depend on themselves,
    /// or the puzzle is past the default budget. The error names the move and the orbit.
    pub fn from_kpuzzle_json(text: &str) -> Result<Self, ParseError> {
        Self::from_kpuzzle_json_within(text, &Budget::new())
    }

    /// [`from_kpuzzle_json`](Self::from_kpuzzle_json) under your own budget.
    ///
    /// # Errors
    /// As for `from_kpuzzle_json`.
    pub fn from_kpuzzle_json_within(text: &str, budget: &Budget) -> Result<Self, ParseError> {
        let definition = json::read(text)?;
        let (given, derived) =
            (&definition.moves.list, definition.derived_moves.as_ref().map_or(&[][..], |all| &all.list));
        let layout = Layout::new(text, &definition.orbits, 2 * given.len() + derived.len(), budget)?;
        let solved = layout.colouring(&definition.default_pattern)?;

        let keys = given.iter().map(|entry| &entry.0).chain(derived.iter().map(|entry| &entry.0));
        let names = MoveTable::new(keys.map(|key| Ok((move_of(text, key)?, key))).collect::<Result<_, ParseError>>()?);
        let mut perms: Vec<Option<Perm>> =
            given.iter().map(|(key, orbits)| layout.perm(key, orbits).map(Some)).try_collect()?;
        let read = |(key, alg): &(Name<'_>, String)| {
            Alg::parse_with(alg, &names, budget).map_err(|error| {
                key.error(text, error.kind().clone(), format!("derived move {key}: {}", error.reason()))
            })
        };
        derive(text, &names, &derived.iter().map(read).collect::<Result<Vec<_>, _>>()?, &mut perms)?;

        let turns = names.entries().iter().map(|(turn, _)| turn.clone());
        let entries: Vec<(Move, Perm)> = turns.clone().zip(perms.into_iter().flatten()).collect();
        let rotations = entries.iter().filter(|(turn, _)| is_rotation(turn)).map(|(_, perm)| perm.clone()).collect();
        let mut design = Design::new(solved, layout.pieces(), Mechanism::Table(MoveTable::new(entries)), budget);
        design.rotations = rotations;
        Self::assemble(design, turns.take(given.len())).map_err(|error| error.in_text(text, 0..0))
    }
}

fn move_of(text: &str, key: &Name<'_>) -> Result<Move, ParseError> {
    let cause = || DefinitionError::MoveName { name: key.0.to_string() }.to_string();
    move_named(&key.0).ok_or_else(|| key.error(text, ParseErrorKind::Unexpected, cause()))
}

fn is_rotation(turn: &Move) -> bool {
    let about_axis = turn.family().strip_suffix('v').is_some_and(|axis| !axis.is_empty());
    turn.inner_layer().is_none() && (about_axis || matches!(turn.family(), "x" | "y" | "z"))
}

/// Appends the permutations of `algs`, each evaluated after those that it uses. It keeps its own stack, since a chain
/// of derived moves may be as long as the text.
fn derive(
    text: &str,
    names: &MoveTable<&Name<'_>>,
    algs: &[Alg],
    perms: &mut Vec<Option<Perm>>,
) -> Result<(), ParseError> {
    let given = perms.len();
    perms.resize(given + algs.len(), None);
    let find = |turn: &Move| names.find(turn).expect("the alg was read with these names");
    let mut is_started = vec![false; perms.len()];
    for first in given..perms.len() {
        let mut open = vec![(first, algs[first - given].written_moves())];
        while let Some((entry, unread)) = open.last_mut().filter(|(entry, _)| perms[*entry].is_none()) {
            let entry = *entry;
            is_started[entry] = true;
            match unread.map(|turn| find(turn).0).find(|&used| perms[used].is_none()) {
                Some(used) if is_started[used] => {
                    let (key, through) = (names.entries()[used].1, names.entries()[entry].1);
                    let through = if used == entry { String::new() } else { format!(", through {through}") };
                    let cause = format!("derived move {key} depends on itself{through}");
                    return Err(key.error(text, ParseErrorKind::Impossible, cause));
                }
                Some(used) => open.push((used, algs[used - given].written_moves())),
                None => {
                    let power =
                        |(used, exponent): (usize, i64)| perms[used].as_ref().expect("it came first").pow(exponent);
                    let Ok(perm) = algs[entry - given].evaluate(|turn| Ok::<_, Infallible>(power(find(turn))));
                    perms[entry] = Some(perm);
                    open.pop();
                }
            }
        }
    }
    Ok(())
}
