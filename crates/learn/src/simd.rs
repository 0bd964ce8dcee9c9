//! Chooses vector instructions at run time, and holds the small loops that they speed up.
//!
//! No loop fuses a multiply with an add or lets the compiler reorder a sum, so every choice
//! gives the same bits.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16};

/// Rows are padded to a multiple of this many numbers.
pub(crate) const LANES: usize = 16;

/// A set of vector instructions that this processor has.
#[derive(Debug, Clone, Copy)]
pub struct Vectors {
    pub(crate) level: Level,
    /// Whether one instruction sums four products of bytes (VNNI, or Arm's `sdot`).
    #[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), expect(dead_code))]
    pub(crate) dot_products: bool,
}

impl Vectors {
    /// Every set that this processor can run, by name, best first.
    pub fn available() -> Vec<(&'static str, Self)> {
        let best = Level::new();
        let (mut sets, set) = (Vec::new(), |level, dot_products| Self { level, dot_products });
        #[cfg(target_arch = "x86_64")]
        {
            if let Some(simd) = best.as_avx512() {
                sets.push((
                    "avx512",
                    set(Level::Avx512(simd), is_x86_feature_detected!("avx512vnni")),
                ));
            }
            if let Some(level) = best.as_avx2().map(Level::Avx2) {
                sets.extend(
                    is_x86_feature_detected!("avxvnni").then(|| ("avxvnni", set(level, true))),
                );
                sets.push(("avx2", set(level, false)));
            }
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("dotprod") {
            sets.push(("dotprod", set(best, true)));
        }
        let portable = if cfg!(target_arch = "x86_64") { Level::baseline() } else { best };
        sets.push(("portable", set(portable, false)));
        sets
    }

    /// The best set, unless the variable `PESHKAR_SIMD` names another that is available.
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<Vectors> = LazyLock::new(|| {
            let (sets, wanted) = (Vectors::available(), std::env::var("PESHKAR_SIMD"));
            sets.iter().find(|(name, _)| wanted.as_deref() == Ok(name)).unwrap_or(&sets[0]).1
        });
        *CHOSEN
    }
}

/// Compiles an expression once for each set of instructions. What it calls must be inlined.
macro_rules! vectorised {
    ($simd:ident => $body:expr) => {
        vectorised!($crate::Vectors::chosen(), $simd => $body)
    };
    ($vectors:expr, $simd:ident => $body:expr) => {
        fearless_simd::dispatch!($vectors.level, $simd => $body)
    };
    ($vectors:expr, $body:expr) => {
        vectorised!($vectors, _simd => $body)
    };
    ($body:expr) => {
        vectorised!(_simd => $body)
    };
}
pub(crate) use vectorised;

pub(crate) fn padded(count: usize) -> usize {
    count.next_multiple_of(LANES)
}

/// The first [`LANES`] numbers of a row.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, row: &[f32]) -> f32x16<S> {
    f32x16::from_slice(simd, &row[..LANES])
}

/// Overwrites the first [`LANES`] numbers of a row.
#[inline(always)]
pub(crate) fn store<S: Simd>(row: &mut [f32], lanes: f32x16<S>) {
    lanes.store_slice(&mut row[..LANES]);
}

/// Asks for the cache line of a value that will soon be read.
#[inline(always)]
pub(crate) fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is harmless.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// The larger of two numbers, as one instruction: `f32::max` also handles NaN.
#[inline(always)]
pub(crate) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn add_scaled(sum: &mut [f32], row: &[f32], scale: f32) {
    // Written by chunks, this loop is compiled into slow gathers.
    sum.iter_mut().zip(row).for_each(|(sum, row)| *sum += row * scale);
}

/// Combines `term(a[i], b[i])` over two padded rows.
#[inline(always)]
pub(crate) fn reduce(
    (a, b): (&[f32], &[f32]),
    start: f32,
    term: impl Fn(f32, f32) -> f32,
    combine: impl Fn(f32, f32) -> f32,
) -> f32 {
    let mut lanes = [start; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            lanes[lane] = combine(lanes[lane], term(a[lane], b[lane]));
        }
    }
    // Hiding the lanes keeps the compiler from narrowing the loop above to suit the steps below.
    let lanes = std::hint::black_box(lanes);
    let eight: [f32; 8] = std::array::from_fn(|at| combine(lanes[at], lanes[at + 8]));
    let four: [f32; 4] = std::array::from_fn(|at| combine(eight[at], eight[at + 4]));
    combine(combine(four[0], four[2]), combine(four[1], four[3]))
}

#[inline(always)]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    reduce((a, b), 0.0, |a, b| a * b, |a, b| a + b)
}

#[inline(always)]
pub(crate) fn mean(row: &[f32]) -> f32 {
    reduce((row, row), 0.0, |a, _| a, |a, b| a + b) / row.len() as f32
}

#[inline(always)]
pub(crate) fn largest_size(row: &[f32]) -> f32 {
    reduce((row, row), 0.0, |a, _| a.abs(), larger)
}

/// Numbers whose division has been put off.
#[derive(Clone, Copy)]
pub(crate) struct Fraction<S: Simd> {
    pub(crate) above: f32x16<S>,
    pub(crate) below: f32x16<S>,
}

impl<S: Simd> Fraction<S> {
    #[inline(always)]
    pub(crate) fn value(self) -> f32x16<S> {
        self.above / self.below
    }

    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        Self { above: self.above * other.above, below: self.below * other.below }
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        let above = self.above * other.below + other.above * self.below;
        Self { above, below: self.below * other.below }
    }
}

/// A Padé approximant, within 0.002 of `tanh`. Training uses it too.
#[inline(always)]
pub(crate) fn tanh<S: Simd>(x: f32x16<S>) -> Fraction<S> {
    let x = x.max(-3.64).min(3.64);
    let square = x * x;
    Fraction {
        above: x * (square * (square + 105.0) + 945.0),
        below: square * (square * 15.0 + 420.0) + 945.0,
    }
}

#[inline(always)]
pub(crate) fn sigmoid<S: Simd>(x: f32x16<S>) -> Fraction<S> {
    let Fraction { above, below } = tanh(x * 0.5);
    Fraction { above: above + below, below: below + below }
}
