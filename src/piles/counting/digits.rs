//! The sweep's kernel: whole numbers whose digits leave room for one weighted sum in 32 bits.
//!
//! A number of w columns has digit `lane * w + column` in that lane of that column. A carry moves
//! one digit up and stops, so eight digits are summed at once, and a digit may pass the radix a
//! little. Proof that none overflows: `proofs/piles.md`, section 5.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::limbs::trimmed;

const LANES: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Column([u32; LANES]);

impl Column {
    pub const ZERO: Self = Self([0; LANES]);
    pub const ONE: Self = Self([1, 0, 0, 0, 0, 0, 0, 0]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u32x8<S> {
        u32x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, digits: u32x8<S>) {
        digits.store_array(&mut self.0);
    }
}

/// Digits stand for multiples of 2^`bits`.
#[derive(Clone, Copy)]
pub(super) struct Radix {
    bits: u32,
}

impl Radix {
    /// The largest radix in which a sum with weights of `total_weight` in all cannot overflow.
    pub fn with_room_for(total_weight: u64) -> Option<Self> {
        let has_room = |bits: &u32| total_weight * ((1 << bits) + (1 << (32 - bits))) <= 1 << 32;
        (16..32).rfind(has_room).map(|bits| Self { bits })
    }

    pub fn bits_per_column(self) -> u64 {
        u64::from(self.bits) * LANES as u64
    }

    /// The digits that a sum leaves with the carries from below, and its own carries.
    #[inline(always)]
    pub fn split<S: Simd>(self, sum: u32x8<S>, carries: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
        let bits = self.bits % 32;
        ((sum & !(u32::MAX << bits)) + carries, sum >> bits)
    }

    /// The limbs that [`Self::to_limbs`] needs as room for a number of `width` columns.
    pub fn most_limbs(self, width: usize) -> usize {
        self.bits_per_column() as usize * width / 64 + 2
    }

    /// The number in base 2^64, without leading zeros.
    #[inline(always)]
    pub fn to_limbs<'a>(self, number: &[Column], room: &'a mut [u64]) -> &'a [u64] {
        let (mut pending, mut place, mut length) = (0u128, 0u32, 0usize);
        let mut add = |digits: u64, bits: u32| {
            pending = pending.wrapping_add(u128::from(digits) * u128::from(1u64 << (place % 64)));
            place = place.wrapping_add(bits);
            if place >= 64 {
                room[length] = pending as u64;
                (pending, place, length) = (pending >> 64, place - 64, length.wrapping_add(1));
            }
        };
        let (pairs, odd) = number.as_chunks();
        for lane in 0..LANES {
            for [low, high] in pairs {
                let high = u64::from(high.0[lane]) << (self.bits % 32);
                add(high.wrapping_add(low.0[lane].into()), self.bits << 1);
            }
            if let [last] = odd {
                add(last.0[lane].into(), self.bits);
            }
        }
        room[length..length + 2].copy_from_slice(&[pending as u64, (pending >> 64) as u64]);
        trimmed(&room[..length + 2])
    }
}
