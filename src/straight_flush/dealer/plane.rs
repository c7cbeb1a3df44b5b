//! One bit of each of many hands, so that one instruction works on them all.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::vector::Vector;

/// Bit i of each word belongs to a hand of its own, called a lane.
#[derive(Clone, Copy)]
pub(super) struct Plane<V>(pub V);

impl<V: Vector> Plane<V> {
    pub const NONE: Self = Self(V::ZEROS);
    pub const ALL: Self = Self(V::ONES);

    #[inline(always)]
    pub fn lanes_set(self) -> u64 {
        let mut lanes = 0u64;
        for word in self.0.words() {
            lanes = lanes.wrapping_add(word.count_ones().into());
        }
        lanes
    }

    /// The lanes that are set, lowest first.
    pub fn lanes(self) -> impl Iterator<Item = usize> {
        (0..V::WORDS).flat_map(move |index| {
            let mut word = self.0.words()[index];
            std::iter::from_fn(move || {
                let lane = (word != 0).then(|| 64 * index + word.trailing_zeros() as usize);
                word &= word.wrapping_sub(1);
                lane
            })
        })
    }

    pub fn has(&self, lane: usize) -> bool {
        self.0.words()[lane / 64] >> (lane % 64) & 1 == 1
    }

    /// No more than the `most` lowest of the lanes that are set.
    pub fn lowest(mut self, most: usize) -> Self {
        for lane in self.lanes().skip(most) {
            self.0.words_mut()[lane / 64] ^= 1 << (lane % 64);
        }
        self
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $operation:ident) => {
        impl<V: Vector> $name for Plane<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$operation(other.0))
            }
        }
    };
}
operator!(BitAnd, bitand, and);
operator!(BitOr, bitor, or);
operator!(BitXor, bitxor, xor);

impl<V: Vector> Not for Plane<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// A number in each lane, as its binary digits from the lowest up.
#[derive(Clone, Copy)]
pub(super) struct Number<V: Vector, const DIGITS: usize>(pub [Plane<V>; DIGITS]);

impl<V: Vector, const DIGITS: usize> Number<V, DIGITS> {
    /// How many of `planes` are set. They are overwritten with the carries.
    #[inline(always)]
    pub fn count(mut planes: &mut [Plane<V>]) -> Self {
        let mut digits = [Plane::NONE; DIGITS];
        for digit in &mut digits {
            let pairs = planes.len() / 2;
            let mut sum = planes.get(2 * pairs).copied().unwrap_or(Plane::NONE);
            for pair in 0..pairs {
                let (first, second) = (planes[2 * pair], planes[2 * pair + 1]);
                planes[pair] = first & second | (first ^ second) & sum;
                sum = sum ^ (first ^ second);
            }
            (*digit, planes) = (sum, &mut planes[..pairs]);
        }
        Self(digits)
    }

    #[inline(always)]
    pub fn increase(&mut self, mut carry: Plane<V>) {
        for digit in &mut self.0 {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    #[inline(always)]
    pub fn equals(&self, value: usize) -> Plane<V> {
        let mut differs = Plane::NONE;
        for place in 0..DIGITS {
            let expected = Plane(V::splat((value as u64 >> place & 1).wrapping_neg()));
            differs = differs | self.0[place] ^ expected;
        }
        !differs
    }
}

/// A xoshiro256++ generator for each word of a plane.
#[derive(Clone, Copy)]
pub(super) struct Coins<V>([V; 4]);

impl<V: Vector> Coins<V> {
    /// Takes one state for each word.
    pub fn new(states: &[[u64; 4]]) -> Self {
        let mut parts = [V::ZEROS; 4];
        for (word, state) in states.iter().enumerate() {
            parts.iter_mut().zip(state).for_each(|(part, &own)| part.words_mut()[word] = own);
        }
        Self(parts)
    }

    #[inline(always)]
    pub fn toss(&mut self) -> Plane<V> {
        let [a, b, c, d] = self.0;
        let (first, second) = (c.xor(a), d.xor(b));
        let shifted = b.shift_left(V::splat(17));
        self.0 = [a.xor(second), b.xor(first), first.xor(shifted), second.rotate_left(45)];
        Plane(a.wrapping_add(d).rotate_left(23).wrapping_add(a))
    }
}
