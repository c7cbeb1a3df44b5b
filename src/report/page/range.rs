//! The page of a range: a row for each size.

use super::law::{one_in, precise_column};
use super::{Column, Page, Table, confirmation, headline};
use crate::answer::Answer;
use crate::outcome::{Outcome, Quantity};
use crate::report::{Style, numerals, unreduced, wording};

/// The width that a terminal has left for the fractions.
const LONGEST_FRACTION: usize = 39;
/// The same, beside one more column.
const LONGEST_FRACTION_BESIDE_CHANCES: usize = 26;

pub(super) fn add(page: &mut Page, answers: &[Answer], style: &Style) {
    let (first, places) = (&answers[0], style.digits);
    let subject = if first.is_yes_no() { "chance" } else { "mean" };
    let means: Vec<_> = answers.iter().map(|answer| unreduced::mean(&answer.outcome)).collect();
    let variances: Vec<_> = (answers.iter().filter(|answer| !answer.is_yes_no()))
        .map(|answer| unreduced::variance(&answer.outcome))
        .collect();

    let heading = match first.outcome {
        Outcome::Estimated(_) => &format!("estimated {subject}"),
        _ => subject,
    };
    let mut columns = vec![sizes(answers), Column::decimals(heading, &means, places)];
    let beside = (!style.full).then(|| beside_the_mean(first, &means, places));
    let is_shortened = matches!(beside, Some(None));
    columns.extend(beside.flatten());
    columns.extend(chance_columns(answers, &means, places));
    columns.push(Column::decimals("variance", &variances, places));
    page.table(Table::new(columns).with_bars(means.iter().map(Quantity::approximate)));
    if style.full {
        page.table(Table::new([
            sizes(answers),
            precise_column(subject, means.iter(), places),
            precise_column("variance", variances.iter(), places),
        ]));
    }
    if is_shortened {
        page.left_out(&["long fractions".into()]);
    }
    page.facts(headline::provenance(answers, style));
    confirmation::add_simulated_range(page, answers, &means, style);
}

pub(super) fn sizes(answers: &[Answer]) -> Column {
    Column::figures("n", answers.iter().map(wording::size))
}

/// Bounds, intervals, or fractions if they are short.
fn beside_the_mean(first: &Answer, means: &[Quantity], places: u32) -> Option<Column> {
    if first.outcome.law().is_none() {
        return Some(precise_column("", means.iter(), places));
    }
    let has_chances = first.is_yes_no() || first.description.leads_with_at_least_one;
    let most = if has_chances { LONGEST_FRACTION_BESIDE_CHANCES } else { LONGEST_FRACTION };
    Column::if_short("fraction", means.iter().map(|mean| numerals::precisely(mean, 0)), most)
}

fn chance_columns(answers: &[Answer], means: &[Quantity], places: u32) -> Vec<Column> {
    if answers[0].is_yes_no() {
        let percentages = means.iter().map(|chance| numerals::percentage(chance, places));
        return vec![Column::figures("percent", percentages), one_in(means.iter())];
    }
    let leading = answers.iter().filter(|answer| answer.description.leads_with_at_least_one);
    let chances: Vec<_> = leading.map(|answer| answer.outcome.chance(1..=i64::MAX)).collect();
    vec![Column::decimals("at least one", &chances, places)]
}
