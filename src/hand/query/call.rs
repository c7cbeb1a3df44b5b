//! From a statistic as it was written to one that suits the deck.

use super::select::{column, select};
use crate::deck::{Deal, Deck};
use crate::hand::statistics::Spec;
use crate::hand::syntax::{Call, Fault, Selector};

/// `None` for `poker`, which is made of other statistics. `at` is the place of the call.
pub(super) fn spec(call: &Call, deal: &Deal, at: usize) -> Result<Option<Spec>, Fault> {
    let deck = &deal.deck;
    check_deal(call, deal).map_err(|message| Fault::new(at, message))?;
    Ok(Some(match call {
        Call::Count(cards) => {
            Spec::Weighted(select(cards, deck)?.into_iter().map(i64::from).collect())
        }
        Call::Distinct(cards) => Spec::Distinct(select(cards, deck)?),
        Call::Points(parts) => Spec::Weighted(points(parts, deck, at)?),
        Call::Sum(word) => Spec::Weighted(column(word, deck)?),
        Call::Sets(least) => Spec::Sets(*least),
        Call::Suits(least) => Spec::Suits(*least),
        Call::Shape(lengths) => Spec::Shape(shape(lengths, deck, at)?),
        Call::Run => Spec::Run,
        Call::StraightFlushes(length) => Spec::StraightFlushes(*length),
        Call::Poker => return Ok(None),
    }))
}

pub(super) fn overflow(at: usize) -> Fault {
    Fault::past_limit(
        at,
        format!("this can overflow the limit of {}; use smaller numbers", i64::MAX),
    )
}

fn check_deal(call: &Call, deal: &Deal) -> Result<(), String> {
    let deck = &deal.deck;
    let reads_runs = matches!(call, Call::Run | Call::Poker | Call::StraightFlushes(_));
    let reads_ranks = reads_runs || matches!(call, Call::Sets(_));
    let reads_suits = matches!(call, Call::Suits(_) | Call::Shape(_) | Call::StraightFlushes(_));
    for (is_read, names, what) in
        [(reads_ranks, &deck.ranks, "rank"), (reads_suits, &deck.suits, "suit")]
    {
        if is_read && names.is_empty() {
            return Err(format!(
                "no card of {} has a {what}; use count or distinct, or a table with a {what} column",
                deck.name
            ));
        }
    }
    if deal.wild.is_some() && matches!(call, Call::Run | Call::Poker) {
        return Err("run and poker are not defined for wild cards; leave out --level".to_owned());
    }
    if reads_runs {
        deck.require_rank_order().map_err(|error| error.to_string())?;
    }
    Ok(())
}

fn points(parts: &[(Selector, i64)], deck: &Deck, at: usize) -> Result<Vec<i64>, Fault> {
    let mut weights = vec![0i64; deck.cards.len()];
    for (selector, weight) in parts {
        for (sum, _) in weights.iter_mut().zip(select(selector, deck)?).filter(|(_, is_in)| *is_in)
        {
            *sum = sum.checked_add(*weight).ok_or_else(|| overflow(at))?;
        }
    }
    Ok(weights)
}

/// One length for each suit, in rising order. Suits that have no cards may go without.
fn shape(lengths: &[u32], deck: &Deck, at: usize) -> Result<Vec<u32>, Fault> {
    let has_cards = |suit: &usize| deck.cards.iter().any(|card| card.suit == Some(*suit));
    let suits = (0..deck.suits.len()).filter(has_cards).count();
    if !(suits..=deck.suits.len()).contains(&lengths.len()) {
        let message = format!(
            "shape needs a length for each suit, and {} has {suits}; write 0 for a void",
            deck.name
        );
        return Err(Fault::new(at, message));
    }
    let mut lengths = lengths.to_vec();
    lengths.resize(deck.suits.len(), 0);
    lengths.sort_unstable();
    Ok(lengths)
}
