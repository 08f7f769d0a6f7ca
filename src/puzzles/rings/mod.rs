//! Cardan's rings, also called the Chinese rings or baguenaudier.
//!
//! The rings all start on the bar and must come off. They count from 1, the one that is always free, and so do the
//! moves of the solution. The states lie on one path, and read as binary numerals they are the Gray code.
//!
//! ```
//! use permuzzle::prelude::*;
//!
//! let rings = CardanRings::new(3)?;
//! let moves: Vec<String> = rings.solution().map(|turn| turn.to_string()).collect();
//! assert_eq!(moves, ["1 off", "3 off", "1 on", "2 off", "1 off"]);
//!
//! // From all off, the ring that changes at each step is the disc that Hanoi moves.
//! let far_end = rings.state_at(7)?;
//! assert_eq!(far_end.to_string(), "100");
//! for (step, turn) in (1..).zip(rings.path(&rings.solved(), &far_end)?) {
//!     assert_eq!(turn.ring(), Hanoi::new(3)?.nth_disc(step)?);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cardan;
mod error;
mod state;
mod text;

pub use cardan::CardanRings;
pub use error::{IllegalRingMove, RingsError};
pub use state::{RingMove, RingsState};
