//! From a file's entries to a deck: playing cards are recognised, and repeated cards merged.

use indexmap::IndexMap;

use super::entry::{CardEntry, Contents, squeezed, total};
use super::ladder::{self, rank_key, suit_key};
use super::{columns, doubts};
use crate::budget::{Budget, Meter};
use crate::deck::playing::{self, RANKS, SUITS};
use crate::deck::{Card, Deck, limits};
use crate::error::{Error, Result};
use crate::input::{fold, quoted};
use crate::setting::Message;

pub(super) fn meter<'a>(budget: &'a Budget) -> Meter<'a> {
    budget.meter("reading the deck", "give a smaller deck")
}

/// `place` is what numbers an entry.
pub(super) fn deck(contents: Contents, name: &str, place: &str, meter: &Meter) -> Result<Deck> {
    let Contents { entries, columns, doubts, notices } = contents;
    limits::CARDS.check(total(&entries))?;
    let mut deck = Deck { default_draw: 7, notices, ..Deck::empty(name.into()) };
    deck.notices
        .extend(doubts::notices(doubts.iter().chain(entries.iter().flat_map(|it| &it.doubts))));
    let mut kinds = IndexMap::<String, Vec<CardEntry>>::new();
    for entry in entries.into_iter().filter(|entry| entry.count > 0) {
        meter.spend(entry.steps())?;
        meter.hold_more(2 * entry.bytes())?;
        let line = entry.line;
        let entry = recognise(entry).map_err(|error| error.within(format!("{place} {line}")))?;
        kinds.entry(fold(&entry.name)).or_insert(Vec::with_capacity(1)).push(entry);
        limits::KINDS.check(kinds.len())?;
    }
    let has_playing_cards = kinds.keys().any(|name| playing::card(name).is_some());
    let (kinds, mut retagged): (Vec<_>, _) = (kinds.into_values().collect(), None);
    for entries in &kinds {
        deck.cards.push(merged(entries, place, &mut retagged, meter)?);
    }
    deck.notices.extend(retagged);
    ladder::add_ranks(&mut deck, &kinds, has_playing_cards, meter)?;
    ladder::add_suits(&mut deck, &kinds, meter)?;
    let is_stray = |card: &&Card| card.rank.is_none() && card.suit.is_none() && !card.is_joker;
    if let Some(stray) = deck.cards.iter().find(is_stray).filter(|_| has_playing_cards) {
        let stray = quoted(&stray.name);
        deck.notices.push(format!("{stray} is not a playing card, so it has no rank and no suit"));
    }
    columns::add(&mut deck, &columns, &kinds, place, meter)?;
    deck.messages = deck.notices.iter().map(|it| Message::new(format!("{name}: {it}"))).collect();
    let spelling = meter.budget().options.spelling;
    deck.notices = deck.messages.iter().map(|message| message.spelled(spelling)).collect();
    let no_cards = "there are no cards to shuffle; give some, each with a count above 0";
    if kinds.is_empty() { Err(Error::bad_input(no_cards)) } else { Ok(deck) }
}

/// One card from all its entries. `retagged` gets the notice on the first whose tags differ.
fn merged(
    entries: &[CardEntry],
    place: &str,
    retagged: &mut Option<String>,
    meter: &Meter,
) -> Result<Card> {
    let (first, count, mut tags) = (&entries[0], total(entries), IndexMap::new());
    let keys =
        |it: &CardEntry| (it.rank.as_deref().map(rank_key), it.suit.as_deref().map(suit_key));
    for entry @ CardEntry { name, line, .. } in entries {
        meter.spend(entry.steps() + first.steps())?;
        let here = |error: Error| error.within(format!("{place} {line}"));
        if keys(entry) != keys(first) {
            let column = if keys(entry).0 == keys(first).0 { "suit" } else { "rank" };
            return Err(here(Error::bad_input(format!(
                "{} has another `{column}` on {place} {}; give different cards different names",
                quoted(name),
                first.line
            ))));
        }
        limits::TAGS.check(entry.tags.len()).map_err(here)?;
        let own: IndexMap<_, _> = entry.tags.iter().map(|tag| (fold(tag), tag)).collect();
        if *line != first.line
            && (own.len() != tags.len() || own.keys().any(|it| !tags.contains_key(it)))
        {
            retagged.get_or_insert(format!(
                "{} has different tags on {place}s {} and {line}; all {count} copies get them all",
                quoted(name),
                first.line
            ));
        }
        entry.tags.iter().for_each(|tag| _ = tags.entry(fold(tag)).or_insert(squeezed(tag)));
        limits::TAGS.check(tags.len()).map_err(here)?;
    }
    let (is_joker, tags) =
        (playing::joker(&fold(&first.name)).is_some(), tags.into_values().collect());
    // The whole deck is within its limit.
    Ok(Card { count: count as u32, is_joker, tags, ..Card::single(first.name.clone()) })
}

/// Gives a playing card or a joker its standard name, rank and suit.
fn recognise(entry: CardEntry) -> Result<CardEntry> {
    for text in entry.texts() {
        limits::LETTERS.check(text.chars().count())?;
    }
    let folded = fold(&entry.name);
    if let Some(name) = playing::joker(&folded) {
        // Tables often fill a joker's rank with the word itself, and its suit with its colour.
        let is_joker = |cell: &String| playing::joker(&fold(cell)).is_some();
        let is_colour = |cell: &String| ["red", "black"].contains(&fold(cell).as_str());
        if !entry.rank.iter().all(is_joker)
            || !entry.suit.iter().all(|suit| is_joker(suit) || is_colour(suit))
        {
            return Err(contradiction(&entry, "a joker, which has no rank and no suit"));
        }
        return Ok(CardEntry { name: name.to_owned(), rank: None, suit: None, ..entry });
    }
    let Some((rank, suit)) = playing::card(&folded) else {
        return Ok(CardEntry { name: squeezed(&entry.name), ..entry });
    };
    let rank_agrees = entry.rank.as_deref().map(rank_key).is_none_or(|given| {
        given == rank_key(RANKS[rank])
            || given == (rank + 2).to_string()
            || (RANKS[rank], &*given) == ("A", "1")
    });
    let suit_agrees = entry.suit.as_deref().is_none_or(|given| suit_key(given) == SUITS[suit]);
    if !rank_agrees || !suit_agrees {
        return Err(contradiction(&entry, &format!("the {} of {}", RANKS[rank], SUITS[suit])));
    }
    let name = playing::card_name(RANKS[rank], suit);
    Ok(CardEntry { name, rank: Some(RANKS[rank].into()), suit: Some(SUITS[suit].into()), ..entry })
}

fn contradiction(entry: &CardEntry, meaning: &str) -> Error {
    Error::bad_input(format!(
        "{} is {meaning}, but its rank or suit says otherwise; rename the card, or leave both empty",
        quoted(&entry.name)
    ))
}
