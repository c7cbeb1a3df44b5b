//! The classes of cards that a query cannot tell apart, in the order that keeps its states few.

use rustc_hash::FxHashMap;

use crate::hand::query::Query;
use crate::hand::statistics::{Axis, Visit};

#[derive(Clone)]
pub(super) struct Class {
    /// Its group in each statistic.
    pub groups: Vec<Option<usize>>,
    /// Any one of its kinds of card.
    pub card: usize,
    pub held: u32,
    pub stock: u32,
    /// Its suit and the place of its rank, where a statistic reads them.
    pub suit: Option<usize>,
    place: Option<usize>,
}

impl Class {
    /// A class with no cards.
    pub fn empty(query: &Query) -> Self {
        let groups = vec![None; query.statistics.len()];
        Self { groups, card: 0, held: 0, stock: 0, suit: None, place: None }
    }

    fn of(card: usize, groups: &[Option<usize>], query: &Query) -> Self {
        let seen = (query.statistics.iter().zip(groups))
            .filter_map(|(statistic, group)| Some((statistic.grouping(), (*group)?)));
        let suit = seen.clone().find_map(|(grouping, group)| grouping.suit(group));
        let place = seen.clone().find_map(|(grouping, group)| grouping.place(group));
        Self { groups: groups.to_vec(), card, held: 0, stock: 0, suit, place }
    }

    pub fn size(&self) -> u32 {
        self.held + self.stock
    }

    pub fn visit(&self, statistic: usize) -> Visit {
        Visit { group: self.groups[statistic], size: self.size() }
    }
}

/// Either order meets the ranks of a suit by their place, as the folds over cells need.
pub(super) fn classes(query: &Query) -> Vec<Class> {
    let deal = &query.deal;
    let mut found: FxHashMap<Vec<Option<usize>>, Class> = FxHashMap::default();
    for card in (0..deal.stock.len()).filter(|&card| deal.held[card] + deal.stock[card] > 0) {
        let groups = query.statistics.iter().map(|it| it.grouping().of_card[card]).collect();
        let class = found.entry(groups).or_insert_with_key(|groups| Class::of(card, groups, query));
        class.held += deal.held[card];
        class.stock += deal.stock[card];
    }
    let mut classes: Vec<Class> = found.into_values().collect();
    let by_suit = goes_suit_by_suit(query);
    // The cards that a statistic does not see come after those that it does, so that it ends early.
    classes.sort_by_cached_key(|class| {
        let axes = if by_suit { [class.suit, class.place] } else { [class.place, class.suit] };
        axes.iter().chain(&class.groups).map(|key| key.unwrap_or(usize::MAX)).collect::<Vec<_>>()
    });
    classes
}

/// Going suit by suit keeps every rank open, and going rank by rank every suit.
fn goes_suit_by_suit(query: &Query) -> bool {
    let log_states = |open: usize, axes: &[Axis]| {
        let readers = query.statistics.iter().filter(|it| axes.contains(&it.grouping().axis));
        let breadth = readers.map(|statistic| statistic.breadth()).fold(1.0, f64::max);
        open.saturating_sub(1) as f64 * libm::log(breadth)
    };
    let deck = &query.deal.deck;
    log_states(deck.ranks.len(), &[Axis::Rank])
        < log_states(deck.suits.len(), &[Axis::Suit, Axis::Cell])
}
