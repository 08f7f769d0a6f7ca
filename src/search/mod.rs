//! Searches over any puzzle.
