//! The four-stage method of V. and S. Zalgaller (*Kvant*, 1980, no. 12), which a person can follow and learn from.
//!
//! Every step is a set-up, one of five [`Combination`]s, and the set-up undone.
//!
//! ```
//! use permuzzle::{prelude::*, solvers::zalgaller::Combination};
//!
//! let cube: CubieCube = "(UF)+ (DB)+".parse()?;
//! let solution = Zalgaller::new().solve(&cube)?;
//! assert!((cube * CubieCube::from_alg(&solution.alg())?).is_identity());
//!
//! let flips = &solution.stages()[1];
//! assert_eq!(flips.steps()[0].combination(), Combination::K2);
//! println!("{solution}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod combination;
mod goal;
mod method;
mod setups;
mod solution;

pub use combination::Combination;
pub use goal::Goal;
pub use method::Zalgaller;
pub use solution::{Solution, Stage, Step};
