//! Titles, footers and settings, which must not change what the numbers beside them claim.

use indexmap::IndexSet;
use lazy_regex::regex_captures;

use super::cells::{ClaimFile, has_digit, is_blank};
use super::label::{Label, is_qualifier};
use super::vocabulary::Lexeme::{self, *};
use crate::check::asked::Title;
use crate::check::facts::Facts;
use crate::check::key::{self, KeyRelation};
use crate::check::numeral::Figure;
use crate::check::role::{Claimed, Measure};
use crate::error::Result;

/// The most titles whose lines are looked for.
const MOST_PLACED: usize = 100;

/// How much the claims say of themselves, and so how little a title can change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Told {
    Nothing,
    Heading,
    Event,
    Condition,
}

impl Told {
    pub fn by(role: &Claimed) -> Self {
        match role {
            Claimed::Unknown => Self::Nothing,
            Claimed::Given(..) => Self::Condition,
            _ if role.is_qualified() => Self::Event,
            _ => Self::Heading,
        }
    }
}

/// Refuses a text that alters the numbers, and adds those that only the question can settle.
pub(super) fn add(facts: &mut Facts, texts: &[String], told: Told, file: &ClaimFile) -> Result<()> {
    for text in IndexSet::<_>::from_iter(texts).into_iter().filter(|it| key::read(it).is_none()) {
        file.meter.spend(20_000)?;
        let words = text.split_once([':', '=']).and_then(|(name, value)| in_words(name, value));
        let words = words.as_ref().unwrap_or(text);
        if told < Told::Event && alters(words, told == Told::Heading) {
            return Err(file.altering(text));
        }
        let sign = (facts.titles.len() < MOST_PLACED).then_some(&**text);
        facts.titles.extend(title(words, text, sign, file));
    }
    facts.titles.retain(|title| told < Told::Event || told == Told::Event && title.has_condition);
    Ok(())
}

/// Whether the words would change what the numbers near them mean, whatever the question.
/// `has_heading` says that those have a heading too, so that only a plain conflict counts.
pub(super) fn alters(text: &str, has_heading: bool) -> bool {
    let label = Label::new(text);
    let words: Vec<Lexeme> = label.words.iter().map(|(word, _)| *word).collect();
    let is_loose = !has_heading && label.holds(Chance);
    let is_altering = |(at, word): (usize, &Lexeme)| match *word {
        Tail(_) | Of(Measure::Median | Measure::MeanSquare) => true,
        Of(summary) => summary != Measure::Mean && !has_heading,
        Is(KeyRelation::Equal) | Lacking => false,
        Is(_) if words.get(at + 1).is_none_or(|next| *next == Letter) => true,
        OrSo(_) if at == 0 || words[at - 1] == Letter => true,
        Unjudged => is_loose && label.has("more less fewer least most"),
        word => is_loose && is_qualifier(word),
    };
    let is_other = !has_heading && label.has("mode skewness kurtosis entropy quantile percentile");
    label.role.is_some() && (is_other || words.iter().enumerate().any(is_altering))
}

/// A setting that names an event or a condition, as `"at_least": 1` and `"has_ace": false` do.
pub(super) fn field(name: &str, value: &str, file: &ClaimFile) -> Option<Title> {
    title(&in_words(name, value)?, &format!("{name}: {value}"), Some(name), file)
}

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
        _ if !is_name || Figure::is_number(&value) || is_blank(&value) => return None,
        _ => format!("{name} {value}"),
    })
}

/// What the `words` of a text say of an event or a condition. `sign` is what finds its line.
fn title(words: &str, text: &str, sign: Option<&str>, file: &ClaimFile) -> Option<Title> {
    let (label, as_chance) = (Label::new(words), Label::new(&format!("chance of {words}")));
    let qualifier = label.words.iter().position(|(word, _)| is_qualifier(*word));
    // `Two aces` is an event, where `24 lands` and `Given a 60-card deck` describe the deck.
    let is_spelled = matches!(label.words[..], [(Number(_), _), (Noun, _), ..])
        && !has_digit(words)
        && !label.holds(Filler);
    let event =
        match as_chance.role.clone().filter(|_| as_chance.is_clear && !label.holds(Unjudged)) {
            _ if !is_spelled && !label.any(|word| is_qualifier(word) && word != Given) => None,
            Some(Claimed::ChanceOf(values) | Claimed::Given(_, values)) => Some(values),
            _ => None,
        };
    let is_given = label.has("replacement")
        || qualifier == Some(0)
            && label.has("given")
            && (event.is_some() || !has_digit(words) && !label.has("deck decks"));
    let has_condition = is_given || label.holds(Given) && label.holds(Chance);
    let negates = label.any(|word| matches!(word, Not | Nothing | Unequal | Lacking));
    // `no aces` is about aces, and `non-empty piles` is not about piles.
    let nouns = || label.words.iter().enumerate().filter(|it| it.1.0 == Noun && !is_given);
    let last = nouns().next_back().filter(|_| event.is_some());
    let noun = nouns().find(|&(at, _)| Some(at) > qualifier).or(last);
    let size = nouns().find(|(_, (_, noun))| noun.starts_with("in ") && label.holds(Chance));
    let [noun, size] = [noun, size].map(|found| found.map(|(_, (_, noun))| noun.clone()));
    // With no noun it may be about anything, as `Over 1000 deals` is.
    let is_plain = is_given
        || noun.is_some()
        || label.holds(Chance)
        || label.has("complement event condition");
    let says_more = negates || has_condition || event.is_some() || size.is_some();
    let place =
        (says_more && is_plain).then(|| sign.map_or(file.name.into(), |it| file.place_of(it)))?;
    Some(Title { place, text: text.into(), noun, size, negates, has_condition, event })
}
