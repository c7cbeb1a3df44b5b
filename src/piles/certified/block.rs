//! The kernel: the recurrence for one block.
//!
//! A block has its slacks at index 0, and entry j at index j + 1.

use super::lanes::Lanes;
use super::layer::Block;

/// The blocks of the states one card earlier.
pub(super) struct Sources<'a, const COPIES: usize> {
    /// i c_i / t, by the class i into which the last card moved its value.
    pub weights: [Lanes; 5],
    /// No state of the new block, and so no source, has more full piles.
    pub most_full: f64,
    /// Class 1 comes from here, class 2 from one place earlier in `own`, class 3 from the same
    /// place in `own`, and class 4 from `closed`.
    pub opened: Block<'a>,
    pub before_own: Block<'a>,
    pub own: Block<'a>,
    pub closed: Block<'a>,
}

impl<const COPIES: usize> Sources<'_, COPIES> {
    /// The weighted sum of what `read(block, class)` gives. It rounds five times at most.
    #[inline(always)]
    fn mix(&self, read: impl Fn(Block, usize) -> Lanes) -> Lanes {
        let second = read(self.own, 2).shifted(read(self.before_own, 2));
        let early = self.weights[1] * read(self.opened, 1) + self.weights[2] * second;
        match COPIES {
            2 => early,
            3 => early + self.weights[3] * read(self.own, 3),
            _ => {
                early
                    + (self.weights[3] * read(self.own, 3) + self.weights[4] * read(self.closed, 4))
            }
        }
    }

    /// The new block's numbers at `index`, from 2 on. Opening a pile reads the next entry, and
    /// closing one the entry before.
    #[inline(always)]
    fn entry(&self, index: usize) -> Lanes {
        self.mix(
            #[inline(always)]
            |block, class| {
                let shift = isize::from(class == 1) - isize::from(class == COPIES);
                *block.get(index.wrapping_add_signed(shift)).unwrap_or(&Lanes::ZERO)
            },
        )
    }

    /// The least length that keeps every entry of `floor` or more. From `end` on all are 0.
    #[inline(always)]
    pub fn length_above(&self, floor: f64, end: usize) -> usize {
        let mut length = end.max(2);
        while length > 2 && self.entry(length - 1).all_below(floor) {
            length -= 1;
        }
        length
    }

    /// Writes the new block, of length 2 or more. Its entries from there to `end` go into its slack.
    #[inline(always)]
    pub fn write(&self, kept: &mut [Lanes], end: usize) {
        // A state that was not kept has no more slack than full piles. That bound is the same in
        // every lane, so it survives the shift.
        let most_full = Lanes::splat(self.most_full);
        let slack = self.mix(
            #[inline(always)]
            |block, _| *block.first().unwrap_or(&most_full),
        );
        kept[1] = self.mix(
            #[inline(always)]
            |block, class| match class == COPIES {
                true => Lanes::ONE,
                false => *block.get(1 + usize::from(class == 1)).unwrap_or(&Lanes::ZERO),
            },
        );
        for index in 2..kept.len() {
            kept[index] = self.entry(index);
        }
        let mut dropped = Lanes::ZERO;
        for index in kept.len()..end {
            dropped = dropped + self.entry(index);
        }
        kept[0] = slack + dropped;
    }
}
