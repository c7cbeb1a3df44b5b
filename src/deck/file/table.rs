//! A deck as a table with a header.

use std::collections::HashSet;

use super::cell::{self, Number};
use super::header::Header;
use super::{Contents, Entry, boards, on_line};
use crate::deck::limits;
use crate::error::{Error, Result};
use crate::input::{Row, Separator, fold, quoted, split_rows_by, unguarded};

const TOTALS: [&str; 11] = [
    "total",
    "totals",
    "total cards",
    "grand total",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "合计",
    "总计",
    "总数",
];

struct Table {
    header: Header,
    separator: Separator,
}

/// Reads the table whose header is on line `header_line`.
pub(super) fn read(text: &str, header_line: usize, separator: Separator) -> Result<Contents> {
    // The titles are blanked, so that a stray quote in one does no harm and lines keep their numbers.
    let titles: usize = text.split_inclusive('\n').take(header_line - 1).map(str::len).sum();
    let text = "\n".repeat(header_line - 1) + &text[titles..];
    let (text, notice) = without_prose(&text, separator);
    let rows = split_rows_by(text, separator)?.rows;
    let Some((first, rows)) = rows.split_first() else { return Ok(Contents::default()) };
    let mut table =
        Table { header: Header::read(&first.cells).map_err(on_line(first.line))?, separator };
    let is_comment = |row: &Row| row.cells.len() == 1 && row.cells[0].starts_with('#');
    let rows = rows.iter().filter(|row| row.cells != first.cells && !is_comment(row));

    let mut contents = Contents { notices: Vec::from_iter(notice), ..Contents::default() };
    let mut cards = table.cards(rows)?;
    contents.notices.extend(boards::keep_main_deck(&mut cards, &mut table.header.others)?);
    let (rows, entries): (Vec<&Row>, _) = cards.into_iter().unzip();
    contents.entries = entries;
    table.add_tags(&rows, &mut contents);
    table.add_numbers(&rows, &mut contents);
    Ok(contents)
}

/// Drops the paragraphs that follow a Markdown table, with a notice.
fn without_prose(text: &str, separator: Separator) -> (&str, Option<String>) {
    let last_row = text.rfind('|').filter(|_| separator == Separator::Pipe);
    let Some(end) = last_row.and_then(|last| Some(last + text[last..].find("\n\n")?)) else {
        return (text, None);
    };
    let (table, prose) = text.split_at(end);
    let notice = || {
        format!("left out the text after the table, which ends on line {}", table.lines().count())
    };
    (table, (!prose.trim().is_empty()).then(notice))
}

pub(super) fn cell(row: &Row, column: usize) -> &str {
    unguarded(row.cells.get(column).map_or("", String::as_str))
}

impl Table {
    /// The rows that are cards. A total is checked against the rows above it, and dropped.
    fn cards<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> Result<Vec<(&'a Row, Entry)>> {
        let mut cards = Vec::new();
        let (mut sum, mut since_total) = (0u64, 0u64);
        for row in rows {
            if self.is_total(row, [sum, since_total]).map_err(on_line(row.line))? {
                since_total = 0;
                continue;
            }
            let entry = self.entry(row).map_err(on_line(row.line))?;
            sum = sum.saturating_add(entry.count);
            since_total = since_total.saturating_add(entry.count);
            cards.push((row, entry));
            limits::LINES.check(cards.len())?;
        }
        Ok(cards)
    }

    fn is_total(&self, row: &Row, sums: [u64; 2]) -> Result<bool> {
        let is_label = |text: &str| TOTALS.contains(&fold(text).trim_end_matches(':'));
        let count = cell(row, self.header.count);
        let name = self.name(row);
        let first = row.cells.iter().find(|cell| !cell.is_empty());
        let is_labelled = name.as_deref().is_some_and(is_label)
            || is_label(count)
            || (name.is_none() && first.is_some_and(|cell| is_label(cell)));
        if !is_labelled {
            return Ok(name.is_none() && self.count(count).is_ok_and(|count| sums.contains(&count)));
        }
        match self.count(count) {
            Ok(stated) if !sums.contains(&stated) => Err(Error::bad_input(format!(
                "the total is {stated}, but the rows above it add up to {}; correct or remove the \
                 total, or rename it if it is a card",
                sums[0]
            ))),
            _ => Ok(true),
        }
    }

    /// A card with no name of its own is called by its rank and its suit.
    fn name(&self, row: &Row) -> Option<String> {
        let Header { name, rank, suit, .. } = self.header;
        let given = name.map(|column| cell(row, column)).filter(|name| !name.is_empty());
        given.map(String::from).or_else(|| match (filled(row, rank)?, filled(row, suit)) {
            (rank, Some(suit)) => Some(format!("{rank} of {suit}")),
            (rank, None) => Some(rank),
        })
    }

    fn entry(&self, row: &Row) -> Result<Entry> {
        self.refuse_extra_cells(row)?;
        let name = self.name(row).ok_or_else(|| {
            Error::bad_input("the row has no name; give the card one, or remove the row")
        })?;
        let count = cell(row, self.header.count);
        if count.is_empty() {
            let message = format!("{} has no count; give it one, or remove the row", quoted(&name));
            return Err(Error::bad_input(message));
        }
        Ok(Entry {
            line: row.line,
            name,
            count: self.count(count)?,
            rank: filled(row, self.header.rank),
            suit: filled(row, self.header.suit),
            ..Entry::default()
        })
    }

    /// A separator inside a name would shift every later cell into the wrong column.
    fn refuse_extra_cells(&self, row: &Row) -> Result<()> {
        let width = self.header.width;
        if self.separator == Separator::Whitespace && row.cells.len() != width {
            return Err(Error::bad_input(format!(
                "the row has {} words, but the header has {width}; put commas or tabs between the cells",
                row.cells.len()
            )));
        }
        match row.cells.iter().skip(width).find(|cell| !cell.is_empty()) {
            None => Ok(()),
            Some(extra) => Err(Error::bad_input(format!(
                "{} is under no heading; put quotes around a cell that holds the separator, or \
                 give the column a heading",
                quoted(extra)
            ))),
        }
    }

    fn count(&self, text: &str) -> Result<u64> {
        let number = text.trim_end_matches(['x', 'X', '×']);
        let cause = match cell::number(number, self.separator) {
            Number::Whole(count) if count >= 0 => return Ok(count.unsigned_abs()),
            Number::TooLarge => return limits::CARDS.check(u64::MAX).map(|()| u64::MAX),
            Number::Ambiguous => "may have decimals or thousands; write it in digits alone",
            Number::Whole(_) | Number::Other => {
                "is not a whole number of copies; write one such as 4"
            }
        };
        Err(Error::bad_input(format!("the count {} {cause}", quoted(text))))
    }

    /// A space parts no tags. That is said where a query could miss cards in silence.
    fn add_tags(&self, rows: &[&Row], contents: &mut Contents) {
        let Some(column) = self.header.tags else { return };
        for (row, entry) in rows.iter().zip(&mut contents.entries) {
            entry.tags.extend(cell::tags(cell(row, column)));
        }
        if rows.iter().any(|row| cell(row, column).contains(cell::TAG_MARKS)) {
            return;
        }
        let tags = || contents.entries.iter().flat_map(|entry| &entry.tags);
        let known: HashSet<String> = tags().map(|tag| fold(tag)).collect();
        let holds_another = |tag: &&String| {
            tag.contains(' ') && tag.split_whitespace().any(|word| known.contains(&fold(word)))
        };
        contents.notices.extend(tags().find(holds_another).map(|tag| {
            format!("{} is read as one tag; if it is several, put `;` between them", quoted(tag))
        }));
    }

    /// Keeps each other column that holds whole numbers, and says which do not.
    fn add_numbers(&self, rows: &[&Row], contents: &mut Contents) {
        for (column, heading) in &self.header.others {
            let blanks = rows.iter().filter(|row| cell::is_blank(cell(row, *column))).count();
            if blanks == rows.len() {
                continue;
            }
            let name = quoted(heading);
            match self.numbers(rows, *column) {
                Ok(numbers) => {
                    for (entry, number) in contents.entries.iter_mut().zip(numbers) {
                        entry.numbers.push(number);
                    }
                    contents.columns.push(heading.clone());
                    let notice = (blanks > 0)
                        .then(|| format!("empty cells in the column {name} count as 0"));
                    contents.notices.extend(notice);
                }
                Err(row) => contents.notices.push(format!(
                    "left out the column {name}, as {} on line {} is not a plain whole number",
                    quoted(cell(row, *column)),
                    row.line
                )),
            }
        }
    }

    /// A column's numbers, or the first row that has something else.
    fn numbers<'a>(
        &self,
        rows: &[&'a Row],
        column: usize,
    ) -> std::result::Result<Vec<i64>, &'a Row> {
        let number = |&row: &&'a Row| match cell::number(cell(row, column), self.separator) {
            Number::Whole(number) => Ok(number),
            _ if cell::is_blank(cell(row, column)) => Ok(0),
            _ => Err(row),
        };
        rows.iter().map(number).collect()
    }
}

fn filled(row: &Row, column: Option<usize>) -> Option<String> {
    Some(cell(row, column?)).filter(|text| !cell::is_blank(text)).map(String::from)
}
