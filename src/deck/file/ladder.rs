//! The ranks and the suits of a deck file.

use indexmap::IndexMap;

use super::cell;
use super::entry::{CardEntry, squeezed};
use crate::budget::Meter;
use crate::deck::playing::{self, RANKS, SUITS};
use crate::deck::{Deck, limits};
use crate::error::Result;
use crate::input::fold;

/// The same text for every spelling of a rank: `King` and `k`, or `4.0` and `4`.
pub(super) fn rank_key(text: &str) -> String {
    let text = fold(without_stop(text));
    match (playing::rank(&text), cell::plain_number(&text)) {
        (Some(rank), _) => fold(RANKS[rank]),
        (None, Some(number)) => number.to_string(),
        (None, None) => text,
    }
}

/// The same text for every spelling of a suit.
pub(super) fn suit_key(text: &str) -> String {
    let text = fold(without_stop(text));
    playing::suit(&text).map_or(text, |suit| SUITS[suit].to_owned())
}

/// A full stop after a word makes no new rank or suit.
fn without_stop(text: &str) -> &str {
    text.trim_end_matches(|letter: char| letter == '.' || letter.is_whitespace())
}

/// `kinds` has the entries of each card. Ranks that no card has stay on the ladder, so that a gap
/// breaks a run.
pub(super) fn add_ranks(
    deck: &mut Deck,
    kinds: &[Vec<CardEntry>],
    has_playing_cards: bool,
    meter: &Meter,
) -> Result<()> {
    let mut names = distinct(kinds.iter().filter_map(|it| it[0].rank.as_deref()), rank_key);
    limits::RANKS.check(names.len())?;
    let number = |key: &String| key.parse::<i64>().ok();
    let is_other = |key: &String| playing::rank(key).is_none();
    let numbers: Option<Vec<i64>> = names.keys().map(number).collect();
    deck.has_ace = !names.keys().any(is_other) && (has_playing_cards || numbers.is_none());
    if deck.has_ace {
        names = distinct(RANKS, rank_key);
    } else if let Some(numbers) = numbers {
        let (&least, &greatest) =
            numbers.iter().min().zip(numbers.iter().max()).unwrap_or((&1, &0));
        limits::RANKS.check(greatest.abs_diff(least).saturating_add(1))?;
        names = (least..=greatest).map(|rank| (rank.to_string(), rank.to_string())).collect();
    } else {
        names.sort_by_cached_key(|key, _| number(key).unwrap_or(i64::MAX));
        let word = names.keys().position(|key| is_other(key) && number(key).is_none());
        deck.unordered_rank = word.or_else(|| names.keys().position(is_other));
    }
    for (card, entries) in deck.cards.iter_mut().zip(kinds) {
        meter.spend(2000)?;
        card.rank = entries[0].rank.as_ref().and_then(|rank| names.get_index_of(&rank_key(rank)));
    }
    deck.ranks = names.into_values().collect();
    Ok(())
}

/// All four of the usual suits if there is no other, and else those that the file names.
pub(super) fn add_suits(deck: &mut Deck, kinds: &[Vec<CardEntry>], meter: &Meter) -> Result<()> {
    let mut names = distinct(kinds.iter().filter_map(|it| it[0].suit.as_deref()), suit_key);
    limits::SUITS.check(names.len())?;
    if !names.is_empty() && names.keys().all(|key| playing::suit(key).is_some()) {
        names = distinct(SUITS, suit_key);
    }
    for (card, entries) in deck.cards.iter_mut().zip(kinds) {
        meter.spend(2000)?;
        card.suit = entries[0].suit.as_ref().and_then(|suit| names.get_index_of(&suit_key(suit)));
    }
    deck.suits = names.into_values().collect();
    Ok(())
}

/// The first spelling of each, by its key.
fn distinct<'a>(
    texts: impl IntoIterator<Item = &'a str>,
    key: fn(&str) -> String,
) -> IndexMap<String, String> {
    let mut names = IndexMap::new();
    texts.into_iter().for_each(|it| _ = names.entry(key(it)).or_insert(squeezed(without_stop(it))));
    names
}
