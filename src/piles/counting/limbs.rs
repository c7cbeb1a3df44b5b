//! The kernels: whole numbers as slices of 64-bit limbs, least first.

/// `sum += weight * number` for each term. The result must fit, and the weights add up to less
/// than 2^63, so that no column passes 128 bits.
#[inline(always)]
pub(super) fn add_multiples<const TERMS: usize>(sum: &mut [u64], terms: [(&[u64], u64); TERMS]) {
    let terms = terms.map(|(number, weight)| (&number[..sum.len()], weight));
    let mut carry = 0;
    for (index, limb) in sum.iter_mut().enumerate() {
        let mut column = u128::from(*limb);
        for (number, weight) in terms {
            column = column.wrapping_add(u128::from(number[index]) * u128::from(weight));
        }
        column = column.wrapping_add(carry);
        *limb = column as u64;
        carry = column >> 64;
    }
    debug_assert_eq!(carry, 0);
}

/// `sum += left * right`. The result must fit.
#[inline]
pub(super) fn add_product(sum: &mut [u64], left: &[u64], right: &[u64]) {
    for (shift, &factor) in left.iter().enumerate() {
        let (low, high) = sum[shift..].split_at_mut(right.len());
        let mut carry = 0;
        for (limb, &other) in low.iter_mut().zip(right) {
            (*limb, carry) = factor.carrying_mul_add(other, *limb, carry);
        }
        for limb in high {
            let overflowed;
            (*limb, overflowed) = limb.overflowing_add(carry);
            if !overflowed {
                break;
            }
            carry = 1;
        }
    }
}

/// Without its leading zeros.
pub(super) fn trimmed(number: &[u64]) -> &[u64] {
    &number[..number.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1)]
}

pub(super) fn to_big(number: &[u64]) -> num_bigint::BigUint {
    num_bigint::BigUint::new(
        number.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect(),
    )
}
