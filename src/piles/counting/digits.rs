//! The sweep's kernel: whole numbers whose digits leave room for one weighted sum in 32 bits.
//!
//! A number of w columns has digit `lane * w + column` in that lane of that column. A carry moves
//! one digit up and stops, so eight digits are summed at once, and a digit may pass the radix a
//! little. The loops are plain, since the compiler may not inline `array::map` into vector code.
//! Proof that none overflows: `proofs/piles.md`, section 5.

const LANES: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Column([u32; LANES]);

impl Column {
    pub const ZERO: Self = Self([0; LANES]);
    pub const ONE: Self = Self([1, 0, 0, 0, 0, 0, 0, 0]);

    #[inline(always)]
    pub fn plus_multiple(mut self, other: Self, weight: u32) -> Self {
        for lane in 0..LANES {
            let (sum, digit) = (self.0[lane], other.0[lane]);
            debug_assert!(u64::from(sum) + u64::from(digit) * u64::from(weight) < 1 << 32);
            self.0[lane] = sum.wrapping_add(digit.wrapping_mul(weight));
        }
        self
    }

    /// What the last column carries goes to the next lane of the first.
    #[inline(always)]
    pub fn one_lane_up(self) -> Self {
        let [a, b, c, d, e, f, g, top] = self.0;
        debug_assert_eq!(top, 0);
        Self([top, a, b, c, d, e, f, g])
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
    pub fn split(self, mut sum: Column, mut carries: Column) -> (Column, Column) {
        let (bits, mask) = (self.bits % 32, !(u32::MAX << (self.bits % 32)));
        for lane in 0..LANES {
            (sum.0[lane], carries.0[lane]) =
                ((sum.0[lane] & mask).wrapping_add(carries.0[lane]), sum.0[lane] >> bits);
        }
        (sum, carries)
    }

    /// Writes the number over `limbs`, in base 2^64 and without leading zeros.
    #[inline(always)]
    pub fn to_limbs(self, number: &[Column], limbs: &mut Vec<u64>) {
        limbs.clear();
        let (mut pending, mut place) = (0u128, 0u32);
        for lane in 0..LANES {
            for column in number {
                let shifted = u128::from(column.0[lane]) * u128::from(1u64 << (place % 64));
                pending = pending.wrapping_add(shifted);
                place = place.wrapping_add(self.bits);
                if place >= 64 {
                    limbs.push(pending as u64);
                    (pending, place) = (pending >> 64, place - 64);
                }
            }
        }
        limbs.extend([pending as u64, (pending >> 64) as u64]);
        while limbs.pop_if(|top| *top == 0).is_some() {}
    }
}
