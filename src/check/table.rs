//! A claimed table of means by size, or of chances by value.

use super::arithmetic::bounds;
use super::facts::{Fact, whole_law};
use super::judge::{Judgement, Target, is_sampled, judge};
use super::key::{self, Relation, Values};
use super::number::SHARPEN;
use super::numeral::Number;
use super::sheet::{Column, Role, Sheet};
use super::{
    Check, Criteria, Detail, NumberCheck, TableCheck, TableRow, Verdict, meaning, prose,
    table_hints,
};
use crate::answer::Answer;
use crate::error::{Error, Result};

/// A table with the answers that it is about.
pub(super) struct Table<'a> {
    pub sheet: &'a Sheet,
    /// Everything that was asked.
    pub answers: &'a [Answer],
    /// The answer of each row, in a table by size.
    pub by_size: Option<Vec<&'a Answer>>,
    pub criteria: &'a Criteria,
}

/// A column that can be judged.
pub(super) struct Claims<'a> {
    pub column: &'a Column,
    pub role: Role,
    pub numbers: Vec<Option<Number>>,
}

impl<'a> Table<'a> {
    pub fn answer(&self, row: usize) -> &'a Answer {
        self.by_size.as_ref().map_or(&self.answers[0], |answers| answers[row])
    }

    /// The size or the values of a row.
    pub fn values(&self, row: usize) -> Values {
        match self.by_size.as_ref().and_then(|answers| answers[row].size()) {
            Some(size) => size.into()..=size.into(),
            None => self.sheet.keys[row].values.clone(),
        }
    }

    /// What a number in this role claims, if the answer knows it.
    pub fn target(&self, role: &Role, answer: &'a Answer, values: &Values) -> Option<Target<'a>> {
        let outcome = &answer.outcome;
        let is_beside_chance = answer.event.is_some()
            && self.sheet.columns.iter().any(|column| column.role.is_row_chance());
        let target = match (role, self.by_size.is_some()) {
            // Beside the chance of an event, a mean is not that chance.
            (Role::Mean, true) if is_beside_chance => Target::mean(whole_law(answer)),
            (Role::Variance, true) if is_beside_chance => Target::variance(whole_law(answer)),
            (Role::Mean, true) => Target::headline(answer),
            (Role::Chance(_), true) if answer.is_yes_no() => Target::headline(answer),
            (Role::Variance, true) => Target::variance(outcome),
            (Role::Term(term), true) => Target::whole(term.name(), term.of(outcome.law()?)),
            (Role::ChanceOf(values), true) => Target::chance(whole_law(answer), values.clone()),
            (Role::Chance(relation), false) => {
                let mut target = Target::chance(outcome, relation.to(values));
                target.subject = if *relation == Relation::Equal { "chance" } else { "tail" };
                target
            }
            (Role::Ways, false) => {
                let law = outcome.law().filter(|_| answer.description.cases.is_some())?;
                let inside = law.ways().filter(|(value, _)| values.contains(value));
                Target::whole(
                    "ways",
                    inside.map(|(_, ways)| ways).sum::<num_bigint::BigUint>().into(),
                )
            }
            _ => return None,
        };
        self.usable(target)
    }

    fn usable(&self, target: Target<'a>) -> Option<Target<'a>> {
        (target.has_sampling_error() || !is_sampled(&target.truth, self.criteria)).then_some(target)
    }

    /// The columns to judge, the main one first.
    fn claims(&self) -> Result<Vec<Claims<'a>>> {
        let role = |column| (column, meaning::role(column, self.by_size.is_some(), self.criteria));
        let mut columns: Vec<_> = self.sheet.columns.iter().map(role).collect();
        columns.retain(|(_, role)| self.target(role, self.answer(0), &self.values(0)).is_some());
        // Of a simulation beside exact values, --claim-trials speaks of the simulation.
        let is_wanted = |column: &Column| column.is_sampled == self.criteria.claim_trials.is_some();
        if columns.iter().any(|(column, _)| is_wanted(column)) {
            columns.retain(|(column, _)| is_wanted(column));
        }
        columns
            .sort_by_key(|(_, role)| !matches!(role, Role::Mean | Role::Chance(Relation::Equal)));
        let read = |(column, role): (&'a Column, Role)| {
            Ok(Claims { column, numbers: self.sheet.numbers(column, &role)?, role })
        };
        let claims: Vec<Claims> = columns.into_iter().map(read).collect::<Result<_>>()?;
        if claims.iter().all(|claims| claims.numbers.iter().all(Option::is_none)) {
            return Err(self.nothing_to_judge());
        }
        Ok(claims)
    }

    fn nothing_to_judge(&self) -> Error {
        let has_chances =
            self.sheet.columns.iter().any(|column| matches!(column.role, Role::Chance(_)));
        self.sheet.error(if has_chances && self.by_size.is_some() && !self.answer(0).is_yes_no() {
            "it gives a chance for each size, and the question asks for a mean; \
             add --at-least or --at-most, or ask for one size"
        } else {
            "none of its columns can be judged against this answer; give means by size or \
             chances by value, or for ways and variances use an exact method and no --claim-trials"
        })
    }

    pub fn check(&self) -> Result<Check> {
        if self.criteria.term.is_some() {
            super::exact_law(self.answer(0), "--term")?;
        }
        let claims = self.claims()?;
        let tests = claims.iter().flat_map(|claims| claims.numbers.iter().flatten()).count()
            + self.sheet.facts.claims.len();
        // Each number gets an equal share of alpha, so that the whole table keeps to it.
        let alpha = self.criteria.level() / tests as f64;
        let mut p_value = None::<f64>;
        let mut judge = |number: &Number, target: Target, criteria: &Criteria| {
            let Judgement { number, p_values } = judge(number, &target, criteria, alpha);
            if let Some(found) = p_values {
                p_value = Some(p_value.unwrap_or(1.0).min(found.best * tests as f64));
            }
            number
        };
        let mut rows = Vec::new();
        for row in 0..self.sheet.keys.len() {
            let (answer, values) = (self.answer(row), self.values(row));
            let cell = |claims: &Claims| {
                Some(judge(
                    claims.numbers[row].as_ref()?,
                    self.target(&claims.role, answer, &values)?,
                    self.criteria,
                ))
            };
            let found = telling(claims.iter().filter_map(cell).collect());
            rows.extend(
                found.map(|number| (row, TableRow { label: key::label(&values), values, number })),
            );
        }
        let facts = &self.sheet.facts;
        let (mut beside, mut left) = (Vec::new(), Vec::new());
        for fact in &facts.claims {
            let criteria = facts.criteria(fact, self.criteria);
            // Beside a range, a number does not say which size it is for.
            let target = facts.target(fact, self.answer(0), &criteria);
            match target.filter(|_| self.answers.len() == 1) {
                Some(target) => beside.push((fact, judge(&fact.number, target, &criteria))),
                None => left.push(fact),
            }
        }
        self.criteria.refuse_idle_alpha(p_value.is_some())?;
        let mut check = self.conclude(&claims, rows, &beside, p_value);
        check.notes.extend(facts.trials_hint(self.criteria).filter(|_| !check.holds));
        check.notes.extend(facts.unchecked_note(&left, self.answers, None, self.criteria)?);
        Ok(check)
    }

    /// Names what fails in rows whose main number holds.
    fn side_note(&self, main: &Claims, rows: &[TableRow]) -> Option<String> {
        let main = self.target(&main.role, self.answer(0), &self.values(0))?.subject;
        let mut others = rows.iter().filter(|row| row.number.fails() && row.number.subject != main);
        others.next().map(|TableRow { label, number, .. }| {
            format!("In the row for {label}, it is the {} that fails.", number.subject)
        })
    }

    fn conclude(
        &self,
        claims: &[Claims],
        rows: Vec<(usize, TableRow)>,
        beside: &[(&Fact, NumberCheck)],
        p_value: Option<f64>,
    ) -> Check {
        let failing: Vec<usize> =
            rows.iter().filter(|(_, row)| row.number.fails()).map(|&(row, _)| row).collect();
        let rows: Vec<TableRow> = rows.into_iter().map(|(_, row)| row).collect();
        let numbers = || rows.iter().map(|row| &row.number).chain(beside.iter().map(|it| &it.1));
        let verdict = if numbers().any(NumberCheck::fails) {
            Verdict::Refuted
        } else if numbers().any(|number| !number.holds) {
            Verdict::Undecided
        } else if rows.iter().all(|row| row.number.verdict == Verdict::Exact) {
            Verdict::Exact
        } else {
            Verdict::Consistent
        };
        let missing = key::uncovered(&self.keys_asked(), rows.iter().map(|row| &row.values));

        let mut notes = table_hints::notes(self, &claims[0], &failing);
        notes.extend(self.side_note(&claims[0], &rows));
        notes.extend(beside.iter().filter(|(_, number)| !number.holds).map(|(fact, number)| {
            let (called, truth) = (fact.called(number.subject), number.digits.truth.trim());
            format!("Beside the table, {called} is {} (against {truth}).", number.verdict)
        }));
        notes.extend(zeros_note(&rows));
        notes.extend(self.missing_note(&missing));
        notes.extend(self.sheet.position_note().filter(|_| self.by_size.is_none()));
        notes.extend(self.sheet.unchecked_notes(
            &claims.iter().map(|claims| claims.column).collect::<Vec<_>>(),
            false,
        ));
        Check {
            verdict,
            holds: verdict.passes(),
            summary: summary(verdict, &rows, p_value, self.criteria),
            notes,
            p_value,
            detail: Detail::Table(TableCheck { by_size: self.by_size.is_some(), rows, missing }),
        }
    }

    fn keys_asked(&self) -> Vec<i64> {
        if self.by_size.is_none() {
            return self.answers[0].outcome.values();
        }
        let mut sizes: Vec<i64> =
            self.answers.iter().filter_map(Answer::size).map(i64::from).collect();
        sizes.sort_unstable();
        sizes
    }

    fn missing_note(&self, missing: &[i64]) -> Option<String> {
        let keys = match (&self.by_size, missing.len()) {
            (_, 0) => return None,
            (Some(_), _) => "n =",
            (None, 1) => "the value",
            (None, _) => "the values",
        };
        Some(format!("Missing, which is no failure: {keys} {}.", prose::runs(missing)))
    }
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
            prose::list(&labels)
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
            format!("The proved bounds are too wide to judge a number beside the rows. {SHARPEN}")
        }
        (Verdict::Undecided, _) => {
            let open = labels(|number| !number.holds).len();
            format!("The proved bounds are too wide to judge {open} of {all}. {SHARPEN}")
        }
        (_, failing) if failing.is_empty() => "No row fails, but a number beside them does.".into(),
        (_, failing) => {
            let verb = if failing.len() == 1 { "fails" } else { "fail" };
            format!("{} of {all} {verb}{test}: {}.", failing.len(), prose::list(&failing))
        }
    }
}
