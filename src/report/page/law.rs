//! The page of one answer: its headline, then a row for each value.

use num_rational::BigRational;

use super::{Column, FEW_ROWS, Page, Table, confirmation, headline};
use crate::answer::Answer;
use crate::number::{Rounding, compare, scientific};
use crate::outcome::{Outcome, Quantity, Row};
use crate::report::numerals::{self, figure, precisely};
use crate::report::{Style, unreduced, wording};

/// The width that a terminal has left for the ways and the fractions together.
const ROOM_FOR_EXACT: usize = 26;
const LONGEST_WAYS: usize = 15;
/// A tail is negligible below one unit in this place, or in a later one that is shown.
const NEGLIGIBLE_PLACES: u32 = 8;
const POKER_CATEGORIES: &str = "0 is a high card, 1 a pair, 2 two pairs, 3 three of a kind, \
    4 a straight, 5 a flush, 6 a full house, 7 four of a kind and 8 a straight flush.";

pub(super) fn add(page: &mut Page, answer: &Answer, style: &Style) {
    page.facts(headline::answer(answer, style));
    page.facts(headline::total(answer, style));
    page.facts(headline::provenance(std::slice::from_ref(answer), style));

    let all = unreduced::rows(&answer.outcome);
    let [low, rows, high] =
        if style.full { [&[], &all[..], &[]] } else { trim(&all, style.digits) };
    let mut left_out: Vec<_> = [low, high].iter().filter_map(|tail| name(answer, tail)).collect();

    let mut columns = vec![values(answer, rows.iter().map(|row| row.value))];
    if answer.outcome.law().is_some() && !style.full {
        columns.extend(short_exact_columns(answer, rows, &mut left_out));
    }
    columns.extend(decimal_columns(answer, rows, style.digits));
    page.table(Table::new(columns).with_bars(rows.iter().map(|row| row.probability.approximate())));
    if style.full {
        page.table(full_table(answer, rows, style.digits));
    }
    if answer.description.quantity == "poker()" && !answer.is_yes_no() {
        page.note(POKER_CATEGORIES);
    }
    page.left_out(&left_out);
    confirmation::add_simulated_law(page, answer, rows, style);
}

pub(super) fn values(answer: &Answer, values: impl Iterator<Item = i64>) -> Column {
    let heading = if answer.is_yes_no() { "answer" } else { answer.description.column };
    Column::figures(heading, values.map(|value| wording::value(answer, value)))
}

/// The negligible low tail, the rows to show, and the negligible high tail.
fn trim(rows: &[Row], places: u32) -> [&[Row]; 3] {
    if rows.len() <= FEW_ROWS {
        return [&[], rows, &[]];
    }
    let unit = num_bigint::BigInt::from(10).pow(places.max(NEGLIGIBLE_PLACES));
    let almost_one = BigRational::new_raw(&unit - 1, unit.clone());
    let negligible = BigRational::new_raw(1.into(), unit);
    let start =
        rows[1..].partition_point(|row| compare(span(&row.at_least)[0], &almost_one).is_gt());
    let end = rows.partition_point(|row| compare(span(&row.at_least)[1], &negligible).is_ge());
    let end = end.max(start + 1);
    [&rows[..start], &rows[start..end], &rows[end..]]
}

/// The least and the most that a chance can be.
fn span(chance: &Quantity) -> [&BigRational; 2] {
    match chance {
        Quantity::Exact(value) => [value, value],
        Quantity::Enclosed(bounds) | Quantity::Estimated { interval: bounds, .. } => {
            [&bounds.lower, &bounds.upper]
        }
    }
}

/// "peak 1 to 40 (chance 3.10e-10)".
fn name(answer: &Answer, tail: &[Row]) -> Option<String> {
    let (first, last) = (tail.first()?.value, tail.last()?.value);
    let values = if first == last { first.to_string() } else { format!("{first} to {last}") };
    let chance = match answer.outcome.chance(first..=last) {
        Quantity::Enclosed(bounds) => {
            format!("at most {}", scientific(&bounds.upper, 2, Rounding::Up))
        }
        chance => figure(&chance, 0),
    };
    Some(format!("{} {values} (chance {chance})", answer.description.column))
}

fn short_exact_columns(answer: &Answer, rows: &[Row], left_out: &mut Vec<String>) -> Vec<Column> {
    let ways = Column::if_short("ways", ways(answer, rows), LONGEST_WAYS);
    let taken = ways.iter().flat_map(|ways| &ways.cells).map(String::len).max().unwrap_or(0);
    let fractions = rows.iter().map(|row| precisely(&row.probability, 0));
    let fractions = Column::if_short("fraction", fractions, ROOM_FOR_EXACT - taken);
    match (&ways, &fractions) {
        (Some(_), Some(_)) => {}
        (Some(_), None) => left_out.insert(0, "long fractions".into()),
        (None, Some(_)) => left_out.insert(0, "the ways, which are long".into()),
        (None, None) => left_out.insert(0, "the ways and fractions, which are long".into()),
    }
    ways.into_iter().chain(fractions).collect()
}

/// Empty where the ways count no cases.
fn ways(answer: &Answer, rows: &[Row]) -> impl Iterator<Item = String> {
    let ways = |row: &Row| answer.description.cases.and(row.ways.as_ref()).map(ToString::to_string);
    rows.iter().map(move |row| ways(row).unwrap_or_default())
}

fn decimal_columns(answer: &Answer, rows: &[Row], places: u32) -> Vec<Column> {
    let chances = || rows.iter().map(|row| &row.probability);
    let mut columns = match &answer.outcome {
        Outcome::Estimated(sample) => vec![
            Column::figures("seen", rows.iter().map(|row| sample.count(row.value))),
            Column::decimals("estimate", chances(), places),
            precise_column("", chances(), places),
        ],
        _ => vec![Column::decimals("chance", chances(), places)],
    };
    if !answer.is_yes_no() {
        columns.push(Column::decimals("at least", rows.iter().map(|row| &row.at_least), places));
    }
    if !matches!(answer.outcome, Outcome::Estimated(_)) {
        columns.push(one_in(chances()));
    }
    columns
}

pub(super) fn one_in<'a>(chances: impl Iterator<Item = &'a Quantity>) -> Column {
    Column::figures("1 in", chances.map(|chance| numerals::one_in(chance).unwrap_or_default()))
}

fn full_table(answer: &Answer, rows: &[Row], places: u32) -> Table {
    let mut columns = vec![
        values(answer, rows.iter().map(|row| row.value)),
        Column::figures("ways", ways(answer, rows)),
        precise_column("chance", rows.iter().map(|row| &row.probability), places),
    ];
    if !answer.is_yes_no() {
        columns.push(precise_column("at least", rows.iter().map(|row| &row.at_least), places));
    }
    Table::new(columns)
}

/// Fractions, proved bounds or confidence intervals, headed by what they are and whose.
pub(super) fn precise_column<'a>(
    subject: &str,
    quantities: impl Iterator<Item = &'a Quantity>,
    places: u32,
) -> Column {
    let mut quantities = quantities.peekable();
    let form = quantities.peek().map(|first| wording::precise_form(first)).unwrap_or_default();
    let heading = if subject.is_empty() { form } else { format!("{subject} ({form})") };
    Column::figures(&heading, quantities.map(|quantity| precisely(quantity, places)))
}
