//! The Tower of Hanoi.
