//! Finding a deck's cards, ranks and suits by what a user calls them.

use std::collections::HashMap;

use super::{Deck, playing};
use crate::base::error::{Error, Result};
use crate::input::{fold, holdings, nearest, quoted, suggestion};

impl Deck {
    /// The index of the one card that `name` means, in any spelling and letter case.
    pub(crate) fn find_card(&self, name: &str) -> Option<usize> {
        let [index] = Names::of(self).meanings(name)[..] else { return None };
        Some(index)
    }

    /// The index of a rank: `K`, `king`, `kings`, `T`, `10`, or a table's own word.
    pub(crate) fn find_rank(&self, name: &str) -> Option<usize> {
        position(&self.ranks, name, playing::rank)
    }

    /// The index of a suit: `spades`, `spade`, `S`, `♠`, `黑桃`, or a table's own word.
    pub(crate) fn find_suit(&self, name: &str) -> Option<usize> {
        position(&self.suits, name, playing::suit)
    }

    /// The indices of the kinds of card that have this rank and this suit.
    pub(super) fn cards_at(&self, rank: usize, suit: usize) -> Vec<usize> {
        let place = |index: usize| (self.cards[index].rank, self.cards[index].suit);
        (0..self.cards.len()).filter(|&index| place(index) == (Some(rank), Some(suit))).collect()
    }
}

/// Where `name` is, or another spelling of the same playing card's rank or suit.
fn position(names: &[String], name: &str, standard: fn(&str) -> Option<usize>) -> Option<usize> {
    let name = fold(name);
    let meaning = standard(&name);
    let mut names = names.iter().map(|other| fold(other));
    names.position(|other| other == name || (meaning.is_some() && standard(&other) == meaning))
}

/// A deck's cards by their folded names, for many look-ups.
pub(super) struct Names<'a> {
    deck: &'a Deck,
    indices: HashMap<String, usize>,
}

impl<'a> Names<'a> {
    pub fn of(deck: &'a Deck) -> Self {
        Self { deck, indices: deck.cards.iter().map(|card| fold(&card.name)).zip(0..).collect() }
    }

    /// Every kind of card that `name` may mean.
    pub fn meanings(&self, name: &str) -> Vec<usize> {
        let deck = self.deck;
        let name = fold(name);
        let joker = playing::joker(&name);
        if let Some(&index) = self.indices.get(joker.unwrap_or(&name)) {
            return vec![index];
        }
        if joker == Some(playing::JOKER) {
            return (0..deck.cards.len()).filter(|&index| deck.cards[index].is_joker).collect();
        }
        let Some((rank, suit)) = self.place(&name) else { return Vec::new() };
        let mut cards = deck.cards_at(rank, suit);
        // `K♠` is the card `KS`, even if others share its rank and suit.
        let is_playing = |&index: &usize| playing::card(&fold(&deck.cards[index].name)).is_some();
        if cards.iter().any(is_playing) {
            cards.retain(is_playing);
        }
        cards
    }

    fn place(&self, name: &str) -> Option<(usize, usize)> {
        let deck = self.deck;
        if let Some((rank, suit)) = name.split_once(" of ") {
            return Some((deck.find_rank(rank)?, deck.find_suit(suit)?));
        }
        // `kings` is a rank, not the king of spades.
        let (rank, suit) = playing::split(name).filter(|_| playing::rank(name).is_none())?;
        Some((deck.find_rank(&rank)?, deck.find_suit(playing::SUITS[suit])?))
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        match self.meanings(name)[..] {
            [index] => Ok(index),
            [] => Err(self.unknown(name)),
            [first, second, ..] => Err(Error::bad_input(format!(
                "{} may mean {} or {}; name the card in full",
                quoted(name),
                quoted(&self.deck.cards[first].name),
                quoted(&self.deck.cards[second].name)
            ))),
        }
    }

    fn unknown(&self, name: &str) -> Error {
        let known = Vec::from_iter(self.deck.cards.iter().map(|card| card.name.as_str()));
        let advice = suggestion(&nearest(name, &known)).unwrap_or_else(|| holdings(&known));
        Error::bad_input(format!("{} has no card {}; {advice}", self.deck.name, quoted(name)))
    }
}
