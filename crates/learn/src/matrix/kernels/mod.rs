//! 8-bit matrix products by each processor's own instructions. No compiler finds these alone.

use super::{Product, TILE};
use crate::simd::{LANES, Vectors};

/// A block of rows by a block of columns, with the sizes of the whole product.
#[derive(Clone, Copy)]
struct Block {
    rows: *const u8,
    tiles: *const i8,
    sums: *mut i32,
    /// The bytes in a row, which may be fewer than the matrix's `inputs`.
    width: usize,
    inputs: usize,
    outputs: usize,
    adds: bool,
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

/// The body of a kernel, for `ROWS` rows by `GROUPS` vectors of `$lanes` columns.
macro_rules! kernel {
    ($block:ident, $vector:ty, $lanes:expr, $splat:ident, $add_products:expr) => {
        // SAFETY: the caller vouches that the block lies inside its three slices.
        unsafe {
            let Block { rows, tiles, sums, width, inputs, outputs, adds } = $block;
            let sums_of = |row: usize| sums.add(row * outputs).cast::<[$vector; GROUPS]>();
            let mut totals = [[$splat(0); GROUPS]; ROWS];
            if adds {
                for (row, totals) in totals.iter_mut().enumerate() {
                    *totals = sums_of(row).read_unaligned();
                }
            }
            for four in 0..width / 4 {
                let mut weights = [$splat(0); GROUPS];
                for (group, weight) in weights.iter_mut().enumerate() {
                    let column = group * $lanes;
                    let at = column / LANES * LANES * inputs + four * TILE + column % LANES * 4;
                    *weight = tiles.add(at).cast::<$vector>().read_unaligned();
                }
                for (row, totals) in totals.iter_mut().enumerate() {
                    let bytes = rows.add(row * width + 4 * four).cast::<i32>().read_unaligned();
                    for (total, weight) in totals.iter_mut().zip(weights) {
                        *total = $add_products(*total, $splat(bytes), weight);
                    }
                }
            }
            for (row, totals) in totals.into_iter().enumerate() {
                sums_of(row).write_unaligned(totals);
            }
        }
    };
}

#[cfg_attr(target_arch = "aarch64", path = "arm.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86.rs")]
mod native;

/// Returns false, having done nothing, if `vectors` has no kernel.
pub(super) fn multiply(vectors: Vectors, product: Product, tiles: &[i8], sums: &mut [i32]) -> bool {
    let Product { rows, width, first, inputs } = product;
    let (count, outputs) = (rows.len() / width, tiles.len() / inputs);
    assert!([width, first, inputs].iter().all(|size| size.is_multiple_of(4)));
    assert!(outputs.is_multiple_of(LANES) && first + width <= inputs);
    assert_eq!(sums.len(), count * outputs);
    let Some((kernels, columns)) = native::kernels(vectors, count, outputs) else { return false };
    for column in (0..outputs).step_by(columns) {
        for row in (0..count).step_by(kernels.len()) {
            let block = Block {
                rows: rows[row * width..].as_ptr(),
                tiles: tiles[column * inputs + first / 4 * TILE..].as_ptr(),
                sums: sums[row * outputs + column..].as_mut_ptr(),
                width,
                inputs,
                outputs,
                adds: first > 0,
            };
            // SAFETY: the processor has the kernel's instructions, and the kernel covers no more
            // rows than are left and `columns` columns, which divide `outputs`.
            unsafe { kernels[(count - row).min(kernels.len()) - 1](block) };
        }
    }
    true
}
