//! `run`: the most consecutive ranks on one line, which is the whole hand or else any one suit.

use super::counters::{Closing, Counters};
use super::{Axis, Fold, Grouping, Left, Slot, Statistic, Visit};
use crate::deck::{Ace, Deal};
use crate::hand::span::Span;

pub(super) struct Run {
    grouping: Grouping,
    /// Whether the first rank is an ace that may also follow the last.
    ace_returns: bool,
}

impl Run {
    pub fn new(grouping: Grouping, deal: &Deal) -> Self {
        Self { grouping, ace_returns: deal.deck.has_ace && deal.ace == Ace::Both }
    }

    fn longest_on(&self, line: &[u32]) -> usize {
        let (mut longest, mut current) = (0, 0);
        for &count in line.iter().chain(&line[..usize::from(self.ace_returns)]) {
            current = if count > 0 { current + 1 } else { 0 };
            longest = longest.max(current);
        }
        longest.min(line.len())
    }
}

impl Statistic for Run {
    fn grouping(&self) -> &Grouping {
        &self.grouping
    }

    fn score(&self, counts: &[u32]) -> i64 {
        let lines = counts.chunks(self.grouping.ranks);
        lines.map(|line| self.longest_on(line)).max().unwrap_or(0) as i64
    }

    fn range(&self) -> Span {
        Span::up_to(self.score(&self.grouping.sizes).min(self.grouping.most.into()))
    }

    fn breadth(&self) -> f64 {
        if self.grouping.axis == Axis::Cell { 10.0 } else { 2.0 }
    }

    fn fold(&self, walk: &[Visit]) -> Box<dyn Fold + '_> {
        let counters = Counters::new(&self.grouping, walk, Closing::InOrder);
        Box::new(Longest { of: self, counters, lines: self.grouping.regular / self.grouping.ranks })
    }
}

/// The state is the counters, the longest run so far, and for each line its current run and
/// whether it has an ace to end on.
struct Longest<'a> {
    of: &'a Run,
    counters: Counters<'a>,
    lines: usize,
}

/// The longest that a line's runs to come can be.
struct Reach {
    /// One that continues the current run.
    onward: i64,
    /// One that ends on the ace that is held.
    to_ace: i64,
}

impl Longest<'_> {
    /// The slot of a line's current run; that of its ace is the next.
    fn current(&self, line: usize) -> usize {
        self.counters.width + 1 + 2 * line
    }

    fn reach(&self, state: &[i64], line: usize, left: Left) -> Reach {
        let (current, ace) = (state[self.current(line)], state[self.current(line) + 1]);
        let ranks_left = (self.of.grouping.ranks - self.counters.passed[line]) as i64;
        let waiting: i64 = state[self.counters.of_line(line)].iter().sum();
        match waiting + i64::from(left.most) {
            more if more < ranks_left => Reach { onward: current + more, to_ace: more + ace },
            _ => Reach { onward: current + ranks_left + ace, to_ace: current + ranks_left + ace },
        }
    }
}

impl Fold for Longest<'_> {
    fn slots(&self) -> Vec<Slot> {
        let length = Slot::up_to(self.of.grouping.ranks as i64);
        let line = |line| {
            let suit = (self.of.grouping.axis == Axis::Cell).then_some(line);
            [Slot { suit, ..length }, Slot { suit, ..Slot::up_to(1) }]
        };
        [self.counters.slots(1), vec![length], (0..self.lines).flat_map(line).collect()].concat()
    }

    fn advance(&mut self, visit: Visit) {
        self.counters.advance(visit);
    }

    fn step(&mut self, state: &mut [i64], cards: u32) {
        let (ranks, longest) = (self.of.grouping.ranks, self.counters.width);
        self.counters.add(state, cards, 1);
        for &group in self.counters.closing() {
            let (current, place) = (self.current(group / ranks), group % ranks);
            let is_held = self.counters.take(state, group);
            state[current] = (state[current] + 1) * is_held;
            if place == 0 && self.of.ace_returns {
                state[current + 1] = is_held;
            }
            let mut run = state[current];
            if place + 1 == ranks {
                run = (run + state[current + 1]).min(ranks as i64);
                state[current..current + 2].fill(0);
            }
            state[longest] = state[longest].max(run);
        }
    }

    fn bounds(&self, state: &[i64], left: Left) -> Span {
        let longest = state[self.counters.width];
        let reaches = (0..self.lines).map(|line| self.reach(state, line, left));
        Span::new(
            longest,
            reaches.map(|reach| reach.onward.max(reach.to_ace)).fold(longest, i64::max),
        )
    }

    fn forget(&self, state: &mut [i64], left: Left, window: Span) {
        let longest = state[self.counters.width].max(window.low);
        state[self.counters.width] = longest;
        for line in 0..self.lines {
            let reach = self.reach(state, line, left);
            state[self.current(line)] *= i64::from(reach.onward > longest);
            state[self.current(line) + 1] *= i64::from(reach.to_ace > longest);
        }
    }
}
