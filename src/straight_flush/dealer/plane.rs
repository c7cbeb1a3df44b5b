//! One bit of each of many hands, so that one instruction works on them all.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;

/// Bit i of each word belongs to a hand of its own, called a lane.
#[derive(Clone, Copy)]
pub(super) struct Plane<S: Simd>(pub S::u64s);

impl<S: Simd> Plane<S> {
    pub const WORDS: usize = S::u64s::LEN;

    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self(S::u64s::splat(simd, 0))
    }

    #[inline(always)]
    pub fn all(simd: S) -> Self {
        !Self::none(simd)
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    pub fn lanes_set(self) -> u64 {
        let mut lanes = 0u64;
        for word in self.0.as_slice() {
            lanes = lanes.wrapping_add(word.count_ones().into());
        }
        lanes
    }

    /// The lanes that are set, lowest first.
    pub fn lanes(self) -> impl Iterator<Item = usize> {
        (0..Self::WORDS).flat_map(move |index| {
            let mut word = self.0.as_slice()[index];
            std::iter::from_fn(move || {
                let lane = (word != 0).then(|| 64 * index + word.trailing_zeros() as usize);
                word &= word.wrapping_sub(1);
                lane
            })
        })
    }

    pub fn has(&self, lane: usize) -> bool {
        self.0.as_slice()[lane / 64] >> (lane % 64) & 1 == 1
    }

    /// No more than the `most` lowest of the lanes that are set.
    pub fn lowest(mut self, most: usize) -> Self {
        for lane in self.lanes().skip(most) {
            self.0.as_mut_slice()[lane / 64] ^= 1 << (lane % 64);
        }
        self
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl<S: Simd> $name for Plane<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl<S: Simd> Not for Plane<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// A number in each lane, as its binary digits from the lowest up.
#[derive(Clone, Copy)]
pub(super) struct LaneNumber<S: Simd, const DIGITS: usize>(pub [Plane<S>; DIGITS]);

impl<S: Simd, const DIGITS: usize> LaneNumber<S, DIGITS> {
    /// How many of `planes` are set.
    #[inline(always)]
    pub fn count(simd: S, planes: &[[Plane<S>; 8]]) -> Self {
        let mut count = Self([Plane::none(simd); DIGITS]);
        for &[a, b, c, d, e, f, g, h] in planes {
            let twos = [count.add(0, [a, b]), count.add(0, [c, d])];
            let four = count.add(1, twos);
            let twos = [count.add(0, [e, f]), count.add(0, [g, h])];
            let fours = [four, count.add(1, twos)];
            let eight = count.add(2, fours);
            count.increase(3, eight);
        }
        count
    }

    /// Adds two bits to one digit, and returns the carry.
    #[inline(always)]
    fn add(&mut self, place: usize, [first, second]: [Plane<S>; 2]) -> Plane<S> {
        let before = self.0[place];
        self.0[place] = before ^ (first ^ second);
        first & second | (first ^ second) & before
    }

    /// Adds a bit to one digit, and carries it up.
    #[inline(always)]
    pub fn increase(&mut self, place: usize, mut carry: Plane<S>) {
        for digit in &mut self.0[place..] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    #[inline(always)]
    pub fn equals(&self, value: usize) -> Plane<S> {
        let simd = self.0[0].simd();
        let mut differs = Plane::none(simd);
        for place in 0..DIGITS {
            let expected = Plane(S::u64s::splat(simd, (value as u64 >> place & 1).wrapping_neg()));
            differs = differs | self.0[place] ^ expected;
        }
        !differs
    }
}

/// A xoshiro256++ generator for each word of a plane.
#[derive(Clone, Copy)]
pub(super) struct Coins<S: Simd>([S::u64s; 4]);

impl<S: Simd> Coins<S> {
    /// Takes one state for each word.
    pub fn new(simd: S, states: &[[u64; 4]]) -> Self {
        let mut parts = [S::u64s::splat(simd, 0); 4];
        for (word, state) in states.iter().enumerate() {
            parts.iter_mut().zip(state).for_each(|(part, &own)| part.as_mut_slice()[word] = own);
        }
        Self(parts)
    }

    #[inline(always)]
    pub fn toss(&mut self) -> Plane<S> {
        let [a, b, c, d] = self.0;
        let (first, second, sum) = (c ^ a, d ^ b, a + d);
        self.0 = [a ^ second, b ^ first, first ^ (b << 17), second << 45 | second >> 19];
        Plane((sum << 23 | sum >> 41) + a)
    }
}
