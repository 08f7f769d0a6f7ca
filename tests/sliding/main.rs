//! Sliding puzzles, against plain search.

mod laws;
#[path = "../tables/plain.rs"]
mod plain;
mod text;
