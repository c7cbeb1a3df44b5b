//! Turning the keys of a table into values of the law that was asked for.

use std::borrow::Cow;

use num_traits::Zero;

use super::arithmetic::as_whole;
use super::asked::{self, is_about_poker, yes_or_no};
use super::key::{self, KeyForm, ROYAL_FLUSH};
use super::numeral::Number;
use super::role::Claimed;
use super::sheet::{ClaimColumn, KeyedBy, RowKey, Sheet};
use super::truth::RunningSums;
use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::input::{counted, fold, quoted};
use crate::joint::Coding;
use crate::setting::{AT_LEAST, AT_MOST};

/// A table about one answer, with each key as the answer's outcome numbers its values.
pub(super) fn bind<'a>(sheet: &'a Sheet, answer: &Answer) -> Result<Cow<'a, Sheet>> {
    if let Some(coding) = &answer.description.coding {
        return joint(sheet, coding, answer).map(Cow::Owned);
    }
    let (heading, statistic) = (&sheet.key_heading, asked::statistic(answer));
    if asked::names_other_rank(statistic, heading) {
        return Err(misnamed(sheet, heading, statistic));
    }
    if let Some(sample) = sample(sheet, answer)? {
        return Ok(Cow::Owned(sample));
    }
    let mut sheet = Cow::Borrowed(sheet);
    while let Some(place) = ways_column(&sheet, answer) {
        sheet.to_mut().columns[place].role = Claimed::Ways;
    }
    // The one row `Straight flush` of that question is the chance of any.
    if let [key @ RowKey { form: KeyForm::Name, line, .. }] = &sheet.keys[..]
        && answer.description.kind == "straight-flush"
        && key::single(&key.values) == Some(ROYAL_FLUSH - 1)
    {
        sheet.to_mut().keys =
            vec![RowKey { line: *line, values: 1..=i64::MAX, form: KeyForm::Event }];
    }
    let is_running = sheet.columns.iter().any(|it| fold(&it.heading).starts_with("cum"));
    for key in &sheet.keys {
        let fault = match key.form {
            KeyForm::Name if !is_about_poker(answer) => {
                "the row names a poker hand, and the question is not `poker()`; give its value"
            }
            KeyForm::Name if *key.values.start() == ROYAL_FLUSH => {
                "`poker()` counts a royal flush as a straight flush; add this row to that one"
            }
            KeyForm::Name if is_running => {
                "for poker hands `cumulative` may go either way; head it `at least` or `at most`"
            }
            KeyForm::YesNo if !answer.is_yes_no() => {
                "the row is for yes or no, and the question asks for a number; give its value"
            }
            KeyForm::List(_) => {
                "the row has several values, and the question has one; give that one"
            }
            _ => continue,
        };
        return Err(sheet.error_at(key.line, fault));
    }
    let is_event = |key: &RowKey| matches!(key.form, KeyForm::Event | KeyForm::Name);
    // Under `aces` a 1 is one ace, though under `ace` it may be a yes.
    let is_counted = heading.ends_with(['s', 'S', ')'])
        && asked::is_one_count(statistic)
        && asked::names(statistic, heading);
    match answer.is_yes_no() && (is_counted || sheet.keys.iter().any(is_event)) {
        true => events(&sheet, answer).map(Cow::Owned),
        false => Ok(sheet),
    }
}

/// A column of combinations, or of counts of poker hands, that is part of a table of ways. It is no
/// sample with its zeros left out.
fn ways_column(sheet: &Sheet, answer: &Answer) -> Option<usize> {
    let sums = RunningSums::new(&answer.outcome);
    let is_ways = |(key, count): (&RowKey, Option<Number>)| {
        let ways = Some(sums.ways(&key.values)).filter(|ways| !ways.is_zero());
        count.zip(ways).is_some_and(|(count, ways)| as_whole(&count.shown) == Some(ways.into()))
    };
    let has_names = sheet.keys.iter().all(|key| key.form == KeyForm::Name);
    let holds_ways = |column: &ClaimColumn| {
        let counts = || sheet.numbers(column, &column.role);
        column.role == Claimed::Count
            && (has_names || fold(&column.heading).contains("comb"))
            && !column.is_sampled
            && counts().is_ok_and(|it| sheet.keys.iter().zip(it).all(is_ways))
    };
    let rows = sheet.keys.iter().map(|key| &key.values);
    let may_be_ways = answer.outcome.law().is_some() && sheet.keys.len() > 1;
    let place = may_be_ways.then(|| sheet.columns.iter().position(holds_ways))?;
    place.filter(|_| !key::uncovered(&answer.outcome.values(), rows).is_empty())
}

/// Rows such as `P(X>=2)` are about the statistic, and must be the question's yes or its no.
fn events(sheet: &Sheet, answer: &Answer) -> Result<Sheet> {
    let mut bound = sheet.clone();
    for key in bound.keys.iter_mut().filter(|key| key.form != KeyForm::YesNo) {
        let side = yes_or_no(answer, &key.values);
        let side = side.ok_or_else(|| sheet.error_at(key.line, neither_side(key)))?;
        (key.values, key.form) = (side..=side, KeyForm::YesNo);
    }
    bound.facts.beside_chance();
    bound.keyed_by = KeyedBy::Value;
    Ok(bound)
}

pub(super) fn neither_side(key: &RowKey) -> String {
    format!(
        "a yes/no question has only the values 0 and 1, and {} is neither its yes nor its no; to \
         check the whole law, ask for the number with no comparison, {AT_LEAST} or {AT_MOST}",
        key::label(&key.values)
    )
}

/// A bare list is a sample if its numbers are values of the law, and cannot be its counts.
fn sample(sheet: &Sheet, answer: &Answer) -> Result<Option<Sheet>> {
    let Some(outcomes) = sheet.bare_list() else { return Ok(None) };
    let values = answer.outcome.values();
    let strays = outcomes.iter().filter(|it| values.binary_search(it).is_err()).count();
    if 10 * strays > outcomes.len() || outcomes.len() < 2 {
        return Ok(None);
    }
    let used = outcomes.iter().rposition(|&outcome| outcome != 0).map_or(0, |last| last + 1);
    let may_be_counts = outcomes.len() == values.len()
        || (used <= values.len()
            && (strays > 0 || outcomes.len() < values.len() && values[0] == 0));
    if !may_be_counts {
        return Ok(Some(Sheet::tallied(sheet.facts.clone(), outcomes)));
    }
    // A lone 1 among zeros is a certain value.
    if strays > 0 || outcomes.iter().filter(|&&outcome| outcome != 0).eq([&1]) {
        return Ok(None);
    }
    Err(sheet.error(
        "its numbers may be the outcomes of deals, or a count for each value; put `value` above \
         outcomes, or each value before its count",
    ))
}

fn joint(sheet: &Sheet, coding: &Coding, answer: &Answer) -> Result<Sheet> {
    let is_by_row = |role: &Claimed| {
        [Claimed::Unknown, Claimed::CHANCE, Claimed::Count, Claimed::Ways].contains(role)
    };
    if !sheet.facts.claims.is_empty() || !sheet.columns.iter().all(|it| is_by_row(&it.role)) {
        asked::refuse_joint(answer).map_err(|error| error.within(&sheet.facts.name))?;
    }
    let width = coding.digits.len();
    let columns = if sheet.key_columns.len() == width { &sheet.key_columns[..] } else { &[] };
    let headings: Vec<&str> = match columns {
        [] => listed(&sheet.key_heading),
        _ => columns.iter().map(|column| &*column.0).collect(),
    };
    let order = match headings.len() == width {
        true => value_order(sheet, &headings, coding)?,
        false => (0..width).collect(),
    };
    let mut bound = Sheet { keyed_by: KeyedBy::Value, ..sheet.clone() };
    bound.names.coding = Some(coding.clone());
    for (row, key) in bound.keys.iter_mut().enumerate() {
        let values: Vec<i64> = match &key.form {
            _ if !columns.is_empty() => columns.iter().map(|column| column.1[row]).collect(),
            KeyForm::List(values) => values.to_vec(),
            // The shape `4-4` reads as a range.
            KeyForm::Event if coding.is_shape && key::single(&key.values).is_some() => {
                vec![*key.values.start(); 2]
            }
            _ => Vec::new(),
        };
        if values.len() != width {
            let values = counted(width, "value");
            let example = if coding.is_shape { "4-4-3-2" } else { "(2, 1)" };
            let advice = format!("give a headed column for each, or write them like `{example}`");
            return Err(sheet.error_at(key.line, format!("each row needs {values}; {advice}")));
        }
        let values: Vec<i64> = order.iter().map(|&place| values[place]).collect();
        if coding.is_shape && !values.is_sorted_by(|one, next| one >= next) {
            let message = "a shape has its longest suit first; add up the rows of each shape";
            return Err(sheet.error_at(key.line, message));
        }
        let code = bound.names.code(coding, values);
        (key.values, key.form) = (code..=code, KeyForm::Bare);
    }
    bound.unread.retain(|heading| columns.iter().all(|column| column.0 != *heading));
    if !columns.is_empty() {
        bound.key_heading = Vec::from_iter(order.iter().map(|&it| headings[it])).join(", ");
    }
    Ok(bound)
}

/// The parts of a heading such as `(aces, kings)`.
fn listed(heading: &str) -> Vec<&str> {
    let inside = heading.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
    inside.unwrap_or(heading).split(',').map(str::trim).collect()
}

/// The place of each value among the headings: the one that names it, or else its own.
fn value_order(sheet: &Sheet, headings: &[&str], coding: &Coding) -> Result<Vec<usize>> {
    let digits = &coding.digits;
    let is_named =
        |place: usize, digit: usize| asked::mentions(&digits[digit].name, headings[place]);
    let mut order: Vec<usize> = (0..digits.len()).collect();
    for digit in 0..digits.len() {
        let is_free =
            |&place: &usize| !is_named(order[place], place) && is_named(order[place], digit);
        if let Some(place) = (0..order.len()).find(is_free) {
            order.swap(digit, place);
        }
    }
    for (digit, &place) in order.iter().enumerate() {
        let (heading, name) = (headings[place], &digits[digit].name);
        let is_plain = heading.chars().all(|it| it.is_alphanumeric() || " _".contains(it))
            && !sheet.facts.doubts.iter().any(|doubt| doubt.label == heading);
        // A count of one thing has a name, so any other word is for something else.
        let is_blank = heading.ends_with(char::is_numeric)
            || heading.chars().count() == 1 && !"JQKA".contains(heading);
        if !(is_named(place, digit) || is_plain && (is_blank || !asked::is_one_count(name))) {
            return Err(misnamed(sheet, heading, name));
        }
    }
    Ok(order)
}

fn misnamed(sheet: &Sheet, heading: &str, name: &str) -> Error {
    let (heading, name) = (quoted(heading), quoted(name));
    sheet.error(format!("the column {heading} is not {name}; head it so, if it is"))
}
