//! Deals many hands side by side, in portable code that compiles to vector instructions.
//!
//! A round tosses a coin for each undecided card. If the heads fit in the hand they all join it;
//! if not, the tails are ruled out. No step looks at which cards it has, so a hand that fills is
//! uniform, and one that does not is thrown away.

use super::bits::{self, Hand};
use crate::simulate::Rng;

/// Fixed, so that the hands are the same on every machine. Changing it changes every seed's counts.
pub(super) const LANES: usize = 64;
/// The score of a lane whose hand did not fill.
pub(super) const UNFILLED: u64 = bits::HARD + 1;
/// [`Lanes::deal`] packs a count of each score, from 0 to [`LANES`], into this many bits.
pub(super) const COUNT_BITS: u64 = 7;

type Words = [u64; LANES];

/// What every lane deals.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub held: Hand,
    pub stock: Hand,
    pub draw: u64,
    pub rounds: u32,
    pub starts: u64,
    pub has_wilds: bool,
}

#[repr(align(64))]
pub(super) struct Lanes {
    /// A xoshiro256++ generator in each lane.
    generators: [Words; 4],
    hands: [Words; 2],
    undecided: [Words; 2],
    lacking: Words,
    pub scores: Words,
}

impl Lanes {
    pub fn new(rng: &mut Rng) -> Self {
        let generators = std::array::from_fn(|_| std::array::from_fn(|_| rng.word()));
        let zeros = [0; LANES];
        Self { generators, hands: [zeros; 2], undecided: [zeros; 2], lacking: zeros, scores: zeros }
    }

    #[inline(always)]
    pub fn hand(&self, lane: usize) -> Hand {
        [self.hands[0][lane], self.hands[1][lane]]
    }

    /// Deals and scores a hand in each lane, and returns the packed counts of the scores.
    pub fn deal(&mut self, task: &Task) -> u64 {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx512f") && has!("avx512dq") && has!("avx512vpopcntdq") {
                // SAFETY: the processor has the features that the function is compiled for.
                return unsafe { self.deal_avx512(task) };
            }
            if has!("avx2") {
                // SAFETY: as above.
                return unsafe { self.deal_avx2(task) };
            }
        }
        self.deal_portably(task)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512dq,avx512vpopcntdq")]
    fn deal_avx512(&mut self, task: &Task) -> u64 {
        self.deal_portably(task)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn deal_avx2(&mut self, task: &Task) -> u64 {
        self.deal_portably(task)
    }

    #[inline(always)]
    pub fn deal_portably(&mut self, task: &Task) -> u64 {
        for word in 0..2 {
            self.hands[word].fill(task.held[word]);
            self.undecided[word].fill(task.stock[word]);
        }
        self.lacking.fill(task.draw);
        for _ in 0..task.rounds {
            self.round();
        }
        if task.has_wilds { self.score::<3>(task.starts) } else { self.score::<1>(task.starts) }
    }

    #[inline(always)]
    fn round(&mut self) {
        for lane in 0..LANES {
            let undecided = [self.undecided[0][lane], self.undecided[1][lane]];
            let heads = [undecided[0] & self.word(lane), undecided[1] & self.word(lane)];
            let count = u64::from(heads[0].count_ones()) + u64::from(heads[1].count_ones());
            let lacking = self.lacking[lane].wrapping_sub(count);
            // All ones if the heads are too many. Masks leave the compiler no branch to make.
            let too_many = (lacking as i64 >> 63) as u64;
            self.lacking[lane] = lacking.wrapping_add(count & too_many);
            for word in 0..2 {
                self.hands[word][lane] |= heads[word] & !too_many;
                self.undecided[word][lane] = heads[word] ^ undecided[word] & !too_many;
            }
        }
    }

    #[inline(always)]
    fn score<const PLANES: usize>(&mut self, starts: u64) -> u64 {
        let mut counts = 0u64;
        for lane in 0..LANES {
            let score = bits::score::<PLANES>(self.hand(lane), starts);
            let score = score.max(if self.lacking[lane] == 0 { 0 } else { UNFILLED });
            self.scores[lane] = score;
            counts = counts.wrapping_add(1 << (score.wrapping_mul(COUNT_BITS) & 63));
        }
        counts
    }

    #[inline(always)]
    pub fn word(&mut self, lane: usize) -> u64 {
        let [a, b, c, d] = &mut self.generators;
        let word = a[lane].wrapping_add(d[lane]).rotate_left(23).wrapping_add(a[lane]);
        let (first, second) = (c[lane] ^ a[lane], d[lane] ^ b[lane]);
        c[lane] = first ^ b[lane] << 17;
        d[lane] = second.rotate_left(45);
        b[lane] ^= first;
        a[lane] ^= second;
        word
    }
}
