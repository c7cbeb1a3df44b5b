//! What the question itself settles of a claim: the words for what it counts, and its event.

use super::key::{self, Values};
use crate::answer::{Answer, Field};
use crate::error::{Error, Result};
use crate::input::{fold, quoted};
use crate::law::Law;
use crate::outcome::Outcome;
use crate::setting::METHOD;

const RANKS: [(&str, &str); 5] =
    [("a", "ace"), ("a", "ass"), ("k", "king"), ("q", "queen"), ("j", "jack")];

/// Part of a label that is outside the grammar of labels. Only the question can explain it.
#[derive(Clone, Debug)]
pub(super) struct Doubt {
    /// The file and the line.
    pub place: String,
    pub label: String,
    /// A word, or else the whole label.
    pub part: String,
    /// Whether it heads the sizes or values.
    pub is_key: bool,
}

impl Doubt {
    pub fn settle(&self, answer: &Answer) -> Result<()> {
        // The peak of piles is a maximum, but a lone `max` is the greatest value.
        let is_greatest = !self.is_key && ["max", "maximum"].contains(&fold(&self.label).as_str());
        if explains(answer, &self.part) && !is_greatest {
            return Ok(());
        }
        let (label, word) = (quoted(&self.label), quoted(&self.part));
        let cause = if self.part == self.label { label } else { format!("{word} in {label}") };
        let advice = match self.is_key {
            true => "head the column `value` or `n`, if that is what it holds",
            false => {
                "label the number like `mean`, `variance`, `count`, `probability` or `P(X >= 2)`, \
                 or remove it"
            }
        };
        Err(Error::bad_input(format!("{cause} is not understood; {advice}")).within(&self.place))
    }
}

/// A title or a setting that names an event or a condition. It may restate the question, and must
/// not speak of another.
#[derive(Clone, Debug)]
pub(super) struct Title {
    pub place: String,
    pub text: String,
    /// What it speaks of, and any size such as `in 7 cards`.
    pub noun: Option<String>,
    pub size: Option<String>,
    pub negates: bool,
    pub has_condition: bool,
    /// The values that it names, if it follows the grammar of labels.
    pub event: Option<Values>,
}

impl Title {
    pub fn settle(&self, answer: &Answer) -> Result<()> {
        let has_draw = answer.description.size.is_some_and(|size| size.name == "draw");
        let is_other_size = self.size.as_ref().is_some_and(|it| has_draw && !explains(answer, it));
        let query = squeezed(&answer.description.quantity);
        let agrees = match &self.noun {
            // `no wild cards` says nothing of what is counted.
            Some(noun) if !explains(answer, noun) && !mentions(&query, noun) => {
                self.event.is_none() || !names_other_rank(statistic(answer), noun)
            }
            _ => self.restates(answer, &query),
        };
        if agrees && !is_other_size {
            return Ok(());
        }
        let message = format!(
            "{} speaks of another chance than the question does; ask that question, or say in the \
             heading what the numbers are and remove the title",
            quoted(self.text.trim())
        );
        Err(Error::bad_input(message).within(&self.place))
    }

    fn restates(&self, answer: &Answer, query: &str) -> bool {
        let is_given = ["given", "holding", "without"].iter().any(|it| field(answer, it).is_some());
        let given = field(answer, "given").and_then(compared).map(|(_, values)| values);
        let is_negative = ["not", "==0", "!=", "<"].iter().any(|sign| query.contains(sign))
            || answer.event.as_ref().is_some_and(|event| *event.values.end() < i64::MAX);
        let most = answer.size().map_or(i64::MAX, |size| size as i64);
        match &self.event {
            _ if self.text.to_lowercase().contains("replacement") && self.has_condition => false,
            Some(values) if self.has_condition && given.is_some() => given.as_ref() == Some(values),
            _ if self.has_condition => is_given,
            Some(values)
                if given.as_ref() == Some(values)
                    || values.contains(&0) && values.contains(&most) =>
            {
                true
            }
            Some(values) if answer.event.is_some() || condition(answer).is_some() => {
                yes_or_no(answer, values) == Some(1)
            }
            // Above the number in a hand, an event can only be a condition.
            Some(_) if is_one_count(&answer.description.quantity) => is_given,
            _ => !self.negates || is_negative || given.is_some(),
        }
    }
}

fn field<'a>(answer: &'a Answer, name: &str) -> Option<&'a str> {
    if let Field::Text(text) = answer.description.field(name)? { Some(text) } else { None }
}

fn squeezed(text: &str) -> String {
    fold(text).replace([' ', '_'], "").replace('≥', ">=").replace('≤', "<=")
}

/// Whether `part` is the question, or names what it counts.
fn explains(answer: &Answer, part: &str) -> bool {
    let (part, query) = (squeezed(part), squeezed(&answer.description.quantity));
    let wrappers = if answer.description.is_condition { "p pr prob e mean" } else { "e mean" };
    let is_query = |name| [format!("{name}({query})"), format!("{name}[{query}]")].contains(&part);
    let waits_for_first = answer.description.kind == "until" && query.ends_with(">=1");
    let nouns = match answer.description.kind {
        "piles" => "peak pile max maximum open",
        "straight-flush" => "straight flush 同花顺",
        "until" if waits_for_first => "card dealt draw drawn wait until needed first position",
        "until" => "card dealt draw drawn wait until needed",
        _ => "",
    };
    part == query
        || wrappers.split(' ').any(is_query)
        || nouns.split_whitespace().any(|noun| is_noun(&part, noun))
        || names(statistic(answer), &part)
        || field(answer, "deck") == Some(&part)
        || answer.size().is_some_and(|size| part == format!("in{size}cards"))
        || waits_for_first && mentions(&answer.description.quantity, &part)
}

/// Whether `text` is `statistic`, or a word for what that one call counts: `aces` for `count(A)`.
pub(super) fn names(statistic: &str, text: &str) -> bool {
    let (word, whole) = (squeezed(text), squeezed(statistic));
    let Some((name, inside, "")) = call(statistic) else { return word == whole };
    (word.contains('(') && whole.ends_with(&word))
        || name.split('_').any(|part| is_word_for(part, text))
        || (name == "count" && is_word_for(inside, text))
}

/// Whether `text` is `thing`, its plural, or the name of that rank.
fn is_word_for(thing: &str, text: &str) -> bool {
    let (thing, word) = (squeezed(thing), squeezed(text));
    let is_rank = |(letter, rank): &(&str, &str)| thing == *letter && is_noun(&word, rank);
    is_noun(&word, &thing) || RANKS.iter().any(is_rank)
}

fn is_noun(one: &str, other: &str) -> bool {
    let is_plural = |long: &str, short| matches!(long.strip_prefix(short), Some("" | "s" | "es"));
    is_plural(one, other) || is_plural(other, one)
}

/// Whether `text` is one of the words of `statistic`, as `north` and `aces` are of `count(A)@north`.
pub(super) fn mentions(statistic: &str, text: &str) -> bool {
    let mut words = statistic.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    names(statistic, text) || words.any(|word| !word.is_empty() && is_word_for(word, text))
}

/// Whether `statistic` counts one thing, and `heading` names a rank that is not it.
pub(super) fn names_other_rank(statistic: &str, heading: &str) -> bool {
    let is_rank = |text: &str| RANKS.iter().any(|(_, rank)| is_noun(&squeezed(text), rank));
    is_rank(heading) && is_one_count(statistic) && !mentions(statistic, heading)
}

pub(super) fn is_one_count(statistic: &str) -> bool {
    matches!(call(statistic), Some(("count", _, "")))
}

/// The name and the inside of the call that starts a query, and the rest after its seat.
fn call(query: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = query.split_once('(')?;
    let (inside, rest) = rest.split_once(')')?;
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let rest = rest.strip_prefix('@').map_or(rest, |seat| seat.trim_start_matches(is_letter));
    (name.chars().all(is_letter) && !inside.contains('(')).then_some((name, inside, rest.trim()))
}

/// The statistic and the values of a condition that is one comparison, such as `count(A) >= 2`.
fn condition(answer: &Answer) -> Option<(&str, Values)> {
    compared(answer.description.quantity.trim())
}

fn compared(query: &str) -> Option<(&str, Values)> {
    let (.., rest) = call(query)?;
    let values = key::read(rest).filter(|_| rest.starts_with(['<', '=', '>', '≥', '≤']))?;
    Some((query.strip_suffix(rest)?.trim_end(), values))
}

/// The number that the question asks for, or compares.
pub(super) fn statistic(answer: &Answer) -> &str {
    condition(answer).map_or(&answer.description.quantity, |found| found.0)
}

pub(super) fn is_about_poker(answer: &Answer) -> bool {
    !answer.description.labels.is_empty() || names(statistic(answer), "poker()")
}

/// 1 if these values of the statistic are the yes of a yes/no question, and 0 if they are its no.
pub(super) fn yes_or_no(answer: &Answer, values: &Values) -> Option<i64> {
    let (yes, least) = match &answer.event {
        Some(event) if !answer.description.is_condition => {
            let is_signed = event.underlying.values().first().is_some_and(|least| *least < 0);
            (event.values.clone(), if is_signed { i64::MIN } else { 0 })
        }
        Some(_) => return None,
        None => {
            let (statistic, yes) = condition(answer)?;
            let is_signed = statistic.starts_with("sum") || statistic.contains('-');
            (yes, if is_signed { i64::MIN } else { 0 })
        }
    };
    let ends = |values: &Values| (least.max(*values.start()), *values.end());
    let no = match ends(&yes) {
        (start, i64::MAX) => Some((least, start.saturating_sub(1))),
        (start, end) => (start == least).then_some((end + 1, i64::MAX)),
    };
    [no, Some(ends(&yes))].iter().position(|it| *it == Some(ends(values))).map(|side| side as i64)
}

/// The law of the statistic itself, where the question asks yes or no of it.
pub(super) fn whole_law(answer: &Answer) -> &Outcome {
    answer.event.as_ref().map_or(&answer.outcome, |event| &event.underlying)
}

pub(super) fn exact_law(answer: &Answer, setting: impl std::fmt::Display) -> Result<&Law> {
    let message = || format!("{setting} needs an exact answer; leave out {METHOD}");
    answer.outcome.law().ok_or_else(|| Error::bad_input(message()))
}

/// Refuses a claim that needs one value, where a joint law has several.
pub(super) fn refuse_joint(answer: &Answer) -> Result<()> {
    let message = "a joint law has no mean, variance or tail; give chances or counts in a table \
                   with a column for each value, or ask about one of the values";
    answer.description.coding.as_ref().map_or(Ok(()), |_| Err(Error::bad_input(message)))
}
