//! One more card, for one slab: which of its states and entries are kept.

use std::ops::{Range, RangeInclusive};

use multiversion::multiversion;

use super::block::Sources;
use super::cuts::{Cuts, LogChances, rough_exp};
use super::geometry::{Moment, slopes};
use super::lanes::{LANES, Lanes};
use super::layer::{Row, Slab};

pub(super) struct Step<'a> {
    /// With the card dealt.
    moment: Moment,
    chances: &'a LogChances,
    /// The cuts, as bounds on [`LogChances::own`].
    least_state: f64,
    least_entry: f64,
    /// i / t, by class.
    shares: [f64; 5],
}

impl<'a> Step<'a> {
    pub fn new(moment: Moment, chances: &'a LogChances, cuts: Cuts) -> Self {
        let common = LogChances::common(moment);
        Self {
            moment,
            chances,
            least_state: -cuts.state - common,
            least_entry: -cuts.entry - common,
            shares: std::array::from_fn(|class| class as f64 / f64::from(moment.dealt)),
        }
    }
}

/// Fills the empty `slab` from the `same` slab and the one before it, both one card earlier.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
pub(super) fn fill(step: &Step, slab: &mut Slab, same: &Slab, opener: &Slab) {
    match step.moment.copies {
        2 => fill_rows::<2>(step, slab, same, same),
        3 => fill_rows::<3>(step, slab, same, opener),
        _ => fill_rows::<4>(step, slab, same, opener),
    }
}

#[inline(always)]
fn fill_rows<const COPIES: usize>(step: &Step, slab: &mut Slab, same: &Slab, opener: &Slab) {
    let moment = Moment { copies: COPIES, ..step.moment };
    let rows = span(opener.rows(), same.rows());
    if rows.is_empty() {
        return;
    }
    for row in rows.start..(rows.end + 1).min(moment.rows(slab.index).end() + 1) {
        let new = NewRow::<COPIES> {
            step,
            slab: slab.index,
            row,
            places: moment.places(slab.index, row),
            opened: opener.row(row),
            own: same.row(row),
            closed: same.row(row - 1),
        };
        new.add_to(slab);
    }
}

/// A row that is being made, and the rows of one card earlier that lead to it.
struct NewRow<'a, const COPIES: usize> {
    step: &'a Step<'a>,
    slab: i32,
    row: i32,
    places: RangeInclusive<i32>,
    opened: Row<'a>,
    own: Row<'a>,
    closed: Row<'a>,
}

impl<'a, const COPIES: usize> NewRow<'a, COPIES> {
    #[inline(always)]
    fn add_to(&self, slab: &mut Slab) {
        let Some((blocks, likeliest, log_chance)) = self.likely_blocks() else { return };
        // From here on every entry is 0.
        let end = (self.opened.block_length.saturating_sub(1))
            .max(self.own.block_length + usize::from(COPIES < 4))
            .max(self.closed.block_length + 1);
        let floor = rough_exp(self.step.least_entry - log_chance);
        let length = self.sources(likeliest).length_above(floor, end);
        let mut numbers = slab.add_row(self.row, blocks.clone(), length);
        for block in blocks {
            let kept;
            (kept, numbers) = numbers.split_at_mut(length);
            self.sources(block).write(kept, end);
        }
    }

    /// The blocks to keep, and the likeliest of them with its [`LogChances::own`].
    #[inline(always)]
    fn likely_blocks(&self) -> Option<(Range<i32>, i32, f64)> {
        let (first, last) = (*self.places.start(), *self.places.end());
        if first > last {
            return None;
        }
        let reached = span(self.opened.blocks.clone(), self.closed.blocks.clone());
        let reached = span(reached, self.own.blocks.clone());
        let lanes = LANES as i32;
        let mut blocks = reached.start.max(first / lanes)..reached.end.min(last / lanes) + 1;
        while !blocks.is_empty() && self.log_chance(blocks.start) < self.step.least_state {
            blocks.start += 1;
        }
        while !blocks.is_empty() && self.log_chance(blocks.end - 1) < self.step.least_state {
            blocks.end -= 1;
        }
        let middle = blocks.start.midpoint(blocks.end);
        if blocks.is_empty() { None } else { Some((blocks, middle, self.log_chance(middle))) }
    }

    /// That of the state nearest to the middle of a block.
    #[inline(always)]
    fn log_chance(&self, block: i32) -> f64 {
        let middle = block * LANES as i32 + LANES as i32 / 2;
        self.step
            .chances
            .own(self.classes(middle.max(*self.places.start()).min(*self.places.end())))
    }

    #[inline(always)]
    fn classes(&self, place: i32) -> [i32; 5] {
        Moment { copies: COPIES, ..self.step.moment }.classes(self.slab, self.row, place)
    }

    #[inline(always)]
    fn sources(&self, block: i32) -> Sources<'a, COPIES> {
        let (first, last) = (block * LANES as i32, block * LANES as i32 + LANES as i32 - 1);
        let (classes, slopes) = (self.classes(first), slopes(COPIES));
        let mut weights = [Lanes::ZERO; 5];
        for class in 1..COPIES + 1 {
            let share = Lanes::splat(self.step.shares[class]);
            weights[class] = Lanes::line(classes[class], slopes[class]) * share;
        }
        if first < *self.places.start() || last > *self.places.end() {
            // A lane that is no state gets no weight, and so holds zeros.
            let live = live_lanes(first, &self.places);
            for weight in &mut weights {
                *weight = *weight * live;
            }
        }
        Sources {
            weights,
            most_full: classes[COPIES].max(self.classes(last)[COPIES]).into(),
            opened: self.opened.block(block),
            before_own: self.own.block(block - 1),
            own: self.own.block(block),
            closed: self.closed.block(block),
        }
    }
}

/// The least range that holds both.
#[inline(always)]
fn span(one: Range<i32>, other: Range<i32>) -> Range<i32> {
    match (one.start >= one.end, other.start >= other.end) {
        (true, _) => other,
        (_, true) => one,
        _ => one.start.min(other.start)..one.end.max(other.end),
    }
}

#[cold]
fn live_lanes(first: i32, places: &RangeInclusive<i32>) -> Lanes {
    Lanes(std::array::from_fn(|lane| places.contains(&(first + lane as i32)).into()))
}
