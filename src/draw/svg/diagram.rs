//! Pictures of puzzles whose parts slide, one beat for each move. A still is such a picture with no moves.

use super::{Canvas, Frame, Timeline};
use crate::{
    budget::{Budget, BudgetError},
    draw::DrawError,
    puzzle::Puzzle,
};
use std::fmt::Display;

pub(crate) trait Diagram {
    type Move: Display;

    fn size(&self) -> [f64; 2];

    /// `moves` are legal.
    fn draw(&self, canvas: &mut Canvas<'_>, timeline: &Timeline, moves: &[Self::Move]) -> Result<(), BudgetError>;

    fn still(&self, frame: &Frame, budget: &Budget) -> Result<String, DrawError> {
        let mut canvas = Canvas::still(frame, self.size(), budget)?;
        self.draw(&mut canvas, &Timeline::new(&Frame::default(), [])?, &[])?;
        canvas.finish()
    }

    /// Plays `moves`, which may be endless, before it draws them.
    fn animation<P: Puzzle<Move = Self::Move>>(
        &self,
        frame: &Frame,
        puzzle: &P,
        mut state: P::State,
        moves: impl IntoIterator<Item = Self::Move>,
        budget: &Budget,
    ) -> Result<String, DrawError> {
        let mut made = Vec::new();
        for turn in moves {
            Timeline::admit(made.len() + 1, budget)?;
            puzzle.apply(&mut state, &turn).map_err(|illegal| illegal.at(made.len()))?;
            made.push(turn);
        }
        let timeline = Timeline::new(frame, made.iter().map(|_| 1.0))?;
        let mut canvas = Canvas::captioned(frame, self.size(), budget)?;
        self.draw(&mut canvas, &timeline, &made)?;
        timeline.captions(&mut canvas, &made)?;
        canvas.finish()
    }
}
