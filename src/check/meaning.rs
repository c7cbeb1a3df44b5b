//! What a table claims: means by size, chances by value, or counts.
//!
//! The header, the question and the numbers decide, in that order. Nothing is guessed.

use super::arithmetic::whole;
use super::bind::neither_side;
use super::criteria::Criteria;
use super::key::{self, KeyForm, Values};
use super::numeral::{Figure, Mark, Number};
use super::prose;
use super::role::Claimed;
use super::sheet::{ClaimColumn, KeyedBy, RowKey, Sheet};
use crate::answer::Answer;
use crate::error::Result;
use crate::input::{fold, quoted};
use crate::number::{compare, to_f64};
use crate::setting::TERM;

/// The sizes that a heading calls by name. Any heading will do for the draw or the values.
const NAMED_SIZES: [&str; 5] = ["ranks", "suits", "packs", "copies", "level"];

pub(super) enum SheetKind<'a> {
    /// For each row, the answer that it is about.
    BySize(Vec<&'a Answer>),
    ByValue,
    Counts(&'a Answer, &'a ClaimColumn),
}

pub(super) fn of<'a>(
    sheet: &'a Sheet,
    answers: &'a [Answer],
    criteria: &Criteria,
) -> Result<SheetKind<'a>> {
    let ([answer], None) = (answers, criteria.term) else { return by_size(sheet, answers) };
    let find = |is_wanted: fn(&Claimed) -> bool| {
        sheet.columns.iter().find(|column| is_wanted(&column.role))
    };
    let (ways, counts) =
        (find(|role| *role == Claimed::Ways), find(|role| *role == Claimed::Count));
    let has_chances = find(Claimed::is_row_chance).is_some();
    let has_means = sheet.keyed_by != KeyedBy::Value && find(Claimed::is_mean).is_some();
    let is_chance_of_yes = || has_chances && answer.is_yes_no() && !is_possible(sheet, answer);
    let is_by_size = sheet.keyed_by == KeyedBy::Size
        || is_own_size(sheet, answer) && (has_means || is_chance_of_yes());
    let meaning = match (ways, counts) {
        (Some(column), _) if criteria.exhaustive => SheetKind::Counts(answer, column),
        (Some(_), _) => SheetKind::ByValue,
        (None, Some(column)) => SheetKind::Counts(answer, column),
        _ if is_by_size => return by_size(sheet, answers),
        _ if has_chances => SheetKind::ByValue,
        _ if sheet.columns[0].role == Claimed::Unknown => {
            return unheaded(sheet, answers, criteria);
        }
        _ => return by_size(sheet, answers),
    };
    suit_values(sheet, answer).map(|()| meaning)
}

/// Whether the only row is keyed by the size that was asked for.
fn is_own_size(sheet: &Sheet, answer: &Answer) -> bool {
    let size = answer.size().map(i64::from).filter(|_| sheet.names.coding.is_none());
    matches!(&sheet.keys[..], [only] if size.is_some() && key::single(&only.values) == size)
}

/// Whether any row is about a value that can occur.
fn is_possible(sheet: &Sheet, answer: &Answer) -> bool {
    let values = answer.outcome.values();
    key::uncovered(&values, sheet.keys.iter().map(|key| &key.values)).len() < values.len()
}

fn by_size<'a>(sheet: &Sheet, answers: &'a [Answer]) -> Result<SheetKind<'a>> {
    let is_by_value = |column: &ClaimColumn| matches!(column.role, Claimed::Count | Claimed::Ways);
    let has_means = sheet.columns.iter().any(|column| column.role.is_mean());
    if !has_means && (sheet.keyed_by == KeyedBy::Value || sheet.columns.iter().all(is_by_value)) {
        return Err(sheet.error(format!(
            "its rows are the values of one law, where a range or {TERM} needs a row for each \
             size; ask for one size, with no {TERM}"
        )));
    }
    let name = answers[0].description.size.map_or("", |size| size.name);
    let heading = fold(&sheet.key_heading).replace("decks", "packs");
    let is_other = |one: &str, other: &str| {
        NAMED_SIZES.contains(&one)
            && one != other
            && (NAMED_SIZES.contains(&other) || ["draw", "cards", "values"].contains(&other))
    };
    // The values of piles are ranks.
    let is_same = name == "values" && heading == "ranks";
    if !is_same && (is_other(name, &heading) || is_other(&heading, name)) {
        let message = format!(
            "its rows go by {}, and the question's by {name}; ask for that range",
            quoted(&sheet.key_heading)
        );
        return Err(sheet.error(message));
    }
    let is_size = |key: &&RowKey| match key.form {
        KeyForm::Level => name == "level",
        KeyForm::Event => key::single(&key.values).is_none(),
        ref form => *form == KeyForm::Bare,
    };
    if let Some(key) = sheet.keys.iter().find(|key| !is_size(key)) {
        return Err(sheet.error_at(
            key.line,
            "the row is for no size of the question; put a size before its number",
        ));
    }
    if sheet.keyed_by == KeyedBy::Position {
        if sheet.keys.len() != answers.len() {
            return Err(unkeyed(sheet));
        }
        return Ok(SheetKind::BySize(answers.iter().collect()));
    }
    let sized = answers.iter().filter_map(|answer| Some((i64::from(answer.size()?), answer)));
    let sized: std::collections::BTreeMap<i64, &Answer> = sized.collect();
    let answer = |key: &RowKey| {
        key::single(&key.values).and_then(|size| sized.get(&size).copied()).ok_or_else(|| {
            let asked = prose::runs(&sized.keys().copied().collect::<Vec<_>>());
            let label = key::label(&key.values);
            let message = match sized.len() {
                0 => "the rows are by size, and this question has none; check one number".into(),
                _ => format!(
                    "n = {label} is outside the sizes asked for ({asked}); \
                     ask for a range that holds every row, or remove the row"
                ),
            };
            sheet.error_at(key.line, message)
        })
    };
    Ok(SheetKind::BySize(sheet.keys.iter().map(answer).collect::<Result<_>>()?))
}

fn unkeyed(sheet: &Sheet) -> crate::Error {
    sheet.error(format!(
        "it lists {} numbers with nothing to say which size or value each is for; \
         put that before each number",
        sheet.keys.len()
    ))
}

/// One question, and one column with no telling heading.
fn unheaded<'a>(
    sheet: &'a Sheet,
    answers: &'a [Answer],
    criteria: &Criteria,
) -> Result<SheetKind<'a>> {
    let (answer, column) = (&answers[0], &sheet.columns[0]);
    let is_chance = |figure: &Figure| figure.readings().iter().any(|number| number.is_chance());
    let (counts, chances) = (column.may_be_counts(), column.figures().all(is_chance));
    let ambiguous = |choices: &str| sheet.error(format!("its numbers may be {choices}"));
    if is_own_size(sheet, answer) && sheet.keyed_by != KeyedBy::Value {
        if is_possible(sheet, answer) && (counts || chances) {
            return Err(ambiguous(
                "the mean at that size, or the chance or count of that value; \
                 add a header such as `n,mean` or `value,probability`",
            ));
        }
        return by_size(sheet, answers);
    }
    suit_values(sheet, answer)?;
    if counts && is_swapped(sheet, answer) {
        return Err(ambiguous("counts before their values; add a header such as `count,value`"));
    }
    if counts && may_be_decimals(sheet, column) {
        return Err(ambiguous(
            "counts with marks between thousands, or decimals; \
             add a header such as `value,count` or `value,percent`",
        ));
    }
    // `1.0` beside zeros is a certain value, and `1` is one deal.
    let sum: f64 = column.figures().map(|cell| to_f64(&cell.by(Mark::Point).shown)).sum();
    let is_for_chances = criteria.tolerance.is_some()
        || criteria.claim_trials.is_some()
        || column.figures().any(|cell| cell.text().contains(['.', ',']));
    let is_certain = chances && (sum == 0.0 || sum == 1.0 && is_for_chances);
    match (counts, chances) {
        (true, _) if !is_certain || criteria.exhaustive || criteria.alpha.is_some() => {
            Ok(SheetKind::Counts(answer, column))
        }
        (_, true) => Ok(SheetKind::ByValue),
        _ => Err(neither(sheet, column)),
    }
}

/// As `uniq -c` prints them.
fn is_swapped(sheet: &Sheet, answer: &Answer) -> bool {
    let values = answer.outcome.values();
    let is_value = |figure: &Figure| {
        let value = key::read(figure.text()).as_ref().and_then(key::single);
        value.is_some_and(|value| values.binary_search(&value).is_ok())
    };
    let is_stray =
        |row: &Values| key::single(row).is_some_and(|value| values.binary_search(&value).is_err());
    let strays = sheet.keys.iter().filter(|key| is_stray(&key.values)).count();
    sheet.keyed_by == KeyedBy::Either
        && 2 * strays > sheet.keys.len()
        && sheet.columns[0].figures().all(is_value)
}

/// `68,743` and `31,257` may be percentages, and a point parts thousands only where it is foreign.
fn may_be_decimals(sheet: &Sheet, column: &ClaimColumn) -> bool {
    let open: Vec<&Figure> =
        column.figures().filter(|figure| figure.readings().len() > 1).collect();
    let has_points = open.iter().any(|figure| figure.text().contains('.'));
    let decimal = if has_points { Mark::Point } else { Mark::Comma };
    let sum: f64 = column.figures().map(|figure| to_f64(&figure.by(decimal).shown)).sum();
    let is_percent =
        (sum - 100.0).abs() < 0.5 || open.len() == column.figures().count() && sum < 100.0;
    !open.is_empty()
        && sheet.mark().is_none()
        && (is_percent || (has_points && !sheet.has_semicolons))
}

fn neither(sheet: &Sheet, column: &ClaimColumn) -> crate::Error {
    let is_large = |figure: &&Figure| compare(&figure.readings()[0].value(), &whole(1)).is_gt();
    let is_odd = |figure: &&Figure| !figure.readings().iter().any(Number::is_count);
    let odd = || column.figures().filter(is_odd);
    let example = odd().find(is_large).or(odd().next()).map_or("", Figure::text);
    sheet.error(format!(
        "with {} its numbers are neither all counts nor all chances; for percentages add `%` to \
         them or to the header, and for means by n ask for their range",
        quoted(example)
    ))
}

/// Refuses rows that cannot be the values of this answer's law.
fn suit_values(sheet: &Sheet, answer: &Answer) -> Result<()> {
    // A longer list than the law has values may as well be the deals themselves.
    let values = answer.outcome.values();
    let is_from_zero =
        sheet.keys.len() <= values.len() && (0..).zip(values).all(|(place, value)| place == value);
    if sheet.keyed_by == KeyedBy::Position && !is_from_zero {
        return Err(unkeyed(sheet));
    }
    let is_beyond = |key: &&RowKey| *key.values.start() > 1 || *key.values.end() < 0;
    if let Some(key) = sheet.keys.iter().find(is_beyond).filter(|_| answer.is_yes_no()) {
        return Err(sheet.error_at(key.line, neither_side(key)));
    }
    match sheet.keys.iter().find(|key| key.form == KeyForm::Level) {
        Some(key) => {
            Err(sheet.error_at(key.line, "the row is for a level; ask for a range of levels"))
        }
        None => Ok(()),
    }
}

/// The role in which a column is read, where it has none of its own.
pub(super) fn role(column: &ClaimColumn, by_size: bool, criteria: &Criteria) -> Claimed {
    match (&column.role, criteria.term) {
        (role, Some(term)) if *role == Claimed::Unknown || role.is_mean() => Claimed::Term(term),
        (Claimed::Unknown, None) if by_size => Claimed::Mean,
        (Claimed::Unknown, None) => Claimed::CHANCE,
        (role, _) => role.clone(),
    }
}
