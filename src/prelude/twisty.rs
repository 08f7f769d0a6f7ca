//! Part of the prelude.
