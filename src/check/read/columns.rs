//! From cells to a claim: which column holds the keys, and which hold numbers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::{is_numeric, no_key};
use super::heading::Heading;
use super::{Content, Grid, at_line, has_digit, labelled, limit_rows};
use crate::check::key::{self, Relation};
use crate::check::numeral::{Figure, Mark, unreadable};
use crate::check::sheet::{Column, Key, KeyedBy, Role, Sheet};
use crate::error::{Error, Limit, Result};
use crate::input::{Row, quoted};

const MOST_COLUMNS: usize = 1000;
/// Of all the numbers of a file together, with their exponents written out.
const MOST_DIGITS: u64 = 40_000_000;
/// `NaN` is not among these: a program that printed it has failed.
const BLANKS: [&str; 9] = ["", "-", "–", "—", "na", "n/a", "#n/a", "null", "none"];
/// Stands in the cell of a field that holds a list.
pub(super) const LIST: &str = "[…]";

pub(super) fn content(grid: Grid, name: &str) -> Result<Content> {
    let Grid { header, mut rows, labelled: mut beside, remarks, has_semicolons } = grid;
    let width = rows.first().map_or(0, |row| row.cells.len());
    limit_rows(rows.len())?;
    if width > MOST_COLUMNS {
        let message = format!("it is past the limit of {MOST_COLUMNS} columns; give fewer");
        return Err(Error::past_limit(Limit::Size, message));
    }
    let mut header =
        header.filter(|names| names.len() == width).unwrap_or_else(|| vec![String::new(); width]);
    join_fractions(&mut header, &mut rows);
    let headings = Heading::all(&header);
    let has_numbers = |&place: &usize| {
        // A column of means with no readable cell is a fault, and must not be passed over.
        let is_claim = matches!(headings[place].role(), Some(Role::Mean | Role::Chance(_)));
        let mut cells = rows.iter().map(|row| &row.cells[place]);
        cells.any(|cell| is_numeric(cell) || (is_claim && !is_blank(cell)))
    };
    let mut places: Vec<usize> = (0..header.len()).filter(has_numbers).collect();
    if let [only] = places[..]
        && rows.len() > 1
        && headings[only].key().is_some()
    {
        return Err(Error::bad_input(format!(
            "its only numbers are the sizes or values under {}; add a column of means, chances \
             or counts",
            quoted(&header[only])
        )));
    }

    let key_place = key_place(&places, &headings, &rows);
    if key_place.is_none() && rows.len() <= 1 {
        beside.extend(header.into_iter().zip(rows.pop().map_or(Vec::new(), |row| row.cells)));
        return Ok(Content::Record(Box::new(labelled::sort(beside, name, false)?)));
    }
    places.retain(|&place| Some(place) != key_place);
    let total = rows.pop_if(|row| key_place.is_some_and(|place| is_total(&row.cells[place])));
    let keys = keys(&rows, key_place)?;
    let claims = claim_places(&places, &headings)?;
    let is_read = |&place: &usize| Some(place) == key_place || claims.contains(&place);
    let unread = (0..width).filter(|place| !is_read(place));
    let unread = unread.filter_map(|place| unread_name(&header[place], place, &rows)).collect();
    let mut budget = MOST_DIGITS * 10 / 3;
    let mut column = |place: usize| {
        let mut figure = |row: &Row| figure(&row.cells[place], row.line, &mut budget);
        let cells = rows.iter().map(&mut figure).collect::<Result<_>>()?;
        let total = total.as_ref().and_then(|row| Some((row.line, figure(row).ok()??)));
        Ok(column(&header[place], &headings[place], cells, total))
    };
    let columns: Vec<Column> = claims.into_iter().map(&mut column).collect::<Result<_>>()?;

    Ok(Content::Sheet(Box::new(Sheet {
        name: name.into(),
        keys,
        keyed_by: key_place
            .map_or(KeyedBy::Position, |place| headings[place].key().unwrap_or(KeyedBy::Either)),
        mark: mark(&columns),
        columns,
        facts: labelled::sort(beside, name, true)?,
        trials: common_trials(&headings, &rows),
        remarks,
        unread,
        has_semicolons,
    })))
}

/// The name of a column that holds no claim, unless it has no number or only counts the rows.
fn unread_name(heading: &str, place: usize, rows: &[Row]) -> Option<String> {
    let cells = || rows.iter().map(|row| &row.cells[place]);
    let is_index =
        heading.is_empty() && (0..).zip(cells()).all(|(row, cell)| cell.parse() == Ok(row));
    (!is_index && cells().any(|cell| cell == LIST || has_digit(cell)))
        .then(|| if heading.is_empty() { format!("no. {}", place + 1) } else { heading.into() })
}

/// Makes one column of fractions from `mean_numerator` and `mean_denominator`, and their like.
fn join_fractions(header: &mut [String], rows: &mut [Row]) {
    let names: Vec<String> = header.iter().map(|name| name.to_lowercase()).collect();
    for (top, name) in names.iter().enumerate().filter(|(_, name)| name.contains("numerator")) {
        let partner = name.replace("numerator", "denominator");
        let Some(bottom) = names.iter().position(|name| *name == partner) else { continue };
        header[top] = name.replace("numerator", "fraction");
        for Row { cells, .. } in &mut *rows {
            let denominator = std::mem::take(&mut cells[bottom]);
            if !is_blank(&cells[top]) || !is_blank(&denominator) {
                cells[top] += &format!("/{denominator}");
            }
        }
    }
}

/// The number in a column headed `trials`, if every row has the same.
fn common_trials(headings: &[Heading], rows: &[Row]) -> Option<u64> {
    let place = headings.iter().position(Heading::is_trials)?;
    let first = &rows.first()?.cells[place];
    first.parse().ok().filter(|_| rows.iter().all(|row| row.cells[place] == *first))
}

pub(super) fn is_blank(cell: &str) -> bool {
    // A bound stands in the product's own tables where an enclosure settles no digit.
    cell.starts_with('≤')
        || cell == LIST
        || BLANKS.iter().any(|blank| cell.eq_ignore_ascii_case(blank))
}

fn is_total(label: &str) -> bool {
    label.is_empty() || Heading::new(label).is_total()
}

/// Of the columns with numbers, the likeliest to hold the keys. A bare list has none.
fn key_place(places: &[usize], headings: &[Heading], rows: &[Row]) -> Option<usize> {
    let has_means = places.iter().any(|&place| headings[place].role() == Some(Role::Mean));
    let is_unnamed = |place: usize| headings[place].role() == Some(Role::Unknown);
    let rank = |&place: &usize| {
        let keys: Vec<_> = rows.iter().filter_map(|row| key::read(&row.cells[place])).collect();
        let is_whole = keys.len() + 1 >= rows.len() && !keys.is_empty();
        let is_varied = keys.len() < 2 || keys.iter().collect::<FxHashSet<_>>().len() > 1;
        let kind = headings[place].key();
        let wanted = if has_means { KeyedBy::Size } else { KeyedBy::Value };
        // Of two columns, the first is the key unless it is plainly the claim.
        let is_named = places.len() > 2 && kind.is_some();
        let by_name = (is_named && is_varied, is_named && kind == Some(wanted));
        (is_unnamed(place) && (is_whole || place == places[0]), by_name, std::cmp::Reverse(place))
    };
    let best = places.iter().copied().max_by_key(rank).filter(|_| places.len() > 1)?;
    // One row is a record, unless its key has the heading of one, or no heading says anything.
    let says_something = |&place: &usize| {
        let heading = &headings[place];
        heading.is_known() || heading.is_sampled() || heading.role().is_none()
    };
    let is_key = headings[best].key().is_some() && key::read(&rows[0].cells[best]).is_some()
        || headings[best].is_empty()
        || !places.iter().any(|place| says_something(place) || headings[*place].is_form());
    (rows.len() > 1 || is_key).then_some(best)
}

fn keys(rows: &[Row], place: Option<usize>) -> Result<Vec<Key>> {
    let mut lines = FxHashMap::default();
    let key = |(position, row): (i64, &Row)| {
        let values = match place.map(|place| &row.cells[place]) {
            Some(cell) => key::read(cell).ok_or_else(|| no_key(row.line, cell))?,
            None => position..=position,
        };
        let Some(first) = lines.insert(values.clone(), row.line) else {
            return Ok(Key { line: row.line, values });
        };
        let place = if first == row.line { String::new() } else { format!(" from line {first}") };
        let label = key::label(&values);
        Err(at_line(row.line, format!("the row for {label} is repeated{place}; keep one")))
    };
    (0..).zip(rows).map(key).collect()
}

/// The columns that hold claims.
fn claim_places(places: &[usize], headings: &[Heading]) -> Result<Vec<usize>> {
    let with = |is_wanted: fn(Role) -> bool| -> Vec<usize> {
        places
            .iter()
            .copied()
            .filter(|&place| headings[place].role().is_some_and(is_wanted))
            .collect()
    };
    let (named, unnamed) = (with(|role| role != Role::Unknown), with(|role| role == Role::Unknown));
    let advice = "head the one to check `mean`, `probability` or `count`";
    Ok(match (named.is_empty(), unnamed.len()) {
        (false, _) => named,
        (true, 1) => unnamed,
        (true, 2..) if unnamed.iter().all(|&place| headings[place].is_form()) => unnamed,
        (true, 0) if places.is_empty() => {
            return Err(Error::bad_input("there is no number in it; give a number or a table"));
        }
        (true, 0) => {
            return Err(Error::bad_input(format!(
                "its headings name only numbers that are no claim, such as errors or times; {advice}"
            )));
        }
        (true, columns) => {
            return Err(Error::bad_input(format!(
                "no heading says which of its {columns} columns of numbers is the claim; {advice}"
            )));
        }
    })
}

fn figure(cell: &str, line: usize, budget: &mut u64) -> Result<Option<Figure>> {
    if is_blank(cell) {
        return Ok(None);
    }
    let figure = Figure::read(cell)?.ok_or_else(|| at_line(line, unreadable(cell)))?;
    *budget = budget.checked_sub(figure.bits()).ok_or_else(|| {
        let message = format!(
            "line {line}: with {} the numbers are past the limit of {MOST_DIGITS} digits in all; \
             give a shorter table",
            quoted(cell)
        );
        Error::past_limit(Limit::Size, message)
    })?;
    Ok(Some(figure))
}

fn column(
    name: &str,
    heading: &Heading,
    cells: Vec<Option<Figure>>,
    total: Option<(usize, Figure)>,
) -> Column {
    let mut column = Column {
        heading: name.into(),
        role: heading.role().unwrap_or(Role::Unknown),
        notation: heading.notation(),
        is_sampled: heading.is_sampled(),
        cells,
        total,
    };
    if column.role == Role::Count && heading.is_frequency() && !column.may_be_counts() {
        column.role = Role::Chance(Relation::Equal);
    }
    column
}

fn mark(columns: &[Column]) -> Option<Mark> {
    let mut marks = columns.iter().flat_map(Column::figures).filter_map(|figure| match figure {
        Figure::Clear(_, mark) => *mark,
        Figure::Either(_) => None,
    });
    let first = marks.next()?;
    marks.all(|mark| mark == first).then_some(first)
}
