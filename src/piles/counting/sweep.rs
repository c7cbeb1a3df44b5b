//! One step of the recurrence: from the states with a_1 - 1 values started to those with a_1.

use super::layout::{Feeder, Layout};
use super::limbs::add_multiples;

/// The table before any card: one way to have dealt nothing.
pub(super) fn empty_deal(layout: &Layout) -> Vec<u64> {
    let mut table = vec![0; layout.cells * layout.cell_limbs()];
    table[layout.rows[0].start * layout.cell_limbs()] = 1;
    table
}

/// Turns each cell's number for `started - 1` into its number for `started`, counting only deals
/// that stay within `threshold` piles. Cells with more piles, or too many cards, are left alone.
pub(super) fn sweep(layout: &Layout, table: &mut [u64], started: u32, threshold: u32) {
    let least_full = started.saturating_sub(threshold);
    let stride = layout.cell_limbs();
    for row in &layout.rows {
        let (first, last) = row.ends.unwrap_or((0, started));
        if first > started {
            break;
        }
        if last < least_full || started + row.cards + least_full > layout.depth {
            continue;
        }
        let most_full = last.min(layout.depth - started - row.cards);
        let run = Run {
            offset: (row.start + least_full as usize) * stride,
            cells: (most_full - least_full + 1) as usize,
            stride,
            limbs: layout.limbs[(started + row.cards + most_full) as usize],
            closing_weight: (last - least_full + 1).into(),
        };
        let term = |feeder: &Feeder| {
            let weight = if feeder.weight == 0 { started - first + 1 } else { feeder.weight };
            ((feeder.start + least_full as usize) * stride, u64::from(weight))
        };
        match &layout.feeders[row.feeders.clone()] {
            [] => run.update::<1>(table, [NO_TERM]),
            [only] => run.update::<2>(table, [NO_TERM, term(only)]),
            [others @ .., one, two] => {
                for (source, weight) in others.iter().map(term) {
                    // No number overflows its cell, so the row adds as one long number.
                    let (before, cells) = table.split_at_mut(run.offset);
                    add_multiples(&mut cells[..run.cells * stride], [(&before[source..], weight)]);
                }
                run.update::<3>(table, [NO_TERM, term(one), term(two)]);
            }
        }
    }
}

/// Holds the place of the term that comes from the row's own previous cell.
const NO_TERM: (usize, u64) = (0, 0);

/// Neighbouring cells of one row. Offsets and sizes are in limbs.
struct Run {
    offset: usize,
    cells: usize,
    stride: usize,
    limbs: usize,
    /// a_(k-1) - a_k + 1 at the first cell.
    closing_weight: u64,
}

impl Run {
    /// `terms` are (offset, weight) for the first cell.
    #[inline(always)]
    fn update<const TERMS: usize>(&self, table: &mut [u64], mut terms: [(usize, u64); TERMS]) {
        // The cell before the first has one pile too many, or does not exist: its weight is 0.
        terms[0] = (self.offset - self.stride, 0);
        for cell in 0..self.cells {
            let shift = cell * self.stride;
            let (before, rest) = table.split_at_mut(self.offset + shift);
            let numbers = terms.map(|(offset, weight)| (&before[offset + shift..], weight));
            add_multiples(&mut rest[..self.limbs], numbers);
            terms[0].1 = self.closing_weight - 1 - cell as u64;
        }
    }
}
