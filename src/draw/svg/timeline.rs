//! The clock of an animation. Every SMIL element runs for the whole loop, so none needs to name another.

use super::{Canvas, Frame};
use crate::{
    budget::{Budget, BudgetError, Limit},
    draw::{DrawError, error::in_range},
};
use itertools::Itertools;
use std::{fmt::Display, ops::Range};

/// The beats for which the first state and the last stand still.
const REST: f64 = 1.5;
/// No move takes fewer bytes, since each has a caption.
const BYTES_PER_MOVE: u64 = 180;

/// Times are in beats, and a plain move takes one.
#[derive(Debug)]
pub(crate) struct Timeline {
    /// When each move starts, and when the last one ends.
    starts: Vec<f64>,
    beats: f64,
    seconds: f64,
}

impl Timeline {
    /// Refuses a number of moves that cannot fit in a picture.
    pub(crate) fn admit(moves: usize, budget: &Budget) -> Result<(), BudgetError> {
        budget.admit(Limit::PictureBytes, moves as u64 * BYTES_PER_MOVE)?;
        budget.admit(Limit::Moves, moves)
    }

    pub(crate) fn new(frame: &Frame, lengths: impl IntoIterator<Item = f64>) -> Result<Self, DrawError> {
        let pace = in_range("the pace in seconds", frame.pace.as_secs_f64(), 0.001..=3600.0)?;
        let mut starts = vec![REST];
        lengths.into_iter().for_each(|length| starts.push(starts[starts.len() - 1] + length));
        let beats = starts[starts.len() - 1] + REST;
        Ok(Self { starts, beats, seconds: beats * pace })
    }

    pub(crate) fn before_moves(&self) -> Range<f64> {
        0.0..REST
    }

    pub(crate) fn during(&self, index: usize) -> Range<f64> {
        self.starts[index]..self.starts[index + 1]
    }

    pub(crate) fn after_moves(&self) -> Range<f64> {
        self.starts[self.starts.len() - 1]..self.beats
    }

    /// The attributes that give `values` at `times`, over and over.
    fn schedule(&self, times: impl Iterator<Item = f64>, values: impl Display) -> String {
        let scale = 10f64.powf(self.beats.log10().ceil() + 3.0);
        let times = times.map(|time| (time / self.beats * scale).round() / scale).format(";");
        format!(r#"dur="{:.3}s" repeatCount="indefinite" keyTimes="{times}" values="{values}""#, self.seconds)
    }

    /// The attributes that glide through `keys`, of which there is at least one, and stand still before and after.
    pub(crate) fn glide(&self, keys: &[(f64, impl Display)]) -> String {
        let held = || keys.first().into_iter().chain(keys).chain(keys.last());
        let times = [0.0].into_iter().chain(keys.iter().map(|key| key.0)).chain([self.beats]);
        self.schedule(times, held().map(|key| &key.1).format(";"))
    }

    /// Opens a group that shows during `window`. A viewer that cannot animate shows those that start at 0.
    pub(crate) fn open(&self, canvas: &mut Canvas<'_>, window: Range<f64>) -> Result<(), BudgetError> {
        let (at_first, schedule) = match window.start > 0.0 {
            true => ("none", self.schedule([0.0, window.start, window.end].into_iter(), "none;inline;none")),
            false => ("inline", self.schedule([0.0, window.end].into_iter(), "inline;none")),
        };
        canvas.put(format_args!(
            r#"<g display="{at_first}"><animate attributeName="display" calcMode="discrete" {schedule}/>"#
        ))
    }

    /// Names each move below the drawing while it is made.
    pub(crate) fn captions(&self, canvas: &mut Canvas<'_>, moves: &[impl Display]) -> Result<(), BudgetError> {
        moves.iter().enumerate().try_for_each(|(index, turn)| {
            self.open(canvas, self.during(index))?;
            canvas.caption(&format!("{turn}\u{2003}({} of {})", index + 1, moves.len()))?;
            canvas.put("</g>")
        })
    }

    /// Opens a group that slides through the places in `keys`, or stays at the only one.
    pub(crate) fn open_sliding(&self, canvas: &mut Canvas<'_>, keys: &[(f64, [f64; 2])]) -> Result<(), BudgetError> {
        let keys = keys.iter().map(|&(time, [x, y])| (time, format!("{x:.0} {y:.0}"))).collect_vec();
        canvas.put(format_args!(r#"<g transform="translate({})">"#, keys[0].1))?;
        if keys.len() > 1 {
            let glide = self.glide(&keys);
            canvas.put(format_args!(r#"<animateTransform attributeName="transform" type="translate" {glide}/>"#))?;
        }
        Ok(())
    }
}
