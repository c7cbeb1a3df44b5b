//! Whole numbers as slices of 64-bit limbs, lowest first.
//!
//! A polynomial is one long number, with the same count of limbs for each coefficient. The caller
//! gives enough limbs for every sum, and checks its ways against a known total.

use num_bigint::BigUint;

/// The limbs that hold `number`, and at least one.
pub(crate) fn needed(number: &BigUint) -> usize {
    number.bits().div_ceil(64).max(1) as usize
}

pub(crate) fn to_big(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

/// A number without its leading zeros, so none for 0.
#[inline]
pub(crate) fn significant(limbs: &[u64]) -> &[u64] {
    &limbs[..limbs.iter().rposition(|&limb| limb != 0).map_or(0, |last| last + 1)]
}

/// Adds a number of the same length.
#[inline]
pub(crate) fn add(sum: &mut [u64], number: &[u64]) {
    let mut carry = false;
    for (sum, &limb) in sum.iter_mut().zip(number) {
        (*sum, carry) = sum.carrying_add(limb, carry);
    }
}

/// Adds `number` times `factor`.
#[inline]
pub(crate) fn add_product(sum: &mut [u64], number: &[u64], factor: &[u64]) {
    for (shift, &by) in factor.iter().enumerate().take(sum.len()).filter(|(_, by)| **by != 0) {
        let (mut carry, mut sum) = (0, sum[shift..].iter_mut());
        for (&limb, sum) in number.iter().zip(&mut sum) {
            (*sum, carry) = limb.carrying_mul_add(by, carry, *sum);
        }
        for sum in sum {
            let (low, overflows) = sum.overflowing_add(carry);
            (*sum, carry) = (low, overflows.into());
            if !overflows {
                break;
            }
        }
    }
}
