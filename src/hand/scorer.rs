//! The value of one hand, straight from the definitions of the statistics.

use super::query::Query;
use super::statistics::Grouping;

/// A hand, as the count of each group of each statistic. It starts with the held cards.
#[derive(Clone)]
pub(super) struct Scorer<'a> {
    query: &'a Query,
    groups: Vec<(&'a Grouping, Vec<u32>)>,
    values: Vec<i64>,
}

impl<'a> Scorer<'a> {
    pub fn new(query: &'a Query) -> Self {
        let groupings = query.statistics.iter().map(|statistic| statistic.grouping());
        let groups =
            groupings.map(|grouping| (grouping, grouping.counts(&query.deal.held))).collect();
        Self { query, groups, values: Vec::new() }
    }

    /// Goes back to the hand of `start`.
    pub fn reset(&mut self, start: &Self) {
        for ((_, counts), (_, start)) in self.groups.iter_mut().zip(&start.groups) {
            counts.copy_from_slice(start);
        }
    }

    #[inline]
    pub fn add(&mut self, card: usize, copies: u32) {
        self.counts_of(card).for_each(|count| *count += copies);
    }

    pub fn remove(&mut self, card: usize, copies: u32) {
        self.counts_of(card).for_each(|count| *count -= copies);
    }

    fn counts_of(&mut self, card: usize) -> impl Iterator<Item = &mut u32> {
        (self.groups.iter_mut())
            .filter_map(move |(grouping, counts)| Some(&mut counts[grouping.of_card[card]?]))
    }

    /// The value of each statistic.
    pub fn statistics(&mut self) -> &[i64] {
        let counted = self.query.statistics.iter().zip(&self.groups);
        self.values.clear();
        self.values.extend(counted.map(|(statistic, (_, counts))| statistic.score(counts)));
        &self.values
    }

    /// The value of the query, unless the hand fails the condition given.
    pub fn value(&mut self) -> Option<i64> {
        let (query, values) = (self.query, self.statistics());
        (query.given.value(values) != 0).then(|| query.value.value(values))
    }
}

/// A rough time for [`Scorer::value`].
pub(super) fn seconds_per_score(query: &Query) -> f64 {
    let groups: usize = query.statistics.iter().map(|it| it.grouping().sizes.len() + 5).sum();
    2e-9 * groups as f64 + 4e-9 * (query.value.nodes() + query.given.nodes()) as f64
}
