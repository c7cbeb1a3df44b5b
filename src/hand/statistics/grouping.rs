//! The groups into which a statistic sorts the cards.

use crate::deck::{Ace, Deal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hand) enum Axis {
    /// Groups that have nothing to do with ranks and suits.
    Other,
    /// A group for each rank, numbered by [`rank_place`].
    Rank,
    Suit,
    /// A group for each rank of each suit, numbered suit by suit.
    Cell,
}

pub(in crate::hand) struct Grouping {
    pub axis: Axis,
    /// The group of each kind of card, if the statistic sees it.
    pub of_card: Vec<Option<usize>>,
    /// The cards of each group that are held or can be drawn.
    pub sizes: Vec<u32>,
    /// The groups along the axis. Wild cards have one more, after these.
    pub regular: usize,
    pub ranks: usize,
    /// The largest hand that is asked for.
    pub most: u32,
}

/// Whether the ace comes before the other ranks.
pub(super) fn ace_leads(deal: &Deal) -> bool {
    deal.deck.has_ace && deal.ace != Ace::High
}

/// Where a rank stands in the order in which runs are read.
fn rank_place(rank: usize, deal: &Deal) -> usize {
    (rank + usize::from(ace_leads(deal))) % deal.deck.ranks.len()
}

impl Grouping {
    pub(super) fn by(axis: Axis, deal: &Deal, wild: Option<usize>) -> Self {
        let (ranks, suits) = (deal.deck.ranks.len(), deal.deck.suits.len());
        let regular = match axis {
            Axis::Other => 0,
            Axis::Rank => ranks,
            Axis::Suit => suits,
            Axis::Cell => suits * ranks,
        };
        let group = |index: usize| {
            let card = &deal.deck.cards[index];
            let place = card.rank.map(|rank| rank_place(rank, deal));
            match axis {
                _ if wild == Some(index) => Some(regular),
                Axis::Other => None,
                Axis::Rank => place,
                Axis::Suit => card.suit,
                Axis::Cell => Some(card.suit? * ranks + place?),
            }
        };
        Self { axis, regular, ..Self::other(regular + usize::from(wild.is_some()), deal, group) }
    }

    /// A group for each kind of card that matches.
    pub(super) fn names(matches: &[bool], deal: &Deal) -> Self {
        let cards: Vec<usize> = (0..matches.len()).filter(|&card| matches[card]).collect();
        Self::other(cards.len(), deal, |card| cards.binary_search(&card).ok())
    }

    pub(super) fn other(
        groups: usize,
        deal: &Deal,
        group: impl Fn(usize) -> Option<usize>,
    ) -> Self {
        let of_card: Vec<_> = (0..deal.deck.cards.len()).map(group).collect();
        let mut sizes = vec![0; groups];
        for (card, group) in of_card.iter().enumerate() {
            if let Some(group) = *group {
                sizes[group] += deal.held[card] + deal.stock[card];
            }
        }
        let most = deal.sizes.iter().copied().max().unwrap_or(0);
        let ranks = deal.deck.ranks.len();
        Self { axis: Axis::Other, of_card, sizes, regular: groups, ranks, most }
    }

    /// The cards in each group, from the copies of each kind of card.
    pub fn counts(&self, copies: &[u32]) -> Vec<u32> {
        let mut counts = vec![0; self.sizes.len()];
        for (group, &copies) in self.of_card.iter().zip(copies) {
            if let Some(group) = *group {
                counts[group] += copies;
            }
        }
        counts
    }

    /// The suit that a group belongs to.
    pub fn suit(&self, group: usize) -> Option<usize> {
        match self.axis {
            Axis::Suit => Some(group),
            Axis::Cell if group < self.regular => Some(group / self.ranks),
            _ => None,
        }
    }

    /// The place of the rank that a group belongs to.
    pub fn place(&self, group: usize) -> Option<usize> {
        let has_rank = matches!(self.axis, Axis::Rank | Axis::Cell) && group < self.regular;
        has_rank.then(|| group % self.ranks)
    }

    /// The suits that have groups of their own.
    pub(super) fn suits(&self) -> usize {
        match self.axis {
            Axis::Suit => self.regular,
            Axis::Cell => self.regular / self.ranks,
            Axis::Other | Axis::Rank => 0,
        }
    }

    /// The wild cards among these counts.
    pub(super) fn wilds(&self, counts: &[u32]) -> u32 {
        counts.get(self.regular).copied().unwrap_or(0)
    }

    /// The most wild cards in a hand.
    pub(super) fn most_wilds(&self) -> u32 {
        self.wilds(&self.sizes).min(self.most)
    }
}
