//! Part of the prelude.

pub use crate::group::Word;
