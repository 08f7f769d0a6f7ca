//! The composition kernels: the crate's only `unsafe` code, behind safe entries.
//!
//! [`vector`] holds each algorithm once. `x86` and `neon` supply the instructions and choose among them at run time,
//! and `scalar` serves every other processor.
#![allow(unsafe_code)]

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[path = "neon.rs"]
mod native;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[path = "x86.rs"]
mod native;
#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little")
)))]
use scalar as native;

mod scalar;
mod table;
#[cfg(test)]
mod tests;
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little")
))]
mod vector;

pub(super) use native::{compose_bytes, path_name};
pub(crate) use native::{compose_pieces, product_of_pieces};
pub(super) use table::Table;

/// Bytes in the narrowest shuffle.
pub(super) const BLOCK: usize = 16;

/// The images of the points 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(16))]
pub(super) struct Bytes(pub(super) [u8; 256]);

impl Bytes {
    pub(super) const IDENTITY: Self = {
        let (mut images, mut point) = ([0; 256], 0);
        while point < 256 {
            images[point] = point as u8;
            point += 1;
        }
        Self(images)
    };
}

/// Two rows of 16 slots, whose pieces have two and three orientations.
///
/// A slot's low four bits say which slot its piece *comes from*, and the bits above hold the piece's orientation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, align(16))]
pub(crate) struct Pieces(pub(crate) [[u8; BLOCK]; 2]);

impl Pieces {
    pub(crate) const IDENTITY: Self = Self([[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]; 2]);
    /// A whole turn of a piece, which must be taken off a sum of orientations.
    const WHOLE_TURN: Self = Self([[2 << 4; BLOCK], [3 << 4; BLOCK]]);
}
