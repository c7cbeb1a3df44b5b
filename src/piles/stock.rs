//! A deck as the pile problem sees it: how many values have how many copies.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::One;

use crate::deck::Deck;
use crate::number::binomial;

/// `values` values of `copies` copies each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub values: u32,
    pub copies: u32,
}

impl Shape {
    pub fn cards(self) -> u64 {
        u64::from(self.values) * u64::from(self.copies)
    }

    /// The deals up to renaming the values: the first card not yet in a pile chooses its mates.
    pub fn deals(self) -> BigUint {
        let copies = u64::from(self.copies);
        (1..=u64::from(self.values)).map(|pile| binomial(pile * copies - 1, copies - 1)).product()
    }
}

/// Shapes with different copies, fewest copies first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stock(Vec<Shape>);

impl Stock {
    pub fn equal(shape: Shape) -> Self {
        Self(vec![shape])
    }

    /// One pile for each rank; cards with no rank pile by name.
    pub fn of_deck(deck: &Deck) -> Self {
        let mut copies = vec![0; deck.ranks.len()];
        for card in &deck.cards {
            match card.rank {
                Some(rank) => copies[rank] += card.count,
                None => copies.push(card.count),
            }
        }
        let mut values = BTreeMap::new();
        for copies in copies.into_iter().filter(|&copies| copies > 0) {
            *values.entry(copies).or_default() += 1;
        }
        Self(values.into_iter().map(|(copies, values)| Shape { values, copies }).collect())
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.0
    }

    /// The shapes that can leave a pile on the table. A lone card never does, and taking such
    /// cards out of a shuffled deck leaves the rest shuffled.
    pub fn piling(&self) -> impl DoubleEndedIterator<Item = Shape> {
        self.0.iter().copied().filter(|shape| shape.copies > 1)
    }

    pub fn as_equal(&self) -> Option<Shape> {
        match self.0[..] {
            [shape] => Some(shape),
            _ => None,
        }
    }

    pub fn cards(&self) -> u64 {
        self.0.iter().map(|shape| shape.cards()).sum()
    }

    /// The deals up to renaming the values.
    pub fn deals(&self) -> BigUint {
        let mut cards = 0;
        self.0.iter().fold(BigUint::one(), |deals, shape| {
            cards += shape.cards();
            deals * binomial(cards, shape.cards()) * shape.deals()
        })
    }
}
