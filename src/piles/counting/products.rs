//! The join's kernel: eight products of whole numbers at once.
//!
//! Here each lane is a number of its own, and column i holds digit i of all eight.

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x4};

use super::digits::{DigitColumn, LANES, Radix};

/// Lays eight of the table's numbers side by side in `digits`, and returns those that they need.
#[inline(always)]
pub(super) fn side_by_side<'a, S: Simd>(
    simd: S,
    numbers: &[&[DigitColumn]; LANES],
    digits: &'a mut [DigitColumn],
) -> &'a [DigitColumn] {
    let width = digits.len() / LANES;
    for column in 0..width {
        let mut square = [u32x8::splat(simd, 0); LANES];
        for (row, number) in square.iter_mut().zip(numbers) {
            *row = number[column].load(simd);
        }
        // Three perfect shuffles transpose a square of eight.
        for _ in 0..3 {
            let rows = square;
            for row in 0..LANES / 2 {
                (square[2 * row], square[2 * row + 1]) =
                    rows[row].interleave(rows[row + LANES / 2]);
            }
        }
        for (lane, &row) in square.iter().enumerate() {
            digits[lane * width + column].store(row);
        }
    }
    trimmed(simd, digits)
}

/// The products of `left` and `right`, lane by lane, in `digits`, which has room for one digit more
/// than both together.
#[inline(always)]
pub(super) fn multiply<'a, S: Simd>(
    simd: S,
    radix: Radix,
    [left, right]: [&[DigitColumn]; 2],
    digits: &'a mut [DigitColumn],
) -> &'a [DigitColumn] {
    let digits = &mut digits[..left.len() + right.len() + 1];
    let bits = radix.bits();
    // The lower lanes and the upper ones each get 64 bits for their sums.
    let (mut lower, mut upper) = (u64x4::splat(simd, 0), u64x4::splat(simd, 0));
    for (place, digit) in digits.iter_mut().enumerate() {
        let first = place.wrapping_add(1).saturating_sub(right.len()).min(left.len());
        let others = &right[..place.wrapping_add(1).wrapping_sub(first).min(right.len())];
        for (one, other) in left[first..].iter().zip(others.iter().rev()) {
            let products = one.load(simd).widening_mul(other.load(simd));
            (lower, upper) = (lower + products.0, upper + products.1);
        }
        digit.store(lower.narrow(upper) & !(u32::MAX << bits));
        (lower, upper) = (lower >> bits, upper >> bits);
    }
    trimmed(simd, digits)
}

/// Without the leading digits that are 0 in every lane.
#[inline(always)]
fn trimmed<S: Simd>(simd: S, mut digits: &[DigitColumn]) -> &[DigitColumn] {
    while let [lower @ .., top] = digits
        && top.load(simd).simd_eq(0).all_true()
    {
        digits = lower;
    }
    digits
}
