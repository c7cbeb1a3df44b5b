//! The lines of a deck list that are not cards.

use lazy_regex::regex_captures;

use super::entry::CardEntry;
use super::zone::{is_elsewhere, names_types, starts_as_board, zone};
use crate::deck::limits::digits;
use crate::input::fold;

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
    /// The 60 of `Total Cards: 60`.
    Total(u64),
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
        |it: &str| zone(it).is_some() || !it.contains(' ') && is_elsewhere(it) || names_types(it);
    let heading = |text, mark, count| Some(Item::Heading(ListHeading { text, mark, count }));
    let comment = |text| (!mark.is_empty()).then_some(Item::Comment(text));
    match text.split_once(' ').filter(|it| digits(it.0.trim_end_matches(['x', 'X', '×'])).is_some())
    {
        _ if ["total", "total cards"].contains(&fold(text).as_str()) => {
            Some(count.filter(|_| mark.is_empty()).map_or(Item::Comment(None), Item::Total))
        }
        // `// 20 Land` is a heading, and `// 4 Island` a card that was struck out.
        Some((count, word)) if !mark.is_empty() && is_known(word) => {
            heading(word, mark, digits(count))
        }
        Some(_) => comment(None),
        _ if text.is_empty() || text.contains(':') => comment(None),
        _ if mark == "#" && !is_known(text) && !starts_as_board(text) => {
            comment(Some(text).filter(|it| it.split(' ').count() <= 3))
        }
        _ if mark.is_empty() && end.contains([':', '：']) => heading(text, ":", count),
        _ if mark.is_empty() && count.is_none() && !is_known(text) => None,
        _ => heading(text, mark, count),
    }
}
