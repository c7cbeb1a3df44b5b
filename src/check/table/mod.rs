//! Judging a claimed table of means by size, or of chances by value.

mod claimed;
mod hints;

pub(super) use claimed::ClaimedTable;

use super::arithmetic::bounds;
use super::asked::exact_law;
use super::criteria::Criteria;
use super::facts::ClaimedFact;
use super::findings::{Check, Detail, NumberCheck, TableCheck, TableRow};
use super::judge::{Judgement, Target, judge};
use super::numeral::Number;
use super::verdict::Verdict;
use super::{key, prose};
use crate::answer::Answer;
use crate::budget::Meter;
use crate::error::Result;
use crate::input::quoted;
use crate::setting::TERM;
use claimed::Claims;

pub(super) fn check(table: &ClaimedTable, meter: &Meter) -> Result<Check> {
    if table.criteria.term.is_some() {
        exact_law(table.answer(0), TERM)?;
    }
    let claims = table.claims()?;
    let tests = claims.iter().flat_map(|claims| claims.numbers.iter().flatten()).count()
        + table.sheet.facts.claims.len();
    // Each number gets an equal share of alpha, so that the whole table keeps to it.
    let alpha = table.criteria.level() / tests as f64;
    let mut p_value = None::<f64>;
    let mut judge = |number: &Number, target: Target, criteria: &Criteria| {
        let Judgement { number, p_values } = judge(number, &target, criteria, alpha);
        if let Some(found) = p_values {
            p_value = Some(p_value.unwrap_or(1.0).min(found.best * tests as f64));
        }
        number
    };
    let mut rows = Vec::new();
    for row in 0..table.sheet.keys.len() {
        meter.check()?;
        let (answer, values) = (table.answer(row), table.values(row));
        let mut found = Vec::new();
        for Claims { column, role, numbers } in &claims {
            let Some(number) = &numbers[row] else { continue };
            let target = table.target(role, answer, &values).ok_or_else(|| {
                let message = format!(
                    "the answer does not settle {} here; empty the cell",
                    quoted(&column.heading)
                );
                table.sheet.error_at(table.sheet.keys[row].line, message)
            })?;
            found.push(judge(number, target, table.criteria));
        }
        let (label, list) = (table.label(row), table.sheet.names.values(&values));
        rows.extend(telling(found).map(|number| (row, TableRow { label, list, values, number })));
    }
    let facts = &table.sheet.facts;
    let (mut beside, mut left) = (Vec::new(), Vec::new());
    for fact in &facts.claims {
        let criteria = facts.criteria(fact, table.criteria);
        // Beside a range, a number does not say which size it is for.
        let target = fact.target(&table.truth, &criteria);
        match target.filter(|_| table.answers.len() == 1) {
            Some(target) => beside.push((fact, judge(&fact.number, target, &criteria))),
            None => left.push(fact.pass_over(table.answers)?),
        }
    }
    table.criteria.refuse_idle_alpha(p_value.is_some())?;
    let mut check = conclude(table, &claims, rows, &beside, p_value, meter);
    meter.check()?;
    check.notes.extend(facts.trials_hint(table.criteria).filter(|_| !check.holds));
    let columns: Vec<_> = claims.iter().map(|claims| (claims.column, &claims.role)).collect();
    let answer = table.answer(0);
    let readings = table.sheet.readings(&columns, table.by_size.is_none(), answer.is_yes_no());
    check.notes.extend(prose::readings(&[readings, facts.readings(&left, answer)].concat()));
    check.notes.extend(facts.unchecked_note(&left, table.answers, None, table.criteria)?);
    Ok(check)
}

/// Names what fails in rows whose main number holds.
fn side_note(table: &ClaimedTable, main: &Claims, rows: &[TableRow]) -> Option<String> {
    let main = table.target(&main.role, table.answer(0), &table.values(0))?.subject;
    let mut others = rows.iter().filter(|row| row.number.fails() && row.number.subject != main);
    others.next().map(|TableRow { label, number, .. }| {
        format!("In the row for {label}, it is the {} that fails.", number.subject)
    })
}

fn conclude(
    table: &ClaimedTable,
    claims: &[Claims],
    rows: Vec<(usize, TableRow)>,
    beside: &[(&ClaimedFact, NumberCheck)],
    p_value: Option<f64>,
    meter: &Meter,
) -> Check {
    let failing: Vec<usize> =
        rows.iter().filter(|(_, row)| row.number.fails()).map(|&(row, _)| row).collect();
    let rows: Vec<TableRow> = rows.into_iter().map(|(_, row)| row).collect();
    let numbers = rows.iter().map(|row| &row.number).chain(beside.iter().map(|it| &it.1));
    let is_exact = rows.iter().all(|row| row.number.verdict == Verdict::Exact);
    let verdict = NumberCheck::verdict_of_all(numbers, is_exact);
    let missing = key::uncovered(&keys_asked(table), rows.iter().map(|row| &row.values));

    let mut notes = hints::notes(table, &claims[0], &failing, meter);
    notes.extend(side_note(table, &claims[0], &rows));
    notes.extend(beside.iter().filter(|(_, number)| !number.holds).map(|(fact, number)| {
        let (called, truth) = (fact.called(number.subject), number.digits.truth.trim());
        format!("Beside the table, {called} is {} (against {truth}).", number.verdict)
    }));
    notes.extend(zeros_note(&rows));
    notes.extend(missing_note(table, &missing));
    notes.extend(table.sheet.position_note().filter(|_| table.by_size.is_none()));
    let columns: Vec<_> = claims.iter().map(|claims| claims.column).collect();
    notes.extend(table.sheet.unchecked_notes(&columns, false));
    Check {
        verdict,
        holds: verdict.passes(),
        summary: summary(verdict, &rows, p_value, table.criteria),
        notes,
        p_value,
        detail: Detail::Table(TableCheck { by_size: table.by_size.is_some(), rows, missing }),
    }
}

fn keys_asked(table: &ClaimedTable) -> Vec<i64> {
    if table.by_size.is_none() {
        return table.answers[0].outcome.values();
    }
    let mut sizes: Vec<i64> =
        table.answers.iter().filter_map(Answer::size).map(i64::from).collect();
    sizes.sort_unstable();
    sizes
}

fn missing_note(table: &ClaimedTable, missing: &[i64]) -> Option<String> {
    let keys = match (&table.by_size, missing.len()) {
        (_, 0) => return None,
        (Some(_), _) => "n =",
        (None, 1) => "the value",
        (None, _) => "the values",
    };
    Some(format!("Missing, which is no failure: {keys} {}.", table.sheet.names.list(missing)))
}

/// The number that speaks for a row: the worst, or else the most exact of the main kind.
fn telling(numbers: Vec<NumberCheck>) -> Option<NumberCheck> {
    let main = numbers.first()?.subject;
    numbers.into_iter().min_by_key(|number| {
        let is_exact = number.verdict == Verdict::Exact;
        (!number.fails(), number.holds, number.subject != main, !is_exact)
    })
}

/// A bare 0 is right to the digit given for anything below 1/2, which its writer may not mean.
fn zeros_note(rows: &[TableRow]) -> Option<String> {
    let is_coarse = |row: &&TableRow| {
        let is_zero = num_traits::Zero::is_zero(&row.number.claimed);
        row.number.holds
            && is_zero
            && crate::number::to_f64(&bounds(&row.number.truth).lower) >= 1e-3
    };
    let labels: Vec<String> = rows.iter().filter(is_coarse).map(|row| row.label.clone()).collect();
    (!labels.is_empty()).then(|| {
        format!(
            "A 0 holds only to the places given; the true value at {} is 0.001 or more.",
            prose::listed(&labels)
        )
    })
}

fn summary(
    verdict: Verdict,
    rows: &[TableRow],
    p_value: Option<f64>,
    criteria: &Criteria,
) -> String {
    let all = prose::counted(rows.len(), "row");
    let test = prose::by_sampling(p_value, criteria.level());
    let labels = |is_listed: fn(&NumberCheck) -> bool| -> Vec<String> {
        rows.iter().filter(|row| is_listed(&row.number)).map(|row| row.label.clone()).collect()
    };
    let every = if rows.len() == 1 { "The only row".into() } else { format!("Each of the {all}") };
    match (verdict, labels(NumberCheck::fails)) {
        (Verdict::Exact, _) => format!("{every} is exact."),
        (Verdict::Consistent, _) => format!("{every} holds{test}."),
        (Verdict::Undecided, _) if rows.iter().all(|row| row.number.holds) => {
            format!(
                "The proved bounds are too wide to judge a number beside the rows. {}",
                prose::sharpen()
            )
        }
        (Verdict::Undecided, _) => {
            let open = labels(|number| !number.holds).len();
            format!("The proved bounds are too wide to judge {open} of {all}. {}", prose::sharpen())
        }
        (_, failing) if failing.is_empty() => "No row fails, but a number beside them does.".into(),
        (_, failing) => {
            let verb = if failing.len() == 1 { "fails" } else { "fail" };
            format!("{} of {all} {verb}{test}: {}.", failing.len(), prose::listed(&failing))
        }
    }
}
