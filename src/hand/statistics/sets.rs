//! `sets`, `suits` and `distinct`: the ranks, suits or names that are held so many times or more.

use smallvec::SmallVec;

use super::counters::{Closing, Counters};
use super::{Axis, Fold, Grouping, Left, Slot, Statistic, Summands, Visit};
use crate::hand::span::Span;

pub(super) struct Sets {
    grouping: Grouping,
    least: u32,
}

impl Sets {
    pub fn new(grouping: Grouping, least: u32) -> Self {
        Self { grouping, least }
    }
}

impl Statistic for Sets {
    fn grouping(&self) -> &Grouping {
        &self.grouping
    }

    fn score(&self, counts: &[u32]) -> i64 {
        counts.iter().filter(|&&count| count >= self.least).count() as i64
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

    fn summands(&self) -> Option<Summands<'_>> {
        Some(Summands::Threshold(self.least))
    }

    fn fold(&self, walk: &[Visit]) -> Box<dyn Fold + '_> {
        // Every suit is open from the start.
        let is_open = self.grouping.axis == Axis::Suit;
        let unopened = if is_open { 0 } else { self.score(&self.grouping.sizes) };
        let counters = Counters::new(&self.grouping, walk, Closing::AtOnce);
        Box::new(Tally { of: self, counters, unopened })
    }
}

/// The state is the counters, then the sets so far. A counter at `least` is spent: its group has
/// been counted, or never can be.
struct Tally<'a> {
    of: &'a Sets,
    counters: Counters<'a>,
    /// The groups that the walk has not begun, and that are large enough to count.
    unopened: i64,
}

impl Tally<'_> {
    /// The cards that an open group lacks, if it can still get them.
    fn lack(&self, count: i64, room: u32, left: Left) -> Option<i64> {
        let lack = i64::from(self.of.least) - count;
        (1..=room.min(left.most).into()).contains(&lack).then_some(lack)
    }
}

impl Fold for Tally<'_> {
    fn slots(&self) -> Vec<Slot> {
        [self.counters.slots(self.of.least), vec![Slot::up_to(self.of.range().high)]].concat()
    }

    fn advance(&mut self, visit: Visit) {
        self.counters.advance(visit);
        let is_large = |group: usize| self.of.grouping.sizes[group] >= self.of.least;
        self.unopened -= i64::from(self.counters.is_opening && visit.group.is_some_and(is_large));
    }

    fn step(&mut self, state: &mut [i64], cards: u32) {
        let least = i64::from(self.of.least);
        if let Some(slot) = self.counters.slot().filter(|&slot| state[slot] < least) {
            self.counters.add(state, cards, self.of.least);
            state[self.counters.width] += i64::from(state[slot] == least);
        }
        for &group in self.counters.closing() {
            self.counters.take(state, group);
        }
    }

    fn bounds(&self, state: &[i64], left: Left) -> Span {
        let open = self.counters.open_slots();
        let mut lacks: SmallVec<[i64; 16]> =
            open.filter_map(|(slot, room)| self.lack(state[slot], room, left)).collect();
        lacks.sort_unstable();
        let sets = state[self.counters.width];
        let (mut most, mut cards) = (sets, i64::from(left.most));
        for lack in lacks {
            if lack <= cards {
                (most, cards) = (most + 1, cards - lack);
            }
        }
        Span::new(sets, most + self.unopened.min(cards / i64::from(self.of.least)))
    }

    fn forget(&self, state: &mut [i64], left: Left, _: Span) {
        for (slot, room) in self.counters.open_slots() {
            if self.lack(state[slot], room, left).is_none() {
                state[slot] = self.of.least.into();
            }
        }
    }
}
