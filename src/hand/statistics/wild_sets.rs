//! `sets` with wild cards, which go to the ranks that lack the fewest.

use smallvec::SmallVec;

use super::counters::{Closing, Counters};
use super::{Fold, Grouping, Left, Slot, Statistic, Visit};
use crate::hand::span::Span;

pub(super) struct WildSets {
    grouping: Grouping,
    least: u32,
}

impl WildSets {
    pub fn new(grouping: Grouping, least: u32) -> Self {
        Self { grouping, least }
    }
}

impl Statistic for WildSets {
    fn grouping(&self) -> &Grouping {
        &self.grouping
    }

    fn score(&self, counts: &[u32]) -> i64 {
        let mut wilds = self.grouping.wilds(counts);
        let lacks =
            counts[..self.grouping.regular].iter().map(|&count| self.least.saturating_sub(count));
        let mut lacks: SmallVec<[u32; 16]> = lacks.filter(|&lack| lack <= wilds).collect();
        lacks.sort_unstable();
        let is_filled =
            |lack: &u32| wilds.checked_sub(*lack).inspect(|&rest| wilds = rest).is_some();
        lacks.into_iter().take_while(is_filled).count() as i64
    }

    fn range(&self) -> Span {
        Span::up_to(self.score(&self.grouping.sizes).min((self.grouping.most / self.least).into()))
    }

    fn treats_groups_alike(&self) -> bool {
        true
    }

    fn breadth(&self) -> f64 {
        f64::from(self.least) + 1.0
    }

    fn fold(&self, walk: &[Visit]) -> Box<dyn Fold + '_> {
        Box::new(Lacks { of: self, counters: Counters::new(&self.grouping, walk, Closing::AtOnce) })
    }
}

/// The state is the counters, the wild cards, and the finished ranks that lack 0, 1, 2, ... cards.
struct Lacks<'a> {
    of: &'a WildSets,
    counters: Counters<'a>,
}

impl Lacks<'_> {
    fn wilds_to_come(&self, left: Left) -> i64 {
        self.of.grouping.wilds(&self.counters.room).min(left.most).into()
    }
}

/// How many of `ranks` that lack `lack` cards the wild cards fill. It spends them.
fn fill(lack: i64, ranks: i64, wilds: &mut i64) -> i64 {
    let filled = wilds.checked_div(lack).map_or(ranks, |most| most.min(ranks));
    *wilds -= filled * lack;
    filled
}

impl Fold for Lacks<'_> {
    fn slots(&self) -> Vec<Slot> {
        let (wilds, ranks) = (self.of.grouping.most_wilds(), self.of.grouping.regular as i64);
        let lacks = vec![Slot::up_to(ranks); wilds.min(self.of.least) as usize + 1];
        [self.counters.slots(self.of.least), vec![Slot::up_to(wilds)], lacks].concat()
    }

    fn advance(&mut self, visit: Visit) {
        self.counters.advance(visit);
    }

    fn step(&mut self, state: &mut [i64], cards: u32) {
        let wilds = self.counters.width;
        self.counters.add(state, cards, self.of.least);
        if self.counters.is_wild() {
            state[wilds] += i64::from(cards);
        }
        for &group in self.counters.closing() {
            let lack = i64::from(self.of.least) - self.counters.take(state, group);
            if let Some(ranks) = state.get_mut(wilds + 1 + lack as usize) {
                *ranks += 1;
            }
        }
    }

    fn bounds(&self, state: &[i64], left: Left) -> Span {
        let (wilds, lacks) = (state[self.counters.width], &state[self.counters.width + 1..]);
        let sets = |mut wilds: i64| -> i64 {
            (0..).zip(lacks).map(|(lack, &ranks)| fill(lack, ranks, &mut wilds)).sum()
        };
        Span::new(
            sets(wilds),
            sets(wilds + self.wilds_to_come(left)) + self.counters.unclosed as i64,
        )
    }

    /// Drops the ranks that all the wild cards could not reach.
    fn forget(&self, state: &mut [i64], left: Left, _: Span) {
        let mut wilds = state[self.counters.width] + self.wilds_to_come(left);
        for (lack, ranks) in (0..).zip(&mut state[self.counters.width + 1..]) {
            *ranks = fill(lack, *ranks, &mut wilds);
        }
    }
}
