//! The random numbers of every simulation: xoshiro256++, one stream for each block of deals.

use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64, stream: u64) -> Self {
        // Scrambling the seed first keeps the streams of neighbouring seeds apart.
        let scrambled = SplitMix64::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(scrambled ^ stream))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, which is not 0, with no bias (Lemire's method).
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            let fraction = product as u64;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// Moves a uniform choice of `cards[dealt..]` to `cards[dealt]`, and returns it.
    #[inline]
    pub fn deal<T: Copy>(&mut self, cards: &mut [T], dealt: usize) -> T {
        cards.swap(dealt, dealt + self.below(cards.len() - dealt));
        cards[dealt]
    }
}
