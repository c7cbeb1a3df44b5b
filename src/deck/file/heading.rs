//! The lines of a deck list that are not cards, and the words for the parts of a deck.

use lazy_regex::regex_captures;

use super::entry::CardEntry;
use crate::deck::limits::digits;
use crate::input::{fold, is_among};

/// A part of a deck list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Zone {
    #[default]
    Main,
    /// It may be a category of the main deck or lie outside it, and is shuffled in with a notice.
    Doubtful,
    Sideboard,
    Commander,
    Companion,
    Maybeboard,
    Extra,
    Tokens,
    /// Any other section that stands beside the main deck.
    Other,
}

impl Zone {
    pub fn is_inside(self) -> bool {
        matches!(self, Self::Main | Self::Doubtful)
    }

    /// Whether the part is a card or two that exporters put just before the main deck.
    pub fn is_leader(self) -> bool {
        matches!(self, Self::Commander | Self::Companion)
    }
}

const MAIN: &str = "deck main maindeck mainboard decklist hauptdeck deckprincipal mazo \
    mazoprincipal mazzo mazzoprincipale колода основнаяколода 套牌 主牌 主卡组 デッキ メインデッキ 덱 메인덱";
const ZONES: [(Zone, &str); 7] = [
    (Zone::Main, MAIN),
    (
        Zone::Sideboard,
        "sideboard side sidedeck sb réserve banquillo 备牌 サイド サイドボード 사이드보드",
    ),
    (Zone::Commander, "commander commanders cmdr commandzone 指挥官"),
    (Zone::Companion, "companion companions 行侣"),
    (Zone::Maybeboard, "maybeboard considering outside"),
    (Zone::Extra, "extradeck"),
    (Zone::Tokens, "tokens&extras tokensandextras"),
];
/// Words that some lists use for cards outside the deck, and others for a category within it.
const DOUBTFUL: &str = "attraction contraption emblem extra maybe oathbreaker plane scheme \
    signaturespell sticker token wishboard";
/// Kinds of card that are headings even with nothing to mark them as such.
const TYPES: &str = "artifact battle creature enchantment energy instant land monster \
    planeswalker pokemon pokémon sorcerie sorcery spell trainer trap unit kreaturen länder zauber \
    créature terrain sort criatura tierra hechizo 生物 地 クリーチャー 土地";
/// What builders call the parts of a main deck, and no game calls a zone.
const ROLES: &str = "ramp removal draw carddraw cardadvantage interaction wipe boardwipe sweeper \
    counterspell tutor protection recursion utility finisher wincon wincondition threat payoff \
    enabler cantrip burn combo manabase manarock handtrap staple engine \
    event allie ally tamer item action terre terreno земли 대지";

/// The same text for `Side Deck`, `side-deck` and `sidedeck`.
pub(super) fn joined(word: &str) -> String {
    fold(word).replace([' ', '-', '_'], "")
}

fn is_noun_among(list: &str, word: &str) -> bool {
    is_among(list, word.strip_suffix('s').unwrap_or(word))
}

/// The part that a word such as `SIDEBOARD` names.
pub(super) fn zone(word: &str) -> Option<Zone> {
    let word = Some(joined(word)).filter(|word| !word.is_empty())?;
    let word = word.strip_suffix("cards").unwrap_or(&word);
    ZONES.iter().find(|(_, words)| is_among(words, word)).map(|(zone, _)| *zone)
}

/// Whether a card marked with `word` may be meant to stay out of the deck.
pub(super) fn may_be_outside(word: &str) -> bool {
    let is_doubtful = || fold(word).ends_with(" deck") || is_noun_among(DOUBTFUL, &joined(word));
    zone(word).map_or_else(is_doubtful, |zone| zone != Zone::Main)
}

/// Whether `text` is only kinds of card, as are `Basic Lands` and `INSTANTS and SORC.`.
pub(super) fn names_types(text: &str) -> bool {
    let folded = fold(text);
    let words = folded.split([' ', '/', '&', '.']).filter(|word| !word.is_empty());
    let mut nouns =
        words.filter(|word| !is_among("and other basic nonbasic sorc", word)).peekable();
    nouns.peek().is_some() && nouns.all(|word| is_noun_among(TYPES, word))
}

/// Whether `text` is a usual category of a deck: it has a kind of card, or is a role like `Ramp`.
pub(super) fn is_category(text: &str) -> bool {
    let has_type = text.split(' ').any(names_types) && !text.split(' ').any(may_be_outside);
    names_types(text) || has_type && !may_be_outside(text) || is_noun_among(ROLES, &joined(text))
}

#[derive(Clone, Copy)]
pub(super) struct ListHeading<'a> {
    pub text: &'a str,
    /// `//`, some `#`, `[`, `:` or nothing. Headings marked alike are on one level.
    pub mark: &'a str,
    /// The 20 of `Land (20)`.
    pub count: Option<u64>,
}

/// What a line of a deck file is.
pub(super) enum Item<'a> {
    Card(CardEntry),
    Heading(ListHeading<'a>),
    /// With its words, if they are few enough to name a section.
    Comment(Option<&'a str>),
    /// It has no meaning yet.
    Text,
}

/// `None` if the line is neither a heading nor a comment, and so should be a card.
pub(super) fn read(line: &str) -> Option<Item<'_>> {
    if line.starts_with("```") || !line.contains(char::is_alphanumeric) && !line.contains('🃏') {
        return Some(Item::Comment(None));
    }
    let (mark, rest) = match line.trim_start_matches('#') {
        _ if line.starts_with("//") => ("//", line.trim_matches('/')),
        // A `.ydk` has `!side` beside `#main`.
        _ if line.starts_with('!') => ("#", &line[1..]),
        _ if line.starts_with('[') && line.find(']') == Some(line.len() - 1) => {
            ("[", &line[1..line.len() - 1])
        }
        rest => line.split_at(line.len() - rest.len()),
    };
    // `Land:`, `Land (20)`, `Land (20 cards):` or `Land: 20`.
    let rest = rest.trim_matches(['*', ' ']);
    let (_, text, end, bracketed, last) = match rest.contains([':', '：', ')']) {
        true => regex_captures!(
            r"^(.*?)(\s*(?::*\s*\(\s*([0-9]+)\s*(?:cards)?\s*\)|:\s*([0-9]+)\s*(?:cards)?)?\s*[:：]*)$",
            rest
        )?,
        false => (rest, rest, "", "", ""),
    };
    let count = digits(bracketed).or(digits(last));
    // `Deck - 60` is a heading, and `Island - 20` a card.
    let dashed = text.trim_end_matches(" cards").rsplit_once(" - ");
    let dashed =
        dashed.filter(|it| digits(it.1).is_some() && (zone(it.0).is_some() || mark == "//"));
    let (text, count) = dashed.map_or((text, count), |(text, count)| (text, digits(count)));
    let is_known =
        |it| zone(it).is_some() || is_noun_among(DOUBTFUL, &joined(it)) || names_types(it);
    let heading = |text, mark, count| Some(Item::Heading(ListHeading { text, mark, count }));
    let comment = |text| (!mark.is_empty()).then_some(Item::Comment(text));
    match text.split_once(' ').filter(|it| digits(it.0.trim_end_matches(['x', 'X', '×'])).is_some())
    {
        _ if ["total", "total cards"].contains(&fold(text).as_str()) => Some(Item::Comment(None)),
        // `// 20 Land` is a heading, and `// 4 Island` a card that was struck out.
        Some((count, word)) if !mark.is_empty() && is_known(word) => {
            heading(word, mark, digits(count))
        }
        Some(_) => comment(None),
        _ if text.is_empty() || text.contains(':') => comment(None),
        _ if mark == "#" && !is_known(text) => {
            comment(Some(text).filter(|it| it.split(' ').count() <= 3))
        }
        _ if mark.is_empty() && end.contains([':', '：']) => heading(text, ":", count),
        _ if mark.is_empty() && count.is_none() && !is_known(text) => None,
        _ => heading(text, mark, count),
    }
}
