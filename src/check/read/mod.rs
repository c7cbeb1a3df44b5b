//! From the text of a claim file to a number or a table.

mod cells;
mod columns;
mod grid;
mod label;
mod labelled;
mod latex;
mod literal;
mod own;
mod printed;
mod shapes;
mod titles;
mod vocabulary;

use std::io::Read;

use super::claim::{Claim, Content};
use super::facts::Facts;
use super::prose;
use super::sheet::{KeyedBy, Sheet};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::input::{printable, quoted, read_text};
use cells::{Cells, ClaimFile, code_lines, has_digit, has_number, is_bar};
use label::Label;

/// The copies of the text that reading makes, and what each of its words takes as a cell.
const TEXT_COPIES: usize = 6;
const BYTES_PER_WORD: usize = 300;

impl Claim {
    /// Reads a file that holds a number, a table, counts or raw outcomes.
    ///
    /// `name` stands for the file in messages. With no `encoding`, one is detected.
    ///
    /// # Errors
    /// If it holds no claim, repeats a row, or is past a limit of size.
    pub fn from_reader(reader: impl Read, name: &str, encoding: Option<&str>) -> Result<Self> {
        Self::from_reader_within(reader, name, encoding, &Budget::untimed())
    }

    pub(crate) fn from_reader_within(
        reader: impl Read,
        name: &str,
        encoding: Option<&str>,
        budget: &Budget,
    ) -> Result<Self> {
        let meter = budget.meter("reading the claim", "give a shorter claim");
        let (text, notice) = read_text(reader, name, encoding, &meter)?;
        let mut notices = Vec::from_iter(notice.map(|it| it.spelled(budget.options.spelling)));
        let name = &printable(name);
        let file = ClaimFile { name, text: &text, skipped: &[], meter: &meter };
        let (content, skipped) = read(&file).map_err(|error| in_file(name, error))?;
        if let Content::Sheet(sheet) = &content
            && sheet.key_columns.is_empty()
        {
            sheet.refuse_repeats()?;
        }
        if !skipped.is_empty() {
            let (noun, verb) = if skipped.len() == 1 { ("line", "is") } else { ("lines", "are") };
            let lines = prose::runs(&Vec::from_iter(skipped.iter().map(|&line| line as i64)));
            notices.push(format!(
                "{name}: {noun} {lines} {verb} no part of the table, and not checked"
            ));
        }
        Ok(Self { content, notices })
    }
}

/// The claim, and the lines that are no part of it.
fn read(file: &ClaimFile) -> Result<(Content, Vec<usize>)> {
    let ClaimFile { text, meter, .. } = *file;
    if let Some(sample) = outcomes(file)? {
        return Ok((Content::Sheet(Box::new(sample)), Vec::new()));
    }
    let words = text.split(|letter: char| letter.is_whitespace() || ",;|&:".contains(letter));
    let words = words.filter(|word| !word.is_empty()).count() + text.lines().count() / 2;
    meter.hold_more(TEXT_COPIES * text.len() + BYTES_PER_WORD * words)?;
    let content = |mut cells: Cells| {
        let skipped = std::mem::take(&mut cells.skipped);
        Ok((columns::content(cells, &ClaimFile { skipped: &skipped, ..*file })?, skipped))
    };
    if let Some(cells) = own::cells(text, meter)? {
        return content(cells);
    }
    let (text, lifted) = labelled::lift(text.lines().map(without_bar).collect(), meter)?;
    let titled = |mut cells: Cells| {
        cells.labelled.splice(..0, lifted.iter().cloned());
        cells.skipped.sort_unstable();
        cells.skipped.dedup();
        let titles = code_lines(&text).filter(|it| cells.skipped.binary_search(&it.0).is_ok());
        cells.titles.extend(titles.map(|(line, title)| (line, title.into())));
        content(cells)
    };
    let found = find(&text, meter).and_then(titled);
    let Err(Error::BadInput { .. }) = found else { return found };
    printed::cells(&text, !lifted.is_empty(), meter)?.map_or(found, titled)
}

/// Whole numbers, one to a line, that can only be outcomes: they are headed as values, or are too
/// many for a table. They are counted, and not kept.
fn outcomes(file: &ClaimFile) -> Result<Option<Sheet>> {
    let mut lines = code_lines(file.text).map(|(_, line)| line.trim().trim_matches('"')).peekable();
    let heading = lines.next_if(|line| line.parse::<i64>().is_err()).unwrap_or("");
    let label = Label::new(heading);
    let is_headed = label.key() == Some(KeyedBy::Value) && !heading.contains([',', ';', '\t']);
    let count = code_lines(file.text).count();
    if !(is_headed && count > 2 || heading.is_empty() && count > cells::MOST_ROWS) {
        return Ok(None);
    }
    let mut values = Vec::new();
    file.meter.hold_more(count * 2 * size_of::<i64>())?;
    for line in lines {
        let Ok(value) = line.parse::<i64>() else { return Ok(None) };
        file.meter.spend(100)?;
        values.push(value);
    }
    values.sort_unstable();
    cells::limit_rows(values.chunk_by(i64::eq).count())?;
    let facts = Facts { doubts: file.doubts(heading, &label, true), ..Facts::of(file.name) };
    Ok(Some(Sheet { key_heading: heading.into(), ..Sheet::tallied(facts, values) }))
}

/// A line without the bar of a histogram at its end. The separator stays, for an empty cell.
fn without_bar(line: &str) -> &str {
    let row = line.trim_end().rsplit_once([' ', '\t', ',', ';']).filter(|(row, bar)| {
        let bar = if row.contains('|') { bar } else { bar.trim_start_matches('|') };
        (is_bar(bar) || bar.bytes().all(|it| it == b'='))
            && has_digit(row)
            && !line.ends_with([',', ';'])
    });
    row.map_or(line, |(row, _)| &line[..=row.len()])
}

fn find(text: &str, meter: &Meter) -> Result<Cells> {
    if let Some(cells) = latex::cells(text, meter)? {
        return Ok(cells);
    }
    // Chinese keyboards type the marks of a dict at full width.
    let code = text.replace('：', ":").replace('，', ",").replace('｛', "{").replace('｝', "}");
    let Some(start) = literal::start(&code) else { return grid::find(text, meter) };
    let (above, before) = code[..start].rsplit_once('\n').unwrap_or(("", &code[..start]));
    let (literal, log) = literal::parse(&code, start, meter)?;
    // A variable may have any name, but one such as `cdf` or `medians` heads its numbers.
    let name = before.split('=').next().filter(|_| !before.trim_end().ends_with(">,"));
    let name = name.unwrap_or("").trim_start_matches(['>', ' ']).trim_end_matches([' ', ':', '(']);
    let label = Label::new(name);
    let is_heading = !has_number(name)
        && label.is(|role| role.is_qualified() || role.is_spread() || label.is_only_qualified());
    let mut cells = shapes::cells(&literal, if is_heading { name } else { "" }, meter)?;
    cells.titles.push((literal.line, name.into()));
    cells.skipped.extend(code_lines(above).map(|(line, _)| line).chain(log));
    if has_number(before) {
        cells.remarks.push(format!("Not checked: {}.", quoted(before.trim())));
    }
    Ok(cells)
}

/// `claim, line 3: ...`, or `claim: ...` for a fault of the whole.
fn in_file(name: &str, error: Error) -> Error {
    let text = error.wording().unspelled().to_owned();
    let is_placed = matches!(error, Error::BadInput { .. }) && text.starts_with("line ");
    if is_placed { Error::bad_input(format!("{name}, {text}")) } else { error.within(name) }
}
