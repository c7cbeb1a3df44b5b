//! Titles, footers and settings, which must not change what the numbers beside them claim.

use indexmap::IndexMap;
use lazy_regex::regex_captures;

use super::cells::{ClaimFile, has_digit, is_blank};
use super::label::{Label, is_qualifier};
use super::vocabulary::Lexeme::*;
use crate::check::key::{
    self, KeyForm,
    KeyRelation::{self, Above, Below, Equal},
};
use crate::check::numeral::Figure;
use crate::check::role::{Claimed, Measure};
use crate::check::title::Title;
use crate::error::Result;
use crate::input::is_among;

const SUMMARIES: &str = "mode likely skewness kurtosis entropy quantile percentile moments";
/// These compare only before a letter, unlike in `Average over all deals` and `>>> counts`.
const LOOSE_SIGNS: &str = "< > over above below under within upto";

/// Those of the texts that say something which the claim or the question could belie.
pub(super) fn read(texts: &[(usize, String)], file: &ClaimFile) -> Result<Vec<Title>> {
    let mut titles = IndexMap::new();
    for (line, text) in texts.iter().filter(|(_, text)| !text.is_empty()) {
        file.meter.spend(20_000)?;
        titles.entry(text).or_insert_with(|| {
            let title = title(text)?;
            let line = if *line == 0 { file.line_of(text.split(':').next()?) } else { *line };
            Some(Title { place: file.place(line), ..title })
        });
    }
    Ok(titles.into_values().flatten().collect())
}

/// A setting such as `"at_least": 1` or `"has_ace": false`, in the words of a title.
fn in_words(name: &str, value: &str) -> Option<String> {
    let (label, value) = (Label::new(name), value.trim().to_lowercase());
    let is_name = label.is(|it| *it == Claimed::Unknown) && !label.is_sampled() && !label.is_form();
    let bound = regex_captures!("^(?:min(?:imum)? |(max)(?:imum)? |threshold)(.*)", &label.plain);
    Some(match (value.as_str(), value.parse::<u32>().is_ok()) {
        (_, true) if matches!(label.words[..], [(Is(_), _)]) => format!("event {name} {value}"),
        (_, true) if is_name && let Some((_, max, things)) = bound => {
            format!("event at {} {value} {things}", if max.is_empty() { "least" } else { "most" })
        }
        ("0", _) if label.words.iter().all(|(word, _)| *word == Noun) => format!("no {name}"),
        ("true" | "yes", _) => name.into(),
        ("false" | "no", _) if is_name => format!("no {}", label.plain.trim_start_matches("with ")),
        _ if Figure::is_number(&value) || is_blank(&value) => return None,
        _ if !is_name && label.claim().is_some() => return None,
        _ if label.role.is_none() => value,
        _ => format!("{name} {value}"),
    })
}

/// The setting as a title, if it says anything that a title could.
pub(super) fn of_setting(name: &str, value: &str) -> Option<String> {
    in_words(name, value).map(|_| format!("{name}: {value}")).filter(|text| title(text).is_some())
}

fn title(text: &str) -> Option<Title> {
    if let Some((values, form)) = key::parse(text.trim()) {
        let (text, noun) = (text.into(), Some("poker".into()));
        return (form == KeyForm::Name).then(|| Title {
            text,
            noun,
            event: Some(values),
            ..Title::default()
        });
    }
    let words = text.split_once([':', '=']).and_then(|(name, value)| in_words(name, value));
    let words = words.as_deref().unwrap_or(text);
    let (label, as_chance) = (Label::new(words), Label::new(&format!("chance of {words}")));
    let qualifier = label.words.iter().position(|(word, _)| is_qualifier(*word));
    // `Two aces` is an event, where `24 lands` and `Given a 60-card deck` describe the deck.
    let is_spelled = matches!(label.words[..], [(Number(_), _), (Noun, _), ..])
        && !has_digit(words)
        && !label.holds(Filler);
    let is_event = is_spelled || label.any(|word| is_qualifier(word) && word != Given);
    let event =
        match as_chance.role.clone().filter(|_| as_chance.is_clear && !label.holds(Unjudged)) {
            Some(Claimed::ChanceOf(values) | Claimed::Given(_, values)) if is_event => Some(values),
            _ => None,
        };
    let is_given = label.has("replacement")
        || qualifier == Some(0)
            && label.has("given")
            && (event.is_some() || !has_digit(words) && !label.has("deck decks"));
    // `no aces` is about aces, and `non-empty piles` is not about piles.
    let nouns = || label.words.iter().enumerate().filter(|it| it.1.0 == Noun && !is_given);
    let last = nouns().next_back().filter(|_| event.is_some());
    let noun = nouns().find(|&(at, _)| Some(at) > qualifier).or(last).map(|it| it.1.1.clone());
    // With no noun it may be about anything, as `Over 1000 deals` is.
    let is_plain = noun.is_some() || label.holds(Chance) || label.has("complement event condition");
    let title = Title {
        summary: label.words.iter().filter(|_| label.role.is_some()).find_map(|it| match it.0 {
            Of(summary) => Some(summary).filter(|&summary| summary != Measure::Mean),
            _ => is_among(SUMMARIES, &it.1).then_some(Measure::Mode),
        }),
        tail: tail(&label).filter(|_| label.role.is_some()),
        size: nouns()
            .map(|it| it.1.1.clone())
            .find(|it| it.starts_with("in ") && label.holds(Chance)),
        negates: is_plain && label.any(|word| matches!(word, Not | Nothing | Unequal | Lacking)),
        has_condition: is_given || label.holds(Given) && label.holds(Chance),
        event: event.filter(|_| is_plain || is_given),
        ..Title::default()
    };
    (title != Title::default()).then(|| Title { text: text.into(), noun, ..title })
}

/// A comparison with no number, as in `cumulative`, `at least k` and `this hand or better`.
fn tail(label: &Label) -> Option<KeyRelation> {
    let words = Vec::from_iter(label.words.iter().filter(|it| !matches!(it.0, Filler | Symbol)));
    let word = |at: usize| words.get(at).map(|it| it.0);
    let is_number = |at| matches!(word(at), Some(Number(_)));
    let relation = words.iter().enumerate().find_map(|(at, (lexeme, text))| match *lexeme {
        Tail(_) if text.starts_with("cum") => Some(Equal),
        Tail(relation) => Some(relation),
        Is(_) if is_among(LOOSE_SIGNS, text) && word(at + 1).is_some_and(|it| it != Letter) => None,
        Is(relation) if relation != Equal && !is_number(at + 1) => Some(relation),
        OrSo(relation) if text != "+" && !is_number(at.wrapping_sub(1)) => Some(relation),
        Unjudged if label.holds(Chance) && is_among("more beating", text) => Some(Above),
        Unjudged if label.holds(Chance) && is_among("less fewer", text) => Some(Below),
        _ => None,
    })?;
    Some(if label.holds(Not) { relation.reversed() } else { relation })
}
