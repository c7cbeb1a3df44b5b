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

use lazy_regex::regex_is_match;

use super::claim::{Claim, Content};
use super::facts::Facts;
use super::prose;
use super::sheet::{KeyedBy, Sheet};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::input::{fold, printable, quoted, read_text};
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
        let (name, mut skipped) = (&printable(name), Vec::new());
        let file = ClaimFile { name, text: &text, meter: &meter };
        let content = read(&file, &mut skipped).map_err(|error| in_file(name, error))?;
        if let Content::Sheet(sheet) = &content
            && sheet.key_columns.is_empty()
        {
            sheet.refuse_repeats()?;
        }
        skipped.sort_unstable();
        skipped.dedup();
        if !skipped.is_empty() {
            let (noun, verb) = if skipped.len() == 1 { ("line", "is") } else { ("lines", "are") };
            let lines = format!("{noun} {} {verb}", prose::runs(&skipped));
            notices.push(format!("{name}: {lines} no part of the table, and not checked"));
        }
        Ok(Self { content, notices })
    }
}

fn read(file: &ClaimFile, skipped: &mut Vec<i64>) -> Result<Content> {
    if let Some(sample) = outcomes(file)? {
        return Ok(Content::Sheet(Box::new(sample)));
    }
    let words = file.text.split(|letter: char| letter.is_whitespace() || ",;|&:".contains(letter));
    let words = words.filter(|word| !word.is_empty()).count() + file.text.lines().count() / 2;
    file.meter.hold_more(TEXT_COPIES * file.text.len() + BYTES_PER_WORD * words)?;
    if let Some(cells) = own::cells(file, skipped)? {
        return columns::content(cells, file);
    }
    let (text, lifted) =
        labelled::lift(&Vec::from_iter(file.text.lines().map(without_bar)).join("\n"), file.meter)?;
    let content = |mut cells: Cells| {
        cells.labelled.splice(..0, lifted.iter().cloned());
        cells.prose.extend(around(&cells, &text));
        columns::content(cells, file)
    };
    let found = find(&text, file, skipped).and_then(content);
    let Err(Error::BadInput { .. }) = found else { return found };
    skipped.clear();
    // `More than 2 lands` starts as a row does, but has no number after that.
    let is_row =
        |line: &str| printed::has_key(&fold(line)) && !regex_is_match!(r"^\D+\d+ [^\d:=]+$", line);
    let is_prose = |line: &str| !is_row(line) && !line.contains(['{', '[', '|']);
    match printed::cells(&text, file.meter, skipped)? {
        Some(cells) => content(cells),
        None if !lifted.is_empty() && code_lines(&text).all(|(_, line)| is_prose(line)) => {
            skipped.extend(code_lines(&text).map(|(line, _)| line));
            content(Cells::default())
        }
        None => found,
    }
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

/// The lines above and below the rows, but for the header and the lines of a literal.
fn around(cells: &Cells, text: &str) -> Vec<String> {
    let line = |row: Option<&crate::input::Row>| row.map_or(0, |row| row.line as i64);
    let rows = line(cells.rows.first())..=line(cells.rows.last());
    let names = || cells.header.iter().flatten();
    let letters = |text: &str| text.matches(char::is_alphabetic).count();
    let in_header: usize = names().map(|name| letters(name)).sum();
    // A title may hold the headings too, among other words.
    let is_header =
        |line: &str| letters(line) == in_header && names().all(|name| line.contains(name.as_str()));
    let is_code =
        |line: &str| line.contains("\":") || line.contains('&') || line.starts_with(">>>");
    let is_prose =
        |&(place, line): &(i64, &str)| !rows.contains(&place) && !is_header(line) && !is_code(line);
    let parts = code_lines(text).filter(is_prose).flat_map(|(_, line)| line.split(['{', '[']));
    parts.filter(|part| !part.is_empty()).map(String::from).collect()
}

fn find(text: &str, file: &ClaimFile, skipped: &mut Vec<i64>) -> Result<Cells> {
    if let Some(cells) = latex::cells(text, file.meter, skipped)? {
        return Ok(cells);
    }
    // Chinese keyboards type the marks of a dict at full width.
    let code = text.replace('：', ":").replace('，', ",").replace('｛', "{").replace('｝', "}");
    let Some(start) = literal::start(&code) else { return grid::find(text, file.meter, skipped) };
    let (above, before) = code[..start].rsplit_once('\n').unwrap_or(("", &code[..start]));
    skipped.extend(code_lines(above).map(|(line, _)| line));
    let literal = literal::parse(&code, start, file.meter, skipped)?;
    // A variable may have any name, but one such as `cdf` or `medians` heads its numbers.
    let name = before.split('=').next().filter(|_| !before.trim_end().ends_with(">,"));
    let name = name.unwrap_or("").trim_start_matches(['>', ' ']).trim_end_matches([' ', ':', '(']);
    let label = Label::new(name);
    let is_heading = !has_number(name)
        && label.is(|role| role.is_qualified() || role.is_spread() || label.is_only_qualified());
    let mut cells = shapes::cells(&literal, if is_heading { name } else { "" }, file.meter)?;
    if is_heading && !cells.header.iter().flatten().any(|heading| heading.starts_with(name)) {
        return Err(file.altering(name));
    }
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
