//! What a simulation and a second method say of the answers.

use std::collections::BTreeSet;

use super::law::{precise_column, values};
use super::range::sizes;
use super::{Column, Fact, Page, Table};
use crate::answer::{Answer, Simulation};
use crate::outcome::{Quantity, Row, Sample};
use crate::report::{Style, numerals, wording};

pub(super) fn cross_check(answers: &[Answer]) -> Option<Fact> {
    let checks = || answers.iter().filter_map(|answer| answer.cross_check.as_ref());
    checks().next()?;
    let methods = wording::distinct(checks().map(|check| match check.modulus {
        Some(prime) => format!("{} (modulo the prime {prime})", check.method),
        None => check.method.to_string(),
    }));
    let methods = methods.join(" and ");
    let differs = |answer: &Answer| answer.cross_check.as_ref().is_some_and(|check| !check.agrees);
    let verdict = match failures(answers, differs) {
        Some(place) => format!("DIFFERS{place}, by {methods}; do not trust this answer"),
        None => format!("agrees on the whole law, by {methods}"),
    };
    Some(Fact::words("Cross-check", verdict))
}

pub(super) fn simulation(answers: &[Answer]) -> Option<Fact> {
    let p_values = answers.iter().filter_map(|answer| answer.simulation.as_ref());
    let least = p_values.map(|simulation| simulation.p_value).reduce(f64::min)?;
    let name = if answers.len() > 1 { "least p" } else { "p" };
    let p = format!("{name} = {}", numerals::p_value(least));
    let law = if answers[0].outcome.law().is_some() { "the exact law" } else { "the bounds" };
    let fails =
        |answer: &Answer| answer.simulation.as_ref().is_some_and(|run| !run.is_consistent());
    let verdict = match failures(answers, fails) {
        Some(place) => format!("DISAGREES with {law}{place} ({p}); do not trust this answer"),
        None => format!("consistent with {law} ({p})"),
    };
    Some(Fact::figures("Simulation", verdict))
}

/// If any answer fails: " at n = 3, 5" for a range, and nothing more for one answer.
fn failures(answers: &[Answer], fails: impl Fn(&Answer) -> bool) -> Option<String> {
    let failed: Vec<_> = answers.iter().filter(|answer| fails(answer)).map(wording::size).collect();
    match (answers.len(), failed.len()) {
        (_, 0) => None,
        (1, _) => Some(String::new()),
        _ => Some(format!(" at n = {}", failed.join(", "))),
    }
}

/// A row for each value in `shown`, and for any other that came up.
pub(super) fn add_simulated_law(page: &mut Page, answer: &Answer, shown: &[Row], style: &Style) {
    let Some(Simulation { sample, .. }) = &answer.simulation else { return };
    let seen = sample.counts().map(|(value, _)| value);
    let listed: BTreeSet<i64> = shown.iter().map(|row| row.value).chain(seen).collect();
    let chance = |&value: &i64| match shown.binary_search_by_key(&value, |row| row.value) {
        Ok(index) => shown[index].probability.clone(),
        Err(_) => answer.outcome.chance(value..=value),
    };
    let chances: Vec<_> = listed.iter().map(chance).collect();
    let shares: Vec<_> = listed.iter().map(|&value| sample.share_of(sample.count(value))).collect();
    page.heading(&heading(sample, ""));
    page.table(Table::new([
        values(answer, listed.iter().copied()),
        Column::decimals(truth(answer), &chances, style.digits),
        Column::figures("seen", listed.iter().map(|&value| sample.count(value))),
        Column::decimals("observed", &shares, style.digits),
        precise_column("", shares.iter(), style.digits),
    ]));
    page.facts(simulation(std::slice::from_ref(answer)));
}

pub(super) fn add_simulated_range(
    page: &mut Page,
    answers: &[Answer],
    means: &[Quantity],
    style: &Style,
) {
    let runs: Option<Vec<_>> = answers.iter().map(|answer| answer.simulation.as_ref()).collect();
    let Some(runs) = runs else { return };
    let observed: Vec<_> = runs.iter().map(|run| run.sample.mean()).collect();
    page.heading(&heading(&runs[0].sample, " for each n"));
    page.table(Table::new([
        sizes(answers),
        Column::decimals(truth(&answers[0]), means, style.digits),
        Column::decimals("observed", &observed, style.digits),
        precise_column("", observed.iter(), style.digits),
        Column::figures("p", runs.iter().map(|run| numerals::p_value(run.p_value))),
    ]));
    page.facts(simulation(answers));
}

fn heading(sample: &Sample, scope: &str) -> String {
    format!("Simulation of {}{scope}, seed {}", wording::deals(sample.trials()), sample.seed())
}

fn truth(answer: &Answer) -> &'static str {
    if answer.outcome.law().is_some() { "exact" } else { "certified" }
}
