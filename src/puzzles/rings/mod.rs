//! Cardan's rings.
