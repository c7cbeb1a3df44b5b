//! The join's kernel: whole numbers as slices of 64-bit limbs, least first.

/// `sum += left * right`. The result must fit.
#[inline(always)]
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
