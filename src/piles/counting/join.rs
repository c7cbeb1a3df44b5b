//! Adds up the whole deals: for each meeting, its weight times the numbers of its two halves.

use std::array::from_fn;
use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::digits::{DigitColumn, LANES, Radix};
use super::layout::CellLayout;
use super::meetings::{Meeting, Meetings};
use super::products::{multiply, side_by_side};
use crate::base::error::{Error, Result};
use crate::budget::Meter;

/// Up to eight meetings, one to a lane. A spare lane has no weight.
struct Batch {
    cells: [[usize; 2]; LANES],
    started: [u32; LANES],
    piles: [u32; LANES],
    weights: Box<[DigitColumn]>,
}

impl Batch {
    fn new(meetings: &[Meeting], limbs: &[u64], radix: Radix) -> Self {
        let mut weights = Vec::new();
        for (lane, meeting) in meetings.iter().enumerate() {
            for (place, digit) in radix.digits(&limbs[meeting.weight.clone()]).enumerate() {
                weights.resize(weights.len().max(place + 1), DigitColumn::ZERO);
                weights[place].0[lane] = digit;
            }
        }
        let lanes: [_; LANES] = from_fn(|lane| &meetings[lane.min(meetings.len() - 1)]);
        Self {
            cells: lanes.map(|meeting| meeting.cells),
            started: lanes.map(|meeting| meeting.started),
            piles: lanes.map(|meeting| meeting.piles),
            weights: weights.into(),
        }
    }
}

pub(super) struct Join {
    /// In order of the values started, and then of the piles.
    batches: Vec<Batch>,
    /// Room for the digits of any product.
    pub most_digits: usize,
}

impl Join {
    /// The layout's depth is half of the cards, rounded down.
    pub fn new(layout: &CellLayout, meter: &Meter) -> Result<Self> {
        let Meetings { mut all, weights } = Meetings::new(layout, meter)?;
        let key = |meeting: &Meeting| (meeting.started, meeting.piles, meeting.cells);
        meter.sort(&mut all, |one, other| key(one).cmp(&key(other)))?;
        let mut batches = Vec::with_capacity(all.len().div_ceil(LANES));
        for meetings in all.chunks(LANES) {
            let batch = Batch::new(meetings, &weights, layout.radix);
            meter.spend(200 + 50 * batch.weights.len())?;
            batches.push(batch);
        }
        let weight_digits = batches.iter().map(|batch| batch.weights.len()).max().unwrap_or(0);
        Ok(Self { batches, most_digits: 2 * LANES * layout.width + weight_digits + 2 })
    }

    /// Adds, to the digits of `sum`, the deals within `threshold` whose halves were finished by the
    /// sweeps for `started`.
    #[inline(never)]
    pub fn add_deals(
        &self,
        sum: &mut [u64],
        layout: &CellLayout,
        table: &[DigitColumn],
        started: Range<u32>,
        threshold: u32,
        meter: &Meter,
    ) -> Result<()> {
        let first = self.batches.partition_point(|batch| batch.started[LANES - 1] < started.start);
        let end = self.batches.partition_point(|batch| batch.started[0] < started.end);
        let batches = &self.batches[first..end.max(first)];
        let counts = |batch: &Batch, lane: usize| {
            started.contains(&batch.started[lane]) && batch.piles[lane] <= threshold
        };
        dispatch!(meter.budget().vectors, simd => {
            add_batches(simd, sum, batches, layout, table, counts, meter)
        })
    }
}

#[inline(always)]
fn add_batches<S: Simd>(
    simd: S,
    sum: &mut [u64],
    batches: &[Batch],
    &CellLayout { width, radix, .. }: &CellLayout,
    table: &[DigitColumn],
    counts: impl Fn(&Batch, usize) -> bool,
    meter: &Meter,
) -> Result<()> {
    let room = |digits| vec![DigitColumn::ZERO; digits];
    let (zero, mut first, mut second) = (room(width), room(LANES * width), room(LANES * width));
    let (mut weighted, mut whole) = (room(sum.len()), room(sum.len()));
    for batch in batches {
        if !(0..LANES).any(|lane| counts(batch, lane)) {
            continue;
        }
        let mut halves = [[&zero[..]; LANES]; 2];
        for (lane, cells) in batch.cells.iter().enumerate() {
            if counts(batch, lane) {
                halves[0][lane] = &table[cells[0] * width..][..width];
                halves[1][lane] = &table[cells[1] * width..][..width];
            }
        }
        let first = side_by_side(simd, &halves[0], &mut first);
        let second = side_by_side(simd, &halves[1], &mut second);
        let weighted = multiply(simd, radix, [&batch.weights, first], &mut weighted);
        let deals = multiply(simd, radix, [second, weighted], &mut whole);
        for (sum, digits) in sum.iter_mut().zip(deals) {
            // A user's release build has no overflow checks of its own.
            let total = sum.checked_add(digits.load(simd).reduce_sum().into());
            *sum =
                total.ok_or_else(|| Error::self_check("a sum of the join has outgrown 64 bits"))?;
        }
        meter.spend(deals.len() * deals.len())?;
    }
    meter.spend(batches.len())
}
