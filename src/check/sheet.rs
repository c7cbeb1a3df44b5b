//! A claimed table as it was read, before the question says what its columns mean.

use super::Term;
use super::facts::Facts;
use super::key::{Relation, Values};
use super::numeral::{Figure, Mark, Notation, Number};
use crate::error::{Error, Result};
use crate::input::quoted;

#[derive(Clone, Debug)]
pub(super) struct Sheet {
    /// The file, for messages.
    pub name: String,
    pub keys: Vec<Key>,
    pub keyed_by: KeyedBy,
    /// At least one. Either none has the role `Unknown`, or all have it and claim the same.
    pub columns: Vec<Column>,
    /// The labelled numbers beside the table.
    pub facts: Facts,
    /// Whole sentences on what was left out of the rows.
    pub remarks: Vec<String>,
    /// The number of deals, if a column gives it.
    pub trials: Option<u64>,
    /// The headings of the columns that hold no claim.
    pub unread: Vec<String>,
    /// The decimal mark, if the numbers with only one reading agree on it.
    pub mark: Option<Mark>,
    /// Whether semicolons part the cells, as where the comma is decimal.
    pub has_semicolons: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Key {
    pub line: usize,
    pub values: Values,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KeyedBy {
    Size,
    Value,
    Either,
    /// The file is a bare list, and its keys count from 0.
    Position,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Unknown,
    Mean,
    Variance,
    Term(Term),
    /// The chance of the values that stand so to the row's.
    Chance(Relation),
    /// The chance of these values, in a table by size.
    ChanceOf(Values),
    Count,
    Ways,
}

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub heading: String,
    pub role: Role,
    /// What a bare number in it stands for.
    pub notation: Notation,
    /// Whether its heading says that it comes from a simulation.
    pub is_sampled: bool,
    /// One for each key.
    pub cells: Vec<Option<Figure>>,
    /// Its cell in a total row, with the line.
    pub total: Option<(usize, Figure)>,
}

impl Role {
    /// Whether it is a chance that needs a row, or a yes/no question, to say of what.
    pub fn is_row_chance(&self) -> bool {
        matches!(self, Self::Chance(_))
    }
}

impl Column {
    pub fn figures(&self) -> impl Iterator<Item = &Figure> + Clone {
        self.cells.iter().flatten()
    }

    /// Whether every cell has a reading that is a count.
    pub fn may_be_counts(&self) -> bool {
        self.figures().all(|figure| figure.readings().iter().any(Number::is_count))
    }
}

impl Sheet {
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::bad_input(format!("{}: {message}", self.name))
    }

    pub fn error_at(&self, line: usize, message: impl std::fmt::Display) -> Error {
        Error::bad_input(format!("{}, line {line}: {message}", self.name))
    }

    pub fn may_hold_counts(&self) -> bool {
        self.columns.iter().any(|column| {
            matches!(column.role, Role::Count | Role::Ways)
                || (column.role == Role::Unknown && column.may_be_counts())
        })
    }

    pub fn may_hold_terms(&self) -> bool {
        let is_whole = |figure: &Figure| figure.readings().iter().any(Number::is_whole);
        self.columns.iter().any(|column| {
            matches!(column.role, Role::Unknown | Role::Mean | Role::Term(_))
                && column.figures().all(is_whole)
        })
    }

    /// The numbers of a column that is read in `role`.
    pub fn numbers(&self, column: &Column, role: &Role) -> Result<Vec<Option<Number>>> {
        let suits = |number: &Number| match role {
            Role::Count | Role::Ways | Role::Term(_) => number.is_whole(),
            Role::Chance(_) | Role::ChanceOf(_) => {
                number.clone().with_notation(&column.notation).is_chance()
            }
            _ => true,
        };
        let mark = self.mark_of(column, suits);
        let number = |(key, figure): (&Key, &Option<Figure>)| {
            let Some(figure) = figure else { return Ok(None) };
            let is_whole = matches!(role, Role::Count | Role::Ways | Role::Term(_));
            let is_open = mark.is_none() && is_whole && figure.readings().len() > 1;
            let number = figure.settle(mark).filter(|_| !is_open);
            let number = number.ok_or_else(|| self.error_at(key.line, figure.ambiguity()))?;
            Ok(Some(number.with_notation(&column.notation)))
        };
        self.keys.iter().zip(&column.cells).map(number).collect()
    }

    /// The decimal mark by which alone the open cells suit their role, or else the file's.
    /// Spreadsheets part cells by semicolons where their comma is decimal.
    fn mark_of(&self, column: &Column, suits: impl Fn(&Number) -> bool) -> Option<Mark> {
        let open = column.figures().filter(|figure| figure.readings().len() > 1);
        let [point, comma] =
            [Mark::Point, Mark::Comma].map(|mark| open.clone().all(|cell| suits(cell.by(mark))));
        match (point, comma) {
            (true, false) => Some(Mark::Point),
            (false, true) => Some(Mark::Comma),
            _ => self.mark.or_else(|| {
                let has_commas = open.clone().all(|cell| cell.text().contains(','));
                (self.has_semicolons && has_commas).then_some(Mark::Comma)
            }),
        }
    }

    /// The note on a bare list whose places were taken for values.
    pub fn position_note(&self) -> Option<String> {
        (self.keyed_by == KeyedBy::Position)
            .then(|| format!("The list was taken for the values 0 to {}.", self.keys.len() - 1))
    }

    /// The notes on what no verdict covers, given the columns that one does.
    pub fn unchecked_notes(&self, checked: &[&Column], are_counts: bool) -> Vec<String> {
        let has_total = !are_counts && checked.iter().any(|column| column.total.is_some());
        let total = has_total.then(|| "Not checked: the total row.".into());
        self.columns_note(checked).into_iter().chain(total).chain(self.remarks.clone()).collect()
    }

    fn columns_note(&self, checked: &[&Column]) -> Option<String> {
        let is_checked = |column| checked.iter().any(|&other| std::ptr::eq(other, column));
        let left = self.columns.iter().filter(|&column| !is_checked(column));
        let headings = left.map(|column| &column.heading).chain(&self.unread);
        let headings: Vec<String> = headings.map(|heading| quoted(heading)).collect();
        let noun = if headings.len() == 1 { "column" } else { "columns" };
        (!headings.is_empty())
            .then(|| format!("Not checked: the {noun} {}.", super::prose::list(&headings)))
    }
}
