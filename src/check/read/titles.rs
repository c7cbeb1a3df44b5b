//! Titles, footers and settings, which must not change what the numbers beside them claim.

use indexmap::IndexSet;
use lazy_regex::regex_remove_all;

use super::cells::{ClaimFile, is_blank};
use super::label::{Label, is_qualifier};
use super::vocabulary::Lexeme::{self, *};
use crate::check::asked::Title;
use crate::check::key::{self, KeyRelation};
use crate::check::numeral::Figure;
use crate::check::role::{Claimed, Measure};
use crate::error::Result;

/// Refuses a text that alters the numbers, and gives those that only the question can settle.
pub(super) fn read(texts: &[String], has_heading: bool, file: &ClaimFile) -> Result<Vec<Title>> {
    let mut titles = Vec::new();
    for text in
        IndexSet::<&String>::from_iter(texts).into_iter().filter(|it| key::read(it).is_none())
    {
        file.meter.spend(20_000)?;
        let field = text.split_once([':', '=']).and_then(|(name, it)| field(name, it, file));
        if field.is_none() && alters(text, has_heading) {
            return Err(file.altering(text));
        }
        titles.extend(field.or_else(|| title(text, text, file)));
    }
    Ok(titles)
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
    let (label, value) = (Label::new(name), value.trim());
    let is_name = label.is(|it| *it == Claimed::Unknown) && !label.is_sampled() && !label.is_form();
    let things = regex_remove_all!("^min(?:imum)? |threshold", &label.plain);
    let words = match (value.to_lowercase().as_str(), value.parse::<u32>().is_ok()) {
        (_, true) if matches!(label.words[..], [(Is(_), _)]) => format!("chance of {name} {value}"),
        (_, true) if is_name && things != label.plain => {
            format!("chance of at least {value} {things}")
        }
        ("0", _) if label.words.iter().all(|it| it.0 == Noun) => format!("no {name}"),
        ("true" | "yes", _) => name.into(),
        ("false" | "no", _) if is_name => format!("no {name}"),
        _ if !is_name || Figure::is_number(value) || is_blank(value) => return None,
        _ => format!("{name} {value}"),
    };
    let text = format!("{name}: {value}");
    title(&words, name, file).map(|title| Title { text, ..title })
}

/// What a text says of an event or a condition. `sign` is what finds its line.
fn title(text: &str, sign: &str, file: &ClaimFile) -> Option<Title> {
    let (label, as_chance) = (Label::new(text), Label::new(&format!("chance of {text}")));
    let event = match as_chance.role {
        Some(Claimed::ChanceOf(values)) if as_chance.is_clear => Some(values),
        _ => None,
    };
    let negates = label.any(|word| matches!(word, Not | Nothing | Unequal | Lacking));
    let is_given = label.has("given condition conditional conditioned replacement");
    let has_condition = is_given || label.holds(Given) && label.holds(Chance);
    let start = label.words.iter().position(|it| is_qualifier(it.0) || matches!(it.0, Number(_)));
    let is_size = |noun: &String| noun.starts_with("in ") && label.holds(Chance);
    let is_read =
        |at, noun: &String| start.is_some_and(|it| at > it) || noun.contains('(') || is_size(noun);
    let nouns =
        (0..).zip(&label.words).filter(|(at, it)| it.0 == Noun && !is_given && is_read(*at, &it.1));
    let nouns: Vec<String> = nouns.map(|(_, (_, noun))| noun.clone()).collect();
    // With no noun it may be about anything, as `Over 1000 deals` is.
    let is_plain =
        is_given || label.plain == "complement" || label.holds(Chance) && label.any(is_qualifier);
    let says_more = negates || has_condition || event.is_some() || nouns.iter().any(is_size);
    let place = (says_more && (is_plain || !nouns.is_empty())).then(|| file.place_of(sign))?;
    Some(Title { place, text: text.into(), nouns, negates, has_condition, event })
}
