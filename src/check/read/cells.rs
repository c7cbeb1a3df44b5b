//! What every reader shares: the cells that it finds, and the file that they come from.

use super::label::Label;
use crate::budget::Meter;
use crate::check::asked::Doubt;
use crate::check::key;
use crate::check::numeral::Figure;
use crate::error::{Error, Limit, Result};
use crate::input::{Row, fold, quoted};

pub(super) const MOST_ROWS: usize = 100_000;
/// Stands in the cell of a field that holds a list.
pub(super) const LIST: &str = "[…]";
/// Stands as the heading of the keys of a dict.
pub(super) const KEYS: &str = "key";
pub(super) const NO_NUMBER: &str = "there is no number in it; give a number or a table";
/// `NaN` is not among these: a program that printed it has failed.
const BLANKS: [&str; 9] = ["", "-", "–", "—", "na", "n/a", "#n/a", "null", "none"];
/// What a spreadsheet saves for a formula that failed.
const CELL_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// A label, and the text of its number.
pub(super) type Labelled = (String, String);

/// The cells of a table, with what stood around it taken away.
#[derive(Default)]
pub(super) struct Cells {
    /// Empty if there is none.
    pub header: Vec<String>,
    /// Of one width, which is the header's. A total row may be among them.
    pub rows: Vec<Row>,
    /// The numbers beside the table, or in its place.
    pub labelled: Vec<Labelled>,
    /// Words that follow the key in some rows only.
    pub nouns: Vec<String>,
    /// The lines that are no part of the table.
    pub skipped: Vec<usize>,
    /// Text that must not change what the numbers mean, with its line.
    pub titles: Vec<(usize, String)>,
    /// Whole sentences on what was left out of the rows.
    pub remarks: Vec<String>,
    pub has_semicolons: bool,
}

/// The file that is being read.
pub(super) struct ClaimFile<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// The lines that hold no label, in rising order.
    pub skipped: &'a [usize],
    pub meter: &'a Meter<'a>,
}

impl ClaimFile<'_> {
    /// The first line that holds a label, or else the last word of its path. 0 if none does.
    pub fn line_of(&self, label: &str) -> usize {
        let find = |part: &str| {
            let (part, lines) = (fold(part), code_lines(self.text).take(MOST_ROWS));
            let mut lines = lines.filter(|(line, _)| self.skipped.binary_search(line).is_err());
            lines.find(|(_, text)| fold(text).contains(&part))
        };
        find(label).or_else(|| find(label.rsplit(' ').next()?)).map_or(0, |(line, _)| line)
    }

    pub fn place(&self, line: usize) -> String {
        if line == 0 { self.name.into() } else { format!("{}, line {line}", self.name) }
    }

    /// The doubts about a label. With `is_key` it heads the sizes or values.
    pub fn doubts(&self, text: &str, label: &Label, is_key: bool) -> Vec<Doubt> {
        let is_misplaced = is_key && label.key_relation().is_none();
        let parts = if is_misplaced { vec![text.into()] } else { label.doubts(text, is_key) };
        let place = self.place(if parts.is_empty() { 0 } else { self.line_of(text) });
        let doubt = |part| Doubt { place: place.clone(), label: text.into(), part, is_key };
        parts.into_iter().map(doubt).collect()
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    let starts_with = |marks: &[&str]| marks.iter().any(|mark| line.trim_start().starts_with(mark));
    starts_with(&["#", "```"]) && !starts_with(&CELL_ERRORS)
}

/// The numbered lines that are neither empty nor comments.
pub(super) fn code_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty() && !is_comment(line))
}

pub(super) fn is_blank(cell: &str) -> bool {
    // A bound stands in the product's own tables where an enclosure settles no digit.
    cell.starts_with('≤')
        || cell == LIST
        || BLANKS.iter().any(|blank| cell.eq_ignore_ascii_case(blank))
}

pub(super) fn is_numeric(cell: &str) -> bool {
    Figure::is_number(cell) || key::read(cell).is_some()
}

/// Whether a word is empty, or the bar of a chart.
pub(super) fn is_bar(word: &str) -> bool {
    word.chars().all(|letter| matches!(letter, '▀'..='▓' | '■' | '∎' | '*' | '#'))
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// Whether a word of it is a number, as `0.9` is and `int64` is not.
pub(super) fn has_number(text: &str) -> bool {
    let is_gap = |letter: char| letter.is_whitespace() || "=:,;±()[]{}$".contains(letter);
    text.split(is_gap).any(|word| has_digit(word) && Figure::is_number(word.trim_end_matches('.')))
}

pub(super) fn limit(count: usize, most: usize, things: &str, advice: &str) -> Result<()> {
    let message = || format!("it is past the limit of {most} {things}; give {advice}");
    if count > most { Err(Error::past_limit(Limit::Size, message())) } else { Ok(()) }
}

pub(super) fn limit_rows(rows: usize) -> Result<()> {
    limit(rows, MOST_ROWS, "rows", "a shorter table")
}

pub(super) fn at_line(line: usize, message: impl Into<String>) -> Error {
    Error::bad_input(message).on_line(line)
}

pub(super) fn no_key(line: usize, label: &str) -> Error {
    let advice = "start each row with a whole number, or with a tail such as `3+` or `>=3`";
    at_line(line, format!("{} is no size or value; {advice}", quoted(label)))
}
