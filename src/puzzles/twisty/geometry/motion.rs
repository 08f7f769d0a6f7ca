//! Moves as motions in space, for pictures and for turning layers by hand.

use super::{Geometry, vector::Vector};
use crate::{
    notation::{AlgError, Move},
    puzzles::twisty::{Twisty, model::Mechanism},
};
use std::{f64::consts::TAU, ops::Range};

/// A slab of the solid that turns.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Motion {
    /// An index into [`Geometry::axes`].
    pub(crate) axis: usize,
    pub(crate) direction: Vector,
    /// Counted from 0 at the tip of `direction`.
    pub(crate) layers: Range<usize>,
    /// From the slab's bottom to its top, along `direction`.
    pub(crate) heights: Range<f64>,
    /// In radians, anticlockwise as seen from the tip of `direction`, and as large as the move's amount says.
    pub(crate) angle: f64,
}

impl Geometry {
    pub(crate) fn motion(&self, turn: &Move) -> Result<Motion, AlgError> {
        let (index, layers, amount) = self.layers_of(turn)?;
        let axis = &self.axes[index];
        let heights = axis.boundaries[layers.end]..axis.boundaries[layers.start];
        let angle = -TAU * amount as f64 / axis.order as f64;
        Ok(Motion { axis: index, direction: axis.direction, layers, heights, angle })
    }
}

impl Twisty {
    /// The shape of a puzzle that was cut from a solid.
    pub(crate) fn geometry(&self) -> Option<&Geometry> {
        match &*self.design.mechanism {
            Mechanism::Solid(geometry) => Some(geometry),
            Mechanism::Table(_) => None,
        }
    }

    /// The move that a hand makes by pushing a layer: the generator that takes the fewest others with it. If there is
    /// none and the puzzle is not restricted, it is that layer alone. Its [`Motion`] says which way it turns.
    pub(crate) fn move_for_layer(&self, axis: usize, layer: usize) -> Option<Move> {
        let geometry = self.geometry()?;
        let motions = self.generator_moves().filter_map(|turn| Some((turn, geometry.motion(turn).ok()?)));
        let turning = motions.filter(|(_, motion)| motion.axis == axis && motion.layers.contains(&layer));
        let generator = turning.min_by_key(|(_, motion)| motion.layers.len()).map(|(turn, _)| turn.clone());
        generator.or_else(|| geometry.layer_move(axis, layer).filter(|_| !self.is_restricted))
    }
}
