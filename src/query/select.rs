//! The cards and the column that a query's words stand for.

use std::sync::Arc;

use super::frame::seat_named;
use super::statistics::{Form, Need, Pattern, Signature, Spec, Takes, overflow};
use super::syntax::{
    Argument, Attribute, Fault, Meaning, Parsed, Selector, Word, selecting, spelled,
};
use super::variable::Likeness;
use crate::base::error::{Error, Result};
use crate::base::setting::{SEATS, WILD};
use crate::deck::{Card, Deck, Draw};
use crate::input::{fold, holdings, nearest, printable, quoted, suggestion};

const COLOURS: [(&str, [&str; 2]); 2] =
    [("red", ["hearts", "diamonds"]), ("black", ["spades", "clubs"])];

#[derive(Clone, Copy)]
pub(crate) struct Cards<'a> {
    pub deck: &'a Deck,
    /// To recognise a seat that is written among the cards.
    pub seats: &'a [String],
}

impl Draw {
    /// Makes the cards that match a selector wild, such as `joker` or `2, joker`.
    ///
    /// # Errors
    /// If the selector cannot be read, or matches no card of the deck.
    pub fn wild(mut self, selector: &str) -> Result<Self> {
        let cards = Cards { deck: &self.deck, seats: &[] };
        let matches = selecting(selector, |it| cards.select(it)).map_err(|it| it.within(WILD))?;
        if !matches.contains(&true) {
            let message = format!("{WILD} {} matches no card; change it", quoted(selector));
            return Err(Error::bad_input(message));
        }
        self.wild = Some((printable(selector.trim()), matches));
        Ok(self)
    }
}

impl Cards<'_> {
    /// A statistic, with its words turned into a number for each kind of card.
    pub fn spec(
        self,
        signature: &'static Signature,
        argument: &Argument,
        at: usize,
    ) -> Parsed<Spec> {
        let of_card = match argument {
            Argument::Numbers(numbers) => return Ok(Spec::new(signature, numbers)),
            Argument::Groups(needs, sum) => {
                let weights =
                    sum.as_deref().map(|sum| self.spec(signature, sum, at)).transpose()?;
                let needs = needs.iter().map(|need| self.need(need)).collect::<Parsed<_>>()?;
                let (of_card, pattern) =
                    (weights.map(|it| it.of_card), Arc::new(Pattern::new(needs)));
                let of_card = of_card.unwrap_or_default();
                return Ok(Spec { of_card, pattern: Some(pattern), ..Spec::new(signature, &[]) });
            }
            Argument::Cards(cards) => self.select(cards)?.into_iter().map(i64::from).collect(),
            Argument::Column(word) => column(word, self.deck)?,
            Argument::Points(parts) => {
                let mut weights = vec![0i64; self.deck.cards.len()];
                for (selector, weight) in parts {
                    let matches = weights.iter_mut().zip(self.select(selector)?);
                    for (sum, _) in matches.filter(|(_, is_in)| *is_in) {
                        *sum =
                            sum.checked_add(*weight).ok_or_else(|| Fault::of(at, &overflow()))?;
                    }
                }
                weights
            }
        };
        Ok(match signature.takes {
            Takes::Cards => Spec { of_card, ..Spec::new(signature, &[]) },
            _ => Spec::weighted(of_card),
        })
    }

    fn need(self, need: &Need<Selector>) -> Parsed<Need<Vec<bool>>> {
        let form = |&Form { shape, least, most, ref cards, ref matching }| {
            Ok(Form { shape, least, most, cards: self.select(cards)?, matching: matching.clone() })
        };
        Ok(Need { groups: need.groups, forms: need.forms.iter().map(form).collect::<Parsed<_>>()? })
    }

    /// Whether each kind of card matches.
    pub fn select(self, selector: &Selector) -> Parsed<Vec<bool>> {
        let (parts, is_union) = match selector {
            Selector::Word(meaning, word) => return self.select_word(*meaning, word),
            Selector::Not(inner) => return Ok(self.select(inner)?.iter().map(|it| !it).collect()),
            Selector::Union(parts) => (parts, true),
            Selector::Intersection(parts) => (parts, false),
        };
        let mut all = vec![!is_union; self.deck.cards.len()];
        for part in parts {
            for (all, part) in all.iter_mut().zip(self.select(part)?) {
                *all = if is_union { *all || part } else { *all && part };
            }
        }
        Ok(all)
    }

    pub fn likeness(self, attribute: Attribute, at: usize) -> Parsed<Likeness> {
        let cards = self.deck.cards.iter();
        let (likeness, what): (Likeness, _) = match attribute {
            Attribute::Rank => (cards.map(|card| card.rank).collect(), "rank"),
            Attribute::Suit => (cards.map(|card| card.suit).collect(), "suit"),
            Attribute::Name => ((0..cards.len()).map(Some).collect(), "name"),
            Attribute::Colour => (self.colours(at)?, "colour"),
        };
        if likeness.iter().all(Option::is_none) {
            let message = format!(
                "no card of {} has a {what}; compare by name, or pick cards with is(...)",
                printable(&self.deck.name)
            );
            return Err(Fault::new(at, message));
        }
        Ok(likeness)
    }

    /// The colours of the usual suits, or else the deck's own `red` and `black`, if it has no third.
    fn colours(self, at: usize) -> Parsed<Likeness> {
        let by_suit = COLOURS.map(|(_, suits)| self.of_suits(suits));
        let has_suits = by_suit.iter().any(Option::is_some);
        let own =
            |(name, _): (&str, _)| self.select_word(None, &Word { at, text: name.into() }).ok();
        let colours = if has_suits { by_suit } else { COLOURS.map(own) };
        let colour = |(index, card): (usize, &Card)| {
            let mut own =
                (0..2).filter(|&it| colours[it].as_ref().is_some_and(|cards| cards[index]));
            match (own.next(), own.next()) {
                (colour, None) if colour.is_some() || has_suits || card.is_joker => Ok(colour),
                _ => {
                    let message = format!(
                        "a colour is red or black, and {} has not just one of them; compare by \
                         suit or by name, or give the colours in a suit column",
                        quoted(&card.name)
                    );
                    Err(Fault::new(at, message))
                }
            }
        };
        self.deck.cards.iter().enumerate().map(colour).collect()
    }

    /// What the reader must know where the colours are not simply the cards' `red` and `black`.
    pub fn colour_rule(self, at: usize) -> Option<String> {
        let colours = self.colours(at).ok()?;
        let own =
            COLOURS.map(|(name, _)| self.select_word(None, &Word { at, text: name.into() }).ok());
        let is_plain = |(index, card): (usize, &Card)| match colours[index] {
            Some(colour) => own[colour].as_ref().is_some_and(|cards| cards[index]),
            None => card.is_joker,
        };
        let rule = "A card's colour is that of its suit: hearts and diamonds, or spades and clubs. Any other card has none.";
        (!self.deck.cards.iter().enumerate().all(is_plain)).then(|| rule.to_owned())
    }

    /// The cards of these suits, if the deck has either.
    fn of_suits(self, suits: [&str; 2]) -> Option<Vec<bool>> {
        let suits = suits.map(|suit| self.deck.find_suit(suit));
        let is_in = |card: &Card| card.suit.is_some() && suits.contains(&card.suit);
        (suits != [None, None]).then(|| self.deck.cards.iter().map(is_in).collect())
    }

    /// Meanings that agree are one, and a rank or suit with no cards gives way to any other meaning.
    fn select_word(self, prefix: Option<Meaning>, word: &Word) -> Parsed<Vec<bool>> {
        let allowed =
            Meaning::ALL.into_iter().filter(|&it| prefix.is_none_or(|prefix| prefix == it));
        let mut found: Vec<(Meaning, Vec<bool>)> = (allowed.clone())
            .filter_map(|meaning| Some((meaning, cards_of(meaning, &word.text, self.deck)?)))
            .collect();
        if found.iter().any(|(_, cards)| cards.contains(&true)) {
            found.retain(|(_, cards)| cards.contains(&true));
        }
        found.dedup_by(|(_, ours), (_, theirs)| ours == theirs);
        match found.as_slice() {
            [] => self.built_in_word(allowed.collect(), word),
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

    /// A colour or a range of ranks. The deck's own words come before these.
    fn built_in_word(self, meanings: Vec<Meaning>, word: &Word) -> Parsed<Vec<bool>> {
        let (deck, folded) = (self.deck, fold(&word.text));
        if let Some((_, suits)) = COLOURS.iter().find(|(name, _)| *name == folded)
            && meanings.contains(&Meaning::Suit)
            && let Some(cards) = self.of_suits(*suits)
        {
            return Ok(cards);
        }
        if let Some((first, last)) = word.text.split_once("..")
            && meanings.contains(&Meaning::Rank)
        {
            return self.ranks_between([first, last], word.at);
        }
        if let Some(rest) =
            word.text.strip_prefix(['!', '~', '^', '-', '¬']).filter(|it| !it.is_empty())
        {
            let message = format!(
                "{} names no cards; for all the others, write not {}",
                quoted(&word.text),
                spelled(rest)
            );
            return Err(Fault::new(word.at, message));
        }
        let seat = folded.rsplit('@').next().unwrap_or_default();
        let is_usual_seat = ["north", "east", "south", "west"].contains(&seat);
        if seat != folded || is_usual_seat || seat_named(seat, self.seats).is_ok() {
            let message = format!(
                "{} names no cards; a seat or a moment follows the bracket, as in count(A)@{}, and a \
                 seat needs {SEATS}",
                quoted(&word.text),
                printable(seat)
            );
            return Err(Fault::new(word.at, message));
        }
        Err(unknown(meanings, word, deck))
    }

    /// The ace is last, unless it begins the range.
    fn ranks_between(self, ends: [&str; 2], at: usize) -> Parsed<Vec<bool>> {
        let deck = self.deck;
        let [first, last] = ends.map(|end| {
            let word = Word { at, text: end.to_owned() };
            deck.find_rank(end).ok_or_else(|| unknown(vec![Meaning::Rank], &word, deck))
        });
        let (first, last) = (first?, last?);
        deck.require_rank_order().map_err(|error| Fault::of(at, &error))?;
        let turn = usize::from(deck.has_ace && first + 1 == deck.ranks.len());
        let place = |rank: usize| (rank + turn) % deck.ranks.len();
        if place(first) > place(last) {
            let [first, last] = [first, last].map(|rank| spelled(&deck.ranks[rank]));
            let message = format!(
                "a range of ranks rises, and does not wrap; for the ranks between these write {last}..{first}, and \
                 to go past the top, join two with a comma, as in 3..A, 2"
            );
            return Err(Fault::new(at, message));
        }
        let is_in = |rank: usize| (place(first)..=place(last)).contains(&place(rank));
        Ok(deck.cards.iter().map(|card| card.rank.is_some_and(is_in)).collect())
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
                let index = deck.find_card(word)?;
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
    let fault = missing(what, word, meanings.iter().flat_map(words), deck);
    let is_untagged = deck.ranks.is_empty() && words(&Meaning::Tag).is_empty();
    if !is_untagged || !meanings.contains(&Meaning::Tag) {
        return fault;
    }
    let tag = printable(&word.text);
    fault.with(&format!(
        "If it is a kind of card: no card has a tag, so end each such card's line or count with \
         `#{tag}`, or give a table a column `tags`"
    ))
}

/// The number of each kind of card in a table's column.
fn column(word: &Word, deck: &Deck) -> Parsed<Vec<i64>> {
    let column = deck.columns.iter().position(|column| fold(column) == fold(&word.text));
    if column.is_none() && fold(&word.text) == "rank" {
        let number = |card: &Card| {
            card.rank.and_then(|rank| deck.ranks[rank].parse().ok()).ok_or_else(|| {
                let fault = "has no rank that is a number; give the values, as in points(A=1, 2=2, J..K=10)";
                Fault::new(word.at, format!("{} {fault}", quoted(&card.name)))
            })
        };
        return deck.cards.iter().map(number).collect();
    }
    let column = column.ok_or_else(|| {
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
    let known = Vec::from_iter(known);
    let near = Vec::from_iter(nearest(&word.text, known.iter()).iter().map(|name| spelled(name)));
    let advice = suggestion(&near).unwrap_or_else(|| holdings(&known));
    Fault::new(
        word.at,
        format!("{} has no {what} {}; {advice}", printable(&deck.name), quoted(&word.text)),
    )
}
