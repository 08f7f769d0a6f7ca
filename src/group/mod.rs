//! Permutation groups.

mod chain;
mod perm_group;
pub(crate) mod words;

pub use perm_group::{GroupError, NotAMember, PermGroup, PermutationGroup};
pub use words::{FactorizeError, Word};
