//! Commutators.
