//! What generators show by their action on points, with no stabiliser chain.

mod blocks;
mod orbits;
mod partition;
mod sampler;

pub(super) use blocks::{finest_blocks, is_primitive};
pub(super) use orbits::{orbit_of, orbit_partition};
pub(super) use partition::Partition;
pub(super) use sampler::Sampler;
