//! Numbers the states of a [`Twisty`](super::Twisty), for distance tables.
