//! The kernels for AVX-512 VNNI, AVX-VNNI and AVX2.

use std::arch::x86_64::*;

use super::{Block, Kernel, LANES, TILE, Vectors};

/// The kernels for each number of rows, and how many columns they cover.
pub(super) fn kernels(
    vectors: Vectors,
    rows: usize,
    outputs: usize,
) -> Option<(&'static [Kernel], usize)> {
    let wide = vectors.level.as_avx512().is_some() && vectors.dot_products;
    // A lone row needs more columns, or each product would wait for the one before.
    let is_lone = rows == 1 && outputs.is_multiple_of(8 * LANES);
    Some(match (wide, vectors.dot_products) {
        (true, _) if is_lone => (&[avx512::<1, 8>], 8 * LANES),
        (true, _) if outputs.is_multiple_of(4 * LANES) => (&by_rows!(avx512, 4), 4 * LANES),
        (true, _) => (&by_rows!(avx512, 1), LANES),
        (_, true) if is_lone => (&[avx_vnni::<1, 8>], 4 * LANES),
        (_, true) => (&by_rows!(avx_vnni, 2), LANES),
        _ if vectors.level.as_avx2().is_none() => return None,
        _ if is_lone => (&[avx2::<1, 8>], 4 * LANES),
        _ => (&(by_rows!(avx2, 2) as [Kernel; 6])[..4], LANES),
    })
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
