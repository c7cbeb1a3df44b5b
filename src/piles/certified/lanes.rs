//! Eight numbers side by side, as they lie in memory.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

pub(super) const LANES: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub [f64; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);
    pub const ONE: Self = Self([1.0; LANES]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f64x8<S> {
        f64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, numbers: f64x8<S>) {
        numbers.store_array(&mut self.0);
    }
}
