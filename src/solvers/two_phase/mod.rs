//! Kociemba's method.
