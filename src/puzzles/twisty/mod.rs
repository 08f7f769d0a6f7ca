//! [`Twisty`]: any puzzle whose moves always apply, from a solid and its cuts, from permutations, or from KPuzzle JSON.
//!
//! ```
//! use permuzzle::prelude::*;
//!
//! let megaminx = Twisty::named("megaminx")?;
//! assert_eq!(megaminx.simplify(&megaminx.parse_alg("R R R")?)?.to_string(), "R2'");
//!
//! let two_faces = Twisty::cube(2)?.restricted_to("R U")?;
//! assert_eq!(two_faces.order(), 29_160);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algs;
mod assembly;
mod axis_turns;
mod built_in;
mod colouring;
mod counts;
mod custom;
mod describe;
mod error;
mod facelets;
pub(crate) mod geometry;
#[cfg(feature = "kpuzzle")]
mod kpuzzle;
mod look_alikes;
mod model;
mod move_table;
mod old_sheets;
mod pieces;
mod reach;
mod steps;

pub use colouring::Colouring;
pub use error::{DefinitionError, StateError};
pub use geometry::{Axes, Solid};
pub use model::Twisty;
pub use pieces::Piece;
pub use reach::ReachError;
pub use steps::Steps;
