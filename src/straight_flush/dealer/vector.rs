//! The few operations on words that dealing needs, for each width of register.
//!
//! Left to find these instructions by itself, the compiler makes dealing several times slower.

pub(super) trait Vector: Copy {
    const WORDS: usize;
    const ZEROS: Self;
    const ONES: Self;

    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];
    fn splat(word: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn shift_left(self, bits: Self) -> Self;
    fn shift_right(self, bits: Self) -> Self;

    #[inline(always)]
    fn rotate_left(self, bits: u64) -> Self {
        self.shift_left(Self::splat(bits)).or(self.shift_right(Self::splat(64 - bits)))
    }
}

macro_rules! operations {
    (|$first:ident, $second:ident| $($name:ident => $result:expr,)*) => {$(
        #[inline(always)]
        fn $name(self, $second: Self) -> Self {
            let $first = self;
            $result
        }
    )*};
}

impl Vector for u64 {
    const WORDS: usize = 1;
    const ZEROS: Self = 0;
    const ONES: Self = Self::MAX;

    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    fn words_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    operations!(|first, second|
        and => first & second,
        or => first | second,
        xor => first ^ second,
        wrapping_add => u64::wrapping_add(first, second),
        shift_left => first << second,
        shift_right => first >> second,
    );
}

/// Work that can be done with vectors of any width.
pub(super) trait Kernel {
    /// Must be `#[inline(always)]`, as must all that it calls on vectors, to be quick.
    fn run<V: Vector>(&mut self);
}

/// The ways to run a kernel on this processor, widest first.
pub(super) fn runners<K: Kernel>() -> impl Iterator<Item = fn(&mut K)> {
    let portable: fn(&mut K) = K::run::<u64>;
    #[cfg(target_arch = "x86_64")]
    return [x86::avx512::runner(), x86::avx2::runner(), Some(portable)].into_iter().flatten();
    #[cfg(not(target_arch = "x86_64"))]
    std::iter::once(portable)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    /// `Wide` is private to its module, and leaves it only through `runner`, which has found the
    /// processor's feature. That makes each intrinsic safe to call.
    macro_rules! vector {
        ($module:ident, $feature:tt, $register:ident, $words:literal, $splat:ident,
         $($name:ident => $intrinsic:ident,)*) => {
            pub mod $module {
                use std::arch::{is_x86_feature_detected, x86_64};

                use super::super::{Kernel, Vector};

                #[derive(Clone, Copy)]
                struct Wide(x86_64::$register);

                impl Wide {
                    const fn of(words: [u64; $words]) -> Self {
                        // SAFETY: a register is plain words.
                        Self(unsafe { std::mem::transmute::<[u64; $words], x86_64::$register>(words) })
                    }
                }

                // SAFETY, for each block: the feature is there, and a register is plain words.
                impl Vector for Wide {
                    const WORDS: usize = $words;
                    const ZEROS: Self = Self::of([0; $words]);
                    const ONES: Self = Self::of([u64::MAX; $words]);

                    #[inline(always)]
                    fn words(&self) -> &[u64] {
                        unsafe { std::slice::from_raw_parts((&raw const self.0).cast(), $words) }
                    }

                    fn words_mut(&mut self) -> &mut [u64] {
                        unsafe { std::slice::from_raw_parts_mut((&raw mut self.0).cast(), $words) }
                    }

                    #[inline(always)]
                    fn splat(word: u64) -> Self {
                        Self(unsafe { x86_64::$splat(word as i64) })
                    }

                    operations!(|first, second| $(
                        $name => Self(unsafe { x86_64::$intrinsic(first.0, second.0) }),
                    )*);
                }

                #[target_feature(enable = $feature, enable = "popcnt")]
                fn run<K: Kernel>(kernel: &mut K) {
                    kernel.run::<Wide>();
                }

                pub fn runner<K: Kernel>() -> Option<fn(&mut K)> {
                    let is_there =
                        is_x86_feature_detected!($feature) && is_x86_feature_detected!("popcnt");
                    // SAFETY: the processor has the features that `run` is compiled for.
                    is_there.then_some(|kernel| unsafe { run(kernel) })
                }
            }
        };
    }

    vector!(avx2, "avx2", __m256i, 4, _mm256_set1_epi64x,
        and => _mm256_and_si256,
        or => _mm256_or_si256,
        xor => _mm256_xor_si256,
        wrapping_add => _mm256_add_epi64,
        shift_left => _mm256_sllv_epi64,
        shift_right => _mm256_srlv_epi64,
    );

    vector!(avx512, "avx512f", __m512i, 8, _mm512_set1_epi64,
        and => _mm512_and_si512,
        or => _mm512_or_si512,
        xor => _mm512_xor_si512,
        wrapping_add => _mm512_add_epi64,
        shift_left => _mm512_sllv_epi64,
        shift_right => _mm512_srlv_epi64,
    );
}
