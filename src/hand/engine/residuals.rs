//! What is left of the query, once part of the hand has settled part of it.
//!
//! A state names its residual by number. A statistic that the residual no longer reads is dropped
//! from the state, and states whose answer is settled all look alike.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::hand::query::{Expr, Query};
use crate::hand::span::Span;

/// The remembered narrowings are only a shortcut, so they are dropped when they pass this.
const MOST_MEMO_BYTES: usize = 1 << 20;
/// What an entry of a hash map costs beyond its key, at the worst moment of its growth.
const ENTRY_BYTES: usize = 128;

/// The condition given, and the value.
type Parts = [Expr; 2];

struct Residual {
    parts: Rc<Parts>,
    /// The statistics that it reads, each with the window of values that it can tell apart.
    live: Vec<(usize, Span)>,
}

pub(super) struct Residuals<'a> {
    ranges: &'a [Span],
    all: Vec<Residual>,
    numbers: FxHashMap<Rc<Parts>, usize>,
    bytes: usize,
    /// From a residual's number, as a point, and its clamped bounds to the next residual.
    memo: FxHashMap<Box<[Span]>, usize>,
    memo_bytes: usize,
    key: Vec<Span>,
}

impl<'a> Residuals<'a> {
    /// The whole query is number 0.
    pub fn new(query: &'a Query) -> Self {
        let (all, numbers, memo, key) = Default::default();
        let mut residuals =
            Self { ranges: &query.ranges, all, numbers, bytes: 0, memo, memo_bytes: 0, key };
        residuals.number([query.given.clone(), query.value.clone()]);
        residuals
    }

    pub fn live(&self, number: usize) -> &[(usize, Span)] {
        &self.all[number].live
    }

    /// For a settled residual, its value, or `None` within if the condition given fails.
    pub fn answer(&self, number: usize) -> Option<Option<i64>> {
        let [given, value] = self.all[number].parts.as_ref();
        Some((given.constant()? != 0).then_some(value.constant()?))
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.memo_bytes
    }

    /// What is left of a residual, now that each statistic must end within its `bounds`.
    pub fn narrow(&mut self, number: usize, bounds: impl Fn(usize) -> Span) -> usize {
        let live = &self.all[number].live;
        if live.is_empty() {
            return number;
        }
        self.key.clear();
        self.key.push(Span::point(number as i64));
        self.key.extend(live.iter().map(|&(statistic, window)| bounds(statistic).clamped(window)));
        match self.memo.get(self.key.as_slice()) {
            Some(&next) => next,
            None => self.narrow_anew(number),
        }
    }

    fn narrow_anew(&mut self, number: usize) -> usize {
        let mut known = self.ranges.to_vec();
        for (&(statistic, window), &clamped) in self.live(number).iter().zip(&self.key[1..]) {
            known[statistic] = unclamped(clamped, window, self.ranges[statistic]);
        }
        let next = self.number(reduced(&self.all[number].parts, &known));
        if self.memo_bytes > MOST_MEMO_BYTES {
            self.memo.clear();
            self.memo_bytes = 0;
        }
        self.memo_bytes += size_of_val(self.key.as_slice()) + ENTRY_BYTES;
        self.memo.insert(self.key.as_slice().into(), next);
        next
    }

    fn number(&mut self, parts: Parts) -> usize {
        if let Some(&number) = self.numbers.get(&parts) {
            return number;
        }
        let mut windows = vec![None; self.ranges.len()];
        parts.iter().for_each(|part| part.widen_windows(self.ranges, &mut windows));
        // A statistic with no window cannot matter, so any one of its values may stand for it.
        let known: Vec<Span> = (self.ranges.iter().zip(&windows))
            .map(|(&range, window)| window.map_or(Span::point(range.low), |_| range))
            .collect();
        let simpler = reduced(&parts, &known);
        if simpler != parts {
            return self.number(simpler);
        }
        let live: Vec<_> = (0..).zip(windows).filter_map(|(at, it)| Some((at, it?))).collect();
        let nodes: usize = parts.iter().map(Expr::nodes).sum();
        self.bytes += 2 * (ENTRY_BYTES + nodes * size_of::<(i64, Expr)>() + size_of_val(&live[..]));
        let parts = Rc::new(parts);
        self.numbers.insert(Rc::clone(&parts), self.all.len());
        self.all.push(Residual { parts, live });
        self.all.len() - 1
    }
}

/// The value does not matter in a hand that fails the condition given.
fn reduced([given, value]: &Parts, known: &[Span]) -> Parts {
    match given.reduced(known) {
        Expr::Constant(0) => [Expr::Constant(0), Expr::Constant(0)],
        given => [given, value.reduced(known)],
    }
}

/// A point stands for the statistic from now on. Otherwise an end that touches the window may lie
/// anywhere beyond it.
fn unclamped(clamped: Span, window: Span, range: Span) -> Span {
    if clamped.only().is_some() {
        return clamped;
    }
    let low = if clamped.low == window.low { range.low } else { clamped.low };
    Span::new(low, if clamped.high == window.high { range.high } else { clamped.high })
}
