//! The tables that dicts and lists hold.

use indexmap::IndexSet;

use super::cells::{Cells, LIST, Loose, at_line};
use super::literal::LiteralKind::{List, Map, Scalar};
use super::literal::{Literal, is_keyed};
use super::roles::{Roles, is_called};
use super::{grid, label, loose};
use crate::base::error::{Error, Result};
use crate::base::setting::AS;
use crate::budget::Meter;
use crate::check::numeral::Figure;
use crate::check::role::Role;
use crate::input::{Row, listed_quoted, quoted};

/// The most different fields that the records of a table may have.
const MOST_FIELDS: usize = 64;
/// Stands for the keys of a dict among the fields of its entries. No member has this name.
const KEYS: &str = "\0";

type Entries = [(String, Literal)];
/// A line, and fields with their numbers.
type Record = (usize, Vec<(String, String)>);

/// `name` is that of the variable or the member which holds the literal.
pub(super) fn cells(literal: &Literal, name: &str, roles: &Roles, meter: &Meter) -> Result<Cells> {
    meter.check()?;
    // The fields of records have their own labels, and the name above them is a title.
    let heading = |item: &Literal| if matches!(item.shape, Map(_)) { "" } else { name };
    let mut cells = match &literal.shape {
        Map(entries) if is_keyed(entries) => {
            let keyed = |key, it| [vec![(KEYS.into(), key)], fields(heading(it), it)].concat();
            let mut cells =
                from_records(entries.iter().map(|(key, it)| (it.line, keyed(key.clone(), it))))?;
            cells.header[0].clear();
            cells
        }
        Map(entries) => from_members(literal, entries, roles, meter)?,
        List(items) if !items.is_empty() && items.iter().all(|it| matches!(it.shape, List(_))) => {
            let mut cells = from_rows(items.iter(), meter)?;
            if cells.header.is_empty() && cells.rows[0].cells.len() == 2 {
                cells.header = vec![String::new(), name.into()];
            }
            cells
        }
        // NumPy prints an array with no commas.
        List(items)
            if let [only] = &items[..]
                && let Some(numbers) = scalar(only).filter(|it| !Figure::is_number(it)) =>
        {
            let record = |number: &str| (literal.line, vec![(name.into(), number.into())]);
            from_records(numbers.split_whitespace().map(record))?
        }
        List(items) => {
            from_records(items.iter().map(|item| (item.line, fields(heading(item), item))))?
        }
        Scalar(_) => from_records([(literal.line, fields(name, literal))])?,
    };
    if !name.is_empty() && !label::is_generic(name) && !cells.header.iter().any(|it| it == name) {
        cells.titles.push(quoted(name));
    }
    Ok(cells)
}

pub(super) fn scalar(literal: &Literal) -> Option<&str> {
    if let Scalar(text) = &literal.shape { Some(text) } else { None }
}

pub(super) fn member<'a>(literal: &'a Literal, name: &str) -> Option<&'a Literal> {
    let Map(entries) = &literal.shape else { return None };
    entries.iter().find(|(key, _)| key == name).map(|(_, member)| member)
}

pub(super) fn items(literal: &Literal) -> &[Literal] {
    if let List(items) = &literal.shape { items } else { &[] }
}

fn row(list: &Literal) -> Result<Row> {
    let fault = |line| at_line(line, "a row holds a list or a dict; give a number in its place");
    let cell =
        |it| scalar(it).map(String::from).or_else(|| tuple(it)).ok_or_else(|| fault(it.line));
    Ok(Row { line: list.line, cells: items(list).iter().map(cell).collect::<Result<_>>()? })
}

/// The values of a joint law, as one cell.
fn tuple(list: &Literal) -> Option<String> {
    let value = |item| Some(scalar(item)?.parse::<i64>().ok()?.to_string());
    let values: Vec<String> = items(list).iter().map(value).collect::<Option<_>>()?;
    (values.len() > 1).then(|| format!("({})", values.join(",")))
}

/// Every list must be a row, or the header.
fn from_rows<'a>(lists: impl Iterator<Item = &'a Literal>, meter: &Meter) -> Result<Cells> {
    let rows: Vec<Row> = lists.map(row).collect::<Result<_>>()?;
    let first = rows.first().map_or(0, |row| row.line);
    match grid::among(rows, meter)? {
        Some(grid) if grid.others.is_empty() => Ok(grid),
        grid => {
            let line = grid.map_or(first, |grid| grid.others[0]);
            Err(at_line(line, "a list is no row of a size or value and its numbers; remove it"))
        }
    }
}

/// Nested fields are named by their path: `mean.decimal`.
pub(super) fn fields(name: &str, literal: &Literal) -> Vec<(String, String)> {
    match &literal.shape {
        Scalar(text) => vec![(name.into(), text.clone())],
        List(_) if !has_numbers(literal) => Vec::new(),
        List(_) => {
            let values = tuple(literal).filter(|_| ["value", "values", "shape"].contains(&name));
            vec![(name.into(), values.unwrap_or_else(|| LIST.into()))]
        }
        Map(entries) => {
            let path = |key: &str| match name.is_empty() || label::is_generic(name) {
                true => key.chars().take(200).collect::<String>(),
                false => format!("{name}.{key}").chars().take(200).collect(),
            };
            entries.iter().flat_map(|(key, item)| fields(&path(key), item)).collect()
        }
    }
}

pub(super) fn from_records(records: impl IntoIterator<Item = Record>) -> Result<Cells> {
    let (mut header, mut rows) = (IndexSet::new(), Vec::new());
    for (line, fields) in records {
        let mut cells = Vec::new();
        for (name, text) in fields {
            let place = header.insert_full(name).0;
            cells.resize(header.len(), String::new());
            let fault = match std::mem::replace(&mut cells[place], text).is_empty() {
                _ if place == MOST_FIELDS => {
                    format!("it has over {place} fields; give only the table")
                }
                false => quoted(&header[place]) + " is given twice; keep one",
                true => continue,
            };
            return Err(at_line(line, fault));
        }
        rows.push(Row { line, cells });
    }
    rows.iter_mut().for_each(|row| row.cells.resize(header.len(), String::new()));
    Ok(Cells { header: header.into_iter().collect(), rows, ..Cells::default() })
}

fn has_numbers(literal: &Literal) -> bool {
    match &literal.shape {
        Scalar(text) => loose::has_number(text),
        List(items) => items.iter().any(has_numbers),
        Map(entries) => entries.iter().any(|(_, item)| has_numbers(item)),
    }
}

/// The fields of a member as numbers outside the table, or as titles if they have none.
pub(super) fn add_loose(cells: &mut Cells, name: &str, member: &Literal) {
    for (label, text) in fields(name, member) {
        if text == LIST || loose::has_number(&text) {
            cells.loose.push(Loose::new(member.line, &label, &text));
        } else if !super::cells::is_blank(&text) {
            cells.titles.push(quoted(&format!("{label}: {text}")));
        }
    }
}

/// A dict with named members: labelled numbers, a wrapper around a table, or a table by columns.
fn from_members(
    literal: &Literal,
    entries: &Entries,
    roles: &Roles,
    meter: &Meter,
) -> Result<Cells> {
    let is_split = member(literal, "columns").zip(member(literal, "data"));
    let is_table = |entry: &(String, Literal)| is_table(entry, roles);
    let has_table = entries.iter().any(is_table);
    let (tables, others): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| match is_split {
        Some(_) => ["columns", "data", "index"].contains(&entry.0.as_str()),
        None if has_table => is_table(entry),
        None => wraps_table(entry, roles),
    });
    let mut cells = match (is_split, &tables[..]) {
        (Some((names, data)), _) => from_rows(std::iter::once(names).chain(items(data)), meter)?,
        (_, []) => Cells::default(),
        (_, columns) => from_columns(columns, roles, meter)?,
    };
    others.into_iter().for_each(|(name, member)| add_loose(&mut cells, name, member));
    Ok(cells)
}

/// A list that is to be skipped, such as an `interval`, is no table.
fn is_table((name, member): &(String, Literal), roles: &Roles) -> bool {
    let given = roles.named.iter().find(|it| is_called(&it.0, name, 0));
    let is_skipped = matches!(label::role(given.map_or(name, |it| &it.1)), Some(Role::Skip));
    match &member.shape {
        Scalar(_) => false,
        List(items) => {
            !is_skipped
                && items
                    .iter()
                    .any(|it| has_numbers(it) || scalar(it).is_some_and(super::cells::is_numeric))
        }
        Map(entries) => !is_skipped && is_keyed(entries),
    }
}

fn wraps_table((_, member): &(String, Literal), roles: &Roles) -> bool {
    let Map(entries) = &member.shape else { return false };
    entries.iter().any(|entry| is_table(entry, roles) || wraps_table(entry, roles))
}

fn from_columns(columns: &[&(String, Literal)], roles: &Roles, meter: &Meter) -> Result<Cells> {
    let grids = columns.iter().map(|(name, column)| cells(column, name, roles, meter));
    let mut grids = grids.collect::<Result<Vec<_>>>()?;
    let mut joined = grids.remove(0);
    for Cells { header, rows, loose, titles, .. } in grids {
        joined.loose.extend(loose);
        joined.titles.extend(titles);
        // Columns that are dicts share their keys, which are kept once.
        let shared = usize::from(header.len() > 1);
        let is_alike = |(ours, theirs): (&Row, &Row)| {
            theirs.cells.len() == shared + 1 && ours.cells.starts_with(&theirs.cells[..shared])
        };
        if joined.rows.len() != rows.len() || !joined.rows.iter().zip(&rows).all(is_alike) {
            let names = listed_quoted(columns.iter().map(|(name, _)| name));
            let advice = AS.set_to("NAME=skip");
            let message = format!("{names} are different tables; give {advice} for all but one");
            return Err(Error::bad_input(message).on_line(columns[0].1.line));
        }
        joined.header.resize(joined.rows.first().map_or(0, |row| row.cells.len()), String::new());
        joined.header.extend(header.into_iter().skip(shared));
        for (ours, theirs) in joined.rows.iter_mut().zip(rows) {
            ours.cells.extend(theirs.cells.into_iter().skip(shared));
        }
    }
    Ok(joined)
}
