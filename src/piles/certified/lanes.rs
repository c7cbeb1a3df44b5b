//! Eight numbers side by side, for the compiler to keep in vector registers.
//!
//! There is no fused multiply-add here, so every processor gives the same bits.

use std::array::from_fn;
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
        Self::splat(first.into()) + Self(from_fn(|lane| f64::from(step) * lane as f64))
    }

    /// Each lane takes the number of the lane before it; the first, the last of `before`.
    #[inline(always)]
    pub fn shifted(self, before: Self) -> Self {
        Self(from_fn(|lane| if lane == 0 { before.0[LANES - 1] } else { self.0[lane - 1] }))
    }

    #[inline(always)]
    pub fn all_below(self, floor: f64) -> bool {
        self.0.iter().fold(true, |all, &number| all & (number < floor))
    }
}

impl Add for Lanes {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane] + other.0[lane]))
    }
}

impl Mul for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane] * other.0[lane]))
    }
}
