//! What the question itself settles of a claim: the words for what it counts, and its event.

use lazy_regex::{regex, regex_switch};

use super::key::{self, Values};
use crate::answer::{Answer, Field};
use crate::error::{Error, Result};
use crate::input::{fold, is_among, quoted};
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
        // `Average aces` is no wait for an ace.
        let is_other = answer.description.kind == "until"
            && !self.is_key
            && !regex!("until|within|first|wait|stop|need|card|draw|get|pos")
                .is_match(&fold(&self.label));
        if explains(answer, &self.part) && !is_greatest && !is_other {
            return Ok(());
        }
        let (label, word) = (quoted(&self.label), quoted(&self.part));
        let cause = if self.part == self.label { label } else { format!("{word} in {label}") };
        let advice = match self.is_key {
            true => {
                "head the column `value`, `at least`, `at most` or `n`, if that is what it holds \
                 of the question"
            }
            false => {
                "say what the number is of the question, like `mean`, `variance`, `count`, \
                 `probability`, `1 - P` or `P(X >= 2 | X >= 1)`, or remove it"
            }
        };
        Err(Error::bad_input(format!("{cause} is not understood; {advice}")).within(&self.place))
    }
}

pub(super) fn field<'a>(answer: &'a Answer, name: &str) -> Option<&'a str> {
    if let Field::Text(text) = answer.description.field(name)? { Some(text) } else { None }
}

/// Whether a setting of the deck or the game is that of some answer. `None` for any other field.
pub(super) fn agrees(answers: &[Answer], label: &str, text: &str) -> Option<bool> {
    let name = regex_switch!(&fold(label),
        r"^(?:n_|num_)?(?:packs|decks)$" => "packs",
        r"^copies$" => "copies",
        r"^level$" => "level",
        r"^deck.?size$" => "cards",
    )?;
    let stated = key::read(&text.trim().to_uppercase()).filter(|it| *it.start() > 0)?;
    let is_same = |answer: &Answer| match answer.description.field(name) {
        Some(Field::Number(number)) => Some(stated.contains(number)),
        Some(Field::Text(level)) => Some(key::read(level)? == stated),
        _ => (name == "level" && answer.description.kind == "straight-flush").then_some(false),
    };
    answers.iter().filter_map(is_same).max()
}

pub(super) fn squeezed(text: &str) -> String {
    fold(text).replace([' ', '_'], "").replace('≥', ">=").replace('≤', "<=")
}

/// Whether `part` is the question, or names what it counts.
pub(super) fn explains(answer: &Answer, part: &str) -> bool {
    let (part, query) = (squeezed(part), squeezed(&answer.description.quantity));
    let wrappers = if answer.description.is_condition { "p pr prob e mean" } else { "e mean" };
    let is_query = |name| [format!("{name}({query})"), format!("{name}[{query}]")].contains(&part);
    let waits_for_first = answer.description.kind == "until" && query.ends_with(">=1");
    let nouns = match answer.description.kind {
        "piles" => "peak pile max maximum open",
        "straight-flush" => "straight flush 同花顺",
        "until" => "card draw wait waitingtime stoppingtime until needed",
        _ if is_about_poker(answer) => "rank category",
        _ => "",
    };
    part == query
        || wrappers.split(' ').any(is_query)
        || nouns.split_whitespace().any(|noun| is_noun(&part, noun))
        || names(statistic(answer), &part)
        || field(answer, "deck") == Some(&part)
        || answer.size().is_some_and(|size| part == format!("in{size}cards"))
        || waits_for_first && (is_among("first position", &part) || mentions(&query, &part))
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

pub(super) fn compared(query: &str) -> Option<(&str, Values)> {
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

/// The values of the statistic that are the yes of a yes/no question, if it is one comparison.
pub(super) fn yes(answer: &Answer) -> Option<Values> {
    let event = answer.event.as_ref().map(|event| event.values.clone());
    event.or_else(|| condition(answer).map(|(_, values)| values))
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
    let most = greatest(answer);
    let ends = |values: &Values| (least.max(*values.start()), most.min(*values.end()));
    let no = match ends(&yes) {
        (start, end) if end == most => Some((least, start.saturating_sub(1))),
        (start, end) => (start == least).then_some((end + 1, most)),
    };
    [no, Some(ends(&yes))].iter().position(|it| *it == Some(ends(values))).map(|side| side as i64)
}

/// A value that the statistic cannot pass, so that `X = 2` is `X >= 2` in a hand of two.
fn greatest(answer: &Answer) -> i64 {
    let is_count = is_one_count(statistic(answer)) && field(answer, "seats").is_none();
    match answer.description.field("draw") {
        Some(&Field::Number(size)) if is_count => size,
        _ if names(statistic(answer), "poker()") => key::ROYAL_FLUSH - 1,
        _ => i64::MAX,
    }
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
