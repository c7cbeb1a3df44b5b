//! Eight numbers side by side, for the compiler to keep in vector registers.
//!
//! There is no fused multiply-add here, so every processor gives the same bits. The loops are
//! plain, since the compiler may not inline `array::map` into vector code.

use std::ops::{Add, Mul};

pub(super) const LANES: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub [f64; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);
    pub const ONE: Self = Self([1.0; LANES]);

    #[inline(always)]
    pub fn splat(value: f64) -> Self {
        Self([value; LANES])
    }

    /// `first`, `first + step`, ..., exactly.
    #[inline(always)]
    pub fn line(first: i32, step: i32) -> Self {
        let lanes = Self([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        Self::splat(first.into()) + Self::splat(step.into()) * lanes
    }

    /// Each lane takes the number of the lane before it; the first, the last of `before`.
    #[inline(always)]
    pub fn shifted(self, before: Self) -> Self {
        let [a, b, c, d, e, f, g, _] = self.0;
        Self([before.0[LANES - 1], a, b, c, d, e, f, g])
    }

    #[inline(always)]
    pub fn all_below(self, floor: f64) -> bool {
        let mut all = true;
        for lane in 0..LANES {
            all &= self.0[lane] < floor;
        }
        all
    }
}

impl Add for Lanes {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
        self
    }
}

impl Mul for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] *= other.0[lane];
        }
        self
    }
}
