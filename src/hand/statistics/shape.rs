//! `shape`: whether the suits have these lengths, in any order.

use smallvec::SmallVec;

use super::counters::{Closing, Counters};
use super::{Fold, Grouping, Left, Slot, Statistic, Visit};
use crate::hand::query::Trend;
use crate::hand::span::Span;

pub(super) struct Shape {
    grouping: Grouping,
    /// One for each suit, in rising order.
    lengths: Vec<u32>,
}

impl Shape {
    pub fn new(grouping: Grouping, lengths: &[u32]) -> Self {
        Self { grouping, lengths: lengths.to_vec() }
    }

    /// A suit of this length is too long, as is any longer one.
    fn too_long(&self) -> u32 {
        self.lengths.last().map_or(0, |longest| longest.saturating_add(1))
    }
}

impl Statistic for Shape {
    fn grouping(&self) -> &Grouping {
        &self.grouping
    }

    fn score(&self, counts: &[u32]) -> i64 {
        let mut lengths = SmallVec::<[u32; 8]>::from_slice(counts);
        lengths.sort_unstable();
        (lengths[..] == self.lengths[..]).into()
    }

    fn range(&self) -> Span {
        Span::YES_OR_NO
    }

    fn trend(&self) -> Trend {
        Trend::EITHER
    }

    fn treats_groups_alike(&self) -> bool {
        true
    }

    fn breadth(&self) -> f64 {
        self.too_long().into()
    }

    fn fold(&self, walk: &[Visit]) -> Box<dyn Fold + '_> {
        Box::new(Match { of: self, counters: Counters::new(&self.grouping, walk, Closing::AtOnce) })
    }
}

/// The state is the counters, whether a finished suit fitted no length, and whether each length
/// is taken. Equal lengths are taken from the left.
struct Match<'a> {
    of: &'a Shape,
    counters: Counters<'a>,
}

impl Fold for Match<'_> {
    fn slots(&self) -> Vec<Slot> {
        let flags = vec![Slot::up_to(1); 1 + self.of.lengths.len()];
        [self.counters.slots(self.of.too_long()), flags].concat()
    }

    fn advance(&mut self, visit: Visit) {
        self.counters.advance(visit);
    }

    fn step(&mut self, state: &mut [i64], cards: u32) {
        let misfit = self.counters.width;
        self.counters.add(state, cards, self.of.too_long());
        for &suit in self.counters.closing() {
            let count = self.counters.take(state, suit);
            let fits = |(&length, &taken): (&u32, &i64)| i64::from(length) == count && taken == 0;
            let place = self.of.lengths.iter().zip(&state[misfit + 1..]).position(fits);
            state[place.map_or(misfit, |place| misfit + 1 + place)] = 1;
        }
    }

    fn bounds(&self, state: &[i64], left: Left) -> Span {
        let (counts, flags) = state.split_at(self.counters.width);
        let (mut owed, mut longest) = (-counts.iter().sum::<i64>(), 0);
        for (&length, _) in
            self.of.lengths.iter().zip(&flags[1..]).filter(|(_, taken)| **taken == 0)
        {
            longest = i64::from(length);
            owed += longest;
        }
        let can_fit = flags[0] == 0
            && (0..=left.most.into()).contains(&owed)
            && counts.iter().all(|&count| count <= longest);
        Span::new((can_fit && self.counters.unclosed == 0).into(), can_fit.into())
    }
}
