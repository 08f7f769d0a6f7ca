//! The Zalgallers' method.
