//! An estimate of the memory that a user's value owns.

use std::{
    hash::{Hash, Hasher},
    mem,
};

/// What an allocator adds to a small block.
const ALLOCATION_OVERHEAD: u64 = 32;

/// Adds up the bytes that a value hashes, which is the only view that there is of what it owns on the heap.
struct Scale(u64);

impl Hasher for Scale {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() as u64;
    }

    /// A collection hashes its length, and is an allocation.
    fn write_usize(&mut self, _: usize) {
        self.0 += ALLOCATION_OVERHEAD;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub(crate) fn heap_bytes<S: Hash>(state: &S) -> u64 {
    if !mem::needs_drop::<S>() {
        return 0;
    }
    let mut scale = Scale(ALLOCATION_OVERHEAD);
    state.hash(&mut scale);
    // States that keep growing cannot reuse the holes that earlier ones leave.
    scale.finish() * 3 / 2
}
