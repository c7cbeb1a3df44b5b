//! The flushes of five in each lane, by trying every window and every pair of windows.
//!
//! A hand that may hold three in one suit is left to the general scorer. In all others greedy
//! packing finds the best.

use fearless_simd::Simd;

use super::plane::{LaneNumber, Plane};

pub(super) const SUITS: usize = 4;
pub(super) const RANKS: usize = 13;
pub(super) const LENGTH: usize = 5;
/// Two in each suit, and no wild card can add to that.
pub(super) const MOST_FLUSHES: usize = 2 * SUITS;
/// Slot 0 repeats the top one if that is an ace which may be low. Otherwise it is empty, and the
/// window that it begins is never better than the next.
const SLOTS: usize = RANKS + 1;
const WINDOWS: usize = SLOTS - LENGTH + 1;

/// The lanes that have a card at least once, and twice.
#[derive(Clone, Copy)]
pub(super) struct Copies<S: Simd> {
    pub once: Plane<S>,
    pub twice: Plane<S>,
}

impl<S: Simd> Copies<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self { once: Plane::none(simd), twice: Plane::none(simd) }
    }

    #[inline(always)]
    pub fn and_one_in(self, lanes: Plane<S>) -> Self {
        Self { once: self.once | lanes, twice: self.twice | self.once & lanes }
    }

    pub fn in_lane(&self, lane: usize) -> u32 {
        u32::from(self.once.has(lane)) + u32::from(self.twice.has(lane))
    }
}

pub(super) type SuitPlanes<S> = [Copies<S>; SLOTS];

pub(super) struct Scores<S: Simd> {
    pub flushes: LaneNumber<S, 4>,
    /// The lanes that need the general scorer.
    pub hard: Plane<S>,
}

/// `PLANES` is 3, or 1 if there are no wild cards.
#[inline(always)]
pub(super) fn score<S: Simd, const PLANES: usize>(
    suits: &[SuitPlanes<S>; SUITS],
    wilds: Copies<S>,
) -> Scores<S> {
    let simd = wilds.once.simd();
    let (mut flushes, mut hard) = ([Plane::none(simd); 2 * SUITS], Plane::none(simd));
    // The flushes that one wild card could add, each in its own suit; and that two add to one suit.
    let (mut by_one, mut by_two) = (Copies::none(simd), Copies::none(simd));
    for (suit, line) in suits.iter().enumerate() {
        let (Missing(one), Missing(two)) = windows::<S, PLANES>(line);
        (flushes[2 * suit], flushes[2 * suit + 1]) = (one[0], two[0]);
        let mut has_two = two[0];
        if PLANES > 1 {
            by_one = by_one.and_one_in(one[1] ^ one[0] | two[1] ^ two[0]);
            by_two.once = by_two.once | one[2] ^ one[0] | two[2] ^ two[0];
            by_two.twice = by_two.twice | two[2] & !one[0];
            has_two = has_two | wilds.once & two[1] | wilds.twice & two[2];
        }
        if has_two.lanes_set() > 0 {
            hard = hard | has_two & has_fifteen(line, wilds);
        }
    }
    let mut flushes = LaneNumber::count(simd, &[flushes]);
    flushes.increase(0, wilds.once & by_one.once | wilds.twice & by_two.once);
    flushes.increase(0, wilds.twice & (by_one.twice | by_two.twice));
    Scores { flushes, hard }
}

/// For k below `PLANES`, the lanes that lack at most k of the cards asked for.
#[derive(Clone, Copy)]
struct Missing<S: Simd, const PLANES: usize>([Plane<S>; PLANES]);

impl<S: Simd, const PLANES: usize> Missing<S, PLANES> {
    #[inline(always)]
    fn ask(mut self, present: Plane<S>) -> Self {
        for plane in (1..PLANES).rev() {
            self.0[plane] = self.0[plane] & present | self.0[plane - 1];
        }
        self.0[0] = self.0[0] & present;
        self
    }

    #[inline(always)]
    fn allow(&mut self, other: Self) {
        for plane in 0..PLANES {
            self.0[plane] = self.0[plane] | other.0[plane];
        }
    }
}

/// What the best window lacks, and the best pair of windows.
#[inline(always)]
fn windows<S: Simd, const PLANES: usize>(
    line: &SuitPlanes<S>,
) -> (Missing<S, PLANES>, Missing<S, PLANES>) {
    let simd = line[0].once.simd();
    let (mut one, mut two) =
        (Missing([Plane::none(simd); PLANES]), Missing([Plane::none(simd); PLANES]));
    // From the first window up, the cards that it leaves for the second.
    let mut left = [Plane::none(simd); SLOTS];
    for slot in 0..SLOTS {
        left[slot] = if slot < LENGTH { line[slot].twice } else { line[slot].once };
    }
    for first in 0..WINDOWS {
        left[RANKS] = if first == 0 { line[RANKS].twice } else { line[RANKS].once };
        left[first + LENGTH - 1] = line[first + LENGTH - 1].twice;
        let mut single = Missing([Plane::all(simd); PLANES]);
        for slot in 0..LENGTH {
            single = single.ask(line[first + slot].once);
        }
        one.allow(single);
        for second in first..WINDOWS {
            let mut pair = single;
            for slot in 0..LENGTH {
                pair = pair.ask(left[second + slot]);
            }
            two.allow(pair);
        }
    }
    (one, two)
}

/// The lanes whose suit, with the wild cards, has enough cards for three flushes.
#[inline(always)]
fn has_fifteen<S: Simd>(line: &SuitPlanes<S>, wilds: Copies<S>) -> Plane<S> {
    let simd = wilds.once.simd();
    let mut cards = [Plane::none(simd); (2 * SLOTS).next_multiple_of(8)];
    for slot in 0..SLOTS {
        let copies = if slot == 0 { wilds } else { line[slot] };
        (cards[2 * slot], cards[2 * slot + 1]) = (copies.once, copies.twice);
    }
    let cards = LaneNumber::<S, 5>::count(simd, cards.as_chunks().0);
    cards.equals(15) | cards.0[4]
}
