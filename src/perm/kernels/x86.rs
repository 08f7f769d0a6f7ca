//! SSSE3 and AVX2, chosen at run time.

use super::{
    BLOCK, Bytes, Pieces, scalar,
    vector::{Loaded, Vector, instructions},
};
use std::{
    arch::{asm, is_x86_feature_detected, x86_64::*},
    array,
    sync::OnceLock,
};

pub(crate) fn path_name() -> &'static str {
    match (is_x86_feature_detected!("avx2"), is_x86_feature_detected!("ssse3")) {
        (true, _) => "AVX2",
        (_, true) => "SSSE3",
        _ => scalar::path_name(),
    }
}

/// The best kernel for each number of blocks. Testing the processor on each call would cost as much as a small product.
static CHOSEN: OnceLock<[Compose; 17]> = OnceLock::new();

#[inline(always)]
pub(crate) fn compose_bytes(state: &mut Bytes, next: &Bytes, blocks: usize) {
    match CHOSEN.get() {
        // SAFETY: a kernel is chosen only if its instruction set is detected.
        Some(kernels) => unsafe { kernels[blocks](state, next, blocks) },
        None => choose_and_compose(state, next, blocks),
    }
}

#[cold]
#[inline(never)]
fn choose_and_compose(state: &mut Bytes, next: &Bytes, blocks: usize) {
    let best = |blocks: usize| match COMPOSE_SSSE3.get(blocks) {
        _ if is_x86_feature_detected!("avx2") => COMPOSE_AVX2[blocks],
        Some(&kernel) if is_x86_feature_detected!("ssse3") => kernel,
        _ => scalar::compose_bytes,
    };
    CHOSEN.get_or_init(|| array::from_fn(best));
    compose_bytes(state, next, blocks);
}

#[inline]
pub(crate) fn compose_pieces(first: &Pieces, next: &Pieces) -> Pieces {
    // SAFETY: SSSE3 is detected before the one shuffle; loading and unloading need only SSE2, which this module assumes.
    unsafe {
        let (Loaded([a, b]), Loaded([c, d])) = (Halves::load(first), Halves::load(next));
        let product = if is_x86_feature_detected!("ssse3") {
            Loaded([a, b]).then(Loaded([c, d]))
        } else {
            compose_pieces_without_shuffles(a, b, c, d)
        };
        product.unload()
    }
}

/// Takes registers, so that the caller's operands need no address on the fast path.
#[cold]
#[inline(never)]
fn compose_pieces_without_shuffles(a: __m128i, b: __m128i, c: __m128i, d: __m128i) -> Halves {
    // SAFETY: loading and unloading need only SSE2.
    unsafe { Halves::load(&scalar::compose_pieces(&Loaded([a, b]).unload(), &Loaded([c, d]).unload())) }
}

#[inline]
pub(crate) fn product_of_pieces<'a>(factors: impl Iterator<Item = &'a Pieces>) -> Pieces {
    if is_x86_feature_detected!("avx2") {
        // SAFETY: AVX2 was just detected.
        unsafe { product_avx2(factors) }
    } else if is_x86_feature_detected!("ssse3") {
        // SAFETY: SSSE3 was just detected.
        unsafe { Halves::product(factors) }
    } else {
        scalar::product_of_pieces(factors)
    }
}

pub(super) type Halves = Loaded<__m128i, 2>;

#[target_feature(enable = "avx2")]
pub(super) fn product_avx2<'a>(factors: impl Iterator<Item = &'a Pieces>) -> Pieces {
    // SAFETY: this function is only entered with AVX2.
    unsafe { Loaded::<__m256i, 1>::product(factors) }
}

/// The last argument is the number of blocks, which only the scalar kernel reads.
type Compose = unsafe fn(&mut Bytes, &Bytes, usize);

/// One unrolled kernel for each number of blocks.
macro_rules! unrolled {
    ($kernel:ident: $($blocks:literal)*) => { [$($kernel::<$blocks>),*] };
}
pub(super) static COMPOSE_AVX2: [Compose; 17] = unrolled!(compose_avx2: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
/// The work is quadratic in the blocks, and past these the scalar loop wins.
pub(super) static COMPOSE_SSSE3: [Compose; 11] = unrolled!(compose_ssse3: 0 1 2 3 4 5 6 7 8 9 10);

#[target_feature(enable = "avx2")]
fn compose_avx2<const BLOCKS: usize>(state: &mut Bytes, next: &Bytes, _: usize) {
    // SAFETY: this function is only entered with AVX2.
    unsafe { look_up::<__m256i, BLOCKS>(state, next) }
}

#[target_feature(enable = "ssse3")]
fn compose_ssse3<const BLOCKS: usize>(state: &mut Bytes, next: &Bytes, _: usize) {
    // SAFETY: this function is only entered with SSSE3.
    unsafe { look_up::<__m128i, BLOCKS>(state, next) }
}

/// Looks each byte of `state` up in `table`, one shuffle for each block of the table.
///
/// A shuffle gives zero for a negative index. Stepping the index down a block at a time therefore reads every block up
/// to the right one, and as each is XORed with the one before, all but the right one cancel. Signed bytes reach eight
/// blocks, so the upper half of the table is a second round with the sign flipped.
///
/// # Safety
/// The processor must have `V`'s instruction set.
#[inline(always)]
unsafe fn look_up<V: SignedVector, const BLOCKS: usize>(state: &mut Bytes, table: &Bytes) {
    const HALF: usize = 8;
    const { assert!(BLOCKS * BLOCK <= size_of::<Bytes>()) };
    // SAFETY: only the first `BLOCKS` blocks of each array are touched; the caller vouches for the processor.
    unsafe {
        let mut differences = [V::splat(0); BLOCKS];
        let mut previous = V::splat(0);
        for (block, difference) in differences.iter_mut().enumerate() {
            let current = V::broadcast(table.0.as_ptr().add(block * BLOCK));
            *difference = if block == HALF { current } else { current.xor(previous) };
            previous = current;
        }
        // An odd block is taken from the front if that aligns the rest, which the next product then loads sooner.
        let start = state.0.as_mut_ptr();
        let skipped = if BLOCKS.is_multiple_of(V::BLOCKS) { 0 } else { start.addr() / BLOCK % V::BLOCKS };
        for register in 0..BLOCKS.div_ceil(V::BLOCKS) {
            // A load wider than the last product's store would stall.
            let whole = (register + 1) * V::BLOCKS <= BLOCKS;
            let block = if whole || skipped == 0 { register * V::BLOCKS + skipped } else { 0 };
            let place = start.add(block * BLOCK);
            let points = if whole { V::load(place) } else { V::broadcast(place) };
            let mut images = V::splat(0);
            for (block, difference) in differences.iter().enumerate() {
                let signed = if block < HALF { points } else { points.xor(V::splat(0x80)) };
                let indices = signed.saturating_sub(V::splat((block % HALF * BLOCK) as u8));
                images = images.xor(difference.shuffle(indices));
            }
            if whole { images.store(place) } else { images.store_first_block(place) }
        }
    }
}

/// What [`look_up`] needs beyond [`Vector`], under the same conditions.
trait SignedVector: Vector {
    /// `from` must be readable for one block.
    unsafe fn broadcast(from: *const u8) -> Self;
    /// `to` must be writable for one block.
    unsafe fn store_first_block(self, to: *mut u8);
    unsafe fn xor(self, other: Self) -> Self;
    unsafe fn saturating_sub(self, other: Self) -> Self;
}

impl Vector for __m128i {
    const BLOCKS: usize = 1;

    instructions! {
        load(from: *const u8) -> Self = _mm_loadu_si128(from.cast());
        store(self, to: *mut u8) = _mm_storeu_si128(to.cast(), self);
        splat(byte: u8) -> Self = _mm_set1_epi8(byte as i8);
        and(self, other: Self) -> Self = _mm_and_si128(self, other);
        add(self, other: Self) -> Self = _mm_add_epi8(self, other);
        sub(self, other: Self) -> Self = _mm_sub_epi8(self, other);
        min(self, other: Self) -> Self = _mm_min_epu8(self, other);
    }

    /// The intrinsic does not inline into a caller built without SSSE3, and the call costs more than the product.
    #[inline(always)]
    unsafe fn shuffle(mut self, indices: Self) -> Self {
        // SAFETY: the trait's contract gives SSSE3, and the instruction touches only its two registers. The assembly is
        // not marked `pure`, so it cannot be hoisted above the test for SSSE3.
        unsafe {
            if cfg!(target_feature = "ssse3") {
                return _mm_shuffle_epi8(self, indices);
            }
            asm!("pshufb {}, {}", inout(xmm_reg) self, in(xmm_reg) indices, options(nomem, nostack, preserves_flags));
        }
        self
    }
}

impl SignedVector for __m128i {
    instructions! {
        broadcast(from: *const u8) -> Self = Self::load(from);
        store_first_block(self, to: *mut u8) = self.store(to);
        xor(self, other: Self) -> Self = _mm_xor_si128(self, other);
        saturating_sub(self, other: Self) -> Self = _mm_subs_epi8(self, other);
    }
}

impl Vector for __m256i {
    const BLOCKS: usize = 2;

    instructions! {
        load(from: *const u8) -> Self = _mm256_loadu_si256(from.cast());
        store(self, to: *mut u8) = _mm256_storeu_si256(to.cast(), self);
        splat(byte: u8) -> Self = _mm256_set1_epi8(byte as i8);
        and(self, other: Self) -> Self = _mm256_and_si256(self, other);
        add(self, other: Self) -> Self = _mm256_add_epi8(self, other);
        sub(self, other: Self) -> Self = _mm256_sub_epi8(self, other);
        min(self, other: Self) -> Self = _mm256_min_epu8(self, other);
        shuffle(self, indices: Self) -> Self = _mm256_shuffle_epi8(self, indices);
    }
}

impl SignedVector for __m256i {
    instructions! {
        broadcast(from: *const u8) -> Self = _mm256_broadcastsi128_si256(__m128i::load(from));
        store_first_block(self, to: *mut u8) = _mm256_castsi256_si128(self).store(to);
        xor(self, other: Self) -> Self = _mm256_xor_si256(self, other);
        saturating_sub(self, other: Self) -> Self = _mm256_subs_epi8(self, other);
    }
}
