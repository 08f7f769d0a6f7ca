//! A permutation's images, in the narrowest integers that hold them.

use super::kernels::{self, BLOCK, Bytes, Table};
use std::ops::Range;

const BYTE_POINTS: usize = 1 << 8;
const SHORT_POINTS: usize = 1 << 16;

#[derive(Debug)]
pub(super) enum Images {
    /// All 256 bytes are valid, so operands of different sizes need no padding. Only the first `blocks` blocks move.
    U8 {
        bytes: Box<Bytes>,
        blocks: usize,
    },
    U16(Table<u16>),
    U32(Table<u32>),
}

impl Images {
    /// `image` is called on each point of `0..length` in turn, and must be a bijection of them.
    pub(super) fn from_fn(length: usize, mut image: impl FnMut(usize) -> usize) -> Self {
        if length <= BYTE_POINTS {
            let mut bytes = Box::new(Bytes::IDENTITY);
            bytes.0[..length].iter_mut().enumerate().for_each(|(point, byte)| *byte = image(point) as u8);
            Self::U8 { bytes, blocks: length.div_ceil(BLOCK) }
        } else if length <= SHORT_POINTS {
            Self::U16(Table::from_fn(length, image))
        } else {
            Self::U32(Table::from_fn(length, image))
        }
    }

    /// The heap bytes that a permutation of `length` points takes.
    pub(super) fn bytes_for(length: u64) -> u64 {
        let width = if length <= SHORT_POINTS as u64 { 2 } else { 4 };
        if length <= BYTE_POINTS as u64 { BYTE_POINTS as u64 } else { length.saturating_mul(width) }
    }

    /// Every point from here on is fixed.
    #[inline]
    pub(super) fn len(&self) -> usize {
        match self {
            Self::U8 { blocks, .. } => blocks * BLOCK,
            Self::U16(table) => table.as_slice().len(),
            Self::U32(table) => table.as_slice().len(),
        }
    }

    #[inline]
    pub(super) fn image(&self, point: usize) -> usize {
        match self {
            Self::U8 { bytes, .. } => bytes.0.get(point).map_or(point, |&image| image.into()),
            Self::U16(table) => table.image(point),
            Self::U32(table) => table.image(point),
        }
    }

    pub(super) fn inverse(&self) -> Self {
        match self {
            &Self::U8 { ref bytes, blocks } => {
                let mut inverse = Box::new(Bytes::IDENTITY);
                for (point, &image) in bytes.0[..blocks * BLOCK].iter().enumerate() {
                    inverse.0[usize::from(image)] = point as u8;
                }
                Self::U8 { bytes: inverse, blocks }
            }
            Self::U16(table) => Self::U16(table.inverse()),
            Self::U32(table) => Self::U32(table.inverse()),
        }
    }

    #[inline(always)]
    pub(super) fn compose(&mut self, next: &Self) {
        if let (Self::U8 { bytes, blocks }, Self::U8 { bytes: next_bytes, blocks: next_blocks }) = (&mut *self, next) {
            if *blocks < *next_blocks {
                *blocks = *next_blocks;
            }
            kernels::compose_bytes(bytes, next_bytes, *blocks);
        } else {
            self.compose_wide(next);
        }
    }

    fn compose_wide(&mut self, next: &Self) {
        match (&mut *self, next) {
            (Self::U16(table), Self::U16(next)) => table.compose(next),
            (Self::U32(table), Self::U32(next)) => table.compose(next),
            (Self::U16(table), _) if next.len() <= table.as_slice().len() => table.map(|point| next.image(point)),
            (Self::U32(table), _) if next.len() <= table.as_slice().len() => table.map(|point| next.image(point)),
            (Self::U8 { blocks: 0, .. }, _) => *self = next.clone(),
            _ => *self = Self::from_fn(self.len().max(next.len()), |point| next.image(self.image(point))),
        }
    }

    pub(super) fn is_identity(&self) -> bool {
        match self {
            Self::U8 { bytes, blocks } => bytes.0[..blocks * BLOCK] == Bytes::IDENTITY.0[..blocks * BLOCK],
            Self::U16(table) => table.is_identity(),
            Self::U32(table) => table.is_identity(),
        }
    }

    /// The points on which the two can differ.
    pub(super) fn common_points(&self, other: &Self) -> Range<usize> {
        0..self.len().max(other.len())
    }
}

impl PartialEq for Images {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::U8 { bytes, .. }, Self::U8 { bytes: others, .. }) => bytes == others,
            (Self::U16(table), Self::U16(others)) if self.len() == other.len() => table == others,
            (Self::U32(table), Self::U32(others)) if self.len() == other.len() => table == others,
            _ => self.common_points(other).all(|point| self.image(point) == other.image(point)),
        }
    }
}

impl Clone for Images {
    fn clone(&self) -> Self {
        match self {
            Self::U8 { bytes, blocks } => Self::U8 { bytes: bytes.clone(), blocks: *blocks },
            Self::U16(table) => Self::U16(table.clone()),
            Self::U32(table) => Self::U32(table.clone()),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::U8 { bytes, blocks }, Self::U8 { bytes: from, blocks: from_blocks }) => {
                (**bytes, *blocks) = (**from, *from_blocks);
            }
            (Self::U16(table), Self::U16(from)) => table.clone_from(from),
            (Self::U32(table), Self::U32(from)) => table.clone_from(from),
            (this, _) => *this = source.clone(),
        }
    }
}
