//! The tables that dicts and lists hold.

use indexmap::IndexSet;

use super::cells::{Cells, KEYS, LIST, at_line};
use super::grid;
use super::label::Label;
use super::literal::LiteralKind::{List, Map, Scalar};
use super::literal::{Literal, is_keyed};
use crate::budget::Meter;
use crate::check::numeral::Figure;
use crate::check::role::Claimed;
use crate::error::{Error, Result};
use crate::input::{Row, listed, quoted};

/// The most different fields that the records of a table may have.
const MOST_FIELDS: usize = 64;

type Entries = [(String, Literal)];
/// A line, and fields with their numbers.
type Record = (usize, Vec<(String, String)>);

/// `name` is that of the member which holds the table.
pub(super) fn cells(literal: &Literal, name: &str, meter: &Meter) -> Result<Cells> {
    meter.check()?;
    // The name of a list of records matters only if it qualifies their numbers.
    let is_telling = Label::new(name).is(Claimed::is_qualified);
    let path = |item: &Literal| if is_telling || scalar(item).is_some() { name } else { "" };
    match &literal.shape {
        Map(entries) if is_keyed(entries) => {
            let keyed = |key, it| [vec![(KEYS.into(), key)], fields(path(it), it)].concat();
            from_records(entries.iter().map(|(key, it)| (it.line, keyed(key.clone(), it))))
        }
        _ if let Some(results) = member(literal, "schema").and(member(literal, "results")) => {
            own_results(items(results), meter)
        }
        Map(entries) => from_members(literal, entries, meter),
        List(items) if items.iter().all(|it| matches!(it.shape, List(_))) => {
            let mut cells = from_rows(items.iter(), meter)?;
            if cells.header.is_empty() && cells.rows[0].cells.len() == 2 && is_telling {
                cells.header = vec![String::new(), name.into()];
            }
            Ok(cells)
        }
        // NumPy prints an array with no commas.
        List(items)
            if let [only] = &items[..]
                && let Some(numbers) = scalar(only).filter(|it| !Figure::is_number(it)) =>
        {
            let record = |number: &str| (literal.line, vec![(name.into(), number.into())]);
            from_records(numbers.split_whitespace().map(record))
        }
        List(items) => from_records(items.iter().map(|item| (item.line, fields(path(item), item)))),
        Scalar(_) => from_records([(literal.line, fields(name, literal))]),
    }
}

fn scalar(literal: &Literal) -> Option<&str> {
    if let Scalar(text) = &literal.shape { Some(text) } else { None }
}

fn member<'a>(literal: &'a Literal, name: &str) -> Option<&'a Literal> {
    let Map(entries) = &literal.shape else { return None };
    entries.iter().find(|(key, _)| key == name).map(|(_, member)| member)
}

fn items(literal: &Literal) -> &[Literal] {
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
    let grid = grid::among(lists.map(row).collect::<Result<_>>()?, meter)?;
    let Some(&line) = grid.skipped.first() else { return Ok(grid) };
    Err(at_line(line, "a list is no row of the table; remove it"))
}

/// Nested fields are named by their path: `mean decimal`. Lists in a record are not read.
fn fields(name: &str, literal: &Literal) -> Vec<(String, String)> {
    match &literal.shape {
        Scalar(text) => vec![(name.into(), text.clone())],
        List(_) => {
            let values = tuple(literal).filter(|_| ["value", "values", "shape"].contains(&name));
            vec![(name.into(), values.unwrap_or_else(|| LIST.into()))]
        }
        Map(entries) => {
            let path =
                |key: &str| format!("{name} {key}").trim().chars().take(200).collect::<String>();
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

/// A dict with named members: one record, a wrapper around a table, or a table by columns.
fn from_members(literal: &Literal, entries: &Entries, meter: &Meter) -> Result<Cells> {
    let is_split = member(literal, "columns").zip(member(literal, "data"));
    // Beside a claim, a bare list is a table only if its name says so.
    let has_claim = entries.iter().any(|it| scalar(&it.1).and(Label::new(&it.0).claim()).is_some());
    let names_table =
        |it: Label| it.is_known() || it.has("distribution dist law histogram hist table data");
    let is_read = |entry: &(String, Literal)| {
        is_table(entry) && (!has_claim || !is_flat(&entry.1) || names_table(Label::new(&entry.0)))
    };
    let has_table = entries.iter().any(is_read);
    let (tables, others): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| match is_split {
        Some(_) => ["columns", "data"].contains(&entry.0.as_str()),
        None if has_table => is_read(entry),
        None => wraps_table(entry),
    });
    let mut grid = match (is_split, &tables[..]) {
        (Some((names, data)), _) => from_rows(std::iter::once(names).chain(items(data)), meter)?,
        (_, []) => return from_records([(literal.line, fields("", literal))]),
        (_, columns) => from_columns(columns, meter)?,
    };
    grid.titles.extend(tables.iter().map(|(name, table)| (table.line, name.clone())));
    grid.labelled.extend(others.into_iter().flat_map(|(name, member)| fields(name, member)));
    Ok(grid)
}

/// A list under a name such as `interval` is no table.
fn is_table((name, member): &(String, Literal)) -> bool {
    match &member.shape {
        Scalar(_) => false,
        List(_) => !is_flat(member) || Label::new(name).role.is_some(),
        Map(entries) => is_keyed(entries),
    }
}

fn is_flat(literal: &Literal) -> bool {
    matches!(&literal.shape, List(items) if items.iter().all(|it| scalar(it).is_some()))
}

fn wraps_table((_, member): &(String, Literal)) -> bool {
    let Map(entries) = &member.shape else { return false };
    entries.iter().any(|entry| is_table(entry) || wraps_table(entry))
}

fn from_columns(columns: &[&(String, Literal)], meter: &Meter) -> Result<Cells> {
    let grids = columns.iter().map(|(name, column)| cells(column, name, meter));
    let mut grids = grids.collect::<Result<Vec<_>>>()?;
    let mut joined = grids.remove(0);
    for Cells { header, rows, labelled, .. } in grids {
        joined.labelled.extend(labelled);
        // Columns that are dicts share their keys, which are kept once.
        let shared = usize::from(header.len() > 1);
        let is_alike = |(ours, theirs): (&Row, &Row)| {
            theirs.cells.len() == shared + 1 && ours.cells.starts_with(&theirs.cells[..shared])
        };
        if joined.rows.len() != rows.len() || !joined.rows.iter().zip(&rows).all(is_alike) {
            let names = listed(&Vec::from_iter(columns.iter().map(|(name, _)| quoted(name))));
            return Err(Error::bad_input(format!("{names} are different tables; give one")));
        }
        joined.header.extend(header.into_iter().skip(shared));
        for (ours, theirs) in joined.rows.iter_mut().zip(rows) {
            ours.cells.extend(theirs.cells.into_iter().skip(shared));
        }
    }
    Ok(joined)
}

/// The product's own JSON: a law with its moments, or the moments of a range.
fn own_results(results: &[Literal], meter: &Meter) -> Result<Cells> {
    // Bounds and confidence intervals say how well a number is known, and claim nothing more.
    let claims = |mut fields: Vec<(String, String)>| {
        fields.retain(|it| !["lower", "upper", "confidence"].iter().any(|end| it.0.ends_with(end)));
        fields
    };
    let moments = |result| {
        let named = |name| member(result, name).map(|number| fields(name, number));
        claims(["mean", "variance"].into_iter().filter_map(named).flatten().collect())
    };
    let sample = results.first().and_then(|result| member(result, "sample"));
    if let [result] = results {
        if let Some(counts) = sample.and_then(|sample| member(sample, "counts")) {
            return Ok(Cells { labelled: moments(result), ..cells(counts, "", meter)? });
        }
        let rows = member(result, "distribution").map_or(&[][..], items);
        let records = rows.iter().map(|row| (row.line, claims(fields("", row))));
        return Ok(Cells { labelled: moments(result), ..from_records(records)? });
    }
    // A range varies one field of the question, and a deck's range may take the draw with it.
    let size =
        |it: &Literal, name: &str| Some(fields("size", member(member(it, "question")?, name)?));
    let is_varied =
        |name: &&str| results.iter().any(|it| size(it, name) != size(&results[0], name));
    let name = "level copies packs suits ranks values draw".split(' ').find(is_varied);
    let record = |result| {
        let size = name.and_then(|name| size(result, name)).unwrap_or_default();
        let trials = sample.and_then(|sample| member(sample, "trials"));
        let trials = trials.map(|trials| fields("trials", trials)).unwrap_or_default();
        (result.line, [size, moments(result), trials].concat())
    };
    from_records(results.iter().map(record))
}
