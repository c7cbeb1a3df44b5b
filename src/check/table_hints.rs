//! Other readings by which a table that fails would hold.

use super::arithmetic::bounds;
use super::judge::Target;
use super::key::{self, Relation};
use super::numeral::{Notation, Number};
use super::sheet::Role;
use super::table::{Claims, Table};
use super::{Term, hints};
use crate::answer::Answer;

/// The most rows that get a hint of their own.
const MOST_HINTS: usize = 3;

const OTHER_ROLES: [(Role, &str); 8] = [
    (Role::Chance(Relation::Equal), "chances of single values; head their column `probability`"),
    (
        Role::Chance(Relation::AtLeast),
        "chances of at least each value; head their column `at least`",
    ),
    (Role::Chance(Relation::AtMost), "chances of at most each value; head their column `at most`"),
    (Role::Variance, "variances; head their column `variance`"),
    (Role::ChanceOf(1..=i64::MAX), "chances of at least 1, which --at-least 1 checks"),
    (Role::Term(Term::Unreduced), "means times the total, which --term unreduced checks"),
    (Role::Term(Term::Numerator), "numerators of the means, which --term numerator checks"),
    (Role::Term(Term::Denominator), "denominators of the means, which --term denominator checks"),
];

/// `claims` is the main column, and `failing` are the rows that fail.
pub(super) fn notes(table: &Table, claims: &Claims, failing: &[usize]) -> Vec<String> {
    let numbers =
        (0..).zip(&claims.numbers).filter_map(|(row, number)| Some((row, number.as_ref()?)));
    let reading = Reading { table, numbers: numbers.collect() };
    if failing.is_empty() || reading.all_fit(&claims.role, 0) {
        return Vec::new();
    }
    if let Some(note) = reading.of_whole_table(&claims.role) {
        return vec![note];
    }
    let of_row = |&row: &usize| {
        let hint = reading.of_row(row, claims.numbers[row].as_ref()?, &claims.role)?;
        Some(format!("Row {} fits {hint}.", key::label(&table.values(row))))
    };
    let mut notes: Vec<String> = failing.iter().take(MOST_HINTS).filter_map(of_row).collect();
    let is_estimate = table.criteria.claim_trials.is_some() || table.criteria.term.is_some();
    if claims.role == Role::Ways {
        notes.push("Ways out of another total are judged with --exhaustive.".into());
    } else if notes.is_empty() && !is_estimate && 2 * failing.len() > reading.numbers.len() {
        notes.push(
            "If the numbers come from a simulation, give its size with --claim-trials.".into(),
        );
    }
    notes
}

struct Reading<'a> {
    table: &'a Table<'a>,
    numbers: Vec<(usize, &'a Number)>,
}

impl Reading<'_> {
    /// The quantity in `role`, at the size or the values `shift` past a row's.
    fn target(&self, row: usize, role: &Role, shift: i64) -> Option<Target<'_>> {
        let table = self.table;
        let values = key::shifted(&table.values(row), shift);
        let is_there = |answer: &&Answer| answer.size().map(i64::from) == key::single(&values);
        let is_moved = table.by_size.is_some() && shift != 0;
        let answer =
            if is_moved { table.answers.iter().find(is_there)? } else { table.answer(row) };
        table.target(role, answer, &values)
    }

    fn fits(&self, row: usize, number: &Number, role: &Role, shift: i64) -> Option<bool> {
        let truth = bounds(&self.target(row, role, shift)?.truth);
        Some(match role {
            Role::Term(_) | Role::Ways => truth.contains(&number.value()),
            _ => hints::fits(number, &truth, self.table.criteria),
        })
    }

    /// A shift takes one row out of the range, and that row is passed over.
    fn all_fit(&self, role: &Role, shift: i64) -> bool {
        let mut found =
            self.numbers.iter().filter_map(|&(row, number)| self.fits(row, number, role, shift));
        let fitting = found.try_fold(0, |count, fits| fits.then_some(count + 1));
        fitting.is_some_and(|count| count > 0 && count + 1 >= self.numbers.len())
    }

    fn of_whole_table(&self, role: &Role) -> Option<String> {
        if !self.numbers.iter().any(|(_, number)| hints::is_telling(number)) {
            return None;
        }
        let key = if self.table.by_size.is_some() { "n" } else { "value" };
        let shift =
            [(1, "larger"), (-1, "smaller")].into_iter().find(|&(by, _)| self.all_fit(role, by));
        let shifted = shift.map(|(_, word)| format!("The rows fit if each {key} is 1 {word}."));
        let other = || OTHER_ROLES.iter().find(|(other, _)| self.all_fit(other, 0));
        let is_percent = || {
            let as_percent = |number: &Number| number.clone().with_notation(&Notation::Percent);
            self.numbers
                .iter()
                .all(|&(row, number)| self.fits(row, &as_percent(number), role, 0) == Some(true))
        };
        shifted.or_else(|| other().map(|(_, hint)| format!("The numbers fit the {hint}."))).or_else(
            || {
                is_percent()
                    .then(|| "The numbers fit as percentages; add `%` to their heading.".into())
            },
        )
    }

    fn of_row(&self, row: usize, number: &Number, role: &Role) -> Option<String> {
        if self.fits(row, number, role, 0)? || !hints::is_telling(number) {
            return None;
        }
        let shift = [1, -1].into_iter().find(|&by| self.fits(row, number, role, by) == Some(true));
        let key = if self.table.by_size.is_some() { "n =" } else { "the value" };
        let neighbour =
            |by| format!("{key} {}", key::label(&key::shifted(&self.table.values(row), by)));
        shift
            .map(neighbour)
            .or_else(|| hints::neighbour(number, self.table.answer(row), self.table.criteria))
    }
}
