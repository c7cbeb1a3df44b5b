//! The recurrence. A sweep goes from the states with a_1 - 1 values started to those with a_1.
//!
//! A row reads only itself, the row before it, and its like in the slab before. So each sweep of a
//! block may follow one row and one slab behind the last, while those are still in the cache.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};

use super::digits::{DigitColumn, Radix};
use super::layout::{CellLayout, CellRow, Feeder};
use crate::base::error::Result;
use crate::budget::Meter;

/// This many columns of a number stay in registers from one cell to the next.
const IN_REGISTERS: usize = 11;
const ANY_WIDTH: usize = 0;
/// The sweeps of a block, and the rows of each plane that they pass together.
const BLOCK_SWEEPS: u32 = 24;
const BLOCK_ROWS: usize = 16;
/// A smaller table stays in the cache by itself.
const SMALL_BYTES: usize = 1 << 20;
/// The rows between two charges to the meter, which then cost nothing beside them.
const ROWS_PER_CHARGE: usize = 64;

/// For each `started` in turn, turns each cell's number for `started - 1` into its number for
/// `started`, counting only deals that stay within `threshold` piles. Cells with more piles, or too
/// many cards, are left alone.
pub(super) fn sweep(
    layout: &CellLayout,
    table: &mut [DigitColumn],
    started: Range<u32>,
    threshold: u32,
    meter: &Meter,
) -> Result<()> {
    let kernel = match layout.width {
        3 => sweep_block_of::<3>,
        4 => sweep_block_of::<4>,
        5 => sweep_block_of::<5>,
        6 => sweep_block_of::<6>,
        7 => sweep_block_of::<7>,
        8 => sweep_block_of::<8>,
        9 => sweep_block_of::<9>,
        10 => sweep_block_of::<10>,
        11 => sweep_block_of::<11>,
        _ => sweep_block_of::<ANY_WIDTH>,
    };
    for first in started.clone().step_by(BLOCK_SWEEPS as usize) {
        kernel(layout, table, first..started.end.min(first + BLOCK_SWEEPS), threshold, meter)?;
    }
    Ok(())
}

/// A width that the compiler knows unrolls the loop over a number. Each has a function of its own,
/// since a browser runs slow code until it has optimised a whole function.
#[inline(never)]
fn sweep_block_of<const WIDTH: usize>(
    layout: &CellLayout,
    table: &mut [DigitColumn],
    block: Range<u32>,
    threshold: u32,
    meter: &Meter,
) -> Result<()> {
    dispatch!(meter.budget().vectors, simd => {
        let width = if WIDTH == ANY_WIDTH { layout.width } else { WIDTH };
        sweep_block(simd, layout, table, block, threshold, width, meter)
    })
}

#[inline(always)]
fn sweep_block<S: Simd>(
    simd: S,
    layout: &CellLayout,
    table: &mut [DigitColumn],
    block: Range<u32>,
    threshold: u32,
    width: usize,
    meter: &Meter,
) -> Result<()> {
    let is_tiled = block.len() > 1 && size_of_val(table) > SMALL_BYTES;
    let height = if is_tiled { BLOCK_ROWS } else { ROWS_PER_CHARGE };
    // No row of a sweep has an a_2 or an a_(k-1) above `started`, or below the piles that are full.
    let (lowest, last) =
        (layout.first_row(block.start.saturating_sub(threshold)), block.end as usize - 1);
    let slabs = layout.slabs.len().min(last + 1);
    for top in (lowest..layout.longest_plane.min(last + 1) + block.len()).step_by(height) {
        for front in 0..slabs + block.len() - 1 {
            for (lag, started) in block.clone().enumerate() {
                let Some(slab) = front.checked_sub(lag).filter(|&slab| slab < slabs) else {
                    continue;
                };
                let least_full = started.saturating_sub(threshold);
                let first = top.saturating_sub(lag).max(layout.first_row(least_full));
                let (end, mut columns) = ((top + height).saturating_sub(lag), 1usize);
                for plane in &layout.planes[layout.slabs[slab].clone()] {
                    let rows =
                        layout.rows.get(plane.start + first..plane.end.min(plane.start + end));
                    let written = sweep_rows(
                        simd,
                        layout,
                        rows.unwrap_or(&[]),
                        table,
                        started,
                        least_full,
                        width,
                    );
                    columns = columns.wrapping_add(written);
                    if columns > 1 << 16 {
                        meter.spend(std::mem::take(&mut columns))?;
                    }
                }
                meter.spend(columns)?;
            }
        }
    }
    Ok(())
}

/// Sweeps rows that follow each other in one plane, and returns the columns written.
#[inline(always)]
fn sweep_rows<S: Simd>(
    simd: S,
    layout: &CellLayout,
    rows: &[CellRow],
    table: &mut [DigitColumn],
    started: u32,
    least_full: u32,
    width: usize,
) -> usize {
    let mut columns = 0usize;
    for row in rows {
        let (first, last) = row.ends.unwrap_or((0, started));
        if first > started || started + row.cards + least_full > layout.depth {
            break;
        }
        let most_full = last.min(layout.depth - started - row.cards);
        let (before, cells) = table.split_at_mut((row.start + least_full as usize) * width);
        let mut run = CellRun {
            simd,
            cells: &mut cells[..(most_full - least_full + 1) as usize * width],
            width,
            radix: layout.radix,
            closing_weight: last - least_full,
        };
        columns = columns.wrapping_add(run.cells.len());
        let term = |feeder: &Feeder| {
            let weight = if feeder.weight == 0 { started - first + 1 } else { feeder.weight };
            (&before[(feeder.start + least_full as usize) * width..], weight)
        };
        match &layout.feeders[row.feeders.clone()] {
            [] => run.update([]),
            [only] => run.update([term(only)]),
            [others @ .., one, two] => {
                for (numbers, weight) in others.iter().map(term) {
                    run.add_without_carrying(numbers, weight);
                }
                run.update([term(one), term(two)]);
            }
        }
    }
    columns
}

/// Neighbouring cells of one row.
struct CellRun<'a, S> {
    simd: S,
    cells: &'a mut [DigitColumn],
    width: usize,
    radix: Radix,
    /// The weight of the first cell in the second, a_(k-1) - a_k + 1. It falls by 1 a cell.
    closing_weight: u32,
}

impl<S: Simd> CellRun<'_, S> {
    #[inline(always)]
    fn add_without_carrying(&mut self, numbers: &[DigitColumn], weight: u32) {
        for (sum, column) in self.cells.iter_mut().zip(numbers) {
            sum.store(sum.load(self.simd) + column.load(self.simd) * weight);
        }
    }

    /// Adds to each cell the cell before it and those of the feeding rows, with their weights.
    #[inline(always)]
    fn update<const FEEDERS: usize>(&mut self, mut feeders: [(&[DigitColumn], u32); FEEDERS]) {
        let (simd, width, radix) = (self.simd, self.width, self.radix);
        let zero = u32x8::splat(simd, 0);
        let mut closing_weight = u32x8::splat(simd, self.closing_weight) + 1;
        // Before the first cell lies one with a pile too many, or none: it counts as 0.
        let (mut previous, mut registers) = (None::<&[DigitColumn]>, [zero; IN_REGISTERS]);
        let mut rest = &mut *self.cells;
        for (numbers, _) in &mut feeders {
            *numbers = &numbers[..rest.len()];
        }
        while rest.len() >= width {
            let (cell, mut terms, mut carries);
            ((cell, rest), terms, carries) = (rest.split_at_mut(width), feeders, zero);
            for index in 0..FEEDERS {
                (terms[index].0, feeders[index].0) = feeders[index].0.split_at(width);
            }
            for index in 0..width.min(IN_REGISTERS) {
                let sum = fed(simd, cell, &terms, index) + registers[index] * closing_weight;
                (registers[index], carries) = radix.split(sum, carries);
                cell[index].store(registers[index]);
            }
            for index in IN_REGISTERS..width {
                let (mut sum, digits) = (fed(simd, cell, &terms, index), &mut cell[index]);
                if let Some(previous) = previous {
                    sum += previous[index].load(simd) * closing_weight;
                }
                (sum, carries) = radix.split(sum, carries);
                digits.store(sum);
            }
            // What the last column carries goes to the next lane of the first.
            debug_assert_eq!(carries[7], 0);
            registers[0] += carries.rotate_elements_right::<1>();
            cell[0].store(registers[0]);
            (previous, closing_weight) = (Some(&*cell), closing_weight - 1);
        }
    }
}

/// A column of `cell`, plus that of each number in `terms` times its weight.
#[inline(always)]
fn fed<S: Simd, const TERMS: usize>(
    simd: S,
    cell: &[DigitColumn],
    terms: &[(&[DigitColumn], u32); TERMS],
    index: usize,
) -> u32x8<S> {
    let mut sum = cell[index].load(simd);
    for (number, weight) in terms {
        sum += number[index].load(simd) * *weight;
    }
    sum
}
