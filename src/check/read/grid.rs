//! Finding the table among titles, comments and footers.

use super::cells::{
    Cells, MOST_ROWS, NO_NUMBER, at_line, code_lines, has_digit, is_bar, is_comment, is_numeric,
    limit_rows, no_key,
};
use super::label::Label;
use super::vocabulary::Lexeme::{Is, Not, Nothing, Unjudged};
use crate::budget::Meter;
use crate::check::key;
use crate::check::numeral::{Figure, unreadable};
use crate::deck::digits;
use crate::error::{Error, Result};
use crate::input::Separator::{self, Pipe, Semicolon, Space};
use crate::input::{Row, is_among, quoted, split_rows};

pub(super) fn find(text: &str, meter: &Meter) -> Result<Cells> {
    let mut filled = code_lines(text);
    if let (Some((line, text)), None) = (filled.next(), filled.next())
        && let Some(numbers) = lone_number(text.trim()).or_else(|| sequence(text.trim()))
    {
        let row = |number: &str| Row { line, cells: vec![number.into()] };
        return Ok(Cells { rows: numbers.into_iter().map(row).collect(), ..Cells::default() });
    }
    let lines = Vec::from_iter(text.lines().map(|line| if is_comment(line) { "" } else { line }));
    let code = lines.join("\n");
    let separator = Separator::detect(&code);
    let mut rows = split_rows(&code, separator, &meter.fork())?;
    if separator == Space {
        for row in &mut rows {
            meter.spend(500 * row.cells.len())?;
            row.cells = spaced_cells(lines[row.line - 1]);
        }
        rows.retain(|row| !row.cells.is_empty());
        head_index(&mut rows, &lines);
    }
    let mut grid = among(rows, meter)?;
    let above = (1..).zip(text.lines()).take(grid.rows[0].line - 1);
    if let Some((place, line)) = above.filter(|(_, line)| !line.trim().is_empty()).last()
        && grid.header.is_empty()
        && let Some(header) = loose_header(line, separator, grid.rows[0].cells.len(), meter)
    {
        grid.header = header;
        grid.skipped.retain(|&other| other != place);
    }
    // In Markdown, `#` starts a title and no comment.
    let comments = (1..).zip(text.lines()).filter(|it| separator == Pipe && is_comment(it.1));
    grid.titles.extend(comments.map(|(line, title)| (line, title.into())));
    Ok(Cells { has_semicolons: separator == Semicolon, ..grid })
}

/// A file of one number, which may have a comma or spaces in it.
fn lone_number(text: &str) -> Option<Vec<&str>> {
    let is_row = text
        .split_once([' ', '\t'])
        .is_some_and(|(first, second)| key::read(first).is_some() && Figure::is_number(second));
    (!is_row && Figure::is_number(text)).then(|| vec![text])
}

/// One line of whole numbers, as the OEIS gives a sequence. A short one may be a row.
fn sequence(text: &str) -> Option<Vec<&str>> {
    let text = text.trim_end_matches(", ...").trim_end_matches(",...").trim_end_matches(", …");
    let terms: Vec<&str> = text.split(',').take(MOST_ROWS + 1).map(str::trim).collect();
    let is_long = terms.len() > 3 || terms.len() == 3 && text.matches(", ").count() == 2;
    (is_long && terms.iter().all(|term| digits(term).is_some())).then_some(terms)
}

/// Gives an empty heading to the index that pandas prints, left of headings set flush right.
fn head_index(rows: &mut [Row], lines: &[&str]) {
    let has_index = |pair: &[Row]| {
        let [above, first] = [0, 1].map(|place| lines[pair[place].line - 1].trim_end());
        let index_end = first.len() - first.trim_start().len() + pair[1].cells[0].len();
        pair[0].cells.len() > 1
            && pair[0].cells.len() + 1 == pair[1].cells.len()
            && above.len() - above.trim_start().len() > index_end
            && above.chars().count() == first.chars().count()
            && is_known_header(&pair[0].cells)
    };
    if let Some(place) = rows.windows(2).position(has_index) {
        rows[place].cells.insert(0, String::new());
    }
}

/// Splits at plain spaces, but not inside `1 in 694`, `>= 3`, `3 or more`, `31 %` or `two pairs`.
fn spaced_cells(line: &str) -> Vec<String> {
    let (mut cells, mut is_open) = (Vec::<String>::new(), false);
    let words = line.split([' ', '\t', '\u{3000}']).map(str::trim);
    // An arrow stands between a key and its number.
    for word in words.filter(|word| !is_bar(word) && !is_among("= ≈ : -> => →", word)) {
        let follows_digit = cells.last().is_some_and(|last| last.ends_with(char::is_numeric));
        let joins = follows_digit && is_among("in or to ×", word);
        match cells.last_mut() {
            Some(last) if is_open || joins || follows_digit && word == "%" => {
                last.extend([" ", word])
            }
            _ => cells.push(word.into()),
        }
        is_open = joins || is_among(">= <= > < ≥ ≤", word);
    }
    let words = cells.iter().skip(1).position(|cell| has_digit(cell)).map_or(0, |at| at + 1);
    if let Some(name) = Some(cells[..words].join(" ")).filter(|name| key::is_word(name)) {
        cells.splice(..words, [name]);
    }
    cells
}

/// Splits at two spaces or more.
pub(super) fn gapped_cells(line: &str) -> Vec<String> {
    line.split("  ").map(str::trim).filter(|cell| !is_bar(cell)).map(String::from).collect()
}

/// A header in a comment, or one whose headings have single spaces in them. Above one column, words
/// that name no kind of number and start with no qualifier are a title.
fn loose_header(line: &str, by: Separator, width: usize, meter: &Meter) -> Option<Vec<String>> {
    let line = line.trim_start_matches(['#', ' ']);
    let choices = [gapped_cells(line), split_rows(line, by, meter).ok()?.pop()?.cells];
    let label = Label::new(line);
    let is_qualified = matches!(label.words[..], [(Is(_) | Nothing | Not | Unjudged, _), ..]);
    let is_title = width == 1 && line.contains(' ') && label.head().is_none() && !is_qualified;
    choices.into_iter().find(|cells| cells.len() == width && is_known_header(cells) && !is_title)
}

fn filled(cells: &[String]) -> impl Iterator<Item = &String> {
    cells.iter().filter(|cell| !cell.is_empty())
}

fn is_header(cells: &[String]) -> bool {
    !cells.iter().any(|cell| Figure::is_number(cell))
}

fn is_known_header(cells: &[String]) -> bool {
    is_header(cells) && cells.iter().any(|cell| Label::new(cell).is_known())
}

/// Whether a row has a key and a number, whatever else it has.
fn is_data(row: &Row) -> bool {
    has_digits(row)
        && row.cells.iter().filter(|cell| is_numeric(cell)).count() >= 2
        && row.cells.iter().any(|cell| key::read(cell).is_some())
}

/// The table in rows that have been split.
pub(super) fn among(mut rows: Vec<Row>, meter: &Meter) -> Result<Cells> {
    limit_rows(rows.len())?;
    let is_bare = |row: &Row| filled(&row.cells).all(|cell| is_numeric(cell));
    let is_headed = |index: usize| {
        let above = index.checked_sub(1).map(|index| &rows[index].cells);
        above.is_some_and(|above| filled(above).count() > 1 && is_known_header(above))
    };
    let starts =
        |&index: &usize| is_data(&rows[index]) && (is_bare(&rows[index]) || is_headed(index));
    // `K` heads a row of values as well as it names a level.
    let is_sideways = |&index: &usize| {
        key::is_word(&rows[index].cells[0]) && transposed(&rows[index..]).is_some()
    };
    let is_end =
        |index: &usize| meter.spend(5000 * rows[*index].cells.len()).is_err() || starts(index);
    let start = (0..rows.len()).find(is_end).filter(|index| !is_sideways(index));
    meter.check()?;
    if let (None, [header, record]) = (start, &rows[..])
        && is_headed(1)
        && is_bare(record)
        && header.cells.len() == record.cells.len()
    {
        return Ok(Cells { header: rows.remove(0).cells, rows, ..Cells::default() });
    } else if let (None, Some(upright)) = (start, transposed(&rows)) {
        return Ok(upright);
    }
    let is_list = start.is_none();
    let is_entry = |row: &Row| filled(&row.cells).map(|it| Figure::is_number(it)).eq([true]);
    let start = start.or_else(|| rows.iter().position(is_entry)).ok_or_else(|| no_table(&rows))?;
    let used =
        |cells: &[String]| cells.iter().rposition(|it| !it.is_empty()).map_or(0, |it| it + 1);
    let first = &rows[start].cells;
    let (width, room) = (used(first), first.len());
    // A row whose number is lost or mistyped must not pass for a title or a footer.
    let key_place = first.iter().position(|cell| key::read(cell).is_some()).filter(|_| !is_list);
    let has_key = |row: &Row, width| {
        let key = key_place.and_then(|place| row.cells.get(place));
        key.is_some_and(|key| key::read(key).is_some() && (has_digits(row) || !key::is_word(key)))
            && used(&row.cells) <= width
    };
    let above = rows[..start].iter().rposition(|row| !has_key(row, width));
    let mut body = rows.split_off(above.map_or(0, |above| above + 1));

    // Under a header, a first row with a faulty key is no title.
    if let Some(place) = rows.iter().rposition(|row| is_known_header(&row.cells)) {
        rows[place + 1..].iter().try_for_each(|row| refuse_broken_row(row, width))?;
    }
    let fits = |row: &mut Row| (width..=room).contains(&used(&row.cells)) && is_header(&row.cells);
    let header = rows.pop_if(fits).map(|row| row.cells[..used(&row.cells)].to_vec());
    let width = header.as_ref().map_or(width, Vec::len);
    if let Some(above) = rows.last().filter(|_| header.is_none()) {
        refuse_broken_row(above, width)?;
        let headings = filled(&above.cells).count();
        if (2..width).contains(&headings) && is_known_header(&above.cells) {
            return Err(ragged(&body[0], width, headings));
        }
    }
    let mut skipped = Vec::from_iter(rows.iter().map(|row| row.line));

    let is_row = |row: &Row| is_data(row) && (is_bare(row) || used(&row.cells) == width);
    let belongs = |row| if is_list { is_entry(row) } else { is_row(row) || has_key(row, width) };
    let end = body.iter().rposition(belongs).map_or(body.len(), |last| last + 1);
    for row in body.split_off(end) {
        if is_total(&row, width) {
            body.push(row);
            continue;
        }
        refuse_broken_row(&row, width)?;
        let starts_with_key = filled(&row.cells).take(1).any(|cell| key::read(cell).is_some());
        let mut numbers = filled(&row.cells).skip(1).take(1).chain(filled(&row.cells).last());
        if starts_with_key && numbers.any(|cell| is_numeric(cell)) {
            return Err(ragged(&row, used(&row.cells), width));
        }
        skipped.push(row.line);
    }
    body.retain(|row| header.as_ref().is_none_or(|header| !row.cells.starts_with(header)));
    for row in &mut body {
        if used(&row.cells) > width {
            return Err(ragged(row, used(&row.cells), width));
        }
        row.cells.resize(width, String::new());
    }
    Ok(Cells { header: header.unwrap_or_default(), rows: body, skipped, ..Cells::default() })
}

/// A table on its side: a row of keys after their heading, and under it a row for each column.
fn transposed(rows: &[Row]) -> Option<Cells> {
    let is_keys = |row: &Row| {
        row.cells.len() > 2
            && (!is_numeric(&row.cells[0]) || key::is_word(&row.cells[0]))
            && row.cells[1..].iter().all(|cell| key::read(cell).is_some())
    };
    let (titles, rows) = rows.split_at(rows.iter().position(is_keys)?);
    let (width, line) = (rows[0].cells.len(), rows.get(1)?.line);
    let column = |place: usize| rows.iter().map(|row| row.cells[place].clone()).collect();
    let is_column = |row: &Row| row.cells.len() == width && !key::is_word(&row.cells[0]);
    rows[1..].iter().all(is_column).then(|| Cells {
        header: column(0),
        skipped: titles.iter().map(|row| row.line).collect(),
        rows: (1..width).map(|place| Row { line, cells: column(place) }).collect(),
        ..Cells::default()
    })
}

fn has_digits(row: &Row) -> bool {
    row.cells.iter().any(|cell| has_digit(cell))
}

fn is_total(row: &Row, width: usize) -> bool {
    let is_labelled = |cell: &String| Label::new(cell).is_total();
    width > 1
        && row.cells.len() >= width
        && (row.cells[0].is_empty() || filled(&row.cells).take(1).any(is_labelled))
        && filled(&row.cells[1..]).all(|cell| is_numeric(cell) || is_labelled(cell))
}

/// Refuses a line beside the table that looks like a row with a slip in it.
fn refuse_broken_row(row: &Row, width: usize) -> Result<()> {
    let cells: Vec<&String> = filled(&row.cells).collect();
    let is_keyed = has_digits(row) && cells.first().is_some_and(|it| key::read(it).is_some());
    let is_row = |label| cells.len() == width && !Label::new(label).is_remark();
    Err(match cells[..] {
        [label, .., last] if is_row(label) && is_keyed && has_digit(last) => {
            unreadable(last).on_line(row.line)
        }
        [label, .., last] if is_row(label) && !is_keyed && Figure::is_number(last) => {
            no_key(row.line, label)
        }
        // `,0` is the header that pandas gives a series with no name.
        [only] if width > 1 && row.cells[0].is_empty() && only != "0" && is_numeric(only) => {
            at_line(row.line, "the row has no size or value; put it before the number")
        }
        [only] if width == 1 && only.starts_with(char::is_numeric) => {
            unreadable(only).on_line(row.line)
        }
        [first, _, ..] if width == 1 && is_keyed && !key::is_word(first) => {
            no_table(std::slice::from_ref(row))
        }
        _ => return Ok(()),
    })
}

fn ragged(row: &Row, cells: usize, width: usize) -> Error {
    let advice = "put a number with a comma or a space in it in quotes, or write it without";
    at_line(row.line, format!("the row has {cells} cells, and the table {width} columns; {advice}"))
}

fn no_table(rows: &[Row]) -> Error {
    let advice = "give one number, or rows of a size or value and its number";
    let ends_in_number = |row: &&Row| row.cells.last().is_some_and(|cell| Figure::is_number(cell));
    let row = rows.iter().find(ends_in_number).or_else(|| rows.iter().rfind(|row| has_digits(row)));
    let Some(Row { line, cells }) = row else { return Error::bad_input(NO_NUMBER) };
    at_line(*line, format!("{} is neither a number nor a row; {advice}", quoted(&cells.join(" "))))
}
