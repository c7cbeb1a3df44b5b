//! The cards that `--holding` and `--without` name: `AS AS 10h`, `"Lightning Bolt", 3x Island`.

use super::lookup::Names;
use super::{Deck, limits, playing};
use crate::error::{Error, Result};
use crate::input::{fold, quoted};

/// The most words of a name that is read without quotes.
const MOST_WORDS: usize = 12;

#[derive(Clone, Copy)]
enum Token<'a> {
    Word(&'a str),
    Quoted(&'a str),
    Comma,
}

/// The copies that `list` names of each kind of card, which are at most those `available`.
pub(super) fn read(list: &str, deck: &Deck, available: &[u32]) -> Result<Vec<u32>> {
    let names = Names::of(deck);
    let mut copies = vec![0u64; deck.cards.len()];
    let mut unnamed_jokers = 0u64;
    for (count, name) in entries(&tokens(list)?, &names)? {
        let is_any_joker = playing::joker(&fold(&name)) == Some(playing::JOKER);
        let tally = if is_any_joker && names.meanings(&name).len() > 1 {
            &mut unnamed_jokers
        } else {
            &mut copies[names.find(&name)?]
        };
        *tally = tally.saturating_add(count);
    }
    refuse_excess(&copies, deck, available)?;
    let mut copies: Vec<u32> = copies.into_iter().map(|copies| copies as u32).collect();
    add_jokers(unnamed_jokers, &mut copies, deck, available)?;
    if copies.iter().all(|&copies| copies == 0) {
        return Err(Error::bad_input("no card is named; name some, or leave the option out"));
    }
    Ok(copies)
}

fn tokens(list: &str) -> Result<Vec<Token<'_>>> {
    let is_comma = |letter| matches!(letter, ',' | '，' | '、');
    let mut tokens = Vec::new();
    let mut rest = list.trim_start();
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let (token, tail) = if is_comma(first) {
            (Token::Comma, after)
        } else if matches!(first, '"' | '\'' | '“') {
            let closing = if first == '“' { '”' } else { first };
            let (name, tail) = after.split_once(closing).ok_or_else(|| {
                Error::bad_input(format!("the quote in {} is never closed; close it", quoted(rest)))
            })?;
            (Token::Quoted(name), tail)
        } else {
            let end = rest.find(|letter: char| letter.is_whitespace() || is_comma(letter));
            let (word, tail) = rest.split_at(end.unwrap_or(rest.len()));
            (Token::Word(word), tail)
        };
        tokens.push(token);
        rest = tail.trim_start();
    }
    Ok(tokens)
}

/// Each name with its number of copies.
fn entries(mut tokens: &[Token], names: &Names) -> Result<Vec<(u64, String)>> {
    let mut entries = Vec::new();
    while let [first, rest @ ..] = tokens {
        let count = match (first, rest.first()) {
            (Token::Comma, _) => {
                tokens = rest;
                continue;
            }
            (Token::Word(word), Some(Token::Word(_) | Token::Quoted(_))) => {
                let count = word.strip_suffix(['x', '×']).and_then(limits::digits);
                count.filter(|_| names.meanings(word).is_empty())
            }
            _ => None,
        };
        let start = usize::from(count.is_some());
        let (name, length) = leading_name(&tokens[start..], names)?;
        entries.push((count.unwrap_or(1), name));
        tokens = &tokens[start + length..];
    }
    Ok(entries)
}

/// The longest name of a card with which `tokens` start, and the tokens that it takes.
fn leading_name(tokens: &[Token], names: &Names) -> Result<(String, usize)> {
    if let [Token::Quoted(name), ..] = tokens {
        return Ok(((*name).to_owned(), 1));
    }
    let word =
        |token: &Token| if let Token::Word(word) = token { Some((*word).to_owned()) } else { None };
    let words: Vec<String> = tokens.iter().map_while(word).take(MOST_WORDS).collect();
    let is_card = |words: &[String]| !names.meanings(&words.join(" ")).is_empty();
    let Some(length) = (1..=words.len()).rev().find(|&length| is_card(&words[..length])) else {
        // The unknown name reaches as far as the next card.
        let next = (1..words.len()).find(|&next| is_card(&words[next..=next]));
        let length = next.unwrap_or(words.len());
        return Ok((words[..length].join(" "), length));
    };
    let name = words[..length].join(" ");
    if (1..length).any(|cut| is_card(&words[..cut]) && is_card(&words[cut..length])) {
        return Err(Error::bad_input(format!(
            "{} may be one card or two; put it in quotes, or a comma between the two",
            quoted(&name)
        )));
    }
    Ok((name, length))
}

fn refuse_excess(copies: &[u64], deck: &Deck, available: &[u32]) -> Result<()> {
    for ((card, &named), &left) in deck.cards.iter().zip(copies).zip(available) {
        if named > u64::from(left) {
            let after = if left < card.count { " after --without" } else { "" };
            return Err(Error::bad_input(format!(
                "{} has {left} of {}{after}, not {named}; name fewer, or add --packs",
                deck.name,
                quoted(&card.name)
            )));
        }
    }
    Ok(())
}

/// A bare `joker` is clear if one kind of joker is left, or if all that are left are named.
fn add_jokers(count: u64, copies: &mut [u32], deck: &Deck, available: &[u32]) -> Result<()> {
    if count == 0 {
        return Ok(());
    }
    let left: Vec<(usize, u32)> = (0..copies.len())
        .filter(|&index| deck.cards[index].is_joker && copies[index] < available[index])
        .map(|index| (index, available[index] - copies[index]))
        .collect();
    let total: u64 = left.iter().map(|&(_, left)| u64::from(left)).sum();
    if count > total {
        let left = super::counted(total, "joker");
        return Err(Error::bad_input(format!(
            "{} has {left} left, not {count}; name fewer",
            deck.name
        )));
    }
    if let [(first, _), (second, _), ..] = left[..]
        && count < total
    {
        let [first, second] = [first, second].map(|index| quoted(&deck.cards[index].name));
        return Err(Error::bad_input(format!(
            "`joker` may mean {first} or {second}; name it in full"
        )));
    }
    for (index, left) in left {
        copies[index] += left.min(count as u32);
    }
    Ok(())
}
