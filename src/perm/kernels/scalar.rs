//! The kernels in plain safe code.
#![allow(dead_code, reason = "a processor that always has a vector path uses these only in tests")]

use super::{BLOCK, Bytes, Pieces};
use std::array;

pub(crate) fn path_name() -> &'static str {
    "scalar"
}

/// Follows `state` by `next`. Both fix every point past the first `blocks` blocks.
#[inline(never)]
pub(crate) fn compose_bytes(state: &mut Bytes, next: &Bytes, blocks: usize) {
    for image in &mut state.0[..blocks * BLOCK] {
        *image = next.0[usize::from(*image)];
    }
}

pub(crate) fn compose_pieces(first: &Pieces, next: &Pieces) -> Pieces {
    Pieces(array::from_fn(|row| {
        next.0[row].map(|slot| {
            let sum = first.0[row][usize::from(slot & 0x0f)] + (slot & 0xf0);
            sum.min(sum.wrapping_sub(Pieces::WHOLE_TURN.0[row][0]))
        })
    }))
}

pub(crate) fn product_of_pieces<'a>(factors: impl Iterator<Item = &'a Pieces>) -> Pieces {
    factors.fold(Pieces::IDENTITY, |product, next| compose_pieces(&product, next))
}
