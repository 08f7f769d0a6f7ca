//! Subgroups, and the properties that are decided through them.

mod centre;
mod colouring;
mod normal;
mod stabilizer;
