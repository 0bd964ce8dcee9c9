//! 8-bit matrix products on AVX-512 VNNI, AVX-VNNI and AVX2. No compiler finds these instructions alone.

use std::arch::x86_64::*;

use super::TILE;
use crate::simd::{LANES, Vectors};

/// A block of rows by a block of columns, with the strides of the whole product.
#[derive(Clone, Copy)]
struct Block {
    rows: *const u8,
    tiles: *const i8,
    sums: *mut i32,
    inputs: usize,
    outputs: usize,
}

type Kernel = unsafe fn(Block);

/// Kernels for 1 to 6 rows at a time.
macro_rules! by_rows {
    ($kernel:ident, $groups:literal) => {
        [
            $kernel::<1, $groups>,
            $kernel::<2, $groups>,
            $kernel::<3, $groups>,
            $kernel::<4, $groups>,
            $kernel::<5, $groups>,
            $kernel::<6, $groups>,
        ]
    };
}

/// Returns false, having done nothing, if `vectors` has none of these instructions.
pub(super) fn multiply(
    vectors: Vectors,
    rows: &[u8],
    tiles: &[i8],
    inputs: usize,
    sums: &mut [i32],
) -> bool {
    let (count, outputs) = (rows.len() / inputs, tiles.len() / inputs);
    assert!(inputs.is_multiple_of(4) && outputs.is_multiple_of(LANES));
    assert_eq!(sums.len(), count * outputs);
    let wide = vectors.level.as_avx512().is_some() && vectors.dot_products;
    let (kernels, columns): (&[Kernel], _) = if wide && outputs.is_multiple_of(4 * LANES) {
        (&by_rows!(avx512, 4), 4 * LANES)
    } else if wide {
        (&by_rows!(avx512, 1), LANES)
    } else if vectors.dot_products {
        (&by_rows!(avx_vnni, 2), LANES)
    } else if vectors.level.as_avx2().is_some() {
        (&(by_rows!(avx2, 2) as [Kernel; 6])[..5], LANES)
    } else {
        return false;
    };
    for column in (0..outputs).step_by(columns) {
        for row in (0..count).step_by(kernels.len()) {
            let block = Block {
                rows: rows[row * inputs..].as_ptr(),
                tiles: tiles[column * inputs..].as_ptr(),
                sums: sums[row * outputs + column..].as_mut_ptr(),
                inputs,
                outputs,
            };
            // SAFETY: the processor has the kernel's instructions, and the kernel covers no more
            // rows than are left and `columns` columns, which divide `outputs`.
            unsafe { kernels[(count - row).min(kernels.len()) - 1](block) };
        }
    }
    true
}

/// The body of a kernel, for `ROWS` rows by `GROUPS` vectors of `$lanes` columns.
macro_rules! kernel {
    ($block:ident, $vector:ty, $lanes:expr, $splat:ident, $add_products:expr) => {
        // SAFETY: the caller vouches that the block lies inside its three slices.
        unsafe {
            let Block { rows, tiles, sums, inputs, outputs } = $block;
            let mut totals = [[$splat(0); GROUPS]; ROWS];
            for four in 0..inputs / 4 {
                let mut weights = [$splat(0); GROUPS];
                for (group, weight) in weights.iter_mut().enumerate() {
                    let column = group * $lanes;
                    let at = column / LANES * LANES * inputs + four * TILE + column % LANES * 4;
                    *weight = tiles.add(at).cast::<$vector>().read_unaligned();
                }
                for (row, totals) in totals.iter_mut().enumerate() {
                    let bytes = rows.add(row * inputs + 4 * four).cast::<i32>().read_unaligned();
                    for (total, weight) in totals.iter_mut().zip(weights) {
                        *total = $add_products(*total, $splat(bytes), weight);
                    }
                }
            }
            for (row, totals) in totals.into_iter().enumerate() {
                sums.add(row * outputs).cast::<[$vector; GROUPS]>().write_unaligned(totals);
            }
        }
    };
}

#[target_feature(enable = "avx512f,avx512vnni")]
unsafe fn avx512<const ROWS: usize, const GROUPS: usize>(block: Block) {
    kernel!(block, __m512i, 16, _mm512_set1_epi32, _mm512_dpbusd_epi32)
}

#[target_feature(enable = "avx2,avxvnni")]
unsafe fn avx_vnni<const ROWS: usize, const GROUPS: usize>(block: Block) {
    kernel!(block, __m256i, 8, _mm256_set1_epi32, _mm256_dpbusd_avx_epi32)
}

#[target_feature(enable = "avx2")]
unsafe fn avx2<const ROWS: usize, const GROUPS: usize>(block: Block) {
    kernel!(block, __m256i, 8, _mm256_set1_epi32, |total, bytes, weights| {
        let pairs = _mm256_maddubs_epi16(bytes, weights);
        _mm256_add_epi32(total, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
    })
}
