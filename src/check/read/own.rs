//! The product's own text, Markdown and LaTeX, where a table stands in parts among prose.

use lazy_regex::regex_captures;

use super::cells::{Cells, ClaimFile, at_line};
use super::grid::gapped_cells;
use super::latex;
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::input::{Row, Separator, split_rows};

const TEXT_METHODS: [&str; 3] = ["(exact)", "(proved bounds;", "(an estimate from"];
/// The facts that claim a number. A `Fraction` belongs to the one before it.
const CLAIMED_FACTS: [&str; 4] = ["Mean", "Variance", "Chance", "At least one"];

/// The answer in a report, without the sections on a simulation, the suits or a check.
#[derive(Default)]
struct Report {
    facts: Vec<(String, String)>,
    /// Each starts with its header, and repeats the first column.
    parts: Vec<Vec<Row>>,
    /// The line on which the first of the other sections starts.
    sections: Option<usize>,
}

/// `None` if the text is somebody else's. Adds the lines that were left out to `skipped`.
pub(super) fn cells(file: &ClaimFile, skipped: &mut Vec<i64>) -> Result<Option<Cells>> {
    let text = file.text;
    let has_line = |start: &str| text.lines().any(|line| line.starts_with(start));
    let is_method = |line: &str| {
        line.trim_start().starts_with("Method  ") && TEXT_METHODS.iter().any(|it| line.contains(it))
    };
    let report = if has_line("% exactdeal ") {
        from_latex(text)
    } else if has_line("Computed by exactdeal ") {
        from_markdown(text, file.meter)?
    } else if text.lines().any(is_method) {
        from_text(text)
    } else {
        Report::default()
    };
    if report.parts.is_empty() {
        return Ok(None);
    }
    skipped
        .extend(report.sections.into_iter().flat_map(|it| it as i64..=text.lines().count() as i64));
    let mut labelled = claimed(&report.facts);
    let trials =
        text.rsplit_once(TEXT_METHODS[2]).and_then(|it| regex_captures!(r"^\s+([0-9,]+)\s", it.1));
    labelled.extend(trials.map(|(_, trials)| ("trials".into(), trials.replace(',', ""))));
    Ok(Some(Cells { labelled, ..joined(report.parts)? }))
}

/// Runs of lines that are not empty, each line with its number.
fn paragraphs(text: &str) -> Vec<Vec<(usize, &str)>> {
    let lines: Vec<(usize, &str)> = (1..).zip(text.lines().map(str::trim)).collect();
    lines.split(|it| it.1.is_empty()).filter(|run| !run.is_empty()).map(<[_]>::to_vec).collect()
}

fn from_text(text: &str) -> Report {
    let mut report = Report::default();
    for lines in paragraphs(text) {
        if lines.len() > 1 && lines[lines.len() - 1].1.bytes().all(|byte| byte == b'-') {
            report.sections = Some(lines[0].0);
            break;
        }
        let row = |&(line, text): &(usize, &str)| Row { line, cells: gapped_cells(text) };
        let rows: Vec<Row> = lines.iter().map(row).filter(|row| !row.cells.is_empty()).collect();
        let is_header =
            |row: &Row| row.cells.len() > 1 && row.cells[0].starts_with(char::is_lowercase);
        if rows.first().is_some_and(is_header) {
            report.parts.push(rows);
            continue;
        }
        // A long number stands on the line below its label.
        for (index, row) in rows.iter().enumerate() {
            let value = row.cells.get(1).or_else(|| rows.get(index + 1)?.cells.first());
            report.facts.extend(value.map(|value| (row.cells[0].clone(), value.clone())));
        }
    }
    report
}

fn from_markdown(text: &str, meter: &Meter) -> Result<Report> {
    let mut report = Report::default();
    for lines in paragraphs(text) {
        let (start, first) = lines[0];
        if first.starts_with("**") && !report.parts.is_empty() {
            report.sections = Some(start);
            break;
        }
        let lines = lines.iter().map(|&(_, line)| line);
        if first.starts_with('|') {
            let table = lines.collect::<Vec<_>>().join("\n");
            let mut rows = split_rows(&table, Some(Separator::Pipe), &meter.fork())?.rows;
            rows.iter_mut().for_each(|row| row.line += start - 1);
            report.parts.push(rows);
        } else {
            let facts = lines.filter_map(|line| line.strip_prefix("- ")?.split_once(": "));
            report.facts.extend(facts.map(|(label, value)| (label.into(), value.into())));
        }
    }
    Ok(report)
}

fn from_latex(text: &str) -> Report {
    let mut lines = latex::lines(text);
    let end = lines.iter().position(|(_, line)| line.starts_with("\\bigskip\\textbf"));
    let sections = end.and_then(|end| lines.drain(end..).next()).map(|(line, _)| line);
    let fact = |(_, line): &(usize, String)| {
        let (label, value) = line.split_once("\\textit{")?.1.split_once(":}")?;
        Some((label.into(), latex::plain(value)))
    };
    let parts = latex::tables(&lines, &mut Vec::new()).into_iter().map(unbroken).collect();
    Report { facts: lines.iter().filter_map(fact).collect(), parts, sections }
}

/// A long number goes on in rows that have no key.
fn unbroken(mut rows: Vec<Row>) -> Vec<Row> {
    rows.dedup_by(|next, row| {
        let cells = row.cells.iter_mut().zip(&next.cells).filter(|_| next.cells[0].is_empty());
        cells.map(|(cell, rest)| *cell += rest).count() > 0
    });
    rows
}

/// The parts side by side. There is at least one.
fn joined(mut parts: Vec<Vec<Row>>) -> Result<Cells> {
    for part in &mut parts {
        let width = part.first().map_or(0, |header| header.cells.len());
        if let Some(row) = part.iter().find(|row| row.cells.len() > width) {
            return Err(at_line(row.line, "the row is wider than its header; mend it"));
        }
        part.iter_mut().for_each(|row| row.cells.resize(width, String::new()));
    }
    let (mut whole, key) = (parts.remove(0), |row: &Row| row.cells[0].clone());
    for part in parts {
        if !whole.iter().map(key).eq(part.iter().map(key)) {
            return Err(Error::bad_input("its tables have different rows; give one of them"));
        }
        whole
            .iter_mut()
            .zip(part)
            .for_each(|(row, more)| row.cells.extend_from_slice(&more.cells[1..]));
    }
    // Bounds stand where no digit is settled.
    let cells = whole.iter_mut().flat_map(|row| &mut row.cells);
    cells.filter(|cell| cell.contains(" to ")).for_each(String::clear);
    let header = (!whole.is_empty()).then(|| whole.remove(0).cells);
    Ok(Cells { header, rows: whole, ..Cells::default() })
}

/// A chance reads `31.26%, or 1 in 3.20` or `0% (impossible)`.
fn claimed(facts: &[(String, String)]) -> Vec<(String, String)> {
    let mut numbers = Vec::new();
    let mut subject = None;
    for (label, value) in facts {
        if label != "Fraction" {
            subject = CLAIMED_FACTS.into_iter().find(|fact| fact == label);
        }
        let Some(subject) = subject else { continue };
        let forms = value.split(" (").take(1).flat_map(|value| value.split(", or "));
        let settled = forms.filter(|form| !form.starts_with('≤') && !form.contains(" to "));
        numbers.extend(settled.map(|form| (subject.into(), form.into())));
    }
    numbers
}
