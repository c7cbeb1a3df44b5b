//! The other columns of a table. Whole numbers stay as they are, and words become tags.

use std::collections::HashMap;

use super::cell;
use super::entry::{CardEntry, squeezed};
use crate::budget::Meter;
use crate::deck::lookup::Names;
use crate::deck::{Deck, limits, playing};
use crate::error::Result;
use crate::input::{fold, quoted};

/// `kinds` has the entries of each of the deck's cards. `place` is what numbers an entry.
pub(super) fn add(
    deck: &mut Deck,
    columns: &[String],
    kinds: &[Vec<CardEntry>],
    place: &str,
    meter: &Meter,
) -> Result<()> {
    let mut texts = Vec::new();
    for (column, name) in columns.iter().enumerate() {
        meter.check()?;
        let text =
            |entry: &CardEntry| Some(entry.cells[column].clone()).filter(|it| !cell::is_blank(it));
        let filled: Vec<_> =
            kinds.iter().flatten().filter_map(|it| Some((it.line, text(it)?))).collect();
        let is_word =
            |text: &str| text.contains(char::is_alphabetic) && !text.starts_with(char::is_numeric);
        let has_words = 2 * filled.iter().filter(|it| is_word(&it.1)).count() > filled.len()
            && filled.iter().all(|it| limits::LETTERS.check(it.1.chars().count()).is_ok());
        let value = |entry: &CardEntry| text(entry).map_or("0".into(), |text| fold(&text));
        let conflict = kinds.iter().find_map(|it| {
            Some((&it[0], it[1..].iter().find(|other| value(other) != value(&it[0]))?))
        });
        let left_out = format!("left out the column {}, as", quoted(name));
        match (filled.iter().find(|it| it.1.parse::<i64>().is_err()), conflict) {
            _ if filled.is_empty() => {}
            (Some((line, text)), _) if !has_words => deck.notices.push(format!(
                "{left_out} {} on line {line} is not a plain whole number",
                quoted(text)
            )),
            (_, Some((one, other))) => deck.notices.push(format!(
                "{left_out} {} differs in it on {place}s {} and {}",
                quoted(&one.name),
                one.line,
                other.line
            )),
            (Some(_), _) => texts
                .push((name, kinds.iter().map(|it| cell::tags(&it[0].cells[column])).collect())),
            (None, None) => {
                let has_blanks = filled.len() < kinds.iter().flatten().count();
                deck.notices.extend(
                    has_blanks
                        .then(|| format!("empty cells in the column {} count as 0", quoted(name))),
                );
                deck.columns.push(name.clone());
                for (card, entries) in deck.cards.iter_mut().zip(kinds) {
                    card.numbers.push(entries[0].cells[column].parse().unwrap_or(0));
                }
            }
        }
    }
    if texts.is_empty() { Ok(()) } else { add_words(deck, &texts, meter) }
}

/// A word that has another meaning, or stands in two columns, gets its column's name as in
/// `Foil=Yes`. So no word selects other cards than it would without the column.
fn add_words(
    deck: &mut Deck,
    columns: &[(&String, Vec<Vec<String>>)],
    meter: &Meter,
) -> Result<()> {
    // The one column that has a word, or `None` if something else has it too.
    let tags = deck.cards.iter().flat_map(|card| &card.tags);
    let (mut owners, names): (HashMap<_, _>, _) =
        (tags.map(|tag| (fold(tag), None)).collect(), Names::of(deck));
    for (name, word) in columns.iter().flat_map(|it| it.1.iter().flatten().map(|word| (it.0, word)))
    {
        meter.spend(2000 + 200 * (deck.ranks.len() + deck.suits.len()))?;
        meter.hold_more(300 + 4 * word.len())?;
        let is_taken = || {
            deck.find_rank(word).or(deck.find_suit(word)).is_some()
                || playing::joker(&fold(word)).is_some()
                || !names.meanings(word).is_empty()
        };
        owners
            .entry(fold(word))
            .or_insert_with(|| (!is_taken()).then_some(name))
            .take_if(|owner| *owner != name);
    }
    for (name, words) in columns {
        meter.check()?;
        let is_crowded = |(card, words): (&crate::deck::Card, &Vec<_>)| {
            limits::TAGS.check(card.tags.len() + words.len()).is_err()
        };
        if deck.cards.iter().zip(words).any(is_crowded) {
            deck.notices
                .push(format!("left out the column {}, as it has too many tags", quoted(name)));
            continue;
        }
        let is_shared = |word: &&String| owners[&fold(word)].is_none();
        let tag = |word| {
            squeezed(&if is_shared(&word) { format!("{name}={word}") } else { word.clone() })
        };
        deck.cards
            .iter_mut()
            .zip(words)
            .for_each(|(card, words)| card.tags.extend(words.iter().map(tag)));
        deck.notices.extend(words.iter().flatten().find(is_shared).map(|word| {
            format!(
                "a word of the column {} that has another meaning is a tag such as {}",
                quoted(name),
                quoted(&tag(word))
            )
        }));
        deck.notices.extend(cell::tag_within_another(words.iter().flatten()));
    }
    Ok(())
}
