//! Puzzles whose moves always apply.
