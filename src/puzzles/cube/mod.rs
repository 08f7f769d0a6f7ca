//! The 3×3×3 cube: [`RubiksCube`] is the puzzle and its group, and [`CubieCube`] a position in 32 bytes.
//!
//! ```
//! use permuzzle::prelude::*;
//!
//! let cube = RubiksCube::new();
//! assert_eq!(cube.index_in(&cube.assembly_group())?, 12);
//! assert_eq!(CubieCube::from_alg(&"R U".parse()?)?.order(), 105);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cubie;
mod layout;
mod rubiks;
mod turns;

pub use cubie::CubieCube;
pub use rubiks::RubiksCube;
