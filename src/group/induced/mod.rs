//! What a group does to tuples and sets of its points.

mod action;
mod lists;
mod orbit;

pub use action::{Action, ActionError};
pub(super) use lists::Kind;
pub use orbit::Orbit;
