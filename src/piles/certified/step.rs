//! One more card: the recurrence, a block at a time.

use std::array::from_fn;
use std::ops::{Range, RangeInclusive};
use std::sync::Mutex;

use super::cuts::{Cuts, LogChances, rough_exp};
use super::geometry::{Moment, slopes};
use super::lanes::{LANES, Lanes};
use super::layer::{Block, Layer, Slab};
use crate::control::on_threads;

/// Below this many vectors in a layer, starting a thread costs more than it saves.
const VECTORS_PER_THREAD: usize = 10_000;

pub(super) struct Step<'a> {
    /// With the card dealt.
    pub moment: Moment,
    pub before: &'a Layer,
    pub chances: &'a LogChances,
    pub cuts: Cuts,
}

impl Step<'_> {
    /// Overwrites `layer`, whose memory it uses again.
    pub fn fill(&self, layer: &mut Layer, threads: usize) {
        let occupied = self.before.occupied();
        let slabs = occupied.start..(occupied.end + 1).min(self.moment.slabs().end() + 1);
        layer.first_slab = slabs.start;
        layer.slabs.resize_with(slabs.len(), Slab::default);
        let workers = threads.min(slabs.len()).min(1 + self.before.vectors() / VECTORS_PER_THREAD);
        let common = LogChances::common(self.moment);
        // Neighbouring slabs read the same memory, so a thread takes a few at a time.
        let batch = (slabs.len() / (8 * workers.max(1))).max(1);
        let waiting = Mutex::new(layer.slabs.chunks_mut(batch).zip(slabs.step_by(batch)));
        let next = || waiting.lock().expect("no worker panics").next();
        on_threads(workers, || {
            while let Some((batch, first)) = next() {
                for (slab, index) in batch.iter_mut().zip(first..) {
                    self.fill_slab_fastest(slab, index, common);
                }
            }
        });
    }

    fn fill_slab_fastest(&self, slab: &mut Slab, index: i32, common: f64) {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
            fn with_avx512(step: &Step, slab: &mut Slab, index: i32, common: f64) {
                step.fill_slab(slab, index, common);
            }
            #[target_feature(enable = "avx2")]
            fn with_avx2(step: &Step, slab: &mut Slab, index: i32, common: f64) {
                step.fill_slab(slab, index, common);
            }
            use std::is_x86_feature_detected as has;
            if has!("avx512f") && has!("avx512dq") && has!("avx512vl") {
                // SAFETY: the processor has the features that this copy of safe code is built for.
                return unsafe { with_avx512(self, slab, index, common) };
            }
            if has!("avx2") {
                // SAFETY: as above.
                return unsafe { with_avx2(self, slab, index, common) };
            }
        }
        self.fill_slab(slab, index, common);
    }

    #[inline(always)]
    fn fill_slab(&self, slab: &mut Slab, index: i32, common: f64) {
        match self.moment.copies {
            2 => self.fill_rows::<2>(slab, index, common),
            3 => self.fill_rows::<3>(slab, index, common),
            _ => self.fill_rows::<4>(slab, index, common),
        }
    }

    #[inline(always)]
    fn fill_rows<const COPIES: usize>(&self, slab: &mut Slab, index: i32, common: f64) {
        slab.clear();
        let moment = Moment { copies: COPIES, ..self.moment };
        let none = Slab::default();
        let same = self.before.slab(index).unwrap_or(&none);
        let opener = if COPIES == 2 { same } else { self.before.slab(index - 1).unwrap_or(&none) };
        let shares: [f64; 5] = from_fn(|class| class as f64 / f64::from(moment.dealt));
        let rows = span(opener.rows(), same.rows());
        for row in rows.start..(rows.end + 1).min(moment.rows(index).end() + 1) {
            let (own, opened, closed) = (same.row(row), opener.row(row), same.row(row - 1));
            let places = moment.places(index, row);
            let blocks = span(span(own.blocks(), opened.blocks()), closed.blocks());
            for block in blocks.start..blocks.end + 1 {
                let first = block * LANES as i32;
                let live =
                    first.max(*places.start())..=(first + LANES as i32 - 1).min(*places.end());
                if live.is_empty() {
                    continue;
                }
                let at = |place| self.chances.own(moment.classes(index, row, place));
                let log_chance = common + at(live.start().midpoint(*live.end()));
                if log_chance < -self.cuts.state {
                    continue;
                }
                let classes = moment.classes(index, row, first);
                let mut counts: [Lanes; 5] =
                    from_fn(|class| Lanes::line(classes[class], slopes(COPIES)[class]));
                if live.end() - live.start() + 1 < LANES as i32 {
                    let mask = live_lanes(first, &live);
                    counts = from_fn(|class| counts[class] * mask);
                }
                let sources = Sources::<COPIES> {
                    weights: from_fn(|class| counts[class] * Lanes::splat(shares[class])),
                    opened: opened.block(block),
                    before_own: own.block(block - 1),
                    own: own.block(block),
                    closed: closed.block(block),
                };
                let last_lane = (LANES as i32 - 1) * slopes(COPIES)[COPIES];
                let most_full = classes[COPIES] + last_lane.max(0);
                sources.append(
                    &mut slab.numbers,
                    Lanes::splat(most_full.into()),
                    rough_exp(-self.cuts.entry - log_chance),
                );
                slab.end_block(row, block);
            }
        }
    }
}

/// The least range that holds both.
#[inline(always)]
fn span(one: Range<i32>, other: Range<i32>) -> Range<i32> {
    match (one.is_empty(), other.is_empty()) {
        (true, _) => other,
        (_, true) => one,
        _ => one.start.min(other.start)..one.end.max(other.end),
    }
}

/// A lane that is no state gets no weight, and so holds zeros.
#[inline(always)]
fn live_lanes(first: i32, live: &RangeInclusive<i32>) -> Lanes {
    Lanes(from_fn(|lane| live.contains(&(first + lane as i32)).into()))
}

/// The blocks of the states one card earlier.
struct Sources<'a, const COPIES: usize> {
    /// i c_i / t, by the class i into which the last card moved its value.
    weights: [Lanes; 5],
    /// Class 1 comes from here, class 2 from one place earlier in `own`, class 3 from the same
    /// place in `own`, and class 4 from `closed`.
    opened: Block<'a>,
    before_own: Block<'a>,
    own: Block<'a>,
    closed: Block<'a>,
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

    /// Entry j lies at index j + 1. Opening a pile reads entry j + 1, and closing one entry j - 1.
    #[inline(always)]
    fn entry(block: Block, class: usize, index: usize) -> Lanes {
        let index =
            index.wrapping_add_signed(isize::from(class == 1) - isize::from(class == COPIES));
        *block.get(index).unwrap_or(&Lanes::ZERO)
    }

    /// Appends the new block. Entries at its end that are all below `floor` go into its slack.
    #[inline(always)]
    fn append(&self, numbers: &mut Vec<Lanes>, most_full: Lanes, floor: f64) {
        // A state that was not kept has no more slack than full piles, and no source has more of
        // those than this block's most. That is the same in every lane, so it survives the shift.
        let slack = self.mix(
            #[inline(always)]
            |block, _| *block.first().unwrap_or(&most_full),
        );
        let first = self.mix(
            #[inline(always)]
            |block, class| if class == COPIES { Lanes::ONE } else { Self::entry(block, class, 1) },
        );
        let end = (self.opened.len().saturating_sub(1))
            .max(self.before_own.len() + usize::from(COPIES == 2))
            .max(self.own.len() + usize::from(COPIES < 4))
            .max(self.closed.len() + 1);

        let start = numbers.len();
        numbers.reserve(end + 2);
        numbers.push(slack);
        numbers.push(first);
        for index in 2..end {
            numbers.push(self.mix(
                #[inline(always)]
                |block, class| Self::entry(block, class, index),
            ));
        }
        let mut dropped = Lanes::ZERO;
        while let [_, .., last] = numbers[start..]
            && last.all_below(floor)
        {
            dropped = dropped + last;
            numbers.pop();
        }
        numbers[start] = slack + dropped;
    }
}
