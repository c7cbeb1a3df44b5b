//! The cards and the column that a query's words stand for.

use crate::deck::{Card, Deck};
use crate::hand::syntax::{Fault, Meaning, Selector, Word, spelled};
use crate::input::{fold, nearest, quoted, suggestion};

/// Whether each kind of card matches.
pub(super) fn select(selector: &Selector, deck: &Deck) -> Result<Vec<bool>, Fault> {
    let (parts, is_union) = match selector {
        Selector::Word(meaning, word) => return select_word(*meaning, word, deck),
        Selector::Union(parts) => (parts, true),
        Selector::Intersection(parts) => (parts, false),
    };
    let mut all = vec![!is_union; deck.cards.len()];
    for part in parts {
        for (all, part) in all.iter_mut().zip(select(part, deck)?) {
            *all = if is_union { *all || part } else { *all && part };
        }
    }
    Ok(all)
}

/// Meanings that agree are one, and a rank or suit with no cards gives way to any other meaning.
fn select_word(prefix: Option<Meaning>, word: &Word, deck: &Deck) -> Result<Vec<bool>, Fault> {
    let allowed = Meaning::ALL.into_iter().filter(|&meaning| prefix.is_none_or(|it| it == meaning));
    let mut found: Vec<(Meaning, Vec<bool>)> = (allowed.clone())
        .filter_map(|meaning| Some((meaning, cards_of(meaning, &word.text, deck)?)))
        .collect();
    if found.iter().any(|(_, cards)| cards.contains(&true)) {
        found.retain(|(_, cards)| cards.contains(&true));
    }
    found.dedup_by(|(_, ours), (_, theirs)| ours == theirs);
    match found.as_slice() {
        [] => Err(unknown(allowed.collect(), word, deck)),
        [_] => Ok(found.remove(0).1),
        [(first, _), (second, _), ..] => {
            let (first, second, name) = (first.prefix(), second.prefix(), spelled(&word.text));
            let message = format!(
                "{} is both a {first} and a {second}; write {first}:{name} or {second}:{name}",
                quoted(&word.text)
            );
            Err(Fault::new(word.at, message))
        }
    }
}

/// `None` if the word has no such meaning in this deck.
fn cards_of(meaning: Meaning, word: &str, deck: &Deck) -> Option<Vec<bool>> {
    let those =
        |matches: &dyn Fn(&Card) -> bool| deck.cards.iter().map(matches).collect::<Vec<_>>();
    let if_any = |cards: Vec<bool>| cards.contains(&true).then_some(cards);
    let folded = fold(word);
    match meaning {
        Meaning::Rank => deck.find_rank(word).map(|rank| those(&|card| card.rank == Some(rank))),
        Meaning::Suit => deck.find_suit(word).map(|suit| those(&|card| card.suit == Some(suit))),
        Meaning::Tag => if_any(those(&|card| card.tags.iter().any(|tag| fold(tag) == folded))),
        Meaning::Name => {
            let jokers = ["joker", "jokers"].contains(&folded.as_str());
            if_any(those(&|card| jokers && card.is_joker)).or_else(|| {
                let index = deck.find_card(word).ok()?;
                Some((0..deck.cards.len()).map(|card| card == index).collect())
            })
        }
    }
}

fn unknown(meanings: Vec<Meaning>, word: &Word, deck: &Deck) -> Fault {
    let words = |meaning: &Meaning| -> Vec<&str> {
        let cards = deck.cards.iter();
        match meaning {
            Meaning::Rank => deck.ranks.iter().map(String::as_str).collect(),
            Meaning::Suit => deck.suits.iter().map(String::as_str).collect(),
            Meaning::Tag => cards.flat_map(|card| &card.tags).map(String::as_str).collect(),
            Meaning::Name => {
                let joker = cards.clone().any(|card| card.is_joker).then_some("joker");
                joker.into_iter().chain(cards.map(|card| card.name.as_str())).collect()
            }
        }
    };
    let what = match meanings[..] {
        [meaning] => meaning.prefix(),
        _ => "rank, suit, tag or card",
    };
    missing(what, word, meanings.iter().flat_map(words), deck)
}

/// The number of each kind of card in a table's column.
pub(super) fn column(word: &Word, deck: &Deck) -> Result<Vec<i64>, Fault> {
    let column = (deck.columns.iter().position(|column| fold(column) == fold(&word.text)))
        .ok_or_else(|| {
            missing("whole-number column", word, deck.columns.iter().map(String::as_str), deck)
        })?;
    Ok(deck.cards.iter().map(|card| card.numbers[column]).collect())
}

fn missing<'a>(
    what: &str,
    word: &Word,
    known: impl Iterator<Item = &'a str>,
    deck: &Deck,
) -> Fault {
    let near: Vec<String> = nearest(&word.text, known).iter().map(|name| spelled(name)).collect();
    let advice = suggestion(&near).unwrap_or_else(|| "`exactdeal deck` shows what it has".into());
    Fault::new(word.at, format!("{} has no {what} {}; {advice}", deck.name, quoted(&word.text)))
}
