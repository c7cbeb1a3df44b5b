//! The cards that `--holding` and `--without` name: `AS AS 10h`, `"Lightning Bolt", 3x Island`.

use super::lookup::Names;
use super::{Deck, limits, playing};
use crate::error::{Error, Result};
use crate::input::{fold, quoted};

/// The most words and commas of a name that is read without quotes.
const MOST_TOKENS: usize = 16;

#[derive(Clone, Copy)]
enum Token<'a> {
    Word(&'a str),
    Quoted(&'a str),
    /// With the spaces after it.
    Comma(&'a str),
}

/// The copies that `list` names of each kind of card, which are at most those `available`.
pub(super) fn read(list: &str, deck: &Deck, available: &[u32]) -> Result<Vec<u32>> {
    let names = Names::of(deck);
    let mut copies = vec![0u64; deck.cards.len()];
    let mut unnamed_jokers = 0u64;
    for (count, name) in entries(&tokens(list)?, deck, &names)? {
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
            (Token::Comma(&rest[..rest.len() - after.trim_start().len()]), after)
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
fn entries(mut tokens: &[Token], deck: &Deck, names: &Names) -> Result<Vec<(u64, String)>> {
    let mut entries = Vec::new();
    while let [first, rest @ ..] = tokens {
        if let Token::Comma(_) = first {
            tokens = rest;
            continue;
        }
        let count = leading_count(tokens, deck, names)?;
        let start = usize::from(count.is_some());
        let (name, length) = leading_name(&tokens[start..], names)?;
        entries.push((count.unwrap_or(1), name));
        tokens = &tokens[start + length..];
    }
    Ok(entries)
}

/// The `2` or `2x` with which `tokens` start, unless a card's name starts so.
fn leading_count(tokens: &[Token], deck: &Deck, names: &Names) -> Result<Option<u64>> {
    let [Token::Word(word), rest @ ..] = tokens else { return Ok(None) };
    let times = ['x', 'X', '×'];
    let number = word.strip_suffix(times).or(word.strip_prefix(times)).unwrap_or(word);
    let Some(count) = limits::digits(number) else { return Ok(None) };
    if longest_card(tokens, names).is_some() {
        return Ok(None);
    }
    let has_name = matches!(rest, [Token::Word(_) | Token::Quoted(_), ..]);
    if deck.find_rank(word).is_some() {
        if !matches!(rest, [Token::Quoted(_), ..]) && longest_card(rest, names).is_none() {
            return Ok(None);
        }
        return Err(Error::bad_input(format!(
            "{} may be a rank or a number of copies; name the card in full, or write {}",
            quoted(word),
            quoted(&format!("{word}x"))
        )));
    }
    // The `x2` of `Island x2 Swamp` may belong to either name.
    if !has_name || word.starts_with(times) {
        return Err(Error::bad_input(format!(
            "{} is no card; write a number of copies as {} before the name",
            quoted(word),
            quoted(&format!("{number}x"))
        )));
    }
    Ok(Some(count))
}

/// The longest name of a card with which `tokens` start, and the tokens that it takes.
fn leading_name(tokens: &[Token], names: &Names) -> Result<(String, usize)> {
    if let [Token::Quoted(name), ..] = tokens {
        return Ok(((*name).to_owned(), 1));
    }
    let Some(length) = longest_card(tokens, names) else {
        // The unknown name reaches as far as the next card.
        let words = tokens
            .iter()
            .take(MOST_TOKENS)
            .take_while(|token| matches!(token, Token::Word(_)))
            .count();
        let length = (1..words).find(|&next| is_card(&tokens[next..=next], names)).unwrap_or(words);
        return Ok((spelled(&tokens[..length]), length));
    };
    let name = spelled(&tokens[..length]);
    for cut in 1..length {
        let has_comma = matches!(tokens[cut], Token::Comma(_));
        let second = &tokens[cut + usize::from(has_comma)..length];
        if is_card(&tokens[..cut], names) && is_card(second, names) {
            let parting = if has_comma { "each of" } else { "a comma between" };
            return Err(Error::bad_input(format!(
                "{} may be one card or two; put it in quotes, or {parting} the two",
                quoted(&name)
            )));
        }
    }
    Ok((name, length))
}

/// How many tokens the longest unquoted name of a card takes from the start.
fn longest_card(tokens: &[Token], names: &Names) -> Option<usize> {
    let unquoted =
        tokens.iter().take(MOST_TOKENS).take_while(|token| !matches!(token, Token::Quoted(_)));
    (1..=unquoted.count()).rev().find(|&length| is_card(&tokens[..length], names))
}

fn is_card(tokens: &[Token], names: &Names) -> bool {
    !names.meanings(&spelled(tokens)).is_empty()
}

fn spelled(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && matches!(tokens[index - 1..=index], [Token::Word(_), Token::Word(_)]) {
            text.push(' ');
        }
        let (Token::Word(part) | Token::Quoted(part) | Token::Comma(part)) = token;
        text.push_str(part);
    }
    text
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
