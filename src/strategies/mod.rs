//! Strategies for [proptest], behind the `proptest` feature.
//!
//! Each shrinks a failure to one that a person can read, and never leaves its set on the way: a member stays a member,
//! and a solvable cube stays solvable.
//!
//! ```
//! use permuzzle::{prelude::*, strategies};
//! use proptest::prelude::*;
//!
//! proptest!(|(a in strategies::solvable_cubes(), b in strategies::assembled_cubes())| {
//!     prop_assert_eq!((b * a).invariants(), b.invariants());
//! });
//! ```

mod cubes;
mod members;
mod perms;
mod sample;
mod walks;

pub use cubes::{assembled_cubes, solvable_cubes};
pub use members::members;
pub use perms::perms;
pub use walks::{algs, states};
