//! The kernel for Arm's dot-product extension, which Apple's and the cloud's processors all have.

use std::arch::aarch64::{int32x4_t, vdupq_n_s32};
use std::arch::asm;

use super::{Block, Kernel, LANES, TILE, Vectors};

/// The kernels for each number of rows, and how many columns they cover.
pub(super) fn kernels(vectors: Vectors, _: usize, _: usize) -> Option<(&'static [Kernel], usize)> {
    vectors.dot_products.then_some((&by_rows!(dotprod, 4), LANES))
}

#[target_feature(enable = "dotprod")]
unsafe fn dotprod<const ROWS: usize, const GROUPS: usize>(block: Block) {
    kernel!(block, int32x4_t, 4, vdupq_n_s32, sdot)
}

/// Its intrinsic is not yet stable. Inputs have seven bits, so they read the same as signed.
#[inline]
#[target_feature(enable = "dotprod")]
fn sdot(mut total: int32x4_t, bytes: int32x4_t, weights: int32x4_t) -> int32x4_t {
    // SAFETY: the instruction touches nothing but these registers.
    unsafe {
        asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) total, in(vreg) bytes, in(vreg) weights,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    total
}
