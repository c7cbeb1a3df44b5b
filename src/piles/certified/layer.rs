//! The kept states after some number of cards.
//!
//! A block holds eight neighbours of a row: their slacks, then l(c, 0), l(c, 1), ... for as far as
//! any of them matters. A block that is not kept is empty.

use std::ops::Range;

use super::geometry::{Classes, Moment};
use super::lanes::{LANES, Lanes};

pub(super) type Block<'a> = &'a [Lanes];

#[derive(Default)]
pub(super) struct Layer {
    pub first_slab: i32,
    pub slabs: Vec<Slab>,
}

#[derive(Default)]
pub(super) struct Slab {
    first_row: i32,
    /// For each row, the number of its first block, and its entries in `ends`.
    rows: Vec<(i32, Range<usize>)>,
    /// Block i is `numbers[ends[i]..ends[i + 1]]`.
    ends: Vec<usize>,
    pub numbers: Vec<Lanes>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Row<'a> {
    first_block: i32,
    ends: &'a [usize],
    numbers: &'a [Lanes],
}

impl Layer {
    /// Before the first card there is one state, with no peak behind it and no slack.
    pub fn start() -> Self {
        let slab = Slab {
            first_row: 0,
            rows: vec![(0, 0..1)],
            ends: vec![0, 1],
            numbers: vec![Lanes::ZERO],
        };
        Self { first_slab: 0, slabs: vec![slab] }
    }

    pub fn slab(&self, slab: i32) -> Option<&Slab> {
        self.slabs.get((slab - self.first_slab) as usize)
    }

    /// The slabs from the first to the last that holds a state.
    pub fn occupied(&self) -> Range<i32> {
        let holds = |slab: &Slab| !slab.rows.is_empty();
        let first = self.slabs.iter().position(holds).unwrap_or(0);
        let end = self.slabs.iter().rposition(holds).map_or(0, |last| last + 1);
        self.first_slab + first as i32..self.first_slab + end as i32
    }

    pub fn vectors(&self) -> usize {
        self.slabs.iter().map(|slab| slab.numbers.len()).sum()
    }

    /// The block and the lane of a state.
    pub fn find(&self, moment: Moment, classes: Classes) -> (Block<'_>, usize) {
        let (slab, row, place) = moment.locate(classes);
        let row = self.slab(slab).map(|slab| slab.row(row)).unwrap_or_default();
        (row.block(place / LANES as i32), place as usize % LANES)
    }
}

impl Slab {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.ends.clear();
        self.ends.push(0);
        self.numbers.clear();
    }

    pub fn rows(&self) -> Range<i32> {
        self.first_row..self.first_row + self.rows.len() as i32
    }

    #[inline(always)]
    pub fn row(&self, row: i32) -> Row<'_> {
        match self.rows.get((row - self.first_row) as usize) {
            Some((first_block, blocks)) => Row {
                first_block: *first_block,
                ends: &self.ends[blocks.start..=blocks.end],
                numbers: &self.numbers,
            },
            None => Row::default(),
        }
    }

    /// The numbers added since the last block ended are block `block` of row `row`. Blocks come in
    /// order, and any that are passed over are empty.
    #[inline(always)]
    pub fn end_block(&mut self, row: i32, block: i32) {
        if self.rows.is_empty() {
            self.first_row = row;
        }
        let blocks = self.ends.len() - 1;
        while self.rows().end <= row {
            self.rows.push((block, blocks..blocks));
        }
        let (first_block, span) = self.rows.last_mut().expect("the row has been added");
        span.end = span.start + (block - *first_block) as usize + 1;
        while self.ends.len() < span.end {
            self.ends.push(self.ends[blocks]);
        }
        self.ends.push(self.numbers.len());
    }
}

impl<'a> Row<'a> {
    pub fn blocks(self) -> Range<i32> {
        self.first_block..self.first_block + self.ends.len().saturating_sub(1) as i32
    }

    #[inline(always)]
    pub fn block(self, block: i32) -> Block<'a> {
        match self.ends.get((block - self.first_block) as usize..) {
            Some(&[start, end, ..]) => &self.numbers[start..end],
            _ => &[],
        }
    }
}
