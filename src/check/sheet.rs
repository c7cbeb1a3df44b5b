//! A claimed table as it was read, before the question says what its columns mean.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::arithmetic::{as_whole, whole};
use super::facts::Facts;
use super::key::{self, KeyForm, Values};
use super::numeral::{Figure, Mark, Notation, Number};
use super::prose;
use super::role::Claimed;
use crate::error::{Error, Result};
use crate::input::quoted;
use crate::joint::Coding;

/// What a cell takes, apart from its digits: as it was read, as a number, and with its findings.
const BYTES_PER_CELL: usize = 700;
const BYTES_PER_ROW: usize = 1500;

#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    pub keys: Vec<RowKey>,
    pub key_heading: String,
    /// Where several columns may hold a value each, as for a joint law: their headings and values.
    pub key_columns: Vec<(String, Vec<i64>)>,
    pub names: RowNames,
    pub keyed_by: KeyedBy,
    /// At least one. Either none has the role `Unknown`, or all have it and claim the same.
    pub columns: Vec<ClaimColumn>,
    /// The labelled numbers beside the table.
    pub facts: Facts,
    /// Whole sentences on what was left out of the rows.
    pub remarks: Vec<String>,
    /// The number of deals, if a column gives it.
    pub trials: Option<u64>,
    /// The headings of the columns that hold no claim.
    pub unread: Vec<String>,
    /// Whether semicolons part the cells, as where the comma is decimal.
    pub has_semicolons: bool,
}

#[derive(Clone, Debug)]
pub(super) struct RowKey {
    /// 0 in a claim that is no file.
    pub line: usize,
    pub values: Values,
    pub form: KeyForm,
}

/// What reports call the rows.
#[derive(Clone, Debug, Default)]
pub(super) struct RowNames {
    /// That of the joint law, once the keys are its codes.
    pub coding: Option<Coding>,
    /// The lists of values that have no code, and stand as -1, -2 and so on.
    strays: Vec<Vec<i64>>,
}

impl RowNames {
    pub fn code(&mut self, coding: &Coding, values: Vec<i64>) -> i64 {
        coding.code(&values).unwrap_or_else(|| {
            self.strays.push(values);
            -(self.strays.len() as i64)
        })
    }

    /// The values behind a code.
    pub fn values(&self, codes: &Values) -> Option<Vec<i64>> {
        let (coding, code) = (self.coding.as_ref()?, *codes.start());
        Some(
            usize::try_from(!code)
                .map_or_else(|_| coding.values(code), |it| self.strays[it].clone()),
        )
    }

    pub fn label(&self, values: &Values) -> String {
        let Some(list) = self.values(values) else { return key::label(values) };
        let list: Vec<String> = list.iter().map(i64::to_string).collect();
        let is_shape = self.coding.as_ref().is_some_and(|coding| coding.is_shape);
        if is_shape { list.join("-") } else { format!("({})", list.join(", ")) }
    }

    /// Rising values, as a sentence lists them.
    pub fn list(&self, values: &[i64]) -> String {
        let labels = values.iter().map(|&code| self.label(&(code..=code)));
        if self.coding.is_some() {
            prose::listed(&Vec::from_iter(labels))
        } else {
            prose::runs(values)
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum KeyedBy {
    Size,
    Value,
    #[default]
    Either,
    /// The file is a bare list, and its keys count from 0.
    Position,
}

#[derive(Clone, Debug)]
pub(super) struct ClaimColumn {
    pub heading: String,
    pub role: Claimed,
    /// What a bare number in it stands for.
    pub notation: Notation,
    /// Whether its heading says that it comes from a simulation.
    pub is_sampled: bool,
    /// One for each key.
    pub cells: Vec<Option<Figure>>,
    /// Its cell in a total row, with the line.
    pub total: Option<(usize, Figure)>,
}

impl ClaimColumn {
    pub fn figures(&self) -> impl Iterator<Item = &Figure> + Clone {
        self.cells.iter().flatten()
    }

    /// Whether every cell has a reading that is a count.
    pub fn may_be_counts(&self) -> bool {
        self.figures().all(|figure| figure.readings().iter().any(Number::is_count))
    }
}

impl Sheet {
    /// A table of one column, with no headings.
    pub fn plain(
        facts: Facts,
        keyed_by: KeyedBy,
        role: Claimed,
        rows: Vec<(RowKey, Figure)>,
    ) -> Self {
        let (keys, cells) = rows.into_iter().map(|(key, figure)| (key, Some(figure))).unzip();
        let (heading, notation) = (String::new(), Notation::Plain);
        let columns =
            vec![ClaimColumn { heading, role, notation, is_sampled: false, cells, total: None }];
        Self { keys, keyed_by, columns, facts, ..Self::default() }
    }

    /// The counts of raw outcomes.
    pub fn tallied(facts: Facts, outcomes: impl IntoIterator<Item = i64>) -> Self {
        let mut counts = FxHashMap::<i64, u64>::default();
        outcomes.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
        let row = |(value, count): (i64, u64)| {
            let count = Figure::Clear(Number::exact(whole(BigInt::from(count))), None);
            (RowKey { line: 0, values: value..=value, form: KeyForm::Bare }, count)
        };
        let rows = counts.into_iter().map(row).collect();
        let sheet = Self::plain(facts, KeyedBy::Value, Claimed::Count, rows);
        Self { remarks: vec!["Each number of the list was taken for one deal.".into()], ..sheet }
    }

    /// The numbers of a list of whole numbers that says nothing of what they are.
    pub fn bare_list(&self) -> Option<Vec<i64>> {
        let ([column], KeyedBy::Position) = (&self.columns[..], self.keyed_by) else { return None };
        let value = |cell: &Option<Figure>| match cell.as_ref()?.readings() {
            [number] if number.is_whole() && column.role == Claimed::Unknown => {
                as_whole(&number.shown)?.to_i64()
            }
            _ => None,
        };
        column.cells.iter().map(value).collect()
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        self.facts.error(message)
    }

    pub fn error_at(&self, line: usize, message: impl std::fmt::Display) -> Error {
        match line {
            0 => self.error(message),
            _ => Error::bad_input(message.to_string())
                .within(format!("{}, line {line}", self.facts.name)),
        }
    }

    pub fn refuse_repeats(&self) -> Result<()> {
        let mut lines = FxHashMap::default();
        for RowKey { line, values, form } in &self.keys {
            let list = if let KeyForm::List(list) = form { &list[..] } else { &[] };
            let Some(first) = lines.insert((values, list), *line) else { continue };
            let place = if first == *line { String::new() } else { format!(" from line {first}") };
            let label =
                if list.is_empty() { self.names.label(values) } else { format!("{list:?}") };
            return Err(
                self.error_at(*line, format!("the row for {label} is repeated{place}; keep one"))
            );
        }
        Ok(())
    }

    pub fn bytes_to_judge(&self) -> usize {
        let figures = self.columns.iter().flat_map(ClaimColumn::figures);
        let cells: usize = figures.map(|it| BYTES_PER_CELL + 2 * it.bits() as usize).sum();
        cells + BYTES_PER_ROW * self.keys.len()
    }

    /// How the keys, and each judged column in its role, were read.
    pub fn readings(
        &self,
        columns: &[(&ClaimColumn, &Claimed)],
        by_value: bool,
        is_yes_no: bool,
    ) -> Vec<(String, String)> {
        let called = |heading: &str, other: &str| {
            if heading.is_empty() { other.into() } else { quoted(heading) }
        };
        let keys = match (by_value, is_yes_no) {
            (true, true) => "0 for no and 1 for yes",
            (true, false) => "values",
            (false, _) => "sizes",
        };
        let keys = (called(&self.key_heading, "the rows"), keys.into());
        let column = |(column, role): &(&ClaimColumn, &Claimed)| {
            (called(&column.heading, "the numbers"), role.described(by_value, is_yes_no))
        };
        [keys].into_iter().chain(columns.iter().map(column)).collect()
    }

    pub fn may_hold_counts(&self) -> bool {
        self.columns.iter().any(|column| {
            matches!(column.role, Claimed::Count | Claimed::Ways)
                || (column.role == Claimed::Unknown && column.may_be_counts())
        })
    }

    pub fn may_hold_terms(&self) -> bool {
        let is_whole = |figure: &Figure| figure.readings().iter().any(Number::is_whole);
        self.columns.iter().any(|column| {
            (matches!(column.role, Claimed::Unknown | Claimed::Term(_)) || column.role.is_mean())
                && column.figures().all(is_whole)
        })
    }

    /// The numbers of a column that is read in `role`.
    pub fn numbers(&self, column: &ClaimColumn, role: &Claimed) -> Result<Vec<Option<Number>>> {
        let is_whole = matches!(role, Claimed::Count | Claimed::Ways | Claimed::Term(_));
        let suits = |number: &Number| match role {
            _ if is_whole => number.is_whole(),
            role if role.is_chance() => number.clone().with_notation(&column.notation).is_chance(),
            _ => true,
        };
        let mark = self.mark_of(column, suits);
        let number = |(key, figure): (&RowKey, &Option<Figure>)| {
            let Some(figure) = figure else { return Ok(None) };
            let is_open = mark.is_none() && is_whole && figure.readings().len() > 1;
            let number = figure.settle(mark).filter(|_| !is_open);
            let number = number.ok_or_else(|| self.error_at(key.line, figure.ambiguity()))?;
            Ok(Some(number.with_notation(&column.notation)))
        };
        self.keys.iter().zip(&column.cells).map(number).collect()
    }

    /// The decimal mark, if the numbers with only one reading agree on it.
    pub fn mark(&self) -> Option<Mark> {
        let mark = |it: &Figure| if let Figure::Clear(_, mark) = it { *mark } else { None };
        let mut marks = self.columns.iter().flat_map(ClaimColumn::figures).filter_map(mark);
        marks.next().filter(|&first| marks.all(|mark| mark == first))
    }

    /// The decimal mark by which alone the open cells suit their role, or else the file's.
    /// Spreadsheets part cells by semicolons where their comma is decimal.
    fn mark_of(&self, column: &ClaimColumn, suits: impl Fn(&Number) -> bool) -> Option<Mark> {
        let open = column.figures().filter(|figure| figure.readings().len() > 1);
        let [point, comma] =
            [Mark::Point, Mark::Comma].map(|mark| open.clone().all(|cell| suits(cell.by(mark))));
        match (point, comma) {
            (true, false) => Some(Mark::Point),
            (false, true) => Some(Mark::Comma),
            _ => self.mark().or_else(|| {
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
    pub fn unchecked_notes(&self, checked: &[&ClaimColumn], are_counts: bool) -> Vec<String> {
        let has_total = !are_counts && checked.iter().any(|column| column.total.is_some());
        let total = has_total.then(|| "Not checked: the total row.".into());
        self.columns_note(checked).into_iter().chain(total).chain(self.remarks.clone()).collect()
    }

    fn columns_note(&self, checked: &[&ClaimColumn]) -> Option<String> {
        let is_checked = |column| checked.iter().any(|&other| std::ptr::eq(other, column));
        let left = self.columns.iter().filter(|&column| !is_checked(column));
        let headings = left.map(|column| &column.heading).chain(&self.unread);
        let headings: Vec<String> = headings.map(|heading| quoted(heading)).collect();
        let noun = if headings.len() == 1 { "column" } else { "columns" };
        (!headings.is_empty())
            .then(|| format!("Not checked: the {noun} {}.", prose::listed(&headings)))
    }
}
