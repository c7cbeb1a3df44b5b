//! From cells to a claim: which column holds the keys, and which hold numbers.

use std::cmp::Reverse;

use super::cells::{self, Cells, ClaimFile, Labelled, has_digit, is_blank, is_numeric, limit};
use super::label::Label;
use super::labelled;
use super::titles;
use super::vocabulary::Lexeme;
use crate::check::claim::Content;
use crate::check::key::{self, KeyForm, KeyRelation};
use crate::check::numeral::{Figure, unreadable};
use crate::check::role::Claimed;
use crate::check::sheet::{ClaimColumn, KeyedBy, RowKey, Sheet};
use crate::check::title::{Title, Told};
use crate::error::{Error, Result};
use crate::input::{Row, fold, is_among, quoted, unguarded};

const MOST_COLUMNS: usize = 1000;
/// Of all the numbers of a file together, with their exponents written out.
const MOST_DIGITS: usize = 40_000_000;

struct Column {
    place: usize,
    name: String,
    label: Label,
    cells: Vec<String>,
}

pub(super) fn content(cells: Cells, file: &ClaimFile) -> Result<Content> {
    let Cells { header, rows, labelled: mut beside, nouns, remarks, has_semicolons, .. } = cells;
    let mut lines: Vec<usize> = rows.iter().map(|row| row.line).collect();
    let mut all = by_column(header, rows)?;
    beside.extend(take_settings(&mut all));
    let mut sheet =
        Sheet { remarks, has_semicolons, keyed_by: KeyedBy::Position, ..Sheet::default() };
    let trials = all.iter().find(|it| it.label.plain == "trials");
    sheet.trials = trials.and_then(|it| it.constant()?.parse().ok());
    let (mut numbers, texts): (Vec<_>, Vec<_>) = all.into_iter().partition(Column::has_numbers);
    file.meter.check()?;
    let key_place = key_place(&numbers)?;
    if key_place.is_none() && lines.len() <= 1 {
        beside.extend(numbers.into_iter().chain(texts).map(Column::into_labelled));
        return Ok(Content::Record(Box::new(labelled::sort(beside, cells.titles, file, false)?)));
    }
    let is_total = |label: &String| label.is_empty() || Label::new(label).is_total();
    let total = lines
        .pop_if(|_| key_place.is_some_and(|it| numbers[it].cells.last().is_some_and(is_total)));
    sheet.key_columns = numbers.iter().filter_map(|column| column.values(lines.len())).collect();
    if sheet.key_columns.len() < 2 {
        sheet.key_columns.clear();
    }
    let key = key_place.map(|place| numbers.remove(place));
    sheet.keys = keys(key.as_ref(), &lines, file)?;
    let claims = take_claims(&mut numbers)?;
    sheet.facts = labelled::sort(beside, cells.titles, file, true)?;
    let qualified = numbers.iter().filter(|it| it.label.is_only_qualified());
    for Column { name, label, place, .. } in key.iter().chain(&claims).chain(qualified) {
        let is_key = key.iter().any(|key| key.place == *place)
            || sheet.key_columns.iter().any(|it| it.0 == *name)
                && claims.iter().all(|it| it.place != *place);
        sheet.facts.doubts.extend(file.doubts(name, label, is_key));
    }
    sheet.facts.doubts.extend(nouns.iter().flat_map(|it| file.doubts(it, &Label::new(it), false)));
    for column in texts.iter().filter(|column| column.label.role.is_some()) {
        let cells = Vec::from_iter(lines.iter().copied().zip(column.cells.clone()));
        // A cell may name the event of its own row.
        let is_kept = |it: &Title| it.has_condition || it.tail.is_some() || it.summary.is_some();
        sheet.facts.titles.extend(titles::read(&cells, file)?.into_iter().filter(is_kept));
    }
    sheet.unread = numbers.iter().chain(&texts).filter_map(Column::unread_name).collect();
    let (mut bits, mut unnamed) = (0, Claimed::Unknown);
    if let Some(Column { name, label, cells, .. }) = key {
        let has_values = claims.iter().any(|column| column.label.needs_value());
        sheet.keyed_by = if has_values { KeyedBy::Value } else { label.key().unwrap_or_default() };
        sheet.key_heading = if name == cells::KEYS { String::new() } else { name };
        // `P(2)` starts a row of a chance, and `E(2)` one of a mean.
        let start =
            cells.iter().find(|it| it.get(..2).is_some_and(|it| is_among("P( p( E( e(", it)));
        unnamed = start.and_then(|cell| Label::new(&cell[..1]).role).unwrap_or(unnamed);
    }
    for Column { name, label, cells, .. } in claims {
        let mut figure = |(cell, &line): (&String, &usize)| figure(cell, line, &mut bits, file);
        let role = label.role.clone().filter(|role| *role != Claimed::Unknown);
        let mut column = ClaimColumn {
            heading: name,
            role: role.unwrap_or(unnamed.clone()),
            notation: label.notation(),
            is_sampled: label.is_sampled(),
            cells: cells.iter().zip(&lines).map(&mut figure).collect::<Result<_>>()?,
            total: total.and_then(|line| Some((line, figure((cells.last()?, &line)).ok()??))),
        };
        if column.role == Claimed::Count && !label.holds(Lexeme::Count) && !column.may_be_counts() {
            column.role = Claimed::CHANCE;
        }
        sheet.columns.push(column);
    }
    sheet.facts.told = told_by(&sheet);
    Ok(Content::Sheet(Box::new(sheet)))
}

/// A column that is the same in every row may be a setting, unless the rows are values.
fn take_settings(columns: &mut Vec<Column>) -> Vec<Labelled> {
    let has_settings = columns.iter().any(|it| it.label.is(Claimed::is_plain))
        && columns.iter().all(|it| it.label.key() != Some(KeyedBy::Value));
    let is_setting = |column: &mut Column| {
        let Some(cell) = column.constant().filter(|_| has_settings) else { return false };
        let is_value = cell == "0" || column.cells.len() > 1 && is_among("no false", &fold(cell));
        !is_value && titles::of_setting(&column.name, cell).is_some()
    };
    columns.extract_if(.., is_setting).map(Column::into_labelled).collect()
}

fn told_by(sheet: &Sheet) -> Told {
    let told = |it: &ClaimColumn| match Told::by(&it.role) {
        Told::Nothing if it.figures().all(|cell| cell.readings()[0].is_count()) => Told::Heading,
        Told::Heading if it.heading.is_empty() => Told::Nothing,
        told => told,
    };
    let has_events = sheet.keys.iter().any(|key| key.form == KeyForm::Event);
    let most = sheet.columns.iter().map(told).chain(has_events.then_some(Told::Event)).max();
    most.unwrap_or(Told::Nothing)
}

/// `mean_numerator` and `mean_denominator`, and their like, become one column of fractions.
fn by_column(mut header: Vec<String>, mut rows: Vec<Row>) -> Result<Vec<Column>> {
    let width = rows.first().map_or(0, |row| row.cells.len());
    cells::limit_rows(rows.len())?;
    limit(width, MOST_COLUMNS, "columns", "fewer")?;
    header.resize(width, String::new());
    header.iter_mut().for_each(|name| *name = unguarded(name).into());
    let names: Vec<String> = header.iter().map(|name| name.to_lowercase()).collect();
    for (top, name) in names.iter().enumerate().filter(|(_, name)| name.contains("numerator")) {
        let partner = name.replace("numerator", "denominator");
        let Some(bottom) = names.iter().position(|name| *name == partner) else { continue };
        header[top] = name.replace("numerator", "fraction");
        for Row { cells, .. } in &mut rows {
            let denominator = std::mem::take(&mut cells[bottom]);
            if !is_blank(&cells[top]) || !is_blank(&denominator) {
                cells[top] += &format!("/{denominator}");
            }
        }
    }
    let column = |(place, (mut label, name)): (usize, (Label, _))| {
        let cells =
            Vec::from_iter(rows.iter_mut().map(|row| std::mem::take(&mut row.cells[place])));
        label.stand_by(&cells);
        Column { place, name, label, cells }
    };
    Ok(Label::all(&header).into_iter().zip(header).enumerate().map(column).collect())
}

impl Column {
    fn constant(&self) -> Option<&String> {
        self.cells.first().filter(|&first| self.cells.iter().all(|cell| cell == first))
    }

    /// Its heading and its first cell.
    fn into_labelled(mut self) -> Labelled {
        (self.name, self.cells.remove(0))
    }

    fn is_unnamed(&self) -> bool {
        self.label.role == Some(Claimed::Unknown)
    }

    /// A column of means with no readable cell is a fault, and must not be passed over.
    fn has_numbers(&self) -> bool {
        let is_claim = self.label.is(Claimed::is_mean_or_chance);
        self.cells.iter().any(|cell| is_numeric(cell) || is_claim && !is_blank(cell))
    }

    /// Its heading and its whole numbers, if they could be one of the values of a joint law.
    fn values(&self, rows: usize) -> Option<(String, Vec<i64>)> {
        let is_name = self.is_unnamed() && !self.label.plain.is_empty() && !self.label.is_total();
        let key =
            |cell| key::parse(cell).filter(|it| matches!(it.1, KeyForm::Bare | KeyForm::YesNo));
        let values = self.cells[..rows].iter().map(|cell| Some(*key(cell)?.0.start()));
        Some((is_name.then(|| self.name.clone())?, values.collect::<Option<_>>()?))
    }

    /// What to call it if it is not judged, unless it has no number or only counts the rows.
    fn unread_name(&self) -> Option<String> {
        let Self { place, name, cells, .. } = self;
        let is_index = name.is_empty() && (0..).zip(cells).all(|(row, it)| it.parse() == Ok(row));
        (!is_index && cells.iter().any(|cell| cell == cells::LIST || has_digit(cell)))
            .then(|| if name.is_empty() { format!("no. {}", place + 1) } else { name.clone() })
    }
}

/// Of the columns with numbers, the likeliest to hold the keys. A bare list has none.
fn key_place(columns: &[Column]) -> Result<Option<usize>> {
    if let [Column { name, label, cells, .. }] = columns
        && cells.len() > 1
        && label.key().is_some()
    {
        let fault = format!("its only numbers are the sizes or values under {}", quoted(name));
        return Err(Error::bad_input(fault + "; add a column of means, chances or counts"));
    }
    let has_means = columns.iter().any(|column| column.label.is(Claimed::is_mean));
    let wanted = if has_means { KeyedBy::Size } else { KeyedBy::Value };
    let rank = |&(place, column): &(usize, &Column)| {
        let (rows, kind) = (column.cells.len(), column.label.key());
        let cells =
            column.cells.iter().take(if column.label.is(Claimed::is_plain) { 2 } else { rows });
        let keys: Vec<_> = cells.filter_map(|cell| key::parse(cell)).collect();
        // Beside names of hands, numbers may rank them in any way.
        let has_names = 2 * keys.iter().filter(|key| key.1 == KeyForm::Name).count() > rows;
        let is_fit = column.is_unnamed() && (keys.len() + 1 >= rows.max(2) || place == 0);
        let is_varied = keys.len() < 2 || keys.iter().any(|key| *key != keys[0]);
        // Of two columns, the first is the key unless it is plainly the claim.
        let kind = kind.filter(|_| columns.len() > 2);
        (has_names, is_fit, kind.is_some() && is_varied, kind == Some(wanted), Reverse(place))
    };
    // One row is a record, unless its key has the heading of one, or no heading says anything.
    let is_telling =
        |it: &Label| it.is_known() || it.is_sampled() || it.is_form() || it.role.is_none();
    let is_key = |(_, Column { label, cells, .. }): &(usize, &Column)| {
        cells.len() > 1
            || label.key().is_some()
                && label.doubts("", true).is_empty()
                && key::read(&cells[0]).is_some()
            || key::is_word(&cells[0]) && !has_means && !label.has("event")
            || label.plain.is_empty()
            || !columns.iter().any(|column| is_telling(&column.label))
    };
    let best = columns.iter().enumerate().max_by_key(rank).filter(|_| columns.len() > 1);
    Ok(best.filter(is_key).map(|(place, _)| place))
}

fn keys(column: Option<&Column>, lines: &[usize], file: &ClaimFile) -> Result<Vec<RowKey>> {
    let relation = column.and_then(|it| it.label.key_relation()).unwrap_or(KeyRelation::Equal);
    let key = |(row, &line): (usize, &usize)| {
        file.meter.spend(1000)?;
        let (values, form) = match column.map(|column| &column.cells[row]) {
            Some(cell) => key::parse(cell).ok_or_else(|| cells::no_key(line, cell))?,
            None => (row as i64..=row as i64, KeyForm::Bare),
        };
        let form = if relation == KeyRelation::Equal { form } else { KeyForm::Event };
        Ok(RowKey { line, values: relation.to(&values), form })
    };
    lines.iter().enumerate().map(key).collect()
}

/// The columns whose headings name a claim, or else the one that says nothing.
fn take_claims(columns: &mut Vec<Column>) -> Result<Vec<Column>> {
    let has_named = columns.iter().any(|it| it.label.role.is_some() && !it.is_unnamed());
    let is_claim = |it: &mut Column| it.label.role.is_some() && it.is_unnamed() != has_named;
    let claims: Vec<Column> = columns.extract_if(.., is_claim).collect();
    let fault = match claims.len() {
        0 if columns.is_empty() => return Err(Error::bad_input(cells::NO_NUMBER)),
        0 => "its headings name only numbers that are no claim, such as errors or times".into(),
        count @ 2.. if !has_named && !claims.iter().all(|column| column.label.is_form()) => {
            format!("no heading says which of its {count} columns of numbers is the claim")
        }
        _ => return Ok(claims),
    };
    Err(Error::bad_input(fault + "; head the one to check `mean`, `probability` or `count`"))
}

fn figure(cell: &str, line: usize, bits: &mut usize, file: &ClaimFile) -> Result<Option<Figure>> {
    file.meter.spend(2000 + 100 * cell.len())?;
    if is_blank(cell) {
        return Ok(None);
    }
    let figure = Figure::read(cell)?.ok_or_else(|| unreadable(cell).on_line(line))?;
    *bits += figure.bits() as usize;
    limit(*bits * 3 / 10, MOST_DIGITS, "digits in all", "a shorter table")?;
    file.meter.hold_more(figure.bits() as usize / 4).map(|()| Some(figure))
}
